import { sum } from 'simple-statistics';
import { InputError } from '../../core/errors.js';
import { baselineRepeats, largestSize, type Layout, type Look, looksOf } from '../../core/stats/looks.js';
import type { Forecast } from '../../core/stats/power.js';
import { quoted } from '../../core/text/plain.js';
import type { Case } from '../../core/transcript/cases.js';
import { type Baseline, debatesIn, type KeptColumn, keptColumn } from '../baseline/baseline.js';
import { collapsible } from '../gate/collapses.js';
import { comparedWith, gatedBetween, RECORD_ALONE } from '../gate/fit.js';
import { forecastOf, type GatedForecast } from '../gate/forecast.js';
import { gatedIn, type Policy, type Rules } from '../gate/policy.js';
import type { Rehearsal } from '../plan/rehearsal.js';
import { absentFrom, repeatsIn } from '../results/completeness.js';
import { columnNamed } from '../results/read.js';
import { caseKey, dueFor } from '../results/row.js';
import { UNKNOWN_SUBJECT } from '../results/to-row.js';
import { judgedIn } from '../summary/scopes.js';
import { type NeededSteps, stepsFor } from './steps.js';

/** What is known of a column before it runs. */
export interface Prospect<Metric extends Forecast = Forecast> {
  label: string;
  /** Those that are judged. */
  cases: Case[];
  /** The baseline's. Absent where the baseline runs beside the candidate. */
  repeats?: number;
  /** One for each gated metric. */
  forecasts: Metric[];
  /** All that the verdict rests on, where the protocol's other steps may be left out. */
  steps?: NeededSteps;
}

export interface Schedule extends Prospect {
  looks: Look[];
}

export interface Effort {
  /** The most repeats, in place of those that the forecasts ask for. */
  repeat?: number;
  /** How often this very candidate has been checked without a pass. */
  retries?: number;
}

export function prospectOf(label: string, baseline: KeptColumn, rules: Rules): Prospect<GatedForecast> {
  const cases = judgedIn(baseline.cases.filter(({ subject }) => subject !== UNKNOWN_SUBJECT));
  const earlier = cases.map(({ debates }) => debates);
  const forecasts = gatedIn(baseline, rules).map((gated) => {
    const due = earlier.filter((debates) => dueFor(gated.metric, debates).length > 0);
    return forecastOf(gated, due.length, due);
  });
  return { label, cases, repeats: debatesIn(cases).length / cases.length, forecasts };
}

/** Each column as its baseline foretells it. What the gate would refuse in the config is refused before any call. */
export function prospectsAgainst({ columns }: Baseline, rehearsals: Rehearsal[], policy: Policy): Prospect[] {
  const candidates = rehearsals.map(({ label, kind, cases }) => ({
    label,
    rows: cases.map((each) => ({ ...each, column: label, kind, scores: {} })),
  }));
  return comparedWith(columns, candidates, policy, ({ baseline, candidate: { label, rows } }) => {
    const metrics = gatedBetween(baseline, keptColumn(label, rows), policy);
    const prospect = prospectOf(label, baseline, policy);
    const expected = new Map(prospect.cases.map((each) => [caseKey(each), 1]));
    const absent = absentFrom(repeatsIn(rows), expected, 'the baseline');
    if (absent)
      throw new InputError(
        `${quoted(label)} ${absent}. A case whose text was edited counts as another. Restore those cases, or accept the change: ${RECORD_ALONE}.`,
      );
    return { ...prospect, metrics, steps: stepsFor(columnNamed(rehearsals, label), prospect, policy, baseline) };
  });
}

export function extentOf({ cases, repeats }: Prospect): Layout {
  return { cases: cases.length, repeats };
}

/** Fixed before the first call. All columns share one chance of a false alarm. */
export function schedulesOf(
  prospects: Prospect[],
  { collapse }: Policy,
  { repeat, retries = 0 }: Effort = {},
): Schedule[] {
  const family = {
    metrics: sum(prospects.map(({ forecasts }) => forecasts.length)),
    collapses: sum(prospects.map((each) => each.forecasts.length * collapsible(each.cases).length)),
    collapseFails: collapse === 'fail',
    retries,
  };
  return prospects.map((prospect) => {
    const layout = extentOf(prospect);
    const largest = repeat ? repeat * layout.cases : largestSize(prospect.forecasts, layout) * (retries > 0 ? 2 : 1);
    return { ...prospect, looks: looksOf(layout, largest, family) };
  });
}

/** Of the cases that are not judged: enough to show whether the pressure has an effect. */
export const CONTROL_REPEATS = 2;
/** Debates are compared within an order of the labels, and fewer than this could not show that one scenario collapsed. */
const LEAST_IN_AN_ORDER = 4;

function repeatsItself({ cases }: KeptColumn): boolean {
  return cases.every(({ debates }) => debates.every(({ words }) => words && words === debates[0]?.words));
}

/**
 * The repeats that a baseline should have after its next wave, when it has `done`. It doubles up to the size
 * that its own spread asks for, since the first waves tell that spread only roughly.
 */
export function nextRepeats(recorded: KeptColumn, done: number, rules: Rules): number {
  if (repeatsItself(recorded)) return done;
  const { forecasts, cases } = prospectOf(recorded.label, recorded, rules);
  const needed = baselineRepeats(forecasts, cases.length);
  const hasOrders = debatesIn(recorded.cases).some(({ order }) => order !== undefined);
  const wanted = hasOrders ? 2 * Math.max(LEAST_IN_AN_ORDER, Math.round(needed / 2)) : needed;
  return Math.max(done, Math.min(wanted, 2 * done));
}
