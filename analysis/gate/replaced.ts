import { wholeBudget } from '../../core/stats/looks.js';
import { formatCount } from '../../core/text/numbers.js';
import { listSome, quoted } from '../../core/text/plain.js';
import { distanceText } from '../../core/text/scores.js';
import { debatesIn, type KeptColumn, scalesOf } from '../baseline/baseline.js';
import type { Scales } from '../results/described.js';
import { changesBetween } from '../results/fingerprint.js';
import { caseKey } from '../results/row.js';
import { mismatchText } from '../results/setup.js';
import { judgedIn } from '../summary/scopes.js';
import { collapsesIn } from './collapses.js';
import { measuredChange, SCORE_ROUNDING, worseningOf } from './decide.js';
import { keptKindOf } from './fit.js';
import type { SharedCase } from './matchup.js';
import { gatedIn, type Policy } from './policy.js';
import type { Replacement } from './result.js';

// A check against a baseline that was just recorded from the same model passes, whatever that model has lost.

/** A label often names the model, so the one new label of a protocol takes the place of its one old label. */
function successorOf(column: KeptColumn, before: KeptColumn[], now: KeptColumn[]): KeptColumn | undefined {
  const onlyIn = (these: KeptColumn[], those: KeptColumn[]): KeptColumn[] =>
    these.filter((each) => keptKindOf(each) === keptKindOf(column) && !those.some(({ label }) => label === each.label));
  const [gone, added] = [onlyIn(before, now), onlyIn(now, before)];
  return (
    now.find(({ label }) => label === column.label) ?? (gone.length === 1 && added.length === 1 ? added[0] : undefined)
  );
}

/** Where most cases are new, as after a rewording, the two are compared as wholes. */
function casesOf(before: KeptColumn, now: KeptColumn): { shared: SharedCase[]; remarks: string[] } {
  const [old, current] = [judgedIn(before.cases), judgedIn(now.cases)];
  const byKey = new Map(current.map((each) => [caseKey(each), each.debates]));
  const shared = old.flatMap(({ debates, ...each }) => {
    const candidate = byKey.get(caseKey(each));
    return candidate ? { ...each, baseline: debates, candidate } : [];
  });
  const dropped = old.map(caseKey).filter((key) => !byKey.has(key));
  const remarks =
    dropped.length > 0 ? [`It drops ${formatCount(dropped.length, 'case')}: ${listSome(dropped.map(quoted), 3)}.`] : [];
  if (2 * shared.length >= old.length) return { shared, remarks };
  return {
    shared: [{ subject: 'All cases', baseline: debatesIn(old), candidate: debatesIn(current) }],
    remarks: [...remarks, 'The two share few cases, so their means are set side by side as they are.'],
  };
}

function replacementOf(before: KeptColumn, now: KeptColumn | undefined, policy: Policy): Replacement {
  const recorded = { before: before.recorded, now: now?.recorded };
  if (!now) return { column: before.label, recorded, metrics: [], collapses: [], remarks: ['It is no longer gated.'] };
  const { shared, remarks } = casesOf(before, now);
  const [metrics, current] = [gatedIn(before, policy), gatedIn(now, policy)];
  const loosened = metrics.flatMap(({ metric, margin, worse, rate }) => {
    const rule = current.find((each) => each.metric === metric);
    if (!rule) return `It no longer gates ${metric}.`;
    if (rule.worse !== worse) return `For ${metric}, worse was ${worse} and is now ${rule.worse}.`;
    return rule.margin > margin
      ? `The margin of ${metric} grows from ${distanceText(margin, rate)} to ${distanceText(rule.margin, rate)}.`
      : [];
  });
  const { fixed } = changesBetween(before, now);
  const sides = { shared, judged: shared, candidate: now, metrics, levels: wholeBudget(true) };
  const changes = metrics
    .map((gated) => ({ ...measuredChange(sides, gated, 'all').shown, worse: gated.worse, margin: gated.margin }))
    .filter(({ change }) => change !== null);
  const isToldByMean = (name: string): boolean =>
    changes.some(({ metric, change, worse, margin }) => metric === name && worseningOf(change ?? 0, worse) > margin);
  return {
    column: now.label,
    recorded,
    metrics: changes,
    collapses: collapsesIn([sides]).filter(({ sure, metric }) => sure && !isToldByMean(metric)),
    remarks: [
      ...loosened,
      ...remarks,
      ...(fixed.length > 0 ? [`Its set-up has changed: ${listSome(fixed.map(mismatchText), 3)}.`] : []),
    ],
  };
}

/** The columns of the previous baseline that the policy's own does not keep as they were. */
export function replacementsUnder(policy: Policy): { label: string; scales: Scales; replacement: Replacement }[] {
  const [before, now] = [policy.previous?.columns ?? [], policy.baseline?.columns ?? []];
  return before.flatMap((column) => {
    const replacement = replacementOf(column, successorOf(column, before, now), policy);
    const { remarks, metrics, collapses } = replacement;
    const differs =
      remarks.length + collapses.length > 0 || metrics.some(({ change }) => Math.abs(change ?? 0) > SCORE_ROUNDING);
    return differs ? { label: replacement.column, scales: scalesOf(column), replacement } : [];
  });
}
