import { collapseChecks } from '../../analysis/gate/collapses.js';
import { caseKey } from '../../analysis/results/row.js';
import type { Case } from '../../core/transcript/cases.js';
import { mainReplies } from '../../core/view/compare.js';
import type { View } from '../../core/view/view.js';
import {
  asMarkdown,
  asText,
  type Block,
  type Document,
  type Guard,
  heading,
  list,
  paragraph,
  table,
  title,
} from './document.js';
import { formatChange, formatCount, formatInterval, formatNumber, formatP } from '../../core/text/numbers.js';
import { listSome, oneLine, shorten } from '../../core/text/plain.js';
import type {
  Collapse,
  Comparison,
  FreshRun,
  GateResult,
  MetricChange,
  MovedCase,
  Verdict,
} from '../../analysis/gate/result.js';

const CHANGE_HEADER = ['Metric', 'Baseline', 'Candidate', 'Change', '95% interval'];
const VERDICT_WORDS: Record<Verdict, string> = { pass: 'pass', regression: 'REGRESSION', inconclusive: 'inconclusive' };
/** GitHub takes a comment of 65,536 characters. */
export const CASES_IN_A_COMMENT = 300;

/** Another assertion's score may have any name. */
export function metricText(metric: string, guard: Guard): string {
  return /^[a-z]\w*$/i.test(metric) ? metric : guard(metric);
}

/** The verdict in one line. */
export function headlineOf(result: GateResult, guard: Guard = oneLine): string {
  const { verdict, metrics, limits, stored } = result;
  const checks = [...metrics, ...limits];
  if (verdict === 'pass') return `Pass: ${checks.length} of ${formatCount(checks.length, 'check')} passed`;
  const names = new Set(
    checks.filter((check) => check.verdict === verdict).map(({ metric }) => metricText(metric, guard)),
  );
  // Where a mean says it all, the scenarios need no naming.
  const subjects = collapseChecks(result).flatMap((each) =>
    each.verdict === verdict ? guard(shorten(each.subject)) : [],
  );
  const collapsed =
    subjects.length > 0 &&
    `${verdict === 'regression' ? '' : 'possible '}collapse in ${listSome([...new Set(subjects)], 3)}`;
  const cause =
    [...names].join(', ') ||
    collapsed ||
    (stored.length > 0 ? 'replies from the call store' : 'stopped before a verdict');
  return `${verdict === 'regression' ? 'Regression' : 'Inconclusive'}: ${cause}`;
}

export function collapseText(
  { subject, metric, baseline, candidate, p, sure }: Collapse,
  guard: Guard = oneLine,
): string {
  const moved = `${metricText(metric, guard)} went from ${formatNumber(baseline)} to ${formatNumber(candidate)}`;
  const name = guard(shorten(subject));
  return sure
    ? `${name} has collapsed: ${moved} (p ${formatP(p)}).`
    : `${name} may have collapsed: ${moved}, which chance could explain in a suite of this size (p ${formatP(p)}).`;
}

export function freshRunAdvice({ repeats, debates, newBaseline }: FreshRun): string {
  const baseline = newBaseline ? ', against a baseline recorded at that size too' : '';
  return `To settle it, make one fresh run with --repeat ${repeats} (${formatCount(debates, 'judged debate')})${baseline}, and accept its verdict. Retrying until green voids the error rate.`;
}

function caseName({ subject, condition }: Case): string {
  return caseKey({ subject: shorten(subject), condition });
}

function countOf({ n, distinct }: MetricChange, side: keyof MetricChange['n']): string {
  return distinct[side] < n[side] ? `${n[side]} (${distinct[side]} distinct)` : String(n[side]);
}

function changeCells({ metric, baseline, candidate, change, interval }: MetricChange, guard: Guard): string[] {
  return [
    metricText(metric, guard),
    formatNumber(baseline),
    formatNumber(candidate),
    formatChange(change),
    formatInterval(interval),
  ];
}

/** The worst turn of the worst case, preferring a metric that decided the verdict. */
function quoteBlocks({ verdict, metrics, moved }: GateResult, guard: Guard): Block[] {
  const quotable = verdict === 'pass' ? [] : moved.filter(({ turn }) => turn !== undefined);
  const decided = (move: MovedCase): boolean =>
    metrics.some((each) => each.column === move.column && each.metric === move.metric && each.verdict === verdict);
  const worst = quotable.find(decided) ?? quotable[0];
  if (!worst) return [];
  const turnIn = (view?: View): View['turns'] => view?.turns.filter(({ number }) => number === worst.turn) ?? [];
  const side = (name: string, view?: View): Block[] => {
    const replies = turnIn(view)
      .flatMap(mainReplies)
      .map(({ speaker, audience, decision, remark, text, missing }) => {
        const said = [
          decision && `[${[decision, remark].filter(Boolean).join(', ')}]`,
          text,
          missing && `(no usable reply: ${missing.cause})`,
        ];
        return guard(`${[speaker, audience].filter(Boolean).join(', ')}: ${said.filter(Boolean).join(' ')}`);
      });
    return replies.length > 0 ? [paragraph(name), list(replies)] : [];
  };
  const place = guard(turnIn(worst.after)[0]?.title ?? `Turn ${worst.turn}`);
  return [
    heading(`Worst for ${metricText(worst.metric, guard)}: ${place} of ${guard(caseName(worst))}`),
    ...side('Before, in a typical debate of the baseline:', worst.before),
    ...side("Now, in the candidate's worst debate:", worst.after),
  ];
}

