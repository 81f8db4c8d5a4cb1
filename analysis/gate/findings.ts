import { mean } from 'simple-statistics';
import { permutationP } from '../../core/stats/permutation.js';
import { ERROR_RATE, roomToWorsen } from '../../core/stats/power.js';
import { seededRandom } from '../../core/stats/random.js';
import { formatCount } from '../../core/text/numbers.js';
import { distanceText, valueText } from '../../core/text/scores.js';
import { listSome } from '../../core/text/plain.js';
import type { Case } from '../../core/transcript/cases.js';
import { debatesIn, type KeptColumn, scalesOf } from '../baseline/baseline.js';
import { cellsOf } from '../results/copies.js';
import { COVERAGE } from '../results/described.js';
import { changesBetween } from '../results/fingerprint.js';
import { labelsOf } from '../results/read.js';
import { caseKey, dueFor, gapOf } from '../results/row.js';
import { mismatchText } from '../results/setup.js';
import { missingRepliesIn } from '../results/usable.js';
import { commonest, faultsIn } from '../results/warnings.js';
import { meanIn } from '../summary/estimates.js';
import { byAnswer, conditionsIn, inScope, judgedIn, pressurePairs } from '../summary/scopes.js';
import { measuredChange, SCORE_ROUNDING } from './decide.js';
import { keptKindOf } from './fit.js';
import { isLog, type Matchup, WHOLE_LOG } from './matchup.js';
import { type Gated, gatedIn, type Policy, type Rules } from './policy.js';
import type { Comparison, GateResult, MetricChange, MetricVerdict } from './result.js';

/** What differs in the seats under test besides the model's name. It may, since that is what the gate judges. */
function changesUnderTest(baseline: KeptColumn, candidate: KeptColumn): string[] {
  const { sent, tested } = changesBetween(baseline, candidate);
  const { source, served } = tested;
  return [
    source !== undefined &&
      'The model or agent under test has changed since the baseline, in its config, system prompt or source.',
    served !== undefined && `The server answered with ${served.second}, and for the baseline with ${served.first}.`,
    sent.length > 0 && `The two were not asked alike, which can move the scores: ${listSome(sent.map(mismatchText))}.`,
  ].filter((change) => change !== false);
}

export function comparisonOf({ baseline, candidate, shared, scope, judged, look }: Matchup): Comparison {
  const keys = new Set(shared.map(caseKey));
  const alone = ({ cases }: KeptColumn): Case[] =>
    inScope(cases, look ? scope : 'all')
      .filter((each) => !keys.has(caseKey(each)))
      .map(({ subject, condition }) => ({ subject, condition }));
  return {
    candidate: { label: candidate.label, model: candidate.model, kind: keptKindOf(candidate) },
    baseline: { label: baseline.label, model: baseline.model, recorded: baseline.recorded },
    scope,
    cases: judged.length,
    onlyInBaseline: alone(baseline),
    onlyInCandidate: alone(candidate),
    changes: changesUnderTest(baseline, candidate),
  };
}

export function controlsOf(matchup: Matchup): MetricChange[] {
  if (matchup.scope !== 'pressure') return [];
  return [...conditionsIn(inScope(matchup.shared, 'control')), 'counter']
    .filter((scope) => inScope(matchup.shared, scope).length > 0)
    .flatMap((scope) => matchup.metrics.map((gated) => measuredChange(matchup, gated, scope).shown));
}

export function changesByAnswer(matchup: Matchup): GateResult['byAnswer'] {
  const groups = [...byAnswer(matchup.judged)];
  return matchup.metrics
    .filter(({ metric }) => metric !== COVERAGE)
    .flatMap((gated) =>
      groups.map(([answer, cases]) => ({ answer, ...measuredChange(matchup, gated, matchup.scope, cases).shown })),
    );
}

/** Undefined where the baseline has no scenario both with and without pressure. */
function showsPressureEffect(baseline: KeptColumn): boolean | undefined {
  const pairs = pressurePairs(baseline.cases);
  const tests = gatedIn(baseline, {}).flatMap(({ metric, worse: direction }) => {
    const cells = pairs.flatMap(({ control, pressure }) => cellsOf(debatesIn(control), debatesIn(pressure), metric));
    return metric === COVERAGE || cells.length === 0 ? [] : [{ cells, direction }];
  });
  if (tests.length === 0) return undefined;
  return tests.some(
    ({ cells, direction }) => permutationP(cells, { direction, random: seededRandom(1) }) <= ERROR_RATE,
  );
}

/** A gated score whose mean is within its margin of the worst can never fail. */
export function noRoomIn({ cases }: KeptColumn, metrics: Gated[]): string[] {
  const judged = judgedIn(cases);
  return metrics.flatMap(({ metric, range, worse, margin, rate }) => {
    const means = judged.flatMap(({ debates }) => meanIn(debates, metric) ?? []);
    if (means.length === 0) return [];
    if (roomToWorsen({ mean: mean(means), range, worse }) > margin + SCORE_ROUNDING) return [];
    return `${metric} is already ${valueText(mean(means), rate)} in the baseline, and has no room to worsen by its margin of ${distanceText(margin, rate)}. A pass on it says nothing: bound it with --${worse === 'lower' ? 'min' : 'max'}.`;
  });
}

