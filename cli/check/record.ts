import { BASELINE_VERSION, baselineColumn, type KeptColumn, keptColumn } from '../../analysis/baseline/baseline.js';
import { formatBaseline } from '../../analysis/baseline/file.js';
import { requireFitForBaseline } from '../../analysis/baseline/fitness.js';
import { areAlike, casesToRun, joined, type Renewal, renewalsOf } from '../../analysis/baseline/renewal.js';
import { CONTROL_REPEATS, nextRepeats } from '../../analysis/check/schedule.js';
import { noRoomIn } from '../../analysis/gate/findings.js';
import { gatedIn } from '../../analysis/gate/policy.js';
import type { Rehearsal } from '../../analysis/plan/rehearsal.js';
import { absentFromSuite } from '../../analysis/results/completeness.js';
import { columnsOf } from '../../analysis/results/read.js';
import { caseKey, compareText, type Row } from '../../analysis/results/row.js';
import { warningsAbout } from '../../analysis/results/warnings.js';
import { judgedIn } from '../../analysis/summary/scopes.js';
import { InputError } from '../../core/errors.js';
import type { Case } from '../../core/transcript/cases.js';
import { formatCount } from '../../core/text/numbers.js';
import { quoted } from '../../core/text/plain.js';
import type { Booking } from '../../host/waves.js';
import { suiteMarkIn } from '../../protocols/generator.js';
import { spendingText } from '../../reports/text/check.js';
import { tell } from '../child/channel.js';
import { headCommit } from '../ci/git.js';
import { bookingsOf, type Job } from './conduct.js';
import type { LiveRun } from './live-run.js';

/** A column that has `done` repeats of the cases that it must run, and is to have `next`. */
interface Growth extends Renewal {
  done: number;
  next: number;
}

export interface RecordFlags {
  repeat?: number;
  candidate?: string;
  fresh?: boolean;
}

function bookingsFor({ rehearsal, done, next }: Growth, wanted: Case[]): Booking[] {
  const judged = new Set<Case>(judgedIn(rehearsal.cases));
  const book = (isJudged: boolean, most: number): Booking[] => {
    const cases = wanted.filter((each) => judged.has(each) === isJudged);
    const { size } = new Set(cases.map(caseKey));
    return bookingsOf(rehearsal, cases, [size * Math.min(done, most), size * Math.min(next, most)]);
  };
  return [...book(true, Infinity), ...book(false, CONTROL_REPEATS)];
}

/** One shard would leave the rest of its suite ungated. */
export function requireWholeSuite({ label, cases, tests }: Rehearsal): void {
  const rows = cases.map((each, place) => ({
    ...each,
    column: label,
    scores: {},
    suite: suiteMarkIn(tests[place]?.metadata),
  }));
  const absent = absentFromSuite(rows);
  if (absent)
    throw new InputError(`${quoted(label)} ${absent}, so it cannot be a baseline. Take "shard" out of its tests.`);
}

type Columns = Map<string, Row[]>;

async function hold(run: LiveRun, bookings: Booking[]): Promise<Columns> {
  const rows = await run.hold(bookings);
  if (!rows) throw new InputError(`No baseline was written. ${run.stop} The same command then resumes.`);
  tell(`Recorded ${spendingText(run.spending)}`);
  // The cases that are kept are not missing from their suite.
  return columnsOf(rows.map((row) => ({ ...row, suite: undefined })));
}

/** Only a call shows some changes, such as another served model or scorer. The kept cases are then run too. */
function isOutdated({ rehearsal: { label }, kept }: Renewal, columns: Columns): boolean {
  const rows = columns.get(label);
  return kept !== undefined && rows !== undefined && !areAlike(kept, keptColumn(label, rows));
}

/** Holds waves until each column has its size, and names those that could keep nothing after all. */
async function grow(
  run: LiveRun,
  renewals: Renewal[],
  { policy }: Job,
  repeat?: number,
): Promise<{ columns: Columns; whole: string[] }> {
  const whole: string[] = [];
  let steps = renewals
    .filter((each) => casesToRun(each).length > 0)
    .map((each): Growth => ({ ...each, done: 0, next: 1 }));
  let columns: Columns = new Map();
  while (steps.length > 0) {
    columns = await hold(
      run,
      steps.flatMap((step) => bookingsFor(step, casesToRun(step))),
    );
    for (const step of steps.filter((each) => isOutdated(each, columns))) {
      const { rehearsal } = step;
      const ran = new Set(casesToRun(step));
      tell(`${quoted(rehearsal.label)} is not served or scored as it was, so all of its cases are recorded.`);
      columns = await hold(
        run,
        bookingsFor(
          { ...step, done: 0 },
          rehearsal.cases.filter((each) => !ran.has(each)),
        ),
      );
      Object.assign(step, { kept: undefined, repeats: undefined });
      whole.push(rehearsal.label);
    }
    steps = steps.flatMap((step) => {
      const {
        rehearsal: { label },
        next: done,
        repeats: size = repeat,
      } = step;
      const rows = columns.get(label) ?? [];
      requireFitForBaseline({ label, rows }, { allowUnusable: policy.allowPartial });
      const next = size ? Math.min(size, 2 * done) : nextRepeats(keptColumn(label, rows), done, policy);
      return next > done ? { ...step, done, next } : [];
    });
  }
  return { columns, whole };
}

/** The text of a baseline, which keeps what still stands of `old`. Its size follows from its own spread, or is `repeat`. */
export async function record(
  run: LiveRun,
  job: Job,
  old: KeptColumn[],
  { repeat, candidate, fresh }: RecordFlags,
): Promise<string> {
  const isRun = ({ label }: KeptColumn): boolean =>
    candidate === undefined || job.rehearsals.some((each) => each.label === label);
  const renewals = renewalsOf(job.rehearsals, fresh ? [] : old.filter(isRun), repeat);
  const { columns, whole } = await grow(run, renewals, job, repeat);
  const commit = headCommit(job.suite.host.basePath);
  const renewed = renewals.map(({ rehearsal: { label }, kept }) => {
    const rows = columns.get(label);
    const added = rows && baselineColumn(label, rows, commit);
    const keeps = kept && !whole.includes(label);
    const column = keeps ? joined(kept, added) : (added as KeptColumn);
    if (keeps) tell(`Kept ${formatCount(kept.cases.length, 'case')} of ${quoted(label)}. --fresh records them again.`);
    const warnings = rows ? [...warningsAbout(rows), ...noRoomIn(column, gatedIn(column, job.policy))] : [];
    for (const warning of warnings) tell(`Warning: ${quoted(label)}: ${warning}`);
    return column;
  });
  const all = [...old.filter((column) => !isRun(column)), ...renewed].sort((a, b) => compareText(a.label, b.label));
  return formatBaseline({ version: BASELINE_VERSION, columns: all });
}
