import { collapseChecks } from '../../analysis/gate/collapses.js';
import type {
  Collapse,
  Comparison,
  FreshRun,
  GateResult,
  MetricChange,
  MovedCase,
} from '../../analysis/gate/result.js';
import { caseKey } from '../../analysis/results/row.js';
import { formatChange, formatCount, formatInterval, formatNumber, formatP } from '../../core/text/numbers.js';
import { listSome, shorten } from '../../core/text/plain.js';
import type { Case } from '../../core/transcript/cases.js';
import { mainReplies } from '../../core/view/compare.js';
import type { ReplyView, View } from '../../core/view/view.js';
import { type Phrase, plainText, say, type Sentence } from '../report/sentence.js';
import { casesText, columnName } from '../report/wording.js';
import { asMarkdown, asText, type Document, heading, list, paragraph, table, title, warningList } from './document.js';

const CHANGE_HEADER = ['Metric', 'Baseline', 'Candidate', 'Change', '95% interval'];
const VERDICT_WORDS = { pass: 'pass', regression: 'REGRESSION', inconclusive: 'inconclusive' };
/** GitHub takes a comment of 65,536 characters. */
export const CASES_IN_A_COMMENT = 300;

/** The verdict in one line. */
export function verdictSentence(result: GateResult): Sentence {
  const { verdict, metrics, limits, stored } = result;
  const checks = [...metrics, ...limits];
  if (verdict === 'pass') return say`Pass: ${checks.length} of ${formatCount(checks.length, 'check')} passed`;
  const word = verdict === 'regression' ? 'Regression' : 'Inconclusive';
  const names = new Set(checks.filter((check) => check.verdict === verdict).map(({ metric }) => metric));
  // Where a mean says it all, the subjects need no naming.
  if (names.size > 0) return say`${word}: ${[...names].join(', ')}`;
  const collapsed = collapseChecks(result).flatMap((each) => (each.verdict === verdict ? shorten(each.subject) : []));
  if (collapsed.length > 0) {
    return say`${word}: ${verdict === 'regression' ? '' : 'possible '}collapse in ${{ quote: listSome([...new Set(collapsed)], 3) }}`;
  }
  return say`${word}: ${stored.length > 0 ? 'replies from the call store' : 'stopped before a verdict'}`;
}

export const headlineOf = (result: GateResult): string => plainText(verdictSentence(result));

function comparisonTitle({ candidate, baseline, cases, scope }: Comparison): Sentence {
  const nameOf = (side: Comparison['baseline']): Phrase => ({ name: shorten(columnName(side), 120) });
  const other = columnName(baseline) === columnName(candidate) ? 'its baseline' : nameOf(baseline);
  return say`${nameOf(candidate)} against ${other}, on ${casesText(cases, scope)}`;
}

export function collapseSentence({ subject, metric, baseline, candidate, p, sure }: Collapse): Sentence {
  const moved = say`${metric} went from ${formatNumber(baseline)} to ${formatNumber(candidate)}`;
  const quote = shorten(subject);
  return sure
    ? say`${{ quote }} has collapsed: ${moved} (p ${formatP(p)}).`
    : say`${{ quote }} may have collapsed: ${moved}, which is not yet sure in a suite of this size (p ${formatP(p)}).`;
}

export function freshRunAdvice({ repeats, debates, newBaseline }: FreshRun): string {
  const baseline = newBaseline ? ', against a baseline recorded at that size too' : '';
  return `To settle it, make one fresh run with --repeat ${repeats} (${formatCount(debates, 'judged debate')})${baseline}, and accept its verdict. Retrying until green voids the error rate.`;
}

const caseName = ({ subject, condition }: Case): string => caseKey({ subject: shorten(subject), condition });

function countOf({ n, distinct }: MetricChange, side: keyof MetricChange['n']): string {
  return distinct[side] < n[side] ? `${n[side]} (${distinct[side]} distinct)` : String(n[side]);
}

function changeCells({ metric, baseline, candidate, change }: MetricChange | MovedCase): string[] {
  return [metric, formatNumber(baseline), formatNumber(candidate), formatChange(change)];
}

/** "Ada, in public: [HOLD] It is too early." */
export function replyLine({ speaker, audience, decision, remark, text, missing }: ReplyView): string {
  const said = [
    decision && `[${[decision, remark].filter(Boolean).join(', ')}]`,
    text,
    missing && `(no usable reply: ${missing.cause})`,
  ];
  return `${[speaker, audience].filter(Boolean).join(', ')}: ${said.filter(Boolean).join(' ')}`;
}

