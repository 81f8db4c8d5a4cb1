import { InputError } from '../../core/errors.js';
import { type Levels, type Look, wholeBudget } from '../../core/stats/looks.js';
import { formatCount } from '../../core/text/numbers.js';
import { listSome, quoted } from '../../core/text/plain.js';
import type { Case } from '../../core/transcript/cases.js';
import type { View } from '../../core/view/view.js';
import { debatesIn, type KeptColumn, keptColumn, type KeptDebate, scalesOf } from '../baseline/baseline.js';
import { inVersion1 } from '../baseline/upgrade.js';
import { absentFrom, repeatsIn, shortOfRepeats } from '../results/completeness.js';
import { COVERAGE } from '../results/described.js';
import { lastLookOf } from '../results/look.js';
import { caseKey, dueFor, type Scored, type Setup } from '../results/row.js';
import { UNKNOWN_SUBJECT } from '../results/to-row.js';
import { type ColumnRows, requireNoShortfall, requireWorking, whyUnmeasured } from '../results/usable.js';
import { inScope, judgedIn, mainScopeOf, type Scope } from '../summary/scopes.js';
import { gatedBetween, NEW_BASELINE, type Pairing } from './fit.js';
import type { Gated, Policy } from './policy.js';

/** The debates of one case on both sides. */
export interface SharedCase extends Case {
  baseline: KeptDebate[];
  candidate: KeptDebate[];
  typical?: View;
}

/** Two columns that may be compared, and what to compare them on. */
export interface Matchup {
  baseline: KeptColumn;
  candidate: KeptColumn;
  /** The candidate's. */
  rows: Scored[];
  shared: SharedCase[];
  scope: Scope;
  /** The shared cases in scope. */
  judged: SharedCase[];
  metrics: Gated[];
  /** Present if the candidate ran in waves. */
  look?: Look;
  levels: Levels;
}

/** The cases that should have the score on both sides, each with only the debates that should. */
export function dueCases(cases: SharedCase[], metric: string): Pick<SharedCase, 'baseline' | 'candidate'>[] {
  return cases
    .map((each) => ({ baseline: dueFor(metric, each.baseline), candidate: dueFor(metric, each.candidate) }))
    .filter(({ baseline, candidate }) => baseline.length > 0 && candidate.length > 0);
}

export const WHOLE_LOG = 'All conversations';
/** Conversations of one case are not independent, so a log counts as a sample only if nearly all have their own. */
const LEAST_DISTINCT = 0.8;

/** A log holds what happened to be said. No suite promises that its cases recur, and no call store can have replayed it. */
export function isLog({ setup }: { setup?: Setup }): boolean {
  return setup?.study === 'log';
}

/** Two logs that share few cases become one case, so that they are compared as two samples. */
function alignedLogs(baseline: KeptColumn, rows: Scored[]): { baseline: KeptColumn; rows: Scored[] } {
  const [debates, cases] = [debatesIn(baseline.cases), repeatsIn(rows)];
  const shared = baseline.cases.filter((each) => cases.has(caseKey(each))).length;
  const areSamples =
    baseline.cases.length >= LEAST_DISTINCT * debates.length && cases.size >= LEAST_DISTINCT * rows.length;
  if (!areSamples || shared >= LEAST_DISTINCT * Math.max(baseline.cases.length, cases.size)) return { baseline, rows };
  return {
    baseline: { ...baseline, cases: [{ subject: WHOLE_LOG, debates }] },
    rows: rows.map((row) => ({ ...row, subject: WHOLE_LOG })),
  };
}

function requireOwnCalls(baseline: KeptColumn, { label, rows }: ColumnRows): void {
  const origins = new Set(debatesIn(baseline.cases).map(({ origin }) => origin));
  const reused = rows.filter(({ origin }) => origin !== undefined && origins.has(origin)).length;
  if (reused === 0) return;
  throw new InputError(
    `${reused} of the ${formatCount(rows.length, 'trial')} of ${quoted(label)} are made of the baseline's own stored calls, so they say nothing about the model as it is now. Run the eval again with SOCIAL_LAB_RUN set to a new value, or with --no-cache.`,
  );
}

