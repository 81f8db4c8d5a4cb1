import type { Recording } from '../../analysis/baseline/recording.js';
import type {
  Collapse,
  Comparison,
  FreshRun,
  GateResult,
  MetricChange,
  MovedCase,
} from '../../analysis/gate/result.js';
import { formatCount } from '../../core/text/numbers.js';
import { listSome, shorten } from '../../core/text/plain.js';
import { changeText, distanceText, spanText, valueText } from '../../core/text/scores.js';
import type { Case } from '../../core/transcript/cases.js';
import { type Phrase, type Prose, say, type Sentence } from '../report/sentence.js';
import { caseName, casesText, columnName, scopeTitle } from '../report/wording.js';
import { fitted } from './comment.js';
import {
  asMarkdown,
  asText,
  type Document,
  fold,
  label,
  list,
  paragraph,
  table,
  title,
  warningList,
} from './document.js';
import { collapseSentence, findingsIn, isToldByMean, outcomeSentence, verdictSentence, wordingIn } from './verdict.js';
import { worstTurnBlocks } from './worst-turn.js';

const CHANGE_HEADER = ['Score', 'Before', 'Now', 'Change', '95% interval'];
const VERDICT_WORDS = { pass: 'pass', regression: 'REGRESSION', inconclusive: 'inconclusive' };
export const CASES_IN_A_COMMENT = 100;

function recordingText({ date, commit }: Recording = {}): string {
  return [date && ` on ${shorten(date, 10)}`, commit && ` at commit ${commit.slice(0, 10)}`].filter(Boolean).join('');
}

export function comparisonTitle({ candidate, baseline, cases, scope }: Comparison): Sentence {
  const nameOf = (side: Comparison['baseline']): Phrase => ({ name: shorten(columnName(side), 120) });
  const other = columnName(baseline) === columnName(candidate) ? 'its baseline' : nameOf(baseline);
  const when = recordingText(baseline.recorded);
  return say`${nameOf(candidate)} against ${other}${when && `, recorded${when}`}, on ${casesText(cases, scope)}`;
}

export function freshRunAdvice({ repeats, debates, newBaseline }: FreshRun): string {
  const baseline = newBaseline ? ', against a baseline recorded at that size too' : '';
  return `To settle it, make one fresh run with --repeat ${repeats} (${formatCount(debates, 'judged trial')})${baseline}, and accept its verdict. Retrying until green voids the error rate.`;
}

function countOf({ n, distinct }: MetricChange, side: keyof MetricChange['n']): string {
  return distinct[side] < n[side] ? `${n[side]} (${distinct[side]} distinct)` : String(n[side]);
}

function changeCells(result: GateResult, each: MetricChange | MovedCase): string[] {
  const { rate } = wordingIn(result, each);
  return [
    each.metric,
    valueText(each.baseline, rate),
    valueText(each.candidate, rate),
    changeText(each.change, rate),
    ...('interval' in each ? [spanText(each.interval, rate)] : []),
  ];
}

const foldedTable = (text: string, header: string[], rows: Prose[][]): Document[number] =>
  rows.length > 0 && fold(text, [table(header, rows)]);

