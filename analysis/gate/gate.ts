import { InputError } from '../../core/errors.js';
import { quoted } from '../../core/text/plain.js';
import { wordingOf } from '../../core/text/scores.js';
import { describedIn, mapScales, type Scales } from '../results/described.js';
import { baselineColumn, scalesOf } from '../baseline/baseline.js';
import { absentFromSuite } from '../results/completeness.js';
import { lastLookOf } from '../results/look.js';
import { columnNamed, columnsOf } from '../results/read.js';
import type { Scored } from '../results/row.js';
import {
  type ColumnRows,
  requireFewFaults,
  requireFreshCalls,
  requireNoShortfall,
  requireWhole,
} from '../results/usable.js';
import { warningsAbout } from '../results/warnings.js';
import { collapseChecks, collapsesIn } from './collapses.js';
import { metricVerdictsOf } from './decide.js';
import { adviceOn, changesByAnswer, comparisonOf, controlsOf, policyWarnings, warningsOn } from './findings.js';
import { comparedWith, kindOf, sideOf } from './fit.js';
import { freshRunOf } from './forecast.js';
import { checkLimits } from './limits.js';
import { isLog, type Matchup, matchupOf, requireWholeLook } from './matchup.js';
import { withCases } from './moved.js';
import { replacementsUnder } from './replaced.js';
import { type GateOptions, limitedMetrics, namedMetrics, type Policy } from './policy.js';
import { GATE_VERSION, type GateResult, type Verdict } from './result.js';
import { policyFor } from './saved-policy.js';
import { storedAdvice, storedRepliesIn } from './stored.js';

const EXIT_CODES = { pass: 0, regression: 1, fail: 1, inconclusive: 3 } as const;

/** To accept an open verdict is not to accept an older model's replies. */
export function exitCodeOf(
  { verdict, stored }: Pick<GateResult, 'verdict' | 'stored'>,
  { inconclusive }: Policy,
): GateResult['exitCode'] {
  const isWaived = verdict === 'inconclusive' && (inconclusive === 'fail' || stored.length === 0);
  return EXIT_CODES[isWaived ? (inconclusive ?? verdict) : verdict];
}

function requireSomethingToJudge(policy: Policy): void {
  const { baseline, against, candidate } = policy;
  if (baseline && against !== undefined) throw new InputError('Give --baseline or --against, not both.');
  if (against !== undefined && against === candidate) {
    throw new InputError('--against and --candidate name the same column. Name two different ones.');
  }
  if (baseline || against !== undefined) return;
  if (limitedMetrics(policy).length === 0) {
    throw new InputError(
      'There is nothing to gate against. Give --baseline <file>, --against <label>, --max or --min.',
    );
  }
  if (namedMetrics(policy).length > 0) {
    throw new InputError('--metrics and --margin need a baseline. Give --baseline <file> or --against <label>.');
  }
}

/** The columns to judge, and what each is compared with. Throws where the run can give no verdict. */
function prepare(
  rows: readonly Scored[],
  policy: Policy,
): { candidates: ColumnRows[]; references: ColumnRows[]; matchups: Matchup[] } {
  requireSomethingToJudge(policy);
  const { against, candidate } = policy;
  const columns = [...columnsOf(rows)].map(([label, members]) => ({ label, rows: members }));
  const side = against === undefined ? [] : sideOf(columnNamed(columns, against), columns);
  const candidates =
    candidate === undefined ? columns.filter((column) => !side.includes(column)) : [columnNamed(columns, candidate)];
  const alike = side.filter(
    (each) => !candidates.includes(each) && candidates.some((other) => kindOf(other) === kindOf(each)),
  );
  const references = alike.length > 0 ? alike : side.slice(0, 1);
  if (candidates.length === 0)
    throw new InputError('The results have no column to gate. Add a provider for the new model.');
  for (const column of [...candidates, ...references]) requireFewFaults(column, policy);

  const baselines =
    against === undefined
      ? policy.baseline?.columns
      : references.map(({ label, rows }) => ({ ...baselineColumn(label, rows), recorded: undefined }));
  const matchups = baselines ? comparedWith(baselines, candidates, policy, (each) => matchupOf(each, policy)) : [];
  if (!policy.allowCutShort) references.forEach(requireWholeLook);
  if (!policy.allowStored) candidates.forEach(requireFreshCalls);
  // A limit speaks of the whole suite, and a column of the same run lacks the same shard.
  for (const column of policy.allowPartial ? [] : candidates) {
    if (baselines && lastLookOf(column.rows)) continue;
    if (column.rows.every(isLog)) continue;
    const reference = references.find((each) => kindOf(each) === kindOf(column));
    if (reference) requireWhole(reference, column);
    if (reference || limitedMetrics(policy).length > 0) requireWhole(column);
    else requireNoShortfall(column.label, absentFromSuite(column.rows));
  }
  return { candidates, references, matchups };
}

