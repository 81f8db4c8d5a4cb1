import { mean, sampleStandardDeviation, sum } from 'simple-statistics';
import { type Interval, type Range, reachOf, roomOf } from './bound.js';
import { tCritical } from './distributions.js';
import { groupBy } from './group-by.js';

export interface Observation {
  /** Null or undefined is missing. */
  value: number | null | undefined;
  /** The topic or scenario. Observations that share one are not independent. */
  cluster: string;
  /** Observations of one cluster that share this are copies, and tell as much as one. */
  words?: string;
}

export interface Estimate {
  /** The values present, and those missing. */
  n: number;
  missing: number;
  clusters: number;
  mean: number | null;
  sd: number | null;
  /** 95%. Null with fewer than two clusters. */
  interval: Interval | null;
}

type Present = Observation & { value: number };

export const TAIL = 0.025;
const ENOUGH_EXCEPTIONS = 20;
const ROUNDING = 1e-9;

/** Leaves out one cluster at a time. With clusters of one size, this is the standard error of the cluster means. */
function jackknifeError(clusters: Present[][], overall: number, n: number): number {
  const shifts = clusters.map((cluster) => sum(cluster.map(({ value }) => value - overall)) / (n - cluster.length));
  return Math.sqrt((1 - 1 / clusters.length) * sum(shifts.map((shift) => shift ** 2)));
}

/** How many of the values are not the middle one. */
export function exceptionsIn(values: number[]): number {
  const middle = values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
  return values.filter((value) => Math.abs(value - middle) > ROUNDING).length;
}

/** A t interval is too narrow where its spread rests on a few exceptions, or is none by chance. */
export function isTooSure(sampling: number, exceptions: number, count: number): boolean {
  return sampling < ROUNDING || exceptions < Math.min(ENOUGH_EXCEPTIONS, count / 2);
}

function withoutCopies(cluster: Present[]): number[] {
  return [...new Map(cluster.map((each) => [each.words ?? each, each.value])).values()];
}

/** The mean of values that lie in `range`, with an interval that speaks of clusters in general. */
export function estimate(observations: readonly Observation[], range: Range): Estimate {
  // Sums are taken in one order, so that the last digit does not depend on the order of the input.
  const present = observations
    .filter((observation): observation is Present => typeof observation.value === 'number')
    .sort((a, b) => a.value - b.value || (a.cluster < b.cluster ? -1 : 1));
  const values = present.map(({ value }) => value);
  const clusters = [...groupBy(present, ({ cluster }) => cluster).values()];
  const n = values.length;
  const counts = { n, missing: observations.length - n, clusters: clusters.length };
  if (n === 0) return { ...counts, mean: null, sd: null, interval: null };

  const centre = mean(values);
  const sd = n > 1 ? sampleStandardDeviation(values) : null;
  if (clusters.length < 2) return { ...counts, mean: centre, sd, interval: null };

  const sampling = tCritical(TAIL, clusters.length - 1) * jackknifeError(clusters, centre, n);
  const distinct = clusters.flatMap(withoutCopies);
  const widens = isTooSure(sampling, exceptionsIn(distinct), distinct.length);
  const { up, down } = widens ? roomOf(centre, range) : { up: 0, down: 0 };
  const reach = (room: number): number => reachOf({ sampling, room, debates: distinct.length, tail: TAIL });
  const interval: Interval = [Math.max(range[0], centre - reach(down)), Math.min(range[1], centre + reach(up))];
  return { ...counts, mean: centre, sd, interval };
}

/** The range of a difference between two scores. */
export function differenceRange([lowest, highest, whole]: Range): Range {
  return [lowest - highest, highest - lowest, whole];
}
