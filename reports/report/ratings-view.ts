import { InputError } from '../../core/errors.js';
import { ratingsAccountOf } from '../text/ratings.js';
import { analyseRatings } from '../../analysis/ratings/analysis.js';
import { RATING_RANGE, type Ratings, turnScoresOf } from '../../analysis/ratings/records.js';
import { idOf } from '../../analysis/results/row.js';
import { inScope } from '../../analysis/summary/scopes.js';
import { shorten } from '../../core/text/plain.js';
import type { Built } from './build.js';
import { shownMeanOf } from './chapters/material.js';
import type { RatingsView } from './data.js';
import type { OutlinedRow } from './debate.js';
import { conditionSeries } from './figures/marks.js';
import { scopeTitle } from './wording.js';

/** Takes the automatic scores from these results, which may have been scored further since the sheet was made. */
function withCurrentScores(ratings: Ratings, debates: OutlinedRow[]): Ratings {
  const debatesById = new Map(debates.map((debate) => [idOf(debate), debate]));
  const pairs = ratings.pairs.map((pair) => {
    const debate = debatesById.get(pair.debate);
    if (debate) return { ...pair, scores: turnScoresOf(debate, pair.turn) };
    throw new InputError(
      `The ratings include a trial of "${shorten(pair.column)}" that is not in these results. Pass the results that the sheet was exported from.`,
    );
  });
  return { ...ratings, pairs };
}

export function ratingsViewOf(ratings: Ratings, { debates, subsets }: Built): RatingsView {
  const analysis = analyseRatings(withCurrentScores(ratings, debates));
  const ids = new Set(ratings.pairs.filter((pair) => pair.ratings.some(Boolean)).map(({ debate }) => debate));
  const rated = debates.filter((debate) => ids.has(idOf(debate)));
  const has = subsets.add('a rating', rated);
  const marks = analysis.rated.map(({ label, scope, rating }) => {
    const behind = inScope(rated, scope).filter(({ column }) => column === label);
    const filter = { kind: behind[0]?.kind, model: label, condition: scope === 'all' ? undefined : scope, has };
    return { ...shownMeanOf(rating), n: behind.length, category: label, series: scopeTitle(scope), debates: filter };
  });
  const account = ratingsAccountOf(analysis);
  return {
    ...account,
    comments: analysis.comments,
    figure: {
      id: account.title.toLowerCase().replaceAll(' ', '-'),
      title: `${account.title} by model and condition`,
      howToRead: "Further right, raters found a speaker's two answers further apart. Lines are 95% intervals.",
      form: 'intervals',
      categories: [...new Set(marks.map(({ category }) => category))],
      categoryLabel: 'Model',
      ...conditionSeries([...new Set(analysis.rated.map(({ scope }) => scope))]),
      panels: [{ title: '', axis: 'Mean rating (1 same, 5 opposite)', percent: false, domain: RATING_RANGE, marks }],
      notes: ['Each mean is over pairs of answers, of which a trial may give several.'],
    },
  };
}
