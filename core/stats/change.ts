import { mean, sampleVariance, sum } from 'simple-statistics';
import { type Interval, type Range, reachOf, roomOf } from './bound.js';
import { tCritical } from './distributions.js';

/** The scores of one case on both sides. Neither side is empty. */
export interface Cell {
  baseline: number[];
  candidate: number[];
}

/** Candidate minus baseline on these very cases, each case weighing the same. */
export interface Change {
  baseline: number;
  candidate: number;
  change: number;
  /** The number of debates that, spread evenly over the cases, would tell as much. */
  debates: { baseline: number; candidate: number };
  /** Null if the only case has a single debate on one side. */
  error: { standard: number; df: number } | null;
}

interface VariancePart {
  variance: number;
  df: number;
}

function satterthwaiteDf(parts: VariancePart[]): number {
  return sum(parts.map((part) => part.variance)) ** 2 / sum(parts.map((part) => part.variance ** 2 / part.df));
}

/** The degrees of freedom assume one variance for all cases, because a few repeats tell little of each case's own. */
function withinCases(samples: number[][]): VariancePart {
  return {
    variance: sum(samples.map((scores) => sampleVariance(scores) / scores.length)),
    df: satterthwaiteDf(samples.map(({ length }) => ({ variance: 1 / length, df: length - 1 }))),
  };
}

export function changeIn(cell: Cell): number {
  return mean(cell.candidate) - mean(cell.baseline);
}

/** With one case this is Welch's standard error, and with one debate a side in every case, the paired one. */
function errorOf(cells: Cell[], change: number): Change['error'] {
  const isRepeated = (cell: Cell): boolean => cell.baseline.length > 1 && cell.candidate.length > 1;
  const repeated = cells.filter(isRepeated);
  const single = cells.filter((cell) => !isRepeated(cell));
  if (cells.length === 1 && single.length === 1) return null;

  const parts: VariancePart[] = [];
  if (repeated.length > 0) {
    parts.push(withinCases(repeated.map((cell) => cell.baseline)), withinCases(repeated.map((cell) => cell.candidate)));
  }
  if (single.length > 0) {
    // A lone debate shows no spread of its own, so the case's distance from the overall change stands in.
    const squares = sum(single.map((cell) => (changeIn(cell) - change) ** 2));
    parts.push({ variance: squares / (1 - 1 / cells.length), df: Math.min(single.length, cells.length - 1) });
  }
  const variance = sum(parts.map((part) => part.variance));
  const df = variance > 0 ? satterthwaiteDf(parts) : sum(parts.map((part) => part.df));
  return { standard: Math.sqrt(variance) / cells.length, df };
}

/** Takes one cell or more. */
export function changeOf(cells: Cell[]): Change {
  const meanOf = (side: keyof Cell): number => mean(cells.map((cell) => mean(cell[side])));
  const debatesOf = (side: keyof Cell): number => cells.length ** 2 / sum(cells.map((cell) => 1 / cell[side].length));
  const [baseline, candidate] = [meanOf('baseline'), meanOf('candidate')];
  const change = candidate - baseline;
  const debates = { baseline: debatesOf('baseline'), candidate: debatesOf('candidate') };
  return { baseline, candidate, change, debates, error: errorOf(cells, change) };
}

/** The true change lies below the first bound with probability `tail` at most, and likewise above the second. */
export function boundsOf(measured: Change, { range, tail }: { range: Range; tail: number }): Interval | null {
  const { change, error, debates } = measured;
  if (!error) return null;
  const sampling = tCritical(tail, error.df) * error.standard;
  const room = { baseline: roomOf(measured.baseline, range), candidate: roomOf(measured.candidate, range) };
  const reach = (side: keyof Cell, direction: 'up' | 'down'): number =>
    reachOf({ sampling, room: room[side][direction], debates: debates[side], tail });
  const width = range[1] - range[0];
  return [
    Math.max(-width, change - Math.max(reach('candidate', 'down'), reach('baseline', 'up'))),
    Math.min(width, change + Math.max(reach('candidate', 'up'), reach('baseline', 'down'))),
  ];
}
