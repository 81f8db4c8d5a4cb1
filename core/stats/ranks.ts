import { sampleVariance, sum } from 'simple-statistics';
import { type Range, reachOf, roomOf } from './bound.js';
import type { Cell, Change } from './change.js';
import { normalCritical, tCritical } from './distributions.js';

/** The best and the worst place that the data allow, from 1. */
export type Rank = [best: number, worst: number];

/** The standard error if, within each case, both sides were alike. */
function errorIfAlike(cells: Cell[]): number {
  const variances = cells.map(
    ({ baseline, candidate }) =>
      sampleVariance(baseline.concat(candidate)) * (1 / baseline.length + 1 / candidate.length),
  );
  return Math.sqrt(sum(variances)) / cells.length;
}

/**
 * How far a change surely lies from 0, but for the chance `tail`. It is the gate's bound, made fit for the far tails
 * that many comparisons need. There, both sides may have had their luck at once, as with three successes against three
 * failures. And two rare failures may fall in one case, where they show no spread.
 */
export function sureDistanceOf(
  cells: Cell[],
  measured: Change,
  { range, tail }: { range: Range; tail: number },
): number {
  const { change, error, debates } = measured;
  // No bound is nearer than this, which spares most pairs the rest.
  if (!error || tail <= 0 || Math.abs(change) <= normalCritical(tail) * error.standard) return 0;
  const sampling = tCritical(tail, error.df) * error.standard;
  const [lower, higher] = change > 0 ? (['baseline', 'candidate'] as const) : (['candidate', 'baseline'] as const);
  const [up, down] = [roomOf(measured[lower], range).up, roomOf(measured[higher], range).down];
  const reaches = [
    { room: up, debates: debates[lower] },
    { room: down, debates: debates[higher] },
    { room: up + down, debates: debates[lower] + debates[higher] },
  ].map((luck) => reachOf({ ...luck, sampling, tail }));
  return Math.max(0, Math.abs(change) - Math.max(normalCritical(tail) * errorIfAlike(cells), ...reaches));
}

/** From the pairs in which the first is surely ahead. If those all hold, so does what follows from them. */
export function ranksOf(names: string[], wins: [ahead: string, behind: string][]): Map<string, Rank> {
  const behind = new Map(names.map((name) => [name, new Set<string>()]));
  for (const [winner, loser] of wins) behind.get(winner)?.add(loser);
  for (const [name, beaten] of behind) {
    // A Set's loop also meets what is added on the way.
    for (const other of beaten) for (const further of behind.get(other) ?? []) beaten.add(further);
    beaten.delete(name);
  }
  const aheadOf = (name: string): number => [...behind.values()].filter((beaten) => beaten.has(name)).length;
  return new Map([...behind].map(([name, beaten]) => [name, [1 + aheadOf(name), names.length - beaten.size]]));
}
