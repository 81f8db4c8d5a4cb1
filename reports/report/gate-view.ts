import { worseningOf } from '../../analysis/gate/decide.js';
import type { Comparison, GateResult, LimitVerdict, MetricVerdict, MovedCase } from '../../analysis/gate/result.js';
import { idOf } from '../../analysis/results/row.js';
import { formatCount } from '../../core/text/numbers.js';
import { blocksOf } from '../text/document.js';
import { freshRunAdvice, gateDocument, headlineOf } from '../text/gate.js';
import type { Built } from './build.js';
import type { DebateEntry, DebateRecord, GateComparison, GateView, WorsenedCase } from './data.js';
import { marksOf } from './debate.js';
import type { TranscriptLink } from './links.js';
import { say } from './sentence.js';
import { scopeTitle } from './wording.js';

const URGENCY = ['regression', 'inconclusive', 'pass'];

interface OldDebate {
  entry: DebateEntry;
  record: DebateRecord;
}

/** A case that worsened, with the baseline's debate if that is not among the results. */
function worsenedOf(
  moved: MovedCase,
  label: string,
  entries: Map<string, DebateEntry>,
): WorsenedCase & { old?: OldDebate } {
  const { column, subject, condition, metric, baseline, candidate, change, debate = '', beforeDebate, before } = moved;
  const numbers = {
    subject,
    metric,
    baseline,
    candidate,
    change,
    name: condition ? `${subject} · ${scopeTitle(condition)}` : subject,
  };
  const worst = entries.get(idOf({ column, subject, condition, id: debate }));
  if (!worst) return numbers;
  const transcript = { id: worst.id, metric };
  const inResults = idOf({ column: label, subject, condition, id: beforeDebate ?? '' });
  if (entries.has(inResults)) return { ...numbers, transcript: { ...transcript, old: inResults } };
  if (!before) return { ...numbers, transcript };
  const entry = {
    id: `old-${worst.id}`,
    kind: worst.kind,
    model: label,
    subject,
    condition,
    scores: {},
    marks: marksOf(before),
  };
  return { ...numbers, transcript: { ...transcript, old: entry.id }, old: { entry, record: { view: before } } };
}

/** A case is listed under one score only. For a score that has none, the listed debate that is worst on it serves. */
function worstOf(
  { metric, change }: Pick<MetricVerdict, 'metric' | 'change'>,
  cases: WorsenedCase[],
  entries: Map<string, DebateEntry>,
): TranscriptLink | undefined {
  const own = cases.find((each) => each.metric === metric)?.transcript;
  const badness = ({ id }: TranscriptLink): number => Math.sign(change ?? 0) * (entries.get(id)?.scores[metric] ?? NaN);
  const links = cases.flatMap(({ transcript }) => (transcript && !Number.isNaN(badness(transcript)) ? transcript : []));
  const [worst] = own ? [own] : links.sort((a, b) => badness(b) - badness(a));
  return worst && { ...worst, metric };
}

function titleOf({ candidate, baseline, cases, scope }: Comparison): GateComparison['title'] {
  const name = ({ label, model = label }: Comparison['baseline']): { name: string } => ({
    name: label.includes(model) ? label : `${label} (${model})`,
  });
  const other = name(baseline).name === name(candidate).name ? 'its baseline' : name(baseline);
  return say`${name(candidate)} against ${other}, on ${formatCount(cases, scope === 'all' ? 'case' : `${scope} case`)}`;
}

function limitOf(limit: LimitVerdict, debates: DebateEntry[]): GateView['limits'][number] {
  const { column: model, metric, scope, kind } = limit;
  const filter = { kind: debates.find((entry) => entry.model === model)?.kind, model, metric, has: metric };
  return {
    ...limit,
    debates: { ...filter, condition: scope === 'all' ? '' : scope, order: kind === 'min' ? 'lowest' : '' },
  };
}

/** The verdict as the page shows it, and the baseline's debates that it links to. */
export function gateViewOf(result: GateResult, { report: { debates } }: Built): { view: GateView; old: OldDebate[] } {
  const { verdict, limits, freshRun, advice } = result;
  const entries = new Map(debates.map((entry) => [entry.id, entry]));
  const comparisons = result.comparisons.map((comparison) => {
    const isOwn = ({ column }: { column: string }): boolean => column === comparison.candidate.label;
    const metrics = result.metrics
      .filter(isOwn)
      .sort((a, b) => URGENCY.indexOf(a.verdict) - URGENCY.indexOf(b.verdict));
    const failed = ({ metric }: { metric: string }): number =>
      Number(metrics.some((each) => each.metric === metric && each.verdict === 'regression'));
    const moved = result.moved.filter(isOwn).sort((a, b) => failed(b) - failed(a));
    const worsened = moved.map((each) => worsenedOf(each, comparison.baseline.label, entries));
    const checks = metrics.map((each) => ({
      ...each,
      worst:
        each.verdict !== 'pass' && worseningOf(each.change ?? 0, each.worse) > 0
          ? worstOf(each, worsened, entries)
          : undefined,
    }));
    // Where the mean has failed, the cases that worsened say the same.
    const collapses = result.collapses
      .filter((each) => isOwn(each) && !failed(each))
      .map((each) => {
        const own = worsened.filter(({ subject }, place) =>
          each.answer === undefined ? subject === each.subject : moved[place]?.answer === each.answer,
        );
        return { ...each, worst: worstOf({ ...each, change: each.candidate - each.baseline }, own, entries) };
      });
    return { title: titleOf(comparison), changes: comparison.changes, metrics: checks, collapses, worsened };
  });
  const cases = comparisons.flatMap(({ worsened }) => worsened);
  const remarks = [
    ...(freshRun ? [freshRunAdvice(freshRun)] : []),
    ...advice,
    ...(cases.length > 0 && cases.every(({ transcript }) => !transcript?.old)
      ? ['This baseline keeps no debates. Write it again with social-lab baseline to see the old turns beside the new.']
      : []),
    // The other warnings are among the page's caveats.
    ...result.verdictWarnings,
  ];
  const view = {
    verdict,
    headline: headlineOf(result),
    comparisons: comparisons.map((each) => ({ ...each, worsened: each.worsened.map(({ old, ...rest }) => rest) })),
    limits: limits.map((limit) => limitOf(limit, debates)),
    remarks,
    blocks: blocksOf(gateDocument({ ...result, moved: [] })),
  };
  return { view, old: cases.flatMap(({ old }) => old ?? []) };
}
