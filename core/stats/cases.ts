import { mean, sampleVariance, sum } from 'simple-statistics';
import { type Interval, type Range, reachOf, roomOf } from './bound.js';
import { tCritical } from './distributions.js';
import { exceptionsIn, isTooSure, TAIL } from './estimate.js';

/** The scores of one case, of which there is one at least, and how much the case counts. */
export interface WeighedCase {
  scores: number[];
  weight: number;
}

/**
 * The mean with a 95% interval that speaks of these very cases: only the spread between repeats of a case is noise.
 * Takes one case or more. A single score gives no interval.
 */
export function meanOfCases(cases: WeighedCase[], range: Range): { mean: number; interval: Interval | null } {
  const whole = sum(cases.map(({ weight }) => weight));
  const centre = sum(cases.map(({ scores, weight }) => weight * mean(scores))) / whole;
  const repeated = cases.filter(({ scores }) => scores.length > 1);
  const lone = cases.filter(({ scores }) => scores.length === 1);
  const df = sum(repeated.map(({ scores }) => scores.length - 1)) + Math.min(lone.length, cases.length - 1);
  if (df === 0) return { mean: centre, interval: null };

  // A lone score shows no spread of its own, so its distance from the mean stands in.
  const varianceOf = (scores: number[]): number =>
    scores.length > 1 ? sampleVariance(scores) / scores.length : (mean(scores) - centre) ** 2 / (1 - 1 / cases.length);
  const variance = sum(cases.map(({ scores, weight }) => (weight / whole) ** 2 * varianceOf(scores)));
  const sampling = tCritical(TAIL, df) * Math.sqrt(variance);
  const exceptions = sum(
    [...repeated.map(({ scores }) => scores), lone.flatMap(({ scores }) => scores)].map(exceptionsIn),
  );
  const debates = whole ** 2 / sum(cases.map(({ scores, weight }) => weight ** 2 / scores.length));
  const { up, down } = isTooSure(sampling, exceptions, debates) ? roomOf(centre, range) : { up: 0, down: 0 };
  const reach = (room: number): number => reachOf({ sampling, room, debates, tail: TAIL });
  return { mean: centre, interval: [Math.max(range[0], centre - reach(down)), Math.min(range[1], centre + reach(up))] };
}
