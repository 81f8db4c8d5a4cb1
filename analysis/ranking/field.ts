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

export type Entrant = ColumnRows & Measuring;

export function entrantOf({ label, rows }: ColumnRows): Entrant {
  const { setup } = rows.find((row) => row.setup) ?? {};
  return { label, rows, setup, scorers: scorerNamesIn(rows), described: describedIn(rows) };
}

export const areAlikeOn = (metric: string, first: Entrant, second: Entrant): boolean =>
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

/** The entrants that can be ranked on a score, each with only the cases that all of them met. */
export function fieldOf(all: Entrant[], metric: string): { field: Entrant[]; unranked: Ranking['unranked'] } {
  const reasons = new Map<string, string>();
  const without = (entrants: Entrant[], whyNot: (entrant: Entrant) => string | false | undefined): Entrant[] => {
    for (const entrant of entrants) {
      const reason = whyNot(entrant);
      if (reason) reasons.set(entrant.label, reason);
    }
    return entrants.filter(({ label }) => !reasons.has(label));
  };

  const scored = without(all, ({ rows }) => whyTooFew(rows, metric));
  const alike = without(scored, (entrant) => {
    const likes = scored.filter((other) => areAlikeOn(metric, entrant, other));
    return 2 * likes.length <= scored.length && 'it was not scored in the same way as the others';
  });

  // A run in waves takes its cases in a random order, so any part of it is a fair sample of them all.
  const fixed = new Map(
    alike.flatMap((each) => (lastLookOf(each.rows) ? [] : [[each, new Set(each.rows.map(caseKey))]])),
  );
  const holders = groupBy(
    [...fixed.values()].flatMap((keys) => [...keys]),
    (key) => key,
  );
  const usual = [...holders].flatMap(([key, { length }]) => (2 * length > fixed.size ? key : []));
  const met = without(alike, (entrant) => {
    const own = fixed.get(entrant);
    return own && 2 * usual.filter((key) => own.has(key)).length <= usual.length && 'it met other cases than the rest';
  });
  const sets = met.flatMap((entrant) => fixed.get(entrant) ?? []);
  const isCommon = (row: Scored): boolean => sets.every((keys) => keys.has(caseKey(row)));
  const common = met.map((entrant) => ({ ...entrant, rows: entrant.rows.filter(isCommon) }));
  const field = without(common, ({ rows }) => whyTooFew(rows, metric) && 'it shares too few cases with the rest');
  return { field, unranked: [...reasons].map(([label, reason]) => ({ label, reason })) };
}
