import { mean, quantile } from 'simple-statistics';
import type { Interval, Range } from '../../core/stats/bound.js';
import { estimate, type Observation } from '../../core/stats/estimate.js';
import { groupBy } from '../../core/stats/group-by.js';
import { seededRandom } from '../../core/stats/random.js';
import { formatInterval, formatNumber } from '../../core/text/numbers.js';
import { type Check, check, type Run } from './run.js';

export interface Scored {
  score: number | undefined;
  positive: boolean;
  /** Cases that share one are not independent, and are resampled together. */
  cluster: string;
}

export interface Figure {
  value: number;
  /** 95%. */
  interval: Interval | null;
  n: number;
}

const RESAMPLES = 2000;

/** The chance that a positive case outscores a negative one. Undefined without both. */
export function areaOf(cases: Scored[]): number | undefined {
  const scores = (wanted: boolean): number[] =>
    cases.flatMap(({ score, positive }) => (positive === wanted ? (score ?? []) : []));
  const negatives = scores(false);
  let [wins, pairs] = [0, 0];
  for (const high of scores(true)) {
    for (const low of negatives) wins += (1 + Math.sign(high - low)) / 2;
    pairs += negatives.length;
  }
  return pairs > 0 ? wins / pairs : undefined;
}

/** The area under the ROC curve, with a percentile bootstrap over clusters. */
export function aucOf(cases: Scored[]): Figure {
  const clusters = [...groupBy(cases, ({ cluster }) => cluster).values()];
  const random = seededRandom(1);
  const resample = (): Scored[] => clusters.flatMap(() => clusters[Math.floor(random() * clusters.length)] ?? []);
  const areas = Array.from({ length: RESAMPLES }, () => areaOf(resample()) ?? []).flat();
  const n = cases.filter(({ score }) => score !== undefined).length;
  return { value: areaOf(cases) ?? NaN, interval: [quantile(areas, 0.025), quantile(areas, 0.975)], n };
}

/** A mean with the interval that `social-lab summary` would give it. */
export function meanOf(observations: Observation[], range: Range = [0, 1]): Figure {
  const { interval, n } = estimate(observations, range);
  return { value: n > 0 ? mean(observations.flatMap(({ value }) => value ?? [])) : NaN, interval, n };
}

export function show({ value, interval, n }: Figure): string {
  return `${formatNumber(value)} (${formatInterval(interval)}), n = ${n}`;
}

/** A quick run's sample is too small for more than this: it fails when its whole interval misses the target. */
export function atLeast(run: Run, name: string, figure: Figure, target: number): Check {
  const best = run.quick ? (figure.interval?.[1] ?? figure.value) : figure.value;
  return check(name, show(figure), `at least ${target}`, best >= target);
}

/**
 * A target that docs/validity.md says is missed. The check fails if the figure is further off than what is `held`: the
 * published one, or that of the quick run's sample, which is seeded.
 */
export function knownMiss(
  run: Run,
  name: string,
  figure: Figure,
  { target, held }: { target: number; held: { full: number; quick?: number } },
): Check {
  const [furthest, sign] = [(run.quick && held.quick) || held.full, Math.sign(target - held.full)];
  const hasWorsened = !(sign * Number(figure.value.toFixed(2)) >= sign * furthest);
  const outcome = hasWorsened ? 'FAILED' : sign * figure.value < sign * target ? 'missed' : 'ok';
  return { figure: name, found: show(figure), expected: `${target}, and held at ${furthest}`, outcome };
}

export function atMost(run: Run, name: string, figure: Figure, target: number): Check {
  const best = run.quick ? (figure.interval?.[0] ?? figure.value) : figure.value;
  return check(name, show(figure), `at most ${target}`, best <= target);
}

/** A figure without a target. */
export const noted = (name: string, figure: Figure): Check => check(name, show(figure), '', true);

const MOST_AUC_LOST = 0.05;

/** A set's AUC beside the default scorers', as docs/validity.md gives it. Only `fast` has a target. */
export function besideDefault(run: Run, name: string, figure: Figure, defaultAuc: number): Check {
  if (run.scorer !== 'fast') return noted(name, figure);
  return atLeast(run, name, figure, Number((defaultAuc - MOST_AUC_LOST).toFixed(3)));
}
