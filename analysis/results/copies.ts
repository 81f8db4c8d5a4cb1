import { mean } from 'simple-statistics';
import type { Cell } from '../../core/stats/change.js';
import { groupBy } from '../../core/stats/group-by.js';
import { valuesOf } from './described.js';
import { caseKey, type Scored } from './row.js';

type Debates = readonly Pick<Scored, 'scores' | 'words' | 'order'>[];

/**
 * The scores of one case, as a test or an interval may use them. Debates that repeat each other word for word give one
 * score. How often each came is still the best guess of its chance, so the scores are shifted to keep the mean of all.
 */
export function evidenceOf(debates: Debates, metric: string): number[] {
  const all = valuesOf(debates, metric);
  if (all.length < 2 || debates.every(({ words }) => words === undefined)) return all;
  const scored = debates.filter(({ scores }) => typeof scores[metric] === 'number');
  const distinct = groupBy(scored, (debate) => debate.words ?? debate);
  if (distinct.size === all.length) return all;
  const values = [...distinct.values()].map((copies) => mean(valuesOf(copies, metric)));
  const shift = mean(all) - mean(values);
  return values.map((value) => value + shift);
}

/** The debates of one case, by the order in which its labels were shown. A model may lean to the first. */
export function byOrder<Item extends Pick<Scored, 'order'>>(debates: readonly Item[]): Item[][] {
  return [...groupBy(debates, ({ order }) => order).values()];
}

/** The evidence of one case, in each order of its labels and as one. */
export interface CaseEvidence {
  byOrder: Map<Scored['order'], number[]>;
  all: () => number[];
}

export function caseEvidenceOf(debates: Debates, metric: string): CaseEvidence {
  const orders = new Map<Scored['order'], number[]>();
  for (const alike of byOrder(debates)) {
    const evidence = evidenceOf(alike, metric);
    if (evidence.length > 0) orders.set(alike[0]?.order, evidence);
  }
  return { byOrder: orders, all: () => evidenceOf(debates, metric) };
}

/** Within each order if the first side has those of the second, else as one. */
export function cellsBetween(before: CaseEvidence, after: CaseEvidence): Cell[] {
  if (before.byOrder.size === 0) return [];
  const cells = [...after.byOrder].map(([order, candidate]) => ({
    baseline: before.byOrder.get(order) ?? [],
    candidate,
  }));
  return cells.every(({ baseline }) => baseline.length > 0)
    ? cells
    : [{ baseline: before.all(), candidate: after.all() }];
}

/** The evidence of one case on two sides. */
export function cellsOf(before: Debates, after: Debates, metric: string): Cell[] {
  return cellsBetween(caseEvidenceOf(before, metric), caseEvidenceOf(after, metric));
}

/**
 * Debates that match are copies only if the model is seen to be deterministic: whatever was sent twice in a run got the
 * same words. Any other model's short replies match by chance, so each gets `words` of its own.
 */
export function setChanceMatchesApart(rows: readonly Scored[]): void {
  const held = rows.filter(({ words, recorded }) => words && !recorded);
  for (const run of groupBy(held, ({ column, runName }) => `${column}\n${runName}`).values()) {
    const sound = run.filter(({ fault }) => !fault);
    const repeated = [...groupBy(sound, (row) => `${caseKey(row)}\n${row.variant}`).values()];
    // A check may leave steps out of a later debate, which is then shorter, and still a copy.
    const sentAlike = repeated.flatMap((alike) => [
      ...groupBy(alike, ({ inapplicable }) => String(inapplicable)).values(),
    ]);
    if (sentAlike.every((alike) => alike.every(({ words }) => words === alike[0].words))) {
      for (const [first, ...copies] of repeated) for (const row of copies) row.words = first.words;
    } else run.forEach((row, place) => (row.words = `${row.words} ${row.id ?? place}`));
  }
}