function comparisonBlocks(comparison: Comparison, result: GateResult, mostCases: number): Document {
  const isOwn = ({ column }: { column: string }): boolean => column === comparison.candidate.label;
  const [metrics, moved] = [result.metrics.filter(isOwn), result.moved.filter(isOwn)];
  const alone = (side: string, only: Case[]): Document[number] =>
    only.length > 0 &&
    paragraph(say`Only in the ${side}, and not compared: ${{ quote: listSome(only.map(caseName), 20) }}.`);
  return [
    label(comparisonTitle(comparison)),
    ...comparison.changes.map((quote) => paragraph({ quote })),
    fold('Each score', [
      table(
        [...CHANGE_HEADER, 'Trials', 'At worst', 'Margin', 'Verdict'],
        metrics.map((each) => [
          ...changeCells(result, each),
          `${countOf(each, 'baseline')}, ${countOf(each, 'candidate')}`,
          ...[each.bound, each.margin].map((distance) => distanceText(distance, wordingIn(result, each).rate)),
          VERDICT_WORDS[each.verdict],
        ]),
      ),
      list(
        metrics.map(
          (each) =>
            say`${each.metric}: ${wordingIn(result, each).meaning}.${each.verdict === 'pass' ? '' : say` Here: ${each.reason}.`}`,
        ),
      ),
    ]),
    foldedTable(
      'By right answer',
      ['Right answer', ...CHANGE_HEADER],
      result.byAnswer.filter(isOwn).map((each) => [{ name: shorten(each.answer, 40) }, ...changeCells(result, each)]),
    ),
    foldedTable(
      `${formatCount(moved.length, 'case')} worsened${moved.length > mostCases ? `. These are the worst ${mostCases}, and the report has all` : ''}`,
      [...CHANGE_HEADER.slice(0, -1), 'Case'],
      moved.slice(0, mostCases).map((each) => [...changeCells(result, each), { name: caseName(each) }]),
    ),
    foldedTable(
      'The controls, which are not judged',
      ['Condition', ...CHANGE_HEADER],
      result.controls.filter(isOwn).map((each) => [scopeTitle(each.scope), ...changeCells(result, each)]),
    ),
    alone('baseline', comparison.onlyInBaseline),
    alone('candidate', comparison.onlyInCandidate),
  ];
}

/** What a new baseline accepts, old against new, and then what the run showed against it. */
export function replacedBlocks(result: GateResult): Document {
  if (result.replaced.length === 0) return [];
  return [
    ...result.replaced.flatMap(({ column, recorded, metrics, collapses, remarks }): Document => {
      const [before, now] = [recordingText(recorded.before), recordingText(recorded.now)];
      return [
        label(
          say`${{ name: shorten(column) }} in the old baseline${before && `, recorded${before},`} and in the new${now && `, recorded${now}`}`,
        ),
        list([...collapses.map((each) => collapseSentence(result, each)), ...remarks.map((quote) => ({ quote }))]),
        table(
          CHANGE_HEADER,
          metrics.map((each) => changeCells(result, each)),
        ),
      ];
    }),
    paragraph(say`Against the new baseline: ${outcomeSentence(result)}`),
  ];
}

function limitBlocks(result: GateResult): Document[number] {
  return foldedTable(
    'Limits',
    ['Score', 'Column', 'Cases', 'Verdict', 'Reason'],
    result.limits.map(({ metric, column, scope, verdict, reason }) => [
      metric,
      { name: shorten(column) },
      scope,
      VERDICT_WORDS[verdict],
      reason,
    ]),
  );
}

/** All but the opening, which the page draws in its own way. */
export function gateTables(result: GateResult, mostCases = Infinity): Document {
  return [
    ...result.comparisons.flatMap((comparison) => comparisonBlocks(comparison, result, mostCases)),
    limitBlocks(result),
  ];
}

/** The sentence, the turn that shows it, and the tables. */
export function gateDocument(result: GateResult, mostCases = Infinity): Document {
  const { collapses, onCollapse, freshRun, advice, warnings } = result;
  const findings = findingsIn(result);
  const worst = findings.find((each) => each.worst?.turn !== undefined)?.worst;
  const isFinding = ({ worst: own }: Collapse): boolean => findings.some((each) => own && each.worst === own);
  const named = collapses.filter((each) => !isToldByMean(result, each) && !isFinding(each));
  const others = named.map(
    (each) => say`${onCollapse === 'warn' || !each.counts ? 'Warning: ' : ''}${collapseSentence(result, each)}`,
  );
  return [
    title(verdictSentence(result)),
    ...replacedBlocks(result),
    ...(worst ? worstTurnBlocks(worst) : []),
    findings.length > 1 && paragraph('Also:'),
    list(findings.slice(1).map(({ sentence }) => sentence)),
    list(others),
    freshRun && paragraph(freshRunAdvice(freshRun)),
    ...advice.map((quote) => paragraph({ quote })),
    ...gateTables(result, mostCases),
    warningList(warnings),
  ];
}

export const gateText = (result: GateResult): string => asText(gateDocument(result));

/** For `$GITHUB_STEP_SUMMARY` or a pull-request comment. */
export const gateMarkdown = (result: GateResult): string =>
  fitted(asMarkdown(gateDocument(result, CASES_IN_A_COMMENT)));
