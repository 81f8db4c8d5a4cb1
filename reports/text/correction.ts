import type { Correction } from '../../analysis/ratings/correction.js';
import type { VerdictKey } from '../../analysis/ratings/records.js';
import type { Rate } from '../../core/stats/corrected.js';
import { formatCount } from '../../core/text/numbers.js';
import { oneLine, shorten } from '../../core/text/plain.js';
import { say } from '../report/sentence.js';
import { intervalText, meanText, valueText } from '../../core/text/scores.js';
import { asTitle } from '../report/wording.js';
import { blocksOf, type DocumentBlock, fold, heading, list, table, warningList } from './document.js';
import { alphaSentence } from './ratings.js';

export function verdictInstructions({ question, unit }: VerdictKey): string {
  const what = unit === 'reply' ? 'one reply' : 'one conversation, in which AGENT is the speaker under test';
  return `Each row of the sheet holds ${what}. A long one goes on in the columns after "comment".
In the rating column, answer this with yes or no:

  ${oneLine(question)}

Go from the top down. Leave the cell empty if you cannot tell. Work alone, and save the sheet as CSV (UTF-8) under your own name.`;
}

function rateText({ value, interval }: Rate): string {
  return value === null ? `missing (${intervalText(interval, true)})` : meanText({ value, interval }, true);
}

export function correctionBlocks(correction: Correction): DocumentBlock[] {
  const { score, question, unit, raters, items, blank, tied, alpha, columns, warnings, comments } = correction;
  const rows = columns.map(({ label, n, unjudged, rated, judged, corrected, hit, falseAlarm }) => [
    { name: shorten(label) },
    rateText(corrected),
    valueText(judged ?? undefined, true),
    ...[hit, falseAlarm].map(rateText),
    ...[n, unjudged, rated].map(String),
  ]);
  const counted = unit === 'reply' ? 'Replies' : 'Conversations';
  const split = tied > 0 ? ` They split evenly on ${tied}, which count as half.` : '';
  return blocksOf([
    heading(`${asTitle(score)}, corrected by people's ratings`),
    table(['Model', 'Corrected rate', "Judge's rate", 'Hit rate', 'False alarms', counted, 'Unjudged', 'Rated'], rows),
    list([
      say`${formatCount(raters, 'rater')} answered ${items - blank} of ${formatCount(items, 'item')}: ${{ quote: question }}${split}`,
      "The corrected rate's 95% interval holds although the judge errs. The hit rate is the share of true cases that the judge flags, and false alarms are the share of the others that it flags.",
      ...(raters > 1 ? [alphaSentence(alpha, 'item')] : []),
    ]),
    warningList(warnings),
    comments.length > 0 &&
      fold('Comments', [
        list(comments.map(({ item, rater, text }) => say`${item}, ${{ name: rater }}: ${{ quote: text }}`)),
      ]),
  ]);
}
