import { limitsOf } from '../../assertions/config.js';
import type { Test } from '../../host/suite.js';
import { wantingSteps } from '../../protocols/wanted-steps.js';
import { debatesIn, type KeptColumn } from '../baseline/baseline.js';
import { unusableShareOf } from '../baseline/fitness.js';
import { type Gated, limitedMetrics, type Policy } from '../gate/policy.js';
import type { Rehearsal } from '../plan/rehearsal.js';

/** Past this, coverage over some of the steps cannot be set against a baseline's, which is over all. */
const NEGLIGIBLE_LOSS = 0.01;

/** The protocol's steps that a verdict rests on. */
export interface NeededSteps {
  /** By gated score. */
  gated: Record<string, readonly string[]>;
  /** Those of the scores that have a limit. */
  limited: string[];
}

/** The steps to ask, but for those that only the `settled` scores rest on. Undefined is all. */
export function stepsAmong(needed: NeededSteps | undefined, settled: string[] = []): string[] | undefined {
  const open = Object.entries(needed?.gated ?? {}).flatMap(([metric, steps]) =>
    settled.includes(metric) ? [] : steps,
  );
  return needed && [...new Set([...open, ...needed.limited])];
}

/** The steps that a check's gated and limited scores rest on. Undefined where all must be asked. */
export function stepsFor(
  { stepsBehind, assertions }: Rehearsal,
  { forecasts }: { forecasts: Gated[] },
  policy: Policy,
  baseline?: KeptColumn,
): NeededSteps | undefined {
  if (!stepsBehind || unusableShareOf(debatesIn(baseline?.cases ?? [])) > NEGLIGIBLE_LOSS) return undefined;
  const bounded = assertions.flatMap(({ scoring, config }) => limitsOf(scoring, config).map(([metric]) => metric));
  return {
    gated: Object.fromEntries(forecasts.map(({ metric }) => [metric, stepsBehind[metric] ?? []])),
    limited: [...limitedMetrics(policy), ...bounded].flatMap((metric) => stepsBehind[metric] ?? []),
  };
}

/** The same tests, of which only these steps are asked. */
export function askingOnly(steps: string[] | undefined, tests: Test[]): Test[] {
  return steps ? tests.map((test) => ({ ...test, metadata: { ...test.metadata, ...wantingSteps(steps) } })) : tests;
}
