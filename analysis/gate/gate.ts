import { InputError } from '../../core/errors.js';
import { quoted } from '../../core/text/plain.js';
import { baselineColumn, scalesOf } from '../baseline/baseline.js';
import { upgradedBaseline } from '../baseline/upgrade.js';
import { absentFromSuite } from '../results/completeness.js';
import { describedIn } from '../results/described.js';
import { lastLookOf } from '../results/look.js';
import { columnNamed, columnsOf } from '../results/read.js';
import type { Scored } from '../results/row.js';
import {
  type Column,
  requireFewFaults,
  requireFreshCalls,
  requireNoShortfall,
  requireWhole,
} from '../results/usable.js';
import { warningsAbout } from '../results/warnings.js';
import { adviceOn, freshRunOf } from './advice.js';
import { collapseChecks, collapsesIn } from './collapses.js';
import { pairColumns } from './columns.js';
import { judge } from './decide.js';
import { comparisonOf, controlsOf, warningsOf } from './findings.js';
import { checkLimits } from './limits.js';
import { isLog } from './logs.js';
import { type Matchup, matchupOf } from './matchup.js';
import { movedCases } from './moved.js';
import { GATE_VERSION, type GateResult, type Verdict } from './result.js';
import { type GateOptions, namedMetrics, namesIn, onCollapseOf, requireValidOptions } from './rules.js';
import { storedAdvice, storedRepliesIn } from './stored.js';

const EXIT_CODES = { pass: 0, regression: 1, fail: 1, inconclusive: 3 } as const;

/** To accept an open verdict is not to accept an older model's replies. */
export function exitCodeOf(
  { verdict, stored }: Pick<GateResult, 'verdict' | 'stored'>,
  { inconclusive }: GateOptions,
): GateResult['exitCode'] {
  const isWaived = verdict === 'inconclusive' && (inconclusive === 'fail' || stored.length === 0);
  return EXIT_CODES[isWaived ? (inconclusive ?? verdict) : verdict];
}

function requireSomethingToJudge(options: GateOptions): void {
  const { baseline, against, candidate, max, min } = options;
  if (baseline !== undefined && !Array.isArray(baseline.columns)) {
    throw new InputError('The options: baseline: pass what readBaseline returns');
  }
  if (baseline && against !== undefined) throw new InputError('Give --baseline or --against, not both.');
  if (against !== undefined && against === candidate) {
    throw new InputError('--against and --candidate name the same column. Name two different ones.');
  }
  if (baseline || against !== undefined) return;
  if (namesIn({ ...max, ...min }).length === 0) {
    throw new InputError(
      'There is nothing to gate against. Give --baseline <file>, --against <label>, --max or --min.',
    );
  }
  if (namedMetrics(options).length > 0) {
    throw new InputError('--metrics and --margin need a baseline. Give --baseline <file> or --against <label>.');
  }
}

function matchupsOf(candidates: Column[], reference: Column | undefined, options: GateOptions): Matchup[] {
  const baselines = reference ? [baselineColumn(reference.label, reference.rows)] : options.baseline?.columns;
  if (!baselines) return [];
  const matchups = pairColumns(candidates, baselines, { picked: options.candidate !== undefined }).map(
    ({ baseline, candidate }) => matchupOf(baseline, candidate, options),
  );
  const gated = matchups.flatMap(({ metrics }) => metrics.map(({ metric }) => metric));
  const absent = namedMetrics(options).filter((metric) => !gated.includes(metric));
  if (absent.length > 0) {
    throw new InputError(
      `The baseline lacks ${absent.join(', ')}. Add the assertion and write a new baseline, or leave that out.`,
    );
  }
  if (gated.length === 0)
    throw new InputError('The baseline has no score that is gated by default. Name some with --metrics.');
  return matchups;
}

