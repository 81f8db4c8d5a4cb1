import type { CheckResult, Spending } from '../../analysis/check/result.js';
import type { GateResult } from '../../analysis/gate/result.js';
import { formatCount, formatDollars } from '../../core/text/numbers.js';
import { changeText, spanText } from '../../core/text/scores.js';
import { oneLine, shorten } from '../../core/text/plain.js';
import { say } from '../report/sentence.js';
import { type Document, paragraph } from './document.js';
import { gateDocument } from './gate.js';
import { VERDICT_TITLES, wordingIn } from './verdict.js';

export function spendingText({ debates, calls, stored, cost }: Spending): string {
  const paid = stored > 0 ? ` (${stored.toLocaleString('en-US')} from the store)` : '';
  const price = cost === null ? 'cost unknown' : formatDollars(cost);
  return `${formatCount(debates, 'trial')}, ${formatCount(calls, 'call')}${paid}, ${price}`;
}

/** Each metric's change and interval, for the progress of a run. */
export function lookText(result: GateResult): string {
  const { metrics, comparisons, collapses } = result;
  const nameOf = (column: string, metric: string): string =>
    oneLine(comparisons.length > 1 ? `${shorten(column, 30)}: ${metric}` : metric);
  const width = Math.max(...metrics.map(({ column, metric }) => nameOf(column, metric).length));
  return [
    ...metrics.map(({ column, metric, change, interval, verdict }) => {
      const { rate } = wordingIn(result, { column, metric });
      return `  ${nameOf(column, metric).padEnd(width)}  ${changeText(change, rate).padStart(13)}  (${spanText(interval, rate)})  ${verdict === 'inconclusive' ? 'open' : verdict}`;
    }),
    ...collapses.map(
      ({ column, metric, subject, sure }) =>
        `  ${nameOf(column, metric)} ${sure ? 'has' : 'may have'} collapsed in ${shorten(subject)}`,
    ),
  ].join('\n');
}

export function retryText(earlier: string[]): string {
  return `This is attempt ${earlier.length + 1} with nothing changed that a config shows (before: ${earlier.join(', ')}), so a pass needs stronger evidence. If the model behind the name has changed, set SOCIAL_LAB_RUN to a new name for it.`;
}

/** The gate's findings, and last the verdict with what it took. */
export function checkDocument(result: CheckResult, mostCases?: number): Document {
  const { looks, mostLooks, earlier } = result.run;
  return [
    ...gateDocument(result, mostCases),
    earlier.length > 0 && paragraph(retryText(earlier)),
    paragraph(
      say`${VERDICT_TITLES[result.verdict]}, after ${looks} of at most ${formatCount(mostLooks, 'look')}: ${spendingText(result.run)}.`,
    ),
  ];
}
