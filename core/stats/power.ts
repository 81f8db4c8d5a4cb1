import { sampleVariance, sum } from 'simple-statistics';
import { type Range, reachOf, roomOf } from './bound.js';
import { normalCdf, tCritical } from './distributions.js';
import type { Direction } from './permutation.js';

/** The gate's error rate, both for a false alarm and for a false pass. */
export const ERROR_RATE = 0.05;
/** A side with fewer debates cannot pass. */
export const FEWEST_DEBATES = 30;

// 80% of a normal variable lies below this.
const POWER_Z = 0.8416;
// The promise is 90%. The normal approximation flatters skewed scores by a point or two.
const PASS_CHANCE = 0.92;
const MOST_REPEATS = 100_000;

/** How a metric varies between debates of one case. */
export interface Spread {
  mean: number;
  sd: number;
  /** The same for the share of a score that is missing. */
  gapSd?: number;
}

/** A gated metric in a run that is yet to be made. */
export interface Forecast extends Spread {
  range: Range;
  worse: Direction;
  margin: number;
  /** The debates a side that have the score, at one repeat. */
  cases: number;
}

/** Pooled within cases. Without repeats it is taken across them, which can only overstate it. Null for a lone score. */
export function withinCaseSd(cases: number[][]): number | null {
  const repeated = cases.filter((scores) => scores.length > 1);
  const all = cases.flat();
  if (all.length < 2) return null;
  if (repeated.length === 0) return Math.sqrt(sampleVariance(all));
  const squares = sum(repeated.map((scores) => sampleVariance(scores) * (scores.length - 1)));
  return Math.sqrt(squares / sum(repeated.map((scores) => scores.length - 1)));
}

function degreesOfFreedom(cases: number, repeats: number): number {
  return Math.max(1, repeats > 1 ? 2 * cases * (repeats - 1) : cases - 1);
}

/** How much both sides hold when a verdict is asked for, and the chance of a false pass that it may take. */
export interface SampleSizes {
  baseline: number;
  candidate: number;
  df: number;
  tail: number;
}

/** The chance that an unchanged model passes one metric. */
export function passChanceIn(forecast: Forecast, { baseline, candidate, df, tail }: SampleSizes): number {
  const { sd, gapSd = 0, worse, margin } = forecast;
  const debates = Math.min(baseline, candidate);
  if (debates < FEWEST_DEBATES || tail === 0) return 0;
  const perSd = Math.sqrt(1 / baseline + 1 / candidate);
  const standardError = sd * perSd;
  const room = roomOf(forecast.mean, forecast.range);
  const sampling = tCritical(tail, df) * standardError;
  const slack = margin - reachOf({ sampling, room: Math.max(room.up, room.down), debates, tail });
  const missesIn = (direction: 'up' | 'down'): number => {
    // The allowance for missing scores is the positive part of a normal variable: these are its mean and variance.
    const gapError = room[direction] * gapSd * perSd;
    const noise = Math.sqrt(standardError ** 2 + 0.341 * gapError ** 2);
    return noise > 0 ? normalCdf((0.399 * gapError - slack) / noise) : Number(slack <= 0);
  };
  return Math.max(0, 1 - (worse === 'lower' ? 0 : missesIn('up')) - (worse === 'higher' ? 0 : missesIn('down')));
}

/** The chance that an unchanged model passes every metric. Metrics that move together pass more often than this. */
export function passChance(forecasts: Forecast[], repeats: number): number {
  return forecasts.reduce((chance, forecast) => {
    const [debates, df] = [forecast.cases * repeats, degreesOfFreedom(forecast.cases, repeats)];
    return chance * passChanceIn(forecast, { baseline: debates, candidate: debates, df, tail: ERROR_RATE });
  }, 1);
}

/** The fewest repeats at which an unchanged model passes 90% of the time. Null if no practical number will do. */
export function repeatsToPass(forecasts: Forecast[]): number | null {
  if (passChance(forecasts, MOST_REPEATS) < PASS_CHANCE) return null;
  let [tooFew, enough] = [0, MOST_REPEATS];
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >> 1;
    if (passChance(forecasts, middle) >= PASS_CHANCE) enough = middle;
    else tooFew = middle;
  }
  return enough;
}

/** How far a mean could move in the direction that is worse. */
export function roomToWorsen({ mean, range, worse }: Pick<Forecast, 'mean' | 'range' | 'worse'>): number {
  const { up, down } = roomOf(mean, range);
  return { higher: up, lower: down, either: Math.max(up, down) }[worse];
}

/** The worsening of one metric that fails 80% of runs, when `tests` metrics share the error rate `level`. Null if none in range does. */
export function detectableWorsening(
  forecast: Forecast,
  { repeats, tests, level }: { repeats: number; tests: number; level: number },
): number | null {
  const { sd, worse, margin, cases } = forecast;
  const debates = cases * repeats;
  const tail = level / tests / (worse === 'either' ? 2 : 1);
  const room = roomToWorsen(forecast);
  const critical = tCritical(tail, degreesOfFreedom(cases, repeats));
  for (let worsening = margin; worsening <= room; worsening += 0.001) {
    // A share may worsen in single turns, which adds little spread, or in whole debates. This allows for those.
    const addedVariance = worse === 'either' ? 0 : worsening * (room - worsening);
    const standardError = Math.sqrt((2 * sd ** 2 + addedVariance) / debates);
    if (worsening >= Math.max(margin, critical * standardError) + POWER_Z * standardError) {
      return arrangements(cases, repeats) * tail >= 1 ? worsening : null;
    }
  }
  return null;
}

/** A permutation test with few ways to deal the debates can reach no small p value. */
function arrangements(cases: number, repeats: number): number {
  let ways = 1;
  for (let dealt = 1; dealt <= Math.min(repeats, 20); dealt++) ways *= (repeats + dealt) / dealt;
  return ways ** cases;
}