/** The columns to judge, and what each is compared with. Throws where the run can give no verdict. */
export function prepare(
  rows: readonly Scored[],
  given: GateOptions,
): { candidates: Column[]; reference?: Column; matchups: Matchup[] } {
  requireSomethingToJudge(given);
  const options = { ...given, baseline: given.baseline && upgradedBaseline(given.baseline) };
  const { baseline, against, candidate, max, min } = options;
  const stored = baseline?.columns.flatMap((column) => Object.entries(scalesOf(column))) ?? [];
  requireValidOptions(options, { ...describedIn(rows), ...Object.fromEntries(stored) });

  const columns = [...columnsOf(rows)].map(([label, members]) => ({ label, rows: members }));
  const reference = against === undefined ? undefined : columnNamed(columns, against);
  const candidates =
    candidate === undefined ? columns.filter((column) => column !== reference) : [columnNamed(columns, candidate)];
  if (candidates.length === 0)
    throw new InputError('The results have no column to gate. Add a provider for the new model.');
  for (const column of [...candidates, reference ?? []].flat()) requireFewFaults(column, options);

  const matchups = matchupsOf(candidates, reference, options);
  if (!options.allowStored) candidates.forEach(requireFreshCalls);
  // A limit speaks of the whole suite, and a column of the same run lacks the same shard.
  for (const column of options.allowPartial ? [] : candidates) {
    if (matchups.length > 0 && lastLookOf(column.rows)) continue;
    if (column.rows.every(isLog)) continue;
    if (reference) requireWhole(reference, column);
    if (reference || namesIn({ ...max, ...min }).length > 0) requireWhole(column);
    else requireNoShortfall(column.label, absentFromSuite(column.rows));
  }
  return { candidates, reference, matchups };
}

function overall(verdicts: Verdict[]): Verdict {
  return (['regression', 'inconclusive'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'pass';
}

/** Judges a run against a baseline, against limits, or both. Throws an InputError where they cannot be compared. */
export function gate(rows: readonly Scored[], options: GateOptions): GateResult {
  const { candidates, reference, matchups } = prepare(rows, options);
  const metrics = judge(matchups);
  const limits = checkLimits(candidates, options);
  const [collapses, onCollapse] = [collapsesIn(matchups), onCollapseOf(options)];
  const stored = candidates.flatMap((column) => {
    const matchup = matchups.find(({ candidate }) => candidate.label === column.label);
    return storedRepliesIn(column, matchup, options);
  });
  const verdict = overall([
    ...[...metrics, ...limits, ...collapseChecks({ collapses, onCollapse })].map((each) => each.verdict),
    stored.length > 0 ? 'inconclusive' : 'pass',
  ]);
  const obstacles = new Set(metrics.flatMap(({ obstacle }) => obstacle ?? []));
  const needsRepeats = verdict === 'inconclusive' && obstacles.size === 1 && obstacles.has('noise');
  const inWaves = matchups.some(({ look }) => look);
  const hasSeveral = rows.some(({ column }) => column !== rows[0]?.column);
  const about = (label: string, texts: string[]): string[] =>
    texts.map((text) => (hasSeveral ? `${quoted(label)}: ${text}` : text));
  return {
    version: GATE_VERSION,
    verdict,
    exitCode: exitCodeOf({ verdict, stored }, options),
    comparisons: matchups.map(comparisonOf),
    metrics,
    limits,
    collapses,
    onCollapse,
    stored,
    controls: matchups.flatMap(controlsOf),
    moved: movedCases(matchups, reference?.rows),
    freshRun: needsRepeats && !inWaves ? freshRunOf(matchups) : undefined,
    advice: [
      ...matchups.flatMap((matchup) => about(matchup.candidate.label, adviceOn(matchup, metrics))),
      ...(verdict === 'regression' ? [] : stored).flatMap((each) =>
        about(each.column, [storedAdvice(each, { inWaves })]),
      ),
    ],
    warnings: [
      ...matchups.flatMap((matchup) => about(matchup.candidate.label, warningsOf(matchup, options))),
      ...[reference ?? [], ...candidates].flat().flatMap((column) => about(column.label, warningsAbout(column.rows))),
    ],
  };
}
