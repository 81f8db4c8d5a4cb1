import { sum } from 'simple-statistics';
import { largestSize, type Layout, type Look, looksOf, usualSpread } from '../../core/stats/looks.js';
import type { Forecast } from '../../core/stats/power.js';
import type { Case } from '../../core/transcript/cases.js';
import { debatesIn, type KeptColumn, scalesOf } from '../baseline/baseline.js';
import { gatedAmong, type GateOptions, onCollapseOf, type Rules } from '../gate/rules.js';
import { spreadIn } from '../gate/spread.js';
import { UNKNOWN_SUBJECT } from '../results/to-row.js';
import { judgedIn } from '../summary/scopes.js';

/** What is known of a column before it runs. */
export interface Prospect {
  label: string;
  /** Those that are judged. */
  cases: Case[];
  /** The baseline's. Absent where the baseline runs beside the candidate. */
  repeats?: number;
  /** One for each gated metric. */
  forecasts: Forecast[];
}

export interface Schedule extends Prospect {
  looks: Look[];
}

export interface ScheduleOptions extends Pick<GateOptions, 'collapse'> {
  /** The most repeats, in place of those that the forecasts ask for. */
  repeat?: number;
  /** How often this very candidate has been checked without a pass. */
  retries?: number;
}

export function prospectOf(label: string, baseline: KeptColumn, rules: Rules): Prospect {
  const known = baseline.cases.filter(({ subject }) => subject !== UNKNOWN_SUBJECT);
  const cases = judgedIn(known);
  const samples = cases.map(({ debates }) => debates);
  const forecasts = gatedAmong(scalesOf(baseline), rules, baseline.scorers).map((gated) => ({
    ...gated,
    ...(spreadIn(samples, gated.metric) ?? usualSpread(gated)),
    cases: cases.length,
  }));
  return { label, cases, repeats: debatesIn(cases).length / cases.length, forecasts };
}

export function layoutOf({ cases, repeats }: Prospect): Layout {
  return { cases: cases.length, repeats };
}

/** Fixed before the first call. All columns share one chance of a false alarm. */
export function schedulesOf(prospects: Prospect[], { collapse, repeat, retries = 0 }: ScheduleOptions): Schedule[] {
  const subjectsOf = ({ cases }: Prospect): number => new Set(cases.map(({ subject }) => subject)).size;
  const family = {
    metrics: sum(prospects.map(({ forecasts }) => forecasts.length)),
    collapses: sum(prospects.map((each) => each.forecasts.length * subjectsOf(each))),
    collapseFails: onCollapseOf({ collapse }) === 'fail',
    retries,
  };
  return prospects.map((prospect) => {
    const layout = layoutOf(prospect);
    const largest = repeat ? repeat * layout.cases : largestSize(prospect.forecasts, layout) * (retries > 0 ? 2 : 1);
    return { ...prospect, looks: looksOf(layout, largest, family) };
  });
}
