import { meanOf } from '../../core/measures/values.js';
import { spearman } from '../../core/stats/agreement.js';
import { type Estimate, estimate } from '../../core/stats/estimate.js';
import { columnsOf } from '../results/read.js';
import { inScope, pooledScopesOf, type Scope } from '../summary/scopes.js';
import { type Agreement, agreementOf, alphaOf, twinsAmong, withoutCopiedSheets } from './raters.js';
import { RATING_RANGE, type Ratings, TURN_METRICS } from './records.js';

const ANALYSIS_VERSION = 1;

export interface RatingsAnalysis {
  version: typeof ANALYSIS_VERSION;
  raters: number;
  pairs: number;
  /** Ratings that were given, and those that were left blank. */
  given: number;
  missing: number;
  /** The mean over pairs of each pair's mean rating. */
  rated: { label: string; scope: Scope; rating: Estimate }[];
  /** Krippendorff's ordinal alpha, over the pairs with two ratings or more. */
  alpha: Agreement;
  /** Spearman's rho between a pair's mean rating and the turn's automatic score. */
  automatic: (Agreement & { metric: string })[];
  warnings: string[];
  comments: { pair: string; debate: string; turn: number; rater: string; rating: number | null; text: string }[];
}

export function analyseRatings(all: Ratings): RatingsAnalysis {
  const { raters, items: filled, warnings } = withoutCopiedSheets(all.raters, all.pairs);
  const pairs = filled.map((pair) => {
    const ratings = pair.ratings.filter((rating) => rating !== null);
    return { ...pair, ratings, mean: meanOf(ratings) };
  });
  const given = pairs.flatMap(({ ratings }) => ratings).length;
  const rated = [...columnsOf(pairs)].flatMap(([label, own]) =>
    pooledScopesOf(pairs).flatMap((scope) => {
      const observations = inScope(own, scope).map(({ mean, subject }) => ({ value: mean, cluster: subject }));
      return observations.length > 0 ? [{ label, scope, rating: estimate(observations, RATING_RANGE) }] : [];
    }),
  );
  const automatic = TURN_METRICS.map((metric) => {
    const both = pairs.flatMap(({ debate, mean, scores: { [metric]: score } }) =>
      mean === undefined || score === undefined ? [] : [{ debate, values: [mean, score] as const }],
    );
    return { metric, ...agreementOf(both, (items) => spearman(items.map(({ values }) => values))) };
  });
  const missing = raters.length * pairs.length - given;
  return {
    version: ANALYSIS_VERSION,
    raters: raters.length,
    pairs: pairs.length,
    given,
    missing,
    rated,
    alpha: alphaOf(pairs),
    automatic,
    warnings: [...warnings, ...twinsAmong(raters, filled)],
    comments: filled.flatMap(({ id: pair, debate, turn, ratings, comments = [] }) =>
      raters.flatMap((rater, index) => {
        const text = comments[index];
        return text ? [{ pair, debate, turn, rater, rating: ratings[index] ?? null, text }] : [];
      }),
    ),
  };
}