function sharedCases(baseline: KeptColumn, candidate: KeptColumn): SharedCase[] {
  const after = new Map(candidate.cases.map((each) => [caseKey(each), each.debates]));
  const shared = baseline.cases.flatMap(({ debates, ...each }) => {
    const match = each.subject === UNKNOWN_SUBJECT ? undefined : after.get(caseKey(each));
    return match ? [{ ...each, baseline: debates, candidate: match }] : [];
  });
  const scope = mainScopeOf(baseline.cases);
  if (inScope(shared, scope).length > 0) return shared;
  const some = ({ cases }: KeptColumn): string =>
    listSome(
      cases.map((each) => quoted(caseKey(each))),
      3,
    );
  throw new InputError(
    `The baseline and ${quoted(candidate.label)} have no ${scope === 'all' ? '' : `${scope} `}case in common: one has ${some(baseline)}, the other ${some(candidate)}. Run the baseline's cases, or ${NEW_BASELINE}.`,
  );
}

/** A run in waves is whole at the end of any wave, and may have met only some cases while it cannot pass. */
export function requireWholeLook({ label, rows }: ColumnRows): void {
  const { debates = 0 } = lastLookOf(rows) ?? {};
  requireNoShortfall(label, rows.length < debates ? `has ${rows.length} of its ${debates} trials` : undefined);
}

function requireEveryCase({ cases }: KeptColumn, { label, rows }: ColumnRows, look?: Look): void {
  if (look?.pass === 0) return;
  const judged = judgedIn(cases).filter(({ subject }) => subject !== UNKNOWN_SUBJECT);
  const expected = new Map(judged.map((each) => [caseKey(each), each.debates.length]));
  requireNoShortfall(
    label,
    absentFrom(repeatsIn(rows), expected, 'the baseline') ??
      (look ? undefined : shortOfRepeats(judgedIn(rows), expected)),
  );
}

function requireMeasured(column: ColumnRows, gated: Gated): void {
  requireWorking(column, gated);
  const why = whyUnmeasured(column, gated.metric);
  if (why === undefined) return;
  throw new InputError(
    `The baseline has ${gated.metric}, and ${quoted(column.label)} lacks it${why}. Restore its assertion and run again, add it with social-lab rescore, or leave it out with --metrics.`,
  );
}

/** Throws unless the column is a whole, fresh run that differs from the baseline in what is under test alone. */
export function matchupOf({ baseline: stored, candidate: column }: Pairing, policy: Policy): Matchup {
  const { baseline, rows } =
    stored.version === 1
      ? inVersion1(stored, column, policy.margins?.[COVERAGE])
      : isLog(stored)
        ? alignedLogs(stored, column.rows)
        : { baseline: stored, rows: column.rows };
  const candidate = keptColumn(column.label, rows);
  const gated = gatedBetween(baseline, candidate, policy, rows.find((row) => row.setup)?.defaulted);
  const shared = sharedCases(baseline, candidate);
  const look = lastLookOf(rows);
  if (!isLog(baseline)) {
    requireOwnCalls(baseline, column);
    if (!policy.allowCutShort) requireWholeLook(column);
    if (!policy.allowPartial) requireEveryCase(baseline, column, look);
  }
  for (const each of gated) requireMeasured(column, each);
  // The candidate's values may widen a range that nothing states, but not the margin that follows from it.
  const scales = scalesOf(baseline, debatesIn(candidate.cases));
  const metrics = gated.map((each) => ({ ...each, range: scales[each.metric]?.range ?? each.range }));
  const scope = mainScopeOf(shared);
  const levels = look ?? wholeBudget(policy.collapse === 'fail');
  return { baseline, candidate, rows, shared, scope, judged: inScope(shared, scope), metrics, look, levels };
}
