import { mean } from 'simple-statistics';
import type { Scores } from '../../core/measures/details.js';
import type { Range } from '../../core/stats/bound.js';
import { meanOfCases } from '../../core/stats/cases.js';
import { groupBy } from '../../core/stats/group-by.js';
import { evidenceOf } from '../results/copies.js';
import { differenceRange, type Estimate, estimate } from '../../core/stats/estimate.js';
import { mapScales, type Scales, valuesOf } from '../results/described.js';
import { caseKey, dueFor, type Scored } from '../results/row.js';

export type Estimates<Name extends string = string> = Partial<Record<Name, Estimate>>;

/** The debates of one case, or of one subject, on two sides. */
interface PairedDebates {
  subject: string;
  from: readonly Scored[];
  to: readonly Scored[];
}

export function estimatesOf(rows: readonly Scored[], scales: Scales): Estimates {
  const keyed = rows.map(({ scores, inapplicable, subject, condition, words }) => {
    return { scores, inapplicable, cluster: subject, words: words && (condition ?? '') + words };
  });
  return mapScales(scales, (metric, { range }) =>
    estimate(
      dueFor(metric, keyed).map(({ scores, cluster, words }) => ({ value: scores[metric], cluster, words })),
      range,
    ),
  );
}

/** The mean of all the values, with an interval that speaks of these very cases. */
export function estimateOnCases<Item extends Pick<Scored, 'subject' | 'condition' | 'words'>>(
  items: readonly Item[],
  valueOf: (item: Item) => number | null | undefined,
  range: Range,
): Estimate {
  const present: { item: Item; words?: string; scores: Scores }[] = [];
  for (const item of items) {
    const value = valueOf(item);
    if (typeof value === 'number') present.push({ item, words: item.words, scores: { value } });
  }
  const cases = [...groupBy(present, ({ item }) => caseKey(item)).values()].map((alike) => ({
    scores: evidenceOf(alike, 'value'),
    weight: alike.length,
  }));
  const counts = { n: present.length, missing: items.length - present.length, clusters: cases.length, sd: null };
  return { ...counts, ...(cases.length > 0 ? meanOfCases(cases, range) : { mean: null, interval: null }) };
}

export function estimatesOnCases(rows: readonly Scored[], scales: Scales): Estimates {
  return mapScales(scales, (metric, { range }) =>
    estimateOnCases(dueFor(metric, rows), ({ scores }) => scores[metric], range),
  );
}

/** The same to the last digit, in whatever order the rows come. */
export function meanIn(rows: readonly Pick<Scored, 'scores'>[], metric: string): number | undefined {
  const values = valuesOf(rows, metric).sort((a, b) => a - b);
  return values.length > 0 ? mean(values) : undefined;
}

/** `to` minus `from`. Its `n` counts pairs, and a pair that lacks the score on either side is missing. */
export function differencesOf(pairs: PairedDebates[], scales: Scales): Estimates {
  return mapScales(scales, (metric, { range }) =>
    estimate(
      pairs.flatMap(({ subject, from, to }) => {
        if ([from, to].some((side) => dueFor(metric, side).length === 0)) return [];
        const [before, after] = [meanIn(from, metric), meanIn(to, metric)];
        return { value: before === undefined || after === undefined ? null : after - before, cluster: subject };
      }),
      differenceRange(range),
    ),
  );
}
