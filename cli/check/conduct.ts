import { statSync, truncateSync } from 'node:fs';
import { type CheckResult, checkResultOf } from '../../analysis/check/result.js';
import { type Prospect, schedulesOf } from '../../analysis/check/schedule.js';
import { type Ending, runUntilSure, type WavePart } from '../../analysis/check/sequence.js';
import { askingOnly } from '../../analysis/check/steps.js';
import type { Policy } from '../../analysis/gate/policy.js';
import { savedFormOf } from '../../analysis/gate/saved-policy.js';
import type { Rehearsal } from '../../analysis/plan/rehearsal.js';
import { lookMetadata } from '../../analysis/results/look.js';
import { caseKey } from '../../analysis/results/row.js';
import { groupBy } from '../../core/stats/group-by.js';
import { formatCount } from '../../core/text/numbers.js';
import type { Case } from '../../core/transcript/cases.js';
import type { Suite, Test } from '../../host/suite.js';
import type { Booking } from '../../host/waves.js';
import { inDigestOrder } from '../../protocols/selection.js';
import { checkDocument, lookText, retryText, spendingText } from '../../reports/text/check.js';
import { fitted } from '../../reports/text/comment.js';
import { asMarkdown, asText } from '../../reports/text/document.js';
import { CASES_IN_A_COMMENT } from '../../reports/text/gate.js';
import { gateJunit } from '../../reports/text/junit.js';
import { print, tell } from '../child/channel.js';
import type { FormatFlags, GateFlags } from '../commands/gate-options.js';
import { asJson, write } from '../write.js';
import { beginAttempt, type Purpose } from './attempts.js';
import { LiveRun } from './live-run.js';

export interface RunFlags extends GateFlags, FormatFlags {
  output?: string[];
  repeat?: number;
  fresh?: boolean;
}

/** A suite that is fit to run, with a rehearsal of each of its columns. */
export interface Job {
  suite: Suite;
  rehearsals: Rehearsal[];
  policy: Policy;
}

/** How a run is to reach its verdict. */
interface RunDesign {
  policy: Policy;
  prospects: Prospect[];
  repeat?: number;
  book: (part: WavePart) => Booking[];
}

export async function openRun({ suite, rehearsals }: Omit<Job, 'policy'>, purpose: Purpose): Promise<LiveRun> {
  const labels = rehearsals.map(({ label }) => label);
  return LiveRun.open(
    suite,
    labels,
    await beginAttempt(purpose, purpose.command === 'ranking' ? [] : rehearsals, suite.host),
  );
}

/**
 * A column's debates are numbered through its cases, repeat after repeat. The order of the cases looks random, so that
 * a slice of them is a fair sample, and is always the same, so that a resumed run finds its calls.
 */
export function bookingsOf(
  rehearsal: Rehearsal,
  cases: Case[],
  [from, to]: [number, number],
  { steps, offset = 0 }: { steps?: string[]; offset?: number } = {},
): Booking[] {
  const tests = askingOnly(steps, rehearsal.tests);
  const places = groupBy(rehearsal.cases.keys(), (place) => caseKey(rehearsal.cases[place] as Case));
  const keys = inDigestOrder([...new Set(cases.map(caseKey))], (key) => key);
  return Array.from({ length: to - from }, (_, index) => {
    const repeat = Math.floor((from + index) / keys.length);
    // Several tests of one case take turns.
    const own = places.get(keys[(from + index) % keys.length] as string) as number[];
    return {
      column: rehearsal.label,
      test: tests[own[repeat % own.length] as number] as Test,
      repeat: repeat + offset,
    };
  });
}

/** Holds waves until the verdict is sure, and tells how it goes. An attempt that ends otherwise stays open, to be resumed. */
async function untilVerdict(run: LiveRun, { policy, prospects, repeat, book }: RunDesign): Promise<CheckResult> {
  const { earlier } = run.attempt;
  const schedules = schedulesOf(prospects, policy, { repeat, retries: earlier.length });
  const mostLooks = Math.max(...schedules.map(({ looks }) => looks.length));
  if (earlier.length > 0) tell(retryText(earlier));
  const saved = savedFormOf(policy);
  const stamped = (part: WavePart): Booking[] =>
    book(part).map((booking) => ({ ...booking, metadata: lookMetadata({ ...part.look, policy: saved }) }));
  const untilSure = (): Promise<Ending> => {
    tell(`Run ${run.attempt.name}: at most ${formatCount(mostLooks, 'look')}.`);
    return runUntilSure(
      schedules,
      policy,
      (parts) => run.hold(parts.flatMap(stamped)),
      (result, look) => tell(`Look ${look}: ${spendingText(run.spending)}\n${lookText(result)}`),
    );
  };
  let ending = await untilSure();
  if (ending.ended === 'changed') {
    tell('The new trials are worse than the stored ones, so the model may have changed. Starting anew.');
    await run.startAnew();
    ending = await untilSure();
  }
  const { looks, ended } = ending;
  const progress = { name: run.attempt.name, looks, mostLooks: Math.max(looks, mostLooks), ended };
  return checkResultOf(ending, { ...progress, ...run.spending, earlier }, policy, run.stop);
}

/** Writes the results to `outputs`. A run that ends before it has any must not leave an earlier pass there to be gated. */
export function conduct(run: LiveRun, design: RunDesign, outputs: string[]): Promise<CheckResult> {
  for (const path of outputs) if (statSync(path, { throwIfNoEntry: false })?.isFile()) truncateSync(path);
  return run.through(() => untilVerdict(run, design), outputs);
}

/** Returns the exit code. The attempt ends last, so that a verdict that was never shown is not paid for again. */
export async function announce(result: CheckResult, { attempt }: LiveRun, flags: RunFlags): Promise<number> {
  if (flags.junit) await write(flags.junit, gateJunit(result));
  if (flags.markdown) await write(flags.markdown, fitted(asMarkdown(checkDocument(result, CASES_IN_A_COMMENT))));
  print(flags.json ? asJson(result) : `\n${asText(checkDocument(result))}`);
  if (result.run.ended !== 'budget') await attempt.end(result.verdict);
  return result.exitCode;
}
