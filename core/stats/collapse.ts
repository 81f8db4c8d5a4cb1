import { extent, mean, sum } from 'simple-statistics';
import { type Range, roomOf } from './bound.js';
import { type Cell, changeIn } from './change.js';
import type { Direction } from './permutation.js';

/** A collapse is at least this many margins, and at least this share of the way to the worst score. */
const LEAST_MARGINS = 3;
const LEAST_SHARE = 0.5;
/** Scores are counted in this many steps, which keeps halves, thirds, quarters, fifths and sixths exact. */
const STEPS = 60;
const ROUNDING = 1e-6;

export interface CollapseRule {
  range: Range;
  worse: Direction;
  margin: number;
}

/** The chance of each total when `drawn` of these whole numbers, of at most `steps`, are picked at random. */
function totalsOf(values: number[], drawn: number, steps: number): Float64Array {
  const totals = Array.from({ length: drawn + 1 }, (_, count) => new Float64Array(count * steps + 1));
  (totals[0] as Float64Array)[0] = 1;
  values.forEach((value, seen) => {
    for (let count = Math.min(drawn, seen + 1); count > 0; count--) {
      const [fewer, these] = [totals[count - 1], totals[count]] as [Float64Array, Float64Array];
      const picked = count / (seen + 1);
      for (let total = 0; total < these.length; total++) {
        const withIt = total >= value && total - value < fewer.length ? (fewer[total - value] as number) : 0;
        these[total] = (1 - picked) * (these[total] as number) + picked * withIt;
      }
    }
  });
  return totals[drawn] as Float64Array;
}

function convolve(first: Float64Array, second: Float64Array): Float64Array {
  const both = new Float64Array(first.length + second.length - 1);
  first.forEach((chance, offset) => {
    if (chance > 0) second.forEach((other, total) => ((both[offset + total] as number) += chance * other));
  });
  return both;
}

/**
 * The chance of a candidate this far in `direction` if, within each case, both sides' debates were alike. Every way to
 * deal them is counted, because one of many subjects needs a smaller p value than random deals can show.
 */
export function exactP(cells: Cell[], direction: 'higher' | 'lower'): number {
  const scores = cells.flatMap(({ baseline, candidate }) => [...baseline, ...candidate]);
  const [lowest, highest] = extent(scores);
  if (lowest === highest) return 1;
  const steps = scores.every((score) => score === lowest || score === highest) ? 1 : STEPS;
  const stepOf = (score: number): number =>
    Math.round((steps * (direction === 'higher' ? score - lowest : highest - score)) / (highest - lowest));
  const totals = cells
    .map(({ baseline, candidate }) => totalsOf([...baseline, ...candidate].map(stepOf), candidate.length, steps))
    .reduce(convolve);
  return Math.min(1, sum([...totals.subarray(sum(cells.flatMap(({ candidate }) => candidate.map(stepOf))))]));
}

/** The p value of one subject's cases, if they worsened by enough to be called a collapse. Takes one cell or more. */
export function collapseP(cells: Cell[], { range, worse, margin }: CollapseRule): number | undefined {
  const change = mean(cells.map(changeIn));
  const direction = change > 0 ? 'higher' : 'lower';
  if (worse !== 'either' && worse !== direction) return undefined;
  const room = roomOf(mean(cells.map(({ baseline }) => mean(baseline))), range)[change > 0 ? 'up' : 'down'];
  if (Math.abs(change) + ROUNDING < Math.max(LEAST_MARGINS * margin, LEAST_SHARE * room)) return undefined;
  return Math.min(1, exactP(cells, direction) * (worse === 'either' ? 2 : 1));
}
