import { type DocumentBlock, list, table, type TableBlock } from '../text/document.js';
import type { Loss, ScoreInfos, ScoreTable } from './data.js';
import { say } from './sentence.js';
import { errorNotesOn, intervalEnds, valueText } from '../../core/text/scores.js';
import { causeText, asTitle } from './wording.js';

/** Models down, scores across. */
export function scoreTableBlocks(whole: ScoreTable, scores: ScoreInfos): DocumentBlock[] {
  const { rowLabel, countLabel, metrics, expenses, rows } = whole;
  const cells = rows.map(({ model, rank, means, expenses: spent = [], count, errored }) => [
    ...(rank === undefined ? [] : [rank]),
    { name: model },
    ...metrics.map((metric) => {
      const { value, interval, n } = means[metric] ?? { n: 0 };
      const percent = scores[metric]?.rate ?? false;
      const ends = intervalEnds(interval, percent);
      return say`${valueText(value, percent)}${ends ? { ends } : ''}${n > 0 && n !== count ? `, n = ${n}` : ''}`;
    }),
    ...spent,
    errored > 0 ? `${count} (${errored} errored)` : String(count),
  ]);
  const header = [...(expenses ? ['Rank'] : []), rowLabel, ...metrics.map(asTitle), ...(expenses ?? []), countLabel];
  return [table(header, cells), list(errorNotesOn(metrics, scores))];
}

export function lossTable(losses: Loss[]): TableBlock {
  return table(
    ['Model', 'Seat', 'Cause', 'Replies', 'Trials'],
    losses.map((loss) => [
      { name: loss.model },
      { name: loss.seat },
      causeText(loss.cause),
      `${loss.replies}`,
      `${loss.count}`,
    ]),
  );
}
