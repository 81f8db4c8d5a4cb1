import { groupBy } from '../../core/stats/group-by.js';
import { formatCount } from '../../core/text/numbers.js';
import { describedIn, valuesOf } from '../results/described.js';
import { lastLookOf } from '../results/look.js';
import { caseKey, dueFor, type Scored } from '../results/row.js';
import { scorerNamesIn } from '../results/setup.js';
import { type ColumnRows, missingRepliesIn } from '../results/usable.js';
import { comparable, type Measuring } from '../summary/comparable.js';
import type { Ranking } from './result.js';

/** A mean of fewer trials is shown in the tables, but no rank or sentence is built on it. */
export const FEWEST_TRIALS = 5;

export type Contender = ColumnRows & Measuring;

export function contenderOf({ label, rows }: ColumnRows): Contender {
  const { setup } = rows.find((row) => row.setup) ?? {};
  return { label, rows, setup, scorers: scorerNamesIn(rows), described: describedIn(rows) };
}

export const areAlikeOn = (metric: string, first: Contender, second: Contender): boolean =>
  comparable(first, second).metrics.includes(metric);

export const scoredIn = (rows: readonly Scored[], metric: string): number =>
  valuesOf(
    rows.filter(({ fault }) => !fault),
    metric,
  ).length;

export function whyTooFew(rows: Scored[], metric: string): string | undefined {
  const [scored, due] = [scoredIn(rows, metric), dueFor(metric, rows).length];
  if (scored >= FEWEST_TRIALS && 2 * scored >= due) return undefined;
  if (scored === due && due > 0) return `it has fewer than ${FEWEST_TRIALS} trials`;
  const replies = missingRepliesIn(rows, { tested: true });
  return `it has the score in ${scored} of ${formatCount(due, 'trial')}${replies && ` (${replies})`}`;
}

/** The contenders that can be ranked on a score, each with only the cases that all of them met. */
export function fieldOf(all: Contender[], metric: string): { field: Contender[]; unranked: Ranking['unranked'] } {
  const reasons = new Map<string, string>();
  const without = (
    contenders: Contender[],
    whyNot: (contender: Contender) => string | false | undefined,
  ): Contender[] => {
    for (const contender of contenders) {
      const reason = whyNot(contender);
      if (reason) reasons.set(contender.label, reason);
    }
    return contenders.filter(({ label }) => !reasons.has(label));
  };

  const scored = without(all, ({ rows }) => whyTooFew(rows, metric));
  const alike = without(scored, (contender) => {
    const likes = scored.filter((other) => areAlikeOn(metric, contender, other));
    return 2 * likes.length <= scored.length && 'it was not scored in the same way as the others';
  });

  // A run in waves takes its cases in a random order, so a column that stopped among them has a fair sample of all.
  const longest = Math.max(...alike.map(({ rows }) => lastLookOf(rows)?.debates ?? 0));
  const isSample = ({ rows }: Contender, keys: Set<string>): boolean =>
    (lastLookOf(rows)?.debates ?? longest) < longest && keys.size === rows.length;
  const fixed = new Map(
    alike.map((each) => [each, new Set(each.rows.map(caseKey))] as const).filter((pair) => !isSample(...pair)),
  );
  const holders = groupBy(
    [...fixed.values()].flatMap((keys) => [...keys]),
    (key) => key,
  );
  const usual = [...holders].flatMap(([key, { length }]) => (2 * length > fixed.size ? key : []));
  const met = without(alike, (contender) => {
    const own = fixed.get(contender);
    return own && 2 * usual.filter((key) => own.has(key)).length <= usual.length && 'it met other cases than the rest';
  });
  const sets = met.flatMap((contender) => fixed.get(contender) ?? []);
  const isCommon = (row: Scored): boolean => sets.every((keys) => keys.has(caseKey(row)));
  const common = met.map((contender) => ({ ...contender, rows: contender.rows.filter(isCommon) }));
  const field = without(common, ({ rows }) => whyTooFew(rows, metric) && 'it shares too few cases with the rest');
  return { field, unranked: [...reasons].map(([label, reason]) => ({ label, reason })) };
}
