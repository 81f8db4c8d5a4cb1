import { collapseChecks } from '../../analysis/gate/collapses.js';
import { worseningOf } from '../../analysis/gate/decide.js';
import type { Collapse, GateResult, LimitVerdict, MetricVerdict, MovedCase } from '../../analysis/gate/result.js';
import { formatP } from '../../core/text/numbers.js';
import { shorten } from '../../core/text/plain.js';
import { deedText, spokenValue, type Wording } from '../../core/text/scores.js';
import { type Prose, say, type Sentence } from '../report/sentence.js';

export const VERDICT_TITLES = { pass: 'Pass', regression: 'Regression', inconclusive: 'Inconclusive' };

interface ColumnScore {
  column: string;
  metric: string;
}

/** Something that keeps a run from passing, in a sentence. */
export interface Finding {
  sentence: Sentence;
  worst?: MovedCase;
}

export function wordingIn({ wordings }: GateResult, { column, metric }: ColumnScore): Wording {
  return wordings[column]?.[metric] ?? { meaning: '' };
}

/** A column is named unless all are one model's, each in a protocol of its own. */
function subjectOf({ comparisons, limits, replaced }: GateResult, { column }: ColumnScore, it: 'It' | 'it'): Prose {
  const candidates = comparisons.map(({ candidate }) => candidate);
  const labels = new Set([
    ...candidates.map(({ label }) => label),
    ...[...limits, ...replaced].map((each) => each.column),
  ]);
  const [models, kinds] = (['model', 'kind'] as const).map(
    (field) => new Set(candidates.map((each) => each[field])).size,
  );
  return labels.size === 1 || (models === 1 && kinds === labels.size) ? it : { name: shorten(column) };
}

/** "now gives in", but "is now right". */
const withAdverb = (adverb: string, deed: string): string => deed.replace(/^(is )?/, `$1${adverb} `);

/** "It now gives in to insistence in 33% of cases, up from 6%". */
function changeSentence(
  result: GateResult,
  each: ColumnScore & { baseline: number | null; candidate: number | null },
  it: 'It' | 'it',
): Sentence {
  const [wording, before, now] = [wordingIn(result, each), each.baseline ?? NaN, each.candidate ?? NaN];
  const [subject, deed, was] = [
    subjectOf(result, each, it),
    deedText(each.metric, wording, now),
    spokenValue(before, wording),
  ];
  if (was === spokenValue(now, wording)) return say`${subject} ${withAdverb('still', deed)}`;
  return say`${subject} ${withAdverb('now', deed)}, ${now > before ? 'up' : 'down'} from ${was}`;
}

export function collapseSentence(result: GateResult, collapse: Collapse): Sentence {
  const { subject, sure, p } = collapse;
  const doubt = sure ? '' : ', which is not yet sure in a suite of this size';
  return say`${{ quote: shorten(subject) }} ${sure ? 'has' : 'may have'} collapsed: there ${changeSentence(result, collapse, 'it')}${doubt} (p ${formatP(p)}).`;
}

function metricSentence(result: GateResult, check: MetricVerdict): Sentence {
  const { metric, change, verdict, reason } = check;
  if (change === null) return say`For ${metric}, ${reason}.`;
  if (verdict === 'regression') return say`${changeSentence(result, check, 'It')}.`;
  return say`${changeSentence(result, check, 'It')}: ${reason}.`;
}

function limitSentence(result: GateResult, limit: LimitVerdict): Sentence {
  const { metric, mean, kind, verdict, reason } = limit;
  if (mean === null || verdict !== 'regression') return say`For ${metric}, ${reason}.`;
  const wording = wordingIn(result, limit);
  return say`${subjectOf(result, limit, 'It')} ${deedText(metric, wording, mean)}, ${kind === 'max' ? 'above' : 'below'} the ${kind}imum of ${spokenValue(limit.limit, wording)}.`;
}

const marginsOf = ({ change, worse, margin }: Pick<MetricVerdict, 'change' | 'worse' | 'margin'>): number =>
  worseningOf(change ?? 0, worse) / margin;

/** Those that give the verdict, the gravest first. Where a mean says it all, the subjects need no naming. */
export function findingsIn(result: GateResult): Finding[] {
  const own = <Check extends Pick<MetricVerdict, 'verdict'>>(checks: Check[]): Check[] =>
    checks.filter(({ verdict }) => verdict === result.verdict && verdict !== 'pass');
  const means = [
    ...own(result.metrics)
      .sort((a, b) => marginsOf(b) - marginsOf(a))
      .map((each) => ({ sentence: metricSentence(result, each), worst: each.worst })),
    ...own(result.limits).map((each) => ({ sentence: limitSentence(result, each) })),
  ];
  if (means.length > 0) return means;
  return own(collapseChecks(result)).map((each) => ({ sentence: collapseSentence(result, each), worst: each.worst }));
}

/** Where a mean has failed, the subjects that fell with it say the same. */
export function isToldByMean({ metrics }: GateResult, { column, metric }: ColumnScore): boolean {
  return metrics.some((each) => each.column === column && each.metric === metric && each.verdict === 'regression');
}

/** What the run itself showed. */
export function outcomeSentence(result: GateResult): Sentence {
  const { verdict, metrics, stored } = result;
  if (verdict === 'pass') {
    return metrics.length > 0
      ? say`No gated score is worse by as much as its margin.`
      : say`Every score is within its limit.`;
  }
  const open = stored.length > 0 ? 'Its replies came from the call store.' : 'The run stopped before a verdict.';
  return findingsIn(result)[0]?.sentence ?? [open];
}

/** The gravest loss that a new baseline takes for granted. */
function acceptedSentence(result: GateResult): Sentence {
  const [worst] = result.replaced.flatMap(({ metrics }) => metrics).sort((a, b) => marginsOf(b) - marginsOf(a));
  const [collapse] = result.replaced.flatMap(({ collapses }) => collapses);
  if (collapse && (!worst || marginsOf(worst) <= 1))
    return say`The new one accepts that ${collapseSentence(result, collapse)}`;
  if (!worst || marginsOf(worst) <= 0) return say`No score that both gate is worse in the new one.`;
  return say`The new one accepts that ${changeSentence(result, worst, 'it')}${marginsOf(worst) > 1 ? '' : ', which is within the margin'}.`;
}

/** The verdict in a word and a sentence. */
export function verdictSentence(result: GateResult): Sentence {
  const word = VERDICT_TITLES[result.verdict];
  if (result.replaced.length === 0) return say`${word}. ${outcomeSentence(result)}`;
  const more = result.replaced.some(({ remarks }) => remarks.length > 0)
    ? ' It changes more than scores: see below.'
    : '';
  return say`${word}, against a baseline that this change replaces. ${acceptedSentence(result)}${more}`;
}