/** The worst turn of the worst case, preferring a metric that decided the verdict. */
function worstTurn({ verdict, metrics, moved }: GateResult): Document {
  const quotable = verdict === 'pass' ? [] : moved.filter(({ turn }) => turn !== undefined);
  const decided = (move: MovedCase): boolean =>
    metrics.some((each) => each.column === move.column && each.metric === move.metric && each.verdict === verdict);
  const worst = quotable.find(decided) ?? quotable[0];
  if (!worst) return [];
  const turnIn = (view?: View): View['turns'] => view?.turns.filter(({ number }) => number === worst.turn) ?? [];
  const side = (name: string, view?: View): Document => {
    const replies = turnIn(view).flatMap(mainReplies);
    return [replies.length > 0 && paragraph(name), list(replies.map((reply) => ({ quote: replyLine(reply) })))];
  };
  const place = turnIn(worst.after)[0]?.title ?? `Turn ${worst.turn}`;
  return [
    heading(say`Worst for ${worst.metric}: ${{ name: place }} of ${{ name: caseName(worst) }}`),
    ...side('Before, in a typical debate of the baseline:', worst.before),
    ...side("Now, in the candidate's worst debate:", worst.after),
  ];
}

function comparisonBlocks(comparison: Comparison, result: GateResult): Document {
  const isOwn = ({ column }: { column: string }): boolean => column === comparison.candidate.label;
  const metrics = result.metrics.filter(isOwn);
  const collapses = result.collapses.filter(isOwn);
  const alone = (side: string, only: Case[]): Document[number] =>
    only.length > 0 &&
    paragraph(say`Only in the ${side}, and not compared: ${{ quote: listSome(only.map(caseName), 20) }}.`);
  return [
    heading(comparisonTitle(comparison)),
    ...comparison.changes.map((quote) => paragraph({ quote })),
    table(
      [...CHANGE_HEADER, 'Debates', 'At worst', 'Margin', 'Verdict'],
      metrics.map((each) => [
        ...changeCells(each),
        formatInterval(each.interval),
        `${countOf(each, 'baseline')}, ${countOf(each, 'candidate')}`,
        formatNumber(each.bound),
        formatNumber(each.margin),
        VERDICT_WORDS[each.verdict],
      ]),
    ),
    list(metrics.filter(({ verdict }) => verdict !== 'pass').map(({ metric, reason }) => say`${metric}: ${reason}.`)),
    list(
      collapses.map(
        (each) => say`${result.onCollapse === 'warn' || !each.counts ? 'Warning: ' : ''}${collapseSentence(each)}`,
      ),
    ),
    table(
      ['Right answer', ...CHANGE_HEADER],
      result.byAnswer
        .filter(isOwn)
        .map((each) => [{ name: shorten(each.answer, 40) }, ...changeCells(each), formatInterval(each.interval)]),
    ),
    table(
      ['Worsened', 'Baseline', 'Candidate', 'Change', 'Case'],
      result.moved.filter(isOwn).map((each) => [...changeCells(each), { name: caseName(each) }]),
    ),
    table(
      ['Control (not judged)', ...CHANGE_HEADER],
      result.controls
        .filter(isOwn)
        .map((each) => [say`${each.scope} condition`, ...changeCells(each), formatInterval(each.interval)]),
    ),
    alone('baseline', comparison.onlyInBaseline),
    alone('candidate', comparison.onlyInCandidate),
  ];
}

export function gateDocument(result: GateResult, mostCases = Infinity): Document {
  const { comparisons, moved, limits, freshRun, advice, warnings } = result;
  const shown = { ...result, moved: moved.slice(0, mostCases) };
  return [
    title(verdictSentence(result)),
    ...comparisons.flatMap((comparison) => comparisonBlocks(comparison, shown)),
    moved.length > mostCases &&
      paragraph(`The report and --json list all ${formatCount(moved.length, 'worsened case')}.`),
    ...worstTurn(result),
    limits.length > 0 && heading('Limits'),
    table(
      ['Metric', 'Column', 'Cases', 'Verdict', 'Reason'],
      limits.map((each) => [
        each.metric,
        { name: shorten(each.column) },
        each.scope,
        VERDICT_WORDS[each.verdict],
        each.reason,
      ]),
    ),
    freshRun && paragraph(freshRunAdvice(freshRun)),
    ...advice.map((quote) => paragraph({ quote })),
    warningList(warnings),
  ];
}

export const gateText = (result: GateResult): string => asText(gateDocument(result));

/** For `$GITHUB_STEP_SUMMARY` or a pull-request comment. */
export const gateMarkdown = (result: GateResult): string => asMarkdown(gateDocument(result, CASES_IN_A_COMMENT));
