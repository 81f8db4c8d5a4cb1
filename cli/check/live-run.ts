import { sum } from 'simple-statistics';
import type { Spending } from '../../analysis/check/result.js';
import { rowsOfResults } from '../../analysis/results/read.js';
import type { Row } from '../../analysis/results/row.js';
import { UnusableReplies } from '../../analysis/results/usable.js';
import { InputError } from '../../core/errors.js';
import { formatCount } from '../../core/text/numbers.js';
import type { BaseTranscript, CallRecord, Utterance } from '../../core/transcript/schema.js';
import type { ResultRow } from '../../host/results/result-row.js';
import { judgeStopOf, savedTranscriptOf } from '../../host/results/saved.js';
import { resultsText } from '../../host/results/write.js';
import type { Suite } from '../../host/suite.js';
import { type Booking, Waves } from '../../host/waves.js';
import { forgetCalls, storeFolder } from '../../models/chat/store.js';
import { tell } from '../child/channel.js';
import { tellErrors } from '../errors.js';
import { write } from '../write.js';
import type { CheckAttempt } from './attempts.js';
const PROGRESS_EVERY_MS = 15_000;

const utterancesOf = (row: ResultRow): Utterance[] =>
  (savedTranscriptOf(row) as BaseTranscript | undefined)?.utterances ?? [];
const callsOf = (row: ResultRow): CallRecord[] => utterancesOf(row).flatMap(({ calls }) => calls);

/** From a seat's budget, or from a judge's. */
function budgetStopIn(row: ResultRow): string | undefined {
  return utterancesOf(row).find(({ missing }) => missing?.budget)?.missing?.detail ?? judgeStopOf(row);
}

/** The waves of one attempt, and what they have spent. */
export class LiveRun {
  readonly spending: Spending = { debates: 0, calls: 0, stored: 0, cost: 0 };
  /** The message of the budget that ended the run. */
  stop?: string;
  private saved: ResultRow[] = [];
  private lastWave: ResultRow[] = [];
  private readonly told = new Set<string>();

  private constructor(
    private readonly waves: Waves,
    private readonly suite: Suite,
    public attempt: CheckAttempt,
  ) {}

  /** `labels` name the suite's columns, in order. */
  static async open(suite: Suite, labels: string[], attempt: CheckAttempt): Promise<LiveRun> {
    if (attempt.resumed)
      tell(`Resuming the unfinished run ${attempt.name}. If the model has changed since, use --fresh.`);
    // Seats and judges alike read these from the process, where the name can still change.
    process.env.SOCIAL_LAB_STORE = storeFolder(suite.host);
    const { SOCIAL_LAB_RUN, SOCIAL_LAB_STORE, ...env } = suite.host.env ?? {};
    const run = new LiveRun(await Waves.open({ ...suite, host: { ...suite.host, env } }, labels), suite, attempt);
    await run.begin();
    return run;
  }

  private get description(): string {
    return [this.suite.running.config.description, this.attempt.name].filter(Boolean).join(': ');
  }

  private async begin(): Promise<void> {
    process.env.SOCIAL_LAB_RUN = this.attempt.name;
    await this.waves.begin(this.description);
  }

  /** Leaves all debates so far behind. What they spent still counts. */
  async startAnew(): Promise<void> {
    [this.attempt, this.saved] = [await this.attempt.anew(), []];
    await this.begin();
  }

  /**
   * Takes the steps, and writes the results however they end. Where unusable replies end them, the whole last wave is
   * forgotten: to ask again only for the bad ones would flatter a model that really answers so.
   */
  async through<Result>(steps: () => Promise<Result>, outputs: string[]): Promise<Result> {
    try {
      return await steps();
    } catch (error) {
      if (!(error instanceof UnusableReplies)) throw error;
      await forgetCalls(new Set(this.lastWave.flatMap(callsOf).map(({ id }) => id)), { basePath: '' });
      throw new InputError(`${error.message} The same command resumes the run, and asks anew for its last wave.`);
    } finally {
      for (const path of this.saved.length > 0 ? outputs : []) await write(path, this.textOf(path));
    }
  }

  /** All rows so far. A wave that a budget cut short is left out: its first debates are no fair sample. */
  async hold(bookings: Booking[]): Promise<Row[] | undefined> {
    let [done, told] = [0, Date.now()];
    const onDebate = (): void => {
      done += 1;
      if (Date.now() - told < PROGRESS_EVERY_MS) return;
      tell(`  ${done} of this wave's ${formatCount(bookings.length, 'trial')}`);
      told = Date.now();
    };
    const rows = await this.waves.run(bookings, onDebate);
    this.charge(rows.flatMap(callsOf));
    this.stop = rows.map(budgetStopIn).find(Boolean);
    if (this.stop) return undefined;
    this.spending.debates += rows.length;
    for (const row of rows) this.saved.push(row);
    await this.waves.keep(rows);
    this.lastWave = rows;
    const all = await rowsOfResults(this.saved);
    tellErrors(all, this.told);
    return all;
  }

  /** In the format that the path's ending names. */
  textOf(path: string): AsyncIterable<string> {
    const envelope = { evalId: this.waves.id ?? null, config: { description: this.description } };
    return resultsText(this.saved, { path, envelope, totals: this.waves.totals });
  }

  private charge(calls: CallRecord[]): void {
    const { spending } = this;
    const costs = calls.flatMap(({ cost }) => cost ?? []);
    spending.calls += calls.length;
    spending.stored += calls.filter(({ stored }) => stored).length;
    spending.cost = spending.cost === null || costs.length < calls.length ? null : spending.cost + sum(costs);
  }
}