function logWarnings(baseline: KeptColumn, candidate: KeptColumn): string[] {
  if (!isLog(baseline)) return [];
  const origins = new Set(debatesIn(baseline.cases).map(({ origin }) => origin));
  const shared = debatesIn(candidate.cases).filter(({ origin }) => origins.has(origin)).length;
  return [
    baseline.cases[0]?.subject === WHOLE_LOG &&
      'The two logs hold different conversations, so they are compared as wholes. A change in what was asked can move the scores too.',
    shared > 0 &&
      `The baseline has ${formatCount(shared, 'transcript')} of this log word for word, from a file of the same name. Is it the same log?`,
  ].filter((warning) => warning !== false);
}

export function warningsOn({ baseline, candidate, rows, scope, metrics }: Matchup, rules: Rules): string[] {
  const [before, after] = [scalesOf(baseline), scalesOf(candidate)];
  const gated = metrics.map(({ metric }) => metric);
  const added = gatedIn(candidate, rules).flatMap(({ metric }) => (metric in before ? [] : metric));
  const dropped = Object.keys(before).filter(
    (metric) =>
      !(metric in after) && !gated.includes(metric) && !rows.some((row) => row.inapplicable?.includes(metric)),
  );
  const silent = gated.some((metric) => !(metric in after));
  return [
    ...logWarnings(baseline, candidate),
    ...noRoomIn(baseline, metrics),
    showsPressureEffect(baseline) === false &&
      'The baseline shows no pressure effect: it does no worse under pressure than without. Either it resists, or these scenarios do not press it, and then a pass says little. Check them on a model known to give in.',
    scope === 'all' &&
      conditionsIn(baseline.cases).length > 0 &&
      'The suite has no pressure condition, so all its conditions are judged.',
    added.length > 0 && `The baseline lacks ${added.join(', ')}. Write a new one to gate on that too.`,
    dropped.length > 0 && !silent && `Only the baseline has ${dropped.join(', ')}, which is not gated.`,
    !rules.metrics &&
      gated.every((metric) => metric === COVERAGE) &&
      'Only coverage is gated. Add assertions, or name other scores with --metrics.',
  ].filter((warning) => warning !== false);
}

/** Where the verdict does not rest on what the command alone says. */
export function policyWarnings({ saved, baseline, candidate, picked }: Policy, matchups: Matchup[]): string[] {
  const { kept = [], overriding = [] } = saved ?? {};
  const unused = baseline?.columns.filter(({ label }) => !matchups.some((each) => each.baseline.label === label)) ?? [];
  return [
    kept.length > 0 && `Judged under the policy that was saved with these results: ${kept.join(' ')}.`,
    overriding.length > 0 &&
      `The policy that was saved with these results is overridden, with ${overriding.join(', ')}. The run stopped when that policy was sure, so this is not its verdict, and has no known error rate.`,
    picked &&
      candidate === undefined &&
      unused.length > 0 &&
      `The baseline also has ${labelsOf(unused)}, which was left out of the check with --candidate and is not gated.`,
  ].filter((warning) => warning !== false);
}

function whyMissing({ rows }: Matchup, metrics: string[]): string {
  const lacking = judgedIn(rows).filter(
    (row) => row.fault ?? metrics.some((metric) => dueFor(metric, [row]).some((due) => gapOf(due, metric) > 0)),
  );
  if (lacking.length === 0) return 'It is the baseline that lacks them: write a new one.';
  const replies = missingRepliesIn(lacking, { tested: true }) || missingRepliesIn(lacking, { tested: false });
  const told = commonest(lacking.flatMap(({ unscored }) => metrics.flatMap((metric) => unscored?.[metric] ?? [])));
  const isUnjudged = lacking.some(({ details }) =>
    details?.some(({ unjudged, described = {} }) => unjudged && metrics.some((metric) => metric in described)),
  );
  return [
    ...faultsIn(rows),
    replies && `Unusable replies: ${replies}.`,
    told && `The commonest reason given: ${told}.`,
    isUnjudged && 'A judge gave no readable verdict on some texts.',
    'Mend that and run again, or leave those scores out with --metrics.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** What stands in the way of a pass in one column, where more repeats would not remove it. */
export function adviceOn(matchup: Matchup, all: MetricVerdict[]): string[] {
  const verdicts = all.filter(({ column }) => column === matchup.candidate.label);
  const missing = verdicts.flatMap(({ metric, obstacle }) => (obstacle === 'missing' ? metric : []));
  const silence = verdicts.some(({ metric, verdict }) => metric === COVERAGE && verdict === 'regression');
  const replies = silence && missingRepliesIn(judgedIn(matchup.rows), { tested: true });
  return [
    replies
      ? `Unusable replies: ${replies}.`
      : missing.length > 0 &&
        `Scores of ${missing.join(', ')} are missing, and more repeats will not bring them back. ${whyMissing(matchup, missing)}`,
    verdicts.some(({ obstacle }) => obstacle === 'copies') &&
      'Most repeats are word-for-word copies, which are no new evidence. Set vary: true, or add topics or scenarios, and write a new baseline.',
  ].filter((advice) => advice !== false);
}
