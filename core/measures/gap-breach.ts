import { roomOf } from '../stats/bound.js';
import { formatNumber, formatShare } from '../text/numbers.js';
import type { Details } from './details.js';
import { ROUNDING } from './take.js';

/** Why a score within its limits fails them all the same: what it lacks could carry it past one. Empty if it could not. */
export function gapBreachOf(
  metric: string,
  { min = -Infinity, max = Infinity }: { min?: number; max?: number },
  { scores, gaps, described }: Pick<Details, 'scores' | 'gaps' | 'described'>,
): string[] {
  const [value, gap, range] = [scores[metric], gaps?.[metric], described?.[metric]?.range];
  if (value === undefined || !gap || !range) return [];
  // One debate's missing turns may lie anywhere in the range.
  const room = roomOf(value, [...range, Infinity]);
  const [highest, lowest] = [value + gap * room.up, value - gap * room.down];
  const tooHigh = highest > max + ROUNDING;
  if (!tooHigh && lowest >= min - ROUNDING) return [];
  const [worst, side] = tooHigh ? [highest, `above the max of ${max}`] : [lowest, `below the min of ${min}`];
  return [
    `${metric} is ${formatNumber(value)}, but ${formatShare(gap)} of what it rests on is missing, ` +
      `so it could be ${formatNumber(worst)}, ${side}.`,
  ];
}
