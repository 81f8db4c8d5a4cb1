import { mean } from 'simple-statistics';
import { type Interval, roomOf } from '../../core/stats/bound.js';
import { boundsOf, type Cell, changeOf } from '../../core/stats/change.js';
import { groupBy } from '../../core/stats/group-by.js';
import type { Look } from '../../core/stats/looks.js';
import { ERROR_RATE } from '../../core/stats/power.js';
import { sureDistanceOf } from '../../core/stats/ranks.js';
import { type CaseEvidence, caseEvidenceOf, cellsBetween } from '../results/copies.js';
import type { Scale } from '../results/described.js';
import { lastLookOf } from '../results/look.js';
import { caseKey, dueFor, gapOf, type Scored } from '../results/row.js';

// The one method behind every rank, and every sentence that calls a difference beyond noise.

type Cases = Map<string, CaseEvidence & { gap: number }>;

/** One side's scores on one metric, by the case that they are compared within. */
export class Sample {
  /** Where its run stopped, if it was held in waves. */
  readonly look?: Look;
  private readonly rows: Scored[];
  private readonly known = new Map<number, Cases>();

  constructor(
    rows: readonly Scored[],
    private readonly metric: string,
    private readonly keyOf: (row: Scored) => string = caseKey,
  ) {
    // A trial with a fault says nothing of the model.
    this.rows = dueFor(metric, rows).map((row) => (row.fault ? { ...row, scores: {} } : row));
    this.look = lastLookOf(this.rows);
  }

  /** As it stood at the look of this size. */
  cases(debates = Infinity): Cases {
    const known = this.known.get(debates);
    if (known) return known;
    const held = this.rows.filter(({ look }) => (look?.debates ?? 0) <= debates);
    const cases: Cases = new Map();
    for (const [key, own] of groupBy(held, this.keyOf)) {
      const gap = mean(own.map((row) => gapOf(row, this.metric)));
      cases.set(key, Object.assign(caseEvidenceOf(own, this.metric), { gap }));
    }
    this.known.set(debates, cases);
    return cases;
  }
}

export interface Contrast {
  /** The second side minus the first, on the cases that both have. */
  change: number;
  /** 95%, for this one comparison. */
  interval: Interval | null;
  cases: number;
  beyondNoise: boolean;
}

/** The last look that both sides met. Later trials of one side were held because of how it did. */
function sharedLook([{ look: first }, { look: second }]: [Sample, Sample]): Look | undefined {
  return first && second && (first.debates < second.debates ? first : second);
}

/** The chance of a wrong finding that each direction of a comparison may take, where so many share `budget`. */
export const tailOf = (budget: number, comparisons: number): number => budget / (2 * Math.max(1, comparisons));

/** Several pairs of sides are pooled. Undefined if no case has a score on both. */
export function contrastOf(
  pairs: [Sample, Sample][],
  { range, worse = 'either' }: Pick<Scale, 'range' | 'worse'>,
  tail: number,
): Contrast | undefined {
  const shared: { cells: Cell[]; extraGap: number }[] = [];
  for (const pair of pairs) {
    const [first, second] = pair.map((side) => side.cases(sharedLook(pair)?.debates)) as [Cases, Cases];
    for (const [key, before] of first) {
      const after = second.get(key);
      if (after) shared.push({ cells: cellsBetween(before, after), extraGap: after.gap - before.gap });
    }
  }
  const scored = shared.filter(({ cells }) => cells.length > 0);
  if (scored.length === 0) return undefined;
  const cells = scored.flatMap((each) => each.cells);
  const measured = changeOf(cells);
  const { change } = measured;
  const share = Math.min(...pairs.map((pair) => (sharedLook(pair)?.regression ?? ERROR_RATE) / ERROR_RATE));

  // Missing scores buy no lead: what the better side lacks beyond the other is taken as the worst possible.
  const extraGap = Math.sign(change) * mean(shared.map((each) => each.extraGap));
  const [lower, higher] = [measured.baseline, measured.candidate].sort((a, b) => a - b) as [number, number];
  const allowance = Math.max(
    worse === 'higher' ? 0 : extraGap * roomOf(higher, range).down,
    worse === 'lower' ? 0 : -extraGap * roomOf(lower, range).up,
    0,
  );
  return {
    change,
    interval: boundsOf(measured, { range, tail: ERROR_RATE / 2 }),
    cases: scored.length,
    beyondNoise: sureDistanceOf(cells, measured, { range, tail: tail * share }) > allowance,
  };
}
