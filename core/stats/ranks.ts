import { type Interval, type Range, reachOf, roomOf } from './bound.js';
import { boundsOf, type Change } from './change.js';
import { tCritical } from './distributions.js';

/** The best and the worst place that the data allow, from 1. */
export type Rank = [best: number, worst: number];

/**
 * The gate's bounds on a change, made fit for the far tails that many comparisons need. There, both sides may have had
 * their luck at once: three successes against three failures happen once in 64 times.
 */
export function farBoundsOf(measured: Change, { range, tail }: { range: Range; tail: number }): Interval | null {
  const { change, error, debates } = measured;
  const bounds = tail > 0 && boundsOf(measured, { range, tail });
  if (!bounds || !error) return null;
  const [before, after] = [roomOf(measured.baseline, range), roomOf(measured.candidate, range)];
  const sampling = tCritical(tail, error.df) * error.standard;
  const reach = (room: number): number =>
    reachOf({ sampling, room, debates: debates.baseline + debates.candidate, tail });
  return [
    Math.min(bounds[0], change - reach(after.down + before.up)),
    Math.max(bounds[1], change + reach(after.up + before.down)),
  ];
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
