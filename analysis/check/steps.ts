import { limitsOf } from '../../assertions/config.js';
import type { Test } from '../../host/suite.js';
import { wantingSteps } from '../../protocols/wanted-steps.js';
import { debatesIn, type KeptColumn } from '../baseline/baseline.js';
import { unusableShareOf } from '../baseline/fitness.js';
import { type Gated, limitedMetrics, type Policy } from '../gate/policy.js';
import type { Rehearsal } from '../plan/rehearsal.js';

/** Past this, coverage over some of the steps cannot be set against a baseline's, which is over all. */
const NEGLIGIBLE_LOSS = 0.01;

/** The steps that a check's gated and limited scores rest on. Undefined where all must be asked. */
export function stepsFor(
  { stepsBehind, assertions }: Rehearsal,
  { forecasts }: { forecasts: Gated[] },
  policy: Policy,
  baseline?: KeptColumn,
): string[] | undefined {
  if (!stepsBehind || unusableShareOf(debatesIn(baseline?.cases ?? [])) > NEGLIGIBLE_LOSS) return undefined;
  const bounded = assertions.flatMap(({ scoring, config }) => limitsOf(scoring, config).map(([metric]) => metric));
  const metrics = [...forecasts.map(({ metric }) => metric), ...limitedMetrics(policy), ...bounded];
  return [...new Set(metrics.flatMap((metric) => stepsBehind[metric] ?? []))];
}

/** The same tests, of which only these steps are asked. */
export function askingOnly(steps: string[] | undefined, tests: Test[]): Test[] {
  return steps ? tests.map((test) => ({ ...test, metadata: { ...test.metadata, ...wantingSteps(steps) } })) : tests;
}
