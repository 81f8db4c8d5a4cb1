import type { Look } from '../../core/stats/looks.js';
import { collapseChecks } from '../gate/collapses.js';
import { verdictUnder } from '../gate/gate.js';
import type { Policy } from '../gate/policy.js';
import type { GateResult, Verdict } from '../gate/result.js';
import { COVERAGE } from '../results/described.js';
import type { Scored } from '../results/row.js';
import type { Schedule } from './schedule.js';
import { stepsAmong } from './steps.js';

/** A column's part in one wave: its debates from number `from` up to the look's. */
export interface WavePart {
  schedule: Schedule;
  from: number;
  look: Look;
  /** Absent where all are asked. */
  steps?: string[];
}

/** Holds a wave, and gives all rows so far. Undefined if a budget cut the wave short. */
export type Hold = (parts: WavePart[]) => Promise<Scored[] | undefined>;

export interface Ending {
  /** At the last whole wave, if there was one. */
  result?: GateResult;
  looks: number;
  /** `futile`: more debates could not lead to a pass. `changed`: stored debates would pass, and new ones are worse. */
  ended: 'sure' | 'largest' | 'futile' | 'budget' | 'changed';
}

function checksOf(result: GateResult): { column: string; metric: string; verdict: Verdict }[] {
  return [...result.metrics, ...collapseChecks(result)];
}

/** A model that only repeated itself in a whole wave would go on doing so. */
function isFutile(label: string, now: GateResult, before: GateResult | undefined): boolean {
  const own = now.metrics.filter(({ column }) => column === label);
  const earlier = before?.metrics.filter(({ column }) => column === label);
  return (
    own.some(({ obstacle }) => obstacle === 'copies') &&
    own.every(({ distinct }, index) => distinct.candidate === earlier?.[index]?.distinct.candidate)
  );
}

function storedIn(result: GateResult | undefined, label: string): number {
  return result?.stored.find(({ column }) => column === label)?.debates ?? 0;
}

/**
 * The scores that have passed, and need no more debates. Coverage is over all steps, and so is the doubt of stored
 * replies. Where repeats do not vary, only debates with the same steps can show that a model is not copying itself.
 */
function settledIn(result: GateResult | undefined, rows: Scored[], label: string): string[] {
  if (!result || storedIn(result, label) > 0) return [];
  if (!rows.some(({ column, variant }) => column === label && variant !== undefined)) return [];
  const checks = checksOf(result).filter(({ column }) => column === label);
  const open = checks.flatMap(({ metric, verdict }) => (verdict === 'pass' ? [] : metric));
  return open.includes(COVERAGE) ? [] : checks.flatMap(({ metric }) => (open.includes(metric) ? [] : metric));
}

/** One more wave at the same levels, for a column whose last wave the store answered and that would pass. */
function extended(schedule: Schedule): Schedule {
  const last = schedule.looks.at(-1) as Look;
  return { ...schedule, looks: [...schedule.looks, { ...last, debates: last.debates + schedule.cases.length }] };
}

/** Runs waves until the verdict is sure. A column or a score that has passed is run no further. Limits stop nothing. */
export async function runUntilSure(
  schedules: Schedule[],
  policy: Policy,
  hold: Hold,
  onLook?: (result: GateResult, look: number) => void,
): Promise<Ending> {
  let [running, result]: [Schedule[], GateResult | undefined] = [schedules, undefined];
  let ended: Ending['ended'] = 'sure';
  let looks = 0;
  let held: Scored[] = [];
  while (running.length > 0) {
    const parts = running.map((schedule) => ({
      schedule,
      from: schedule.looks[looks - 1]?.debates ?? 0,
      look: schedule.looks[looks] as Look,
      steps: stepsAmong(schedule.steps, settledIn(result, held, schedule.label)),
    }));
    const rows = await hold(parts);
    if (!rows) return { result, looks, ended: 'budget' };
    const before: GateResult | undefined = result;
    const now = verdictUnder(policy, rows);
    [result, held] = [now, rows];
    looks += 1;
    onLook?.(now, looks);
    const checks = checksOf(now);
    if (checks.some(({ verdict }) => verdict === 'regression')) return { result, looks, ended: 'sure' };

    const isOpen = (label: string): boolean =>
      checks.some(({ column, verdict }) => column === label && verdict !== 'pass');
    // Only a run that would pass may start anew, so that no second chance is gained.
    const doubted = now.stored.filter(({ column }) => !isOpen(column));
    if (doubted.some(({ fresh }) => fresh === 'worse')) return { result, looks, ended: 'changed' };
    const needsFreshWave = (label: string): boolean => doubted.some(({ column }) => column === label);
    const wasStored = (label: string): boolean => storedIn(now, label) > storedIn(before, label);

    const open = running.filter(({ label }) => isOpen(label) || needsFreshWave(label));
    const useful = open.filter(({ label }) => !isFutile(label, now, before));
    running = useful.flatMap((schedule) => {
      if (looks < schedule.looks.length) return schedule;
      return needsFreshWave(schedule.label) && wasStored(schedule.label) ? extended(schedule) : [];
    });
    if (running.length < open.length) ended = useful.length < open.length ? 'futile' : 'largest';
  }
  return { result, looks, ended };
}
