import { mean } from 'simple-statistics';
import { type Spread, withinCaseSd } from '../../core/stats/power.js';
import { STUDY_SPREADS } from '../../measures/spreads.js';
import type { KeptDebate } from '../baseline/baseline.js';
import { byOrder } from '../results/copies.js';
import { gapOf } from '../results/row.js';
import { valuesOf } from '../results/described.js';

export function studySpreadOf(metric: string): Spread | undefined {
  return (STUDY_SPREADS as Partial<Record<string, Spread>>)[metric];
}

/** From the debates of each case. Undefined with fewer than two scores. */
export function spreadIn(all: KeptDebate[][], metric: string): Spread | undefined {
  const cases = all.flatMap(byOrder);
  const scores = cases.map((debates) => valuesOf(debates, metric));
  const sd = withinCaseSd(scores);
  if (sd === null) return undefined;
  const gapSd = withinCaseSd(cases.map((debates) => debates.map((debate) => gapOf(debate, metric)))) ?? 0;
  return { mean: mean(scores.flat()), sd, gapSd };
}