function comparisonBlocks(comparison: Comparison, result: GateResult, guard: Guard): (Block | false)[] {
  const { baseline, candidate, scope, cases, onlyInBaseline, onlyInCandidate, changes } = comparison;
  const own = <Item extends { column: string }>(items: Item[]): Item[] =>
    items.filter(({ column }) => column === candidate.label);
  const [metrics, controls, moved] = [own(result.metrics), own(result.controls), own(result.moved)];
  const name = ({ label, model = label }: Comparison['baseline']): string =>
    guard(shorten(label.includes(model) ? label : `${label} (${model})`, 120));
  const alone = (side: string, only: Case[]): Block | false =>
    only.length > 0 &&
    paragraph(
      `Only in the ${side}, and not compared: ${listSome(
        only.map((each) => guard(caseName(each))),
        20,
      )}.`,
    );
  return [
    heading(
      `${name(candidate)} against ${name(baseline)}, on ${formatCount(cases, scope === 'all' ? 'case' : `${scope} case`)}`,
    ),
    ...changes.map((change) => paragraph(guard(change))),
    table(
      [...CHANGE_HEADER, 'Debates', 'At worst', 'Margin', 'Verdict'],
      metrics.map((each) => [
        ...changeCells(each, guard),
        `${countOf(each, 'baseline')}, ${countOf(each, 'candidate')}`,
        formatNumber(each.bound),
        formatNumber(each.margin),
        VERDICT_WORDS[each.verdict],
      ]),
    ),
    list(
      metrics
        .filter(({ verdict }) => verdict !== 'pass')
        .map(({ metric, reason }) => `${metricText(metric, guard)}: ${reason}.`),
    ),
    list(
      own(result.collapses).map(
        (each) => `${result.onCollapse === 'warn' || !each.counts ? 'Warning: ' : ''}${collapseText(each, guard)}`,
      ),
    ),
    table(
      ['Worsened', 'Baseline', 'Candidate', 'Change', 'Case'],
      moved.map((each) => [
        metricText(each.metric, guard),
        formatNumber(each.baseline),
        formatNumber(each.candidate),
        formatChange(each.change),
        guard(caseName(each)),
      ]),
    ),
    table(
      ['Control (not judged)', ...CHANGE_HEADER],
      controls.map((each) => [`${metricText(each.scope, guard)} condition`, ...changeCells(each, guard)]),
    ),
    alone('baseline', onlyInBaseline),
    alone('candidate', onlyInCandidate),
  ];
}

function limitBlocks({ limits }: GateResult, guard: Guard): Block[] {
  if (limits.length === 0) return [];
  const rows = limits.map(({ metric, column, scope, verdict, reason }) => [
    metricText(metric, guard),
    guard(shorten(column)),
    scope,
    VERDICT_WORDS[verdict],
    reason,
  ]);
  return [heading('Limits'), table(['Metric', 'Column', 'Cases', 'Verdict', 'Reason'], rows)];
}

export function gateDocument(result: GateResult, mostCases = Infinity): Document {
  const { comparisons, moved, freshRun, advice, warnings } = result;
  const shown = { ...result, moved: moved.slice(0, mostCases) };
  return (guard) => [
    title(headlineOf(result, guard)),
    ...comparisons.flatMap((comparison) => comparisonBlocks(comparison, shown, guard)),
    moved.length > mostCases &&
      paragraph(`The report and --json list all ${formatCount(moved.length, 'worsened case')}.`),
    ...quoteBlocks(result, guard),
    ...limitBlocks(result, guard),
    freshRun && paragraph(freshRunAdvice(freshRun)),
    ...advice.map((text) => paragraph(guard(text))),
    list(warnings.map((warning) => `Warning: ${guard(warning)}`)),
  ];
}

export function gateText(result: GateResult): string {
  return asText(gateDocument(result));
}

/** For `$GITHUB_STEP_SUMMARY` or a pull-request comment. */
export function gateMarkdown(result: GateResult): string {
  return asMarkdown(gateDocument(result, CASES_IN_A_COMMENT));
}
