import { type CheckResult, checkResultOf } from '../../analysis/check/result.js';
import { type Prospect, schedulesOf } from '../../analysis/check/schedule.js';
import { type Order, type Outcome, runUntilSure } from '../../analysis/check/sequence.js';
import type { GateOptions } from '../../analysis/gate/rules.js';
import { lookMetadata } from '../../analysis/results/look.js';
import { formatCount } from '../../core/text/numbers.js';
import type { Booking } from '../../host/waves.js';
import { checkDocument, lookText, retryText, spendingText } from '../../reports/text/check.js';
import { asMarkdown, asText } from '../../reports/text/document.js';
import { CASES_IN_A_COMMENT } from '../../reports/text/gate.js';
import { gateJunit } from '../../reports/text/junit.js';
import type { GateCommandFlags } from '../actions/gating.js';
import { print, tell } from '../child/channel.js';
import { asJson, write } from '../write.js';
import type { Attempt } from './attempts.js';
import type { LiveRun } from './live-run.js';

export interface RunFlags extends GateCommandFlags {
  repeat?: number;
  fresh?: boolean;
}

export interface Trial {
  prospects: Prospect[];
  options: GateOptions;
  run: LiveRun;
  book(order: Order): Booking[];
}

/** Runs a trial to its verdict, and tells how it goes. An attempt that ends otherwise stays open, to be resumed. */
export async function conduct(trial: Trial, { repeat }: RunFlags): Promise<CheckResult> {
  const { prospects, options, run } = trial;
  const { earlier } = run.attempt;
  const schedules = schedulesOf(prospects, { collapse: options.collapse, repeat, retries: earlier.length });
  const mostLooks = Math.max(...schedules.map(({ looks }) => looks.length));
  if (earlier.length > 0) tell(retryText(earlier));
  const stamped = (order: Order): Booking[] =>
    trial.book(order).map((booking) => ({ ...booking, metadata: lookMetadata(order.look) }));
  const untilSure = (): Promise<Outcome> => {
    tell(`Run ${run.attempt.name}: at most ${formatCount(mostLooks, 'look')}.`);
    return runUntilSure(
      schedules,
      options,
      (orders) => run.hold(orders.flatMap(stamped)),
      (result, look) => tell(`Look ${look}: ${spendingText(run.spending)}\n${lookText(result)}`),
    );
  };
  let outcome = await untilSure();
  if (outcome.ended === 'changed') {
    tell('The new debates are worse than the stored ones, so the model may have changed. Starting anew.');
    await run.startAnew();
    outcome = await untilSure();
  }
  const { looks, ended } = outcome;
  const told = {
    name: run.attempt.name,
    looks,
    mostLooks: Math.max(looks, mostLooks),
    ended,
    ...run.spending,
    earlier,
  };
  return checkResultOf(outcome, told, options, run.stop);
}

/** Returns the exit code. The attempt ends last, so that a verdict that was never shown is not paid for again. */
export async function announce(result: CheckResult, attempt: Attempt, flags: RunFlags): Promise<number> {
  if (flags.junit) await write(flags.junit, gateJunit(result));
  if (flags.markdown) await write(flags.markdown, asMarkdown(checkDocument(result, CASES_IN_A_COMMENT)));
  print(flags.json ? asJson(result) : `\n${asText(checkDocument(result))}`);
  if (result.run.ended !== 'budget') await attempt.end(result.verdict);
  return result.exitCode;
}
