import { InputError } from '../../core/errors.js';
import { quoted } from '../../core/text/plain.js';
import { type Baseline, keptColumn, scalesOf } from '../baseline/baseline.js';
import { requireAnsweredBaseline } from '../baseline/fitness.js';
import { requireRightScores } from '../baseline/upgrade.js';
import { pairColumns } from '../gate/columns.js';
import { NEW_BASELINE, requireSameFingerprint } from '../gate/fingerprint.js';
import { gatedAmong, type GateOptions } from '../gate/rules.js';
import type { Rehearsal } from '../plan/rehearsal.js';
import { absentFrom, repeatsIn } from '../results/completeness.js';
import { caseKey } from '../results/row.js';
import { type Prospect, prospectOf } from './schedule.js';

/** Each column as its baseline foretells it. What the gate would refuse in the config is refused before any call. */
export function prospectsAgainst(baseline: Baseline, rehearsals: Rehearsal[], options: GateOptions): Prospect[] {
  const columns = rehearsals.map(({ label, kind, cases }) => ({
    label,
    rows: cases.map((each) => ({ ...each, column: label, kind, scores: {} })),
  }));
  return pairColumns(columns, baseline.columns, { picked: options.candidate !== undefined }).map((pair) => {
    const { label, rows } = pair.candidate;
    requireSameFingerprint(pair.baseline, keptColumn(label, rows), options);
    if (!options.allowPartial) requireAnsweredBaseline(pair.baseline);
    requireRightScores(
      baseline.version,
      pair.baseline,
      gatedAmong(scalesOf(pair.baseline), options, pair.baseline.scorers),
    );
    const prospect = prospectOf(label, pair.baseline, options);
    const absent = absentFrom(
      repeatsIn(rows),
      new Map(prospect.cases.map((each) => [caseKey(each), 1])),
      'the baseline',
    );
    if (absent) throw new InputError(`${quoted(label)} ${absent}. Restore those tests, or ${NEW_BASELINE}.`);
    return prospect;
  });
}
