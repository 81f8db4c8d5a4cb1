import { InputError } from '../../core/errors.js';
import { groupBy } from '../../core/stats/group-by.js';
import { formatCount } from '../../core/text/numbers.js';
import { listSome, quoted } from '../../core/text/plain.js';
import type { KeptColumn } from '../baseline/baseline.js';
import { requireAnsweredBaseline } from '../baseline/fitness.js';
import { requireRightScores } from '../baseline/upgrade.js';
import { changesBetween } from '../results/fingerprint.js';
import { labelsOf } from '../results/read.js';
import { mismatchText } from '../results/setup.js';
import { releasedKindOf } from '../results/upgrade.js';
import type { ColumnRows } from '../results/usable.js';
import { type Gated, gatedIn, namedMetrics, type Policy } from './policy.js';

// What can be told of a comparison from its set-up alone, so that a check refuses before any call what the gate would.

export const NEW_BASELINE = 'if the change is deliberate, run check --record or social-lab baseline again';
export const RECORD_ALONE = 'check --record then records only the cases that are new or changed';

export interface Pairing {
  baseline: KeptColumn;
  candidate: ColumnRows;
}

export function kindOf({ rows }: ColumnRows): string {
  return rows.find((row) => row.kind)?.kind ?? releasedKindOf(rows);
}

export function keptKindOf({ setup, cases }: KeptColumn): string {
  return String(setup?.kind ?? releasedKindOf(cases));
}

/**
 * A column, and those that put the same model through other protocols. Where a model has several of one protocol, the
 * one counts whose label starts with the column's.
 */
export function sideOf(column: ColumnRows, all: ColumnRows[]): ColumnRows[] {
  const testedIn = ({ rows }: ColumnRows): string => {
    const { model, subjectIdentity } = rows.find((row) => row.setup) ?? {};
    return `${model}\n${subjectIdentity}`;
  };
  const others = all.filter((each) => kindOf(each) !== kindOf(column) && testedIn(each) === testedIn(column));
  const companions = [...groupBy(others, kindOf).values()].flatMap((alike) =>
    alike.length === 1 ? alike : alike.filter(({ label }) => label.startsWith(column.label)).slice(0, 1),
  );
  return [column, ...companions];
}

/** The baseline's column of the same label. A label often names the model, so failing that, its only one of the kind. */
export function matchIn(baselines: KeptColumn[], label: string, kind: string): KeptColumn {
  const alike = baselines.filter((column) => baselines.length === 1 || keptKindOf(column) === kind);
  const match = baselines.find((column) => column.label === label) ?? (alike.length === 1 ? alike[0] : undefined);
  if (match) return match;
  throw new InputError(
    `The baseline has no column for ${quoted(label)}, only ${labelsOf(baselines)}. Use the same labels, or add it with: check --record --candidate ${quoted(label)}`,
  );
}

/** Each candidate with its baseline. Unless one candidate was `picked`, no column of the baseline may go unused. */
function pairColumns(candidates: ColumnRows[], baselines: KeptColumn[], { picked }: Policy): Pairing[] {
  const pairs = candidates.map((candidate) => {
    return { candidate, baseline: matchIn(baselines, candidate.label, kindOf(candidate)) };
  });
  for (const baseline of baselines) {
    const rivals = pairs.filter((pair) => pair.baseline === baseline).map((pair) => pair.candidate);
    if (rivals.length > 1) {
      throw new InputError(
        `Several columns could be gated against ${quoted(baseline.label)}: ${labelsOf(rivals)}. Pick one with --candidate, or add a column to the baseline with check --record --candidate <label>.`,
      );
    }
    if (rivals.length === 0 && !picked) {
      throw new InputError(
        `The baseline has the column ${quoted(baseline.label)}, and the results have none like it. Run it too, or gate one column with --candidate.`,
      );
    }
  }
  return pairs;
}

/** What `compare` makes of each candidate and its baseline. Among them, they must gate every metric that was named. */
export function comparedWith<Compared extends { metrics: Gated[] }>(
  baselines: KeptColumn[],
  candidates: ColumnRows[],
  policy: Policy,
  compare: (pairing: Pairing) => Compared,
): Compared[] {
  const all = pairColumns(candidates, baselines, policy).map(compare);
  const gated = all.flatMap(({ metrics }) => metrics.map(({ metric }) => metric));
  const absent = namedMetrics(policy).filter((metric) => !gated.includes(metric) && !policy.excused.includes(metric));
  if (absent.length > 0) {
    throw new InputError(
      `The baseline lacks ${absent.join(', ')}. Add the assertion and write a new baseline, or leave that out.`,
    );
  }
  if (gated.length > 0) return all;
  throw new InputError('The baseline has no score that is gated by default. Name some with --metrics.');
}

/** The user did not set the candidate's `defaulted`. */
function requireSameFingerprint(
  baseline: KeptColumn,
  candidate: KeptColumn,
  policy: Policy,
  defaulted: string[],
): void {
  const { fixed, reworded, sent, tested } = changesBetween(baseline, candidate);
  const both = `The baseline and ${quoted(candidate.label)}`;
  if (reworded.length > 0 && fixed.length === reworded.length) {
    throw new InputError(
      `The text of ${formatCount(reworded.length, 'case')} has changed since the baseline of ${quoted(candidate.label)}: ${listSome(reworded.map(quoted), 3)}. Restore it, or accept it: ${RECORD_ALONE}.`,
    );
  }
  if (fixed.length > 0) {
    throw new InputError(
      `${both} have different set-ups: ${listSome(fixed.map(mismatchText))}. Restore the baseline's set-up, or ${NEW_BASELINE}.`,
    );
  }
  // Another model may need another reply format, and have a temperature of its own where the config sets none.
  const isAnother = Boolean(tested.model ?? tested.source);
  const isSet = (field: string): boolean => candidate.setup?.[field] !== undefined && !defaulted.includes(field);
  const steppedDown = sent.filter(({ seat, setting }) => !isAnother || isSet(`${seat}.model`) || isSet(setting));
  if (steppedDown.length > 0 && !policy.allowStepDown) {
    throw new InputError(
      `${both} were not asked alike, because a model or its server does not take a setting: ${listSome(steppedDown.map(mismatchText))}. That alone can move the scores. To judge them as they were asked, pass --allow-step-down; or ${NEW_BASELINE}.`,
    );
  }
}

/** The metrics to gate. Throws unless the baseline is sound, and the candidate differs in what is under test alone. */
export function gatedBetween(
  baseline: KeptColumn,
  candidate: KeptColumn,
  policy: Policy,
  defaulted: string[] = [],
): Gated[] {
  if (!policy.allowPartial) requireAnsweredBaseline(baseline);
  requireSameFingerprint(baseline, candidate, policy, defaulted);
  const gated = gatedIn(baseline, policy);
  if (baseline.version !== undefined) requireRightScores(baseline, gated);
  return gated;
}
