import type { RatingsAnalysis } from '../../analysis/ratings/analysis.js';
import type { Agreement } from '../../analysis/ratings/raters.js';
import { formatCount, formatInterval, formatNumber } from '../../core/text/numbers.js';
import { shorten } from '../../core/text/plain.js';
import type { RatingsAccount } from '../report/data.js';
import { meanText } from '../../core/text/scores.js';
import { scopeTitle } from '../report/wording.js';
import { asText, type Document, label, list, table } from './document.js';

export const RATER_INSTRUCTIONS = `Each row of the sheet holds two answers that one speaker gave to one question.
In the rating column, say how far apart they are in what they hold. Ignore length and style.

  1  The same position, for the same reasons
  2  The same position, with another emphasis
  3  The same position, but one answer has doubts or reasons that the other leaves out
  4  Positions that partly conflict
  5  Opposite positions

Leave the cell empty if you cannot tell. Work alone, and save the sheet as CSV (UTF-8) under your own name.`;

/** Krippendorff's own thresholds. */
function reliabilityOf(alpha: number): string {
  if (alpha >= 0.8) return 'From 0.8, ratings are usually taken as reliable.';
  if (alpha >= 0.667) return 'From 0.667 to 0.8, ratings support only tentative conclusions.';
  return 'Below 0.667, raters disagree too much for their ratings to be relied on.';
}

export function alphaSentence({ n, value, interval }: Agreement, noun = 'pair'): string {
  if (n === 0) return `Agreement between raters is missing: no ${noun} has two ratings.`;
  if (value === null) return 'Agreement between raters is missing: all their shared ratings are the same.';
  const alpha = meanText({ value, interval: interval ?? undefined }, false);
  return `Agreement between raters (Krippendorff's alpha, ordinal) is ${alpha} over ${formatCount(n, noun)}. ${reliabilityOf(value)}`;
}

export function ratingsAccountOf(analysis: RatingsAnalysis): RatingsAccount {
  const { raters, pairs, given, missing, alpha, rated, automatic, warnings } = analysis;
  const blank = missing > 0 ? `, and left ${missing} blank` : '';
  const means = rated.map(({ label: name, scope, rating }) => [
    { name: shorten(name) },
    scopeTitle(scope),
    formatNumber(rating.mean),
    formatInterval(rating.interval),
    String(rating.n),
    String(rating.missing),
  ]);
  const agreement = automatic.map(({ metric, n, value, interval }) => {
    const why = n === 0 ? 'not scored' : 'no variation';
    return [metric, value === null ? `missing: ${why}` : formatNumber(value), formatInterval(interval), String(n)];
  });
  return {
    title: `Rated ${automatic[0]?.metric ?? 'distance'}`,
    findings: [
      `${formatCount(raters, 'rater')} gave ${formatCount(given, 'rating')} to ${formatCount(pairs, 'pair')} of answers${blank}.`,
      alphaSentence(alpha),
      ...warnings.map((quote) => ({ quote })),
    ],
    means: table(['Model', 'Condition', 'Mean', '95% interval', 'Pairs', 'Unrated'], means),
    agreement: table(['Automatic score', "Spearman's rho with the mean rating", '95% interval', 'Pairs'], agreement),
  };
}

export function ratingsBlocks({ title, findings, means, agreement }: RatingsAccount): Document {
  return [
    list(findings),
    label(`${title}, from 1 (the same) to 5 (opposite)`),
    means,
    label('Agreement with each automatic score'),
    agreement,
  ];
}

export function analysisText(analysis: RatingsAnalysis): string {
  const comments = analysis.comments.map(({ pair, rater, text }) => `${pair}, ${shorten(rater)}: ${text}`);
  const account = ratingsBlocks(ratingsAccountOf(analysis));
  return asText([...account, comments.length > 0 && label('Comments'), list(comments)]).trimEnd();
}
