import { mean } from 'simple-statistics';
import { differenceRange, type Estimate, estimate } from '../../core/stats/estimate.js';
import { mapScales, type Scales, valuesOf } from '../results/described.js';
import { dueFor, type Scored } from '../results/row.js';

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
