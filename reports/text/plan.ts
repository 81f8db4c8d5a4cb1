import type { Bill } from '../../analysis/plan/bill.js';
import { asText, heading, paragraph, table, type TableBlock, warningList } from './document.js';
import { formatCount, formatDollars, formatNumber } from '../../core/text/numbers.js';
import type { Plan } from '../../analysis/plan/plan.js';

const whole = (count: number): string => count.toLocaleString('en-US');

const costText = (cost: number | null): string => (cost === null ? 'no price known' : formatDollars(cost));

function timeText(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 90 * 60 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

function billTable(title: string, bills: (readonly [name: string, bill: Bill])[]): TableBlock {
  return table(
    [title, 'Trials', 'Calls', 'Tokens in', 'Tokens out', 'Cost', 'With reasoning', 'Time'],
    bills.map(([name, { debates, calls, input, output, cost, costWithReasoning, seconds }]) => [
      name,
      ...[debates, calls, input, output].map(whole),
      ...[cost, costWithReasoning].map(costText),
      timeText(seconds),
    ]),
  );
}

function sizeAdvice({ repeats, passChance, repeatsToPass }: Plan): string {
  if (passChance === null)
    return 'Whether an unchanged model would pass is unknown without the variance. Add --baseline.';
  const chance = `With --repeat ${repeats} on both sides, an unchanged model passes about ${Math.floor(100 * passChance)}% of the time.`;
  if (repeatsToPass === null) return `${chance} No practical size reaches 90%: widen the margins.`;
  return `${chance} The least that reaches 90% is --repeat ${repeatsToPass}.`;
}

export function planText(plan: Plan): string {
  return asText([
    heading('social-lab check'),
    billTable('', [
      ...(plan.check.record ? [['The baseline, once', plan.check.record] as const] : []),
      ['A check, expected', plan.check.expected],
      ['A check, at most', plan.check.largest],
    ]),
    paragraph(`An unchanged model passes about ${Math.floor(100 * plan.check.passChance)}% of its checks.`),
    heading(`One promptfoo eval, with ${formatCount(plan.repeats, 'repeat')}`),
    billTable('Column', [...plan.columns.map((column) => [column.label, column] as const), ['Total', plan.total]]),
    paragraph(
      `This assumes replies of 100 words, ${formatCount(plan.assumptions.secondsPerCall, 'second')} a call (--seconds-per-call) and, for a model that reasons, ${whole(plan.assumptions.reasoningTokens)} more tokens a call (--reasoning-tokens). Replies that are asked for again come on top.`,
    ),
    plan.unpriced.length > 0 &&
      paragraph(
        `No price is known for ${plan.unpriced.join(', ')}. Add \`price: { input, output }\` to the config, in dollars per million tokens.`,
      ),
    heading('The gate on that eval'),
    table(
      ['Column', 'Metric', 'Judged trials', 'SD in a case', 'From', 'Margin', 'Fails 80% of the time at'],
      plan.metrics.map(({ column, metric, debates, sd, source, margin, detectable }) => [
        column,
        metric,
        whole(debates),
        formatNumber(sd),
        source ?? 'unknown',
        formatNumber(margin),
        formatNumber(detectable),
      ]),
    ),
    paragraph(sizeAdvice(plan)),
    warningList(plan.warnings),
  ]);
}
