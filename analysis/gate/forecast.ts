import { mean, sum } from 'simple-statistics';
import { usualSpread } from '../../core/stats/looks.js';
import { type Forecast, repeatsToPass, type Spread, withinCaseSd } from '../../core/stats/power.js';
import { STUDY_SPREADS } from '../../measures/spreads.js';
import type { KeptDebate } from '../baseline/baseline.js';
import { byOrder } from '../results/copies.js';
import { valuesOf } from '../results/described.js';
import { dueFor, gapOf } from '../results/row.js';
import { dueCases, type Matchup } from './matchup.js';
import type { Gated } from './policy.js';
import type { FreshRun } from './result.js';

function studySpreadOf(metric: string): Spread | undefined {
  return (STUDY_SPREADS as Partial<Record<string, Spread>>)[metric];
}

/** From the debates of each case. Undefined with fewer than two scores. */
export function spreadIn(all: KeptDebate[][], metric: string): Spread | undefined {
  const cases = all.flatMap((debates) => byOrder(dueFor(metric, debates)));
  const scores = cases.map((debates) => valuesOf(debates, metric));
  const sd = withinCaseSd(scores);
  if (sd === null) return undefined;
  const gapSd = withinCaseSd(cases.map((debates) => debates.map((debate) => gapOf(debate, metric)))) ?? 0;
  return { mean: mean(scores.flat()), sd, gapSd };
}

/** A gated metric in a run that is yet to be made. With no `source`, its spread is only the usual one. */
export interface GatedForecast extends Forecast, Gated {
  source: 'baseline' | 'studies' | null;
}

/** Every size is worked out from this. `earlier` are a baseline's debates, by case. */
export function forecastOf(gated: Gated, cases: number, earlier: KeptDebate[][]): GatedForecast {
  const [seen, studied] = [spreadIn(earlier, gated.metric), studySpreadOf(gated.metric)];
  const source = seen ? 'baseline' : studied ? 'studies' : null;
  return { ...gated, ...(seen ?? studied ?? usualSpread(gated)), cases, source };
}

function forecastsAfter({ judged, metrics }: Matchup): Forecast[] {
  const samples = judged.flatMap(({ baseline, candidate }) => [baseline, candidate]);
  // Without repeats, the two sides of a case are the nearest thing to them.
  const repeated = samples.some((debates) => debates.length > 1)
    ? samples
    : judged.map((each) => [...each.baseline, ...each.candidate]);
  // A handful of debates tells less about the spread than the studies do.
  const isHandful = samples.flat().length < 20;
  return metrics
    .map((gated) =>
      forecastOf(
        gated,
        dueCases(judged, gated.metric).length,
        isHandful && studySpreadOf(gated.metric) ? [] : repeated,
      ),
    )
    .filter(({ source }) => source);
}

/** Large enough for an unchanged model to pass, and at least twice the smaller side, which was not enough. */
export function freshRunOf(matchups: Matchup[]): FreshRun | undefined {
  const needed = repeatsToPass(matchups.flatMap(forecastsAfter));
  if (needed === null) return undefined;
  const judged = matchups.flatMap((matchup) => matchup.judged);
  const repeatsOf = (side: 'baseline' | 'candidate'): number =>
    sum(judged.map((each) => each[side].length)) / judged.length;
  const repeats = Math.max(needed, Math.ceil(2 * Math.min(repeatsOf('baseline'), repeatsOf('candidate'))));
  return { repeats, debates: repeats * judged.length, newBaseline: repeatsOf('baseline') < repeats };
}
