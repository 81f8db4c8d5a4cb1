import { InputError } from '../../core/errors.js';
import { type Levels, type Look, wholeBudget } from '../../core/stats/looks.js';
import { formatCount } from '../../core/text/numbers.js';
import { listSome, quoted } from '../../core/text/plain.js';
import type { Case } from '../../core/transcript/cases.js';
import type { View } from '../../core/view/view.js';
import { debatesIn, type KeptColumn, keptColumn, type KeptDebate, scalesOf } from '../baseline/baseline.js';
import { requireAnsweredBaseline } from '../baseline/fitness.js';
import { requireRightScores } from '../baseline/upgrade.js';
import { inVersion1 } from '../baseline/version-1.js';
import { absentFrom, repeatsIn, shortOfRepeats } from '../results/completeness.js';
import { COVERAGE } from '../results/described.js';
import { lastLookOf } from '../results/look.js';
import { caseKey, type Scored } from '../results/row.js';
import { UNKNOWN_SUBJECT } from '../results/to-row.js';
import { type Column, requireNoShortfall, requireWorking, whyUnmeasured } from '../results/usable.js';
import { inScope, judgedIn, mainScopeOf, type Scope } from '../summary/scopes.js';
import { NEW_BASELINE, requireSameFingerprint } from './fingerprint.js';
import { alignedLogs, isLog } from './logs.js';
import { type Gated, gatedAmong, type GateOptions, onCollapseOf } from './rules.js';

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

function requireOwnCalls(baseline: KeptColumn, { label, rows }: Column): void {
  const origins = new Set(debatesIn(baseline.cases).map(({ origin }) => origin));
  const reused = rows.filter(({ origin }) => origin !== undefined && origins.has(origin)).length;
  if (reused === 0) return;
  throw new InputError(
    `${reused} of the ${formatCount(rows.length, 'debate')} of ${quoted(label)} are made of the baseline's own stored calls, so they say nothing about the model as it is now. Run the eval again with SOCIAL_LAB_RUN set to a new value, or with --no-cache.`,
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
function requireWholeLook({ label, rows }: Column, { debates }: Look): void {
  requireNoShortfall(label, rows.length < debates ? `has ${rows.length} of its ${debates} debates` : undefined);
}

function requireEveryCase({ cases }: KeptColumn, { label, rows }: Column, look?: Look): void {
  if (look) requireWholeLook({ label, rows }, look);
  if (look?.pass === 0) return;
  const judged = judgedIn(cases).filter(({ subject }) => subject !== UNKNOWN_SUBJECT);
  const expected = new Map(judged.map((each) => [caseKey(each), each.debates.length]));
  requireNoShortfall(
    label,
    absentFrom(repeatsIn(rows), expected, 'the baseline') ??
      (look ? undefined : shortOfRepeats(judgedIn(rows), expected)),
  );
}

function requireMeasured(column: Column, gated: Gated): void {
  requireWorking(column, gated);
  const why = whyUnmeasured(column, gated.metric);
  if (why === undefined) return;
  throw new InputError(
    `The baseline has ${gated.metric}, and ${quoted(column.label)} lacks it${why}. Restore its assertion and run again, add it with social-lab rescore, or leave it out with --metrics.`,
  );
}

/** Throws unless the column is a whole, fresh run that differs from the baseline in what is under test alone. */
export function matchupOf(stored: KeptColumn, column: Column, options: GateOptions): Matchup {
  const { baseline, rows } =
    options.baseline?.version === 1
      ? inVersion1(stored, column, options.margins?.[COVERAGE])
      : isLog(stored)
        ? alignedLogs(stored, column.rows)
        : { baseline: stored, rows: column.rows };
  if (!options.allowPartial) requireAnsweredBaseline(baseline);
  const candidate = keptColumn(column.label, rows);
  requireSameFingerprint(baseline, candidate, { ...options, defaulted: rows.find((row) => row.setup)?.defaulted });
  const shared = sharedCases(baseline, candidate);
  if (!isLog(baseline)) requireOwnCalls(baseline, column);
  const look = lastLookOf(rows);
  if (!options.allowPartial && !isLog(baseline)) requireEveryCase(baseline, column, look);
  // The candidate's values may widen a range that nothing states, but not the margin that follows from it.
  const scales = scalesOf(baseline, debatesIn(candidate.cases));
  const metrics = gatedAmong(scalesOf(baseline), options, baseline.scorers).map((gated) => ({
    ...gated,
    range: scales[gated.metric]?.range ?? gated.range,
  }));
  if (options.baseline) requireRightScores(options.baseline.version, baseline, metrics);
  for (const gated of metrics) requireMeasured(column, gated);
  const scope = mainScopeOf(shared);
  const levels = look ?? wholeBudget(onCollapseOf(options) === 'fail');
  return { baseline, candidate, rows, shared, scope, judged: inScope(shared, scope), metrics, look, levels };
}
