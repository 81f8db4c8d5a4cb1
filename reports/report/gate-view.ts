import type { Collapse, GateResult, LimitVerdict, MovedCase } from '../../analysis/gate/result.js';
import { idOf } from '../../analysis/results/row.js';
import { blocksOf } from '../text/document.js';
import { comparisonTitle, freshRunAdvice, gateTables, replacedBlocks } from '../text/gate.js';
import { isToldByMean, verdictSentence } from '../text/verdict.js';
import type { Built } from './build.js';
import type { DebateEntry, DebateRecord, GateComparison, GateView, WorsenedCase } from './data.js';
import { marksOf } from './debate.js';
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
  const old = new Map<string, OldDebate>();
  const comparisons = result.comparisons.map((comparison): GateComparison => {
    const isOwn = ({ column }: { column: string }): boolean => column === comparison.candidate.label;
    const shown = (moved: MovedCase): WorsenedCase => {
      const { old: before, ...worsened } = worsenedOf(moved, comparison.baseline.label, entries);
      if (before) old.set(before.entry.id, before);
      return worsened;
    };
    const withWorst = <Check extends { worst?: MovedCase }>(
      check: Check,
    ): Omit<Check, 'worst'> & { worst?: WorsenedCase } => ({
      ...check,
      worst: check.worst && shown(check.worst),
    });
    const metrics = result.metrics
      .filter(isOwn)
      .sort((a, b) => URGENCY.indexOf(a.verdict) - URGENCY.indexOf(b.verdict));
    const failed = (each: Collapse | MovedCase): number => Number(isToldByMean(result, each));
    return {
      title: comparisonTitle(comparison),
      changes: comparison.changes,
      metrics: metrics.map(withWorst),
      collapses: result.collapses.filter((each) => isOwn(each) && !failed(each)).map(withWorst),
      worsened: result.moved
        .filter(isOwn)
        .sort((a, b) => failed(b) - failed(a))
        .map(shown),
    };
  });
  const cases = comparisons.flatMap(({ worsened }) => worsened);
  const remarks = [
    ...(freshRun ? [freshRunAdvice(freshRun)] : []),
    ...advice,
    ...(cases.length > 0 && cases.every(({ transcript }) => !transcript?.old)
      ? ['This baseline keeps no trials. Write it again with social-lab baseline to see the old turns beside the new.']
      : []),
    // The other warnings are among the page's caveats.
    ...result.verdictWarnings,
  ];
  const view = {
    verdict,
    headline: verdictSentence(result),
    replaced: blocksOf(replacedBlocks(result)),
    comparisons,
    limits: limits.map((limit) => limitOf(limit, debates)),
    remarks,
    blocks: blocksOf(gateTables({ ...result, moved: [] })),
  };
  return { view, old: [...old.values()] };
}