function overall(verdicts: Verdict[]): Verdict {
  return (['regression', 'inconclusive'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'pass';
}

function wordingsOf(columns: { label: string; scales: Scales }[]): GateResult['wordings'] {
  const wordings = new Map<string, GateResult['wordings'][string]>();
  for (const { label, scales } of columns) {
    wordings.set(label, { ...wordings.get(label), ...mapScales(scales, (_, scale) => wordingOf(scale)) });
  }
  return Object.fromEntries(wordings);
}

export function verdictUnder(policy: Policy, rows: readonly Scored[]): GateResult {
  const { candidates, references, matchups } = prepare(rows, policy);
  const metrics = metricVerdictsOf(matchups);
  const limits = checkLimits(candidates, policy);
  const [collapses, onCollapse] = [collapsesIn(matchups), policy.collapse];
  const stored = candidates.flatMap((column) => {
    const matchup = matchups.find(({ candidate }) => candidate.label === column.label);
    return storedRepliesIn(column, matchup, policy);
  });
  const verdict = overall([
    ...[...metrics, ...limits, ...collapseChecks({ collapses, onCollapse })].map((each) => each.verdict),
    stored.length > 0 ? 'inconclusive' : 'pass',
  ]);
  const obstacles = new Set(metrics.flatMap(({ obstacle }) => obstacle ?? []));
  const needsRepeats = verdict === 'inconclusive' && obstacles.size === 1 && obstacles.has('noise');
  const cases = withCases({ metrics, collapses }, matchups, references);
  const replaced = replacementsUnder(policy);
  const inWaves = matchups.some(({ look }) => look);
  const hasSeveral = rows.some(({ column }) => column !== rows[0]?.column);
  const about = (label: string, texts: string[]): string[] =>
    texts.map((text) => (hasSeveral ? `${quoted(label)}: ${text}` : text));
  const verdictWarnings = [
    ...policyWarnings(policy, matchups),
    ...matchups.flatMap((matchup) => about(matchup.candidate.label, warningsOn(matchup, policy))),
  ];
  return {
    version: GATE_VERSION,
    verdict,
    exitCode: exitCodeOf({ verdict, stored }, policy),
    comparisons: matchups.map(comparisonOf),
    ...cases,
    limits,
    onCollapse,
    stored,
    controls: matchups.flatMap(controlsOf),
    byAnswer: matchups.flatMap(changesByAnswer),
    moved: verdict === 'pass' ? [] : cases.moved,
    replaced: replaced.map(({ replacement }) => replacement),
    wordings: wordingsOf([
      ...replaced,
      ...matchups.map(({ candidate, baseline }) => ({ label: candidate.label, scales: scalesOf(baseline) })),
      ...candidates.map(({ label, rows }) => ({ label, scales: limits.length > 0 ? describedIn(rows) : {} })),
    ]),
    freshRun: needsRepeats && !inWaves ? freshRunOf(matchups) : undefined,
    advice: [
      ...matchups.flatMap((matchup) => about(matchup.candidate.label, adviceOn(matchup, metrics))),
      ...(verdict === 'regression' ? [] : stored).flatMap((each) =>
        about(each.column, [storedAdvice(each, { inWaves })]),
      ),
    ],
    warnings: [
      ...verdictWarnings,
      ...[...references, ...candidates].flatMap((column) => about(column.label, warningsAbout(column.rows))),
    ],
    verdictWarnings,
    savedPolicy: policy.saved?.kept.length || policy.saved?.overriding.length ? policy.saved : undefined,
  };
}

/** The verdict under the policy that was saved with the rows, if one was, and over that under the options. */
export function gateRows(rows: readonly Scored[], options: GateOptions): GateResult {
  return verdictUnder(policyFor(rows, options), rows);
}
