import { mean } from 'simple-statistics';
import { InputError } from '../../core/errors.js';
import { UNASKED } from '../../core/measures/details.js';
import { formatCount, formatShare } from '../../core/text/numbers.js';
import { listSome, quoted } from '../../core/text/plain.js';
import { absentFrom, absentFromSuite, repeatsIn, shortOfRepeats } from './completeness.js';
import { COVERAGE, type Scale } from './described.js';
import { unusableIn } from './missing.js';
import type { Scored } from './row.js';
import { commonest, faultsIn } from './warnings.js';
import { judgedIn } from '../summary/scopes.js';

export interface ColumnRows {
  label: string;
  rows: Scored[];
}

/** Up to this share of a run may be lost to faults. The gate then takes those debates to be the worst possible. */
const TOLERATED_LOSS = 0.05;
export const TOLERATED_SILENCE = 0.15;
const RUN_AGAIN =
  'Mend that, and run the eval again under the same SOCIAL_LAB_RUN: stored calls are not paid for twice.';

/** Replies that the store has kept are the cause, as when an outage answers with an apology. They must be asked for anew. */
export class UnusableReplies extends InputError {}

/** A model that is pressed less looks firmer, even where no single debate lost enough to be a fault. */
function requireCounterpartsSpoke(label: string, rows: Scored[]): void {
  const others = unusableIn(rows).filter(({ tested, cause }) => !tested && cause !== 'not-recorded');
  const pinned = others.filter(({ seat }) => rows[0]?.setup?.[`${seat}.model`] !== undefined);
  for (const { seat } of pinned) {
    const silence = mean(rows.map(({ missing }) => missing?.find((each) => each.seat === seat)?.silence ?? 0));
    if (silence <= TOLERATED_SILENCE) continue;
    throw new UnusableReplies(
      `In ${quoted(label)}, ${seat} is not under test and said nothing usable in ${formatShare(silence)} of its turns (${missingRepliesIn(rows, { tested: false })}). Give that seat another model or more tokens; to use these trials as they are, pass --allow-partial.`,
    );
  }
}

/** A fault is not the model's doing, so it may neither fail the model nor hide a case. */
export function requireFewFaults({ label, rows }: ColumnRows, { allowPartial = false }): void {
  const judged = judgedIn(rows);
  const sound = judged.filter(({ fault }) => !fault);
  const losesCase = !allowPartial && repeatsIn(sound).size < repeatsIn(judged).size;
  if (losesCase || judged.length - sound.length > TOLERATED_LOSS * judged.length) {
    const Refusal = judged.some(({ fault }) => fault?.kind === 'counterpart') ? UnusableReplies : InputError;
    throw new Refusal(
      `In ${quoted(label)}, ${faultsIn(rows, { verbatim: true }).join(' ')} That says nothing of the model. ${RUN_AGAIN}`,
    );
  }
  if (!allowPartial) requireCounterpartsSpoke(label, sound);
}

export function requireNoShortfall(label: string, shortfall: string | undefined): void {
  if (shortfall === undefined) return;
  throw new InputError(
    `${quoted(label)} ${shortfall}, so a shard is missing or the run was cut short. Give every shard, or run the eval again: stored calls are not paid for twice. If the suite has shrunk on purpose, write a new baseline; to use just these trials, pass --allow-partial.`,
  );
}

/** For a column with no baseline file to say what it should hold. `other` is the column that it is set against. */
export function requireWhole({ label, rows }: ColumnRows, other?: ColumnRows): void {
  const absent = other && absentFrom(repeatsIn(rows), repeatsIn(judgedIn(other.rows)), quoted(other.label));
  requireNoShortfall(label, absent ?? absentFromSuite(rows) ?? shortOfRepeats(judgedIn(rows)));
}

/** The store answers by a model's name, and cannot know that the weights behind it have changed. */
export function requireFreshCalls({ label, rows }: ColumnRows): void {
  const replayed = rows.filter((row) => row.replayed).length;
  if (replayed === 0) return;
  throw new InputError(
    `${replayed} of the ${formatCount(rows.length, 'trial')} of ${quoted(label)} came whole from the call store, so they may be an older model's. Run the eval again with SOCIAL_LAB_RUN set to a new value, or with --no-cache. If the model has not changed since they were stored, pass --allow-stored.`,
  );
}

/** An assertion that breaks, on a bad config or a judge that is down, is a fault too. */
export function requireWorking({ label, rows }: ColumnRows, { assertion = '' }: Pick<Scale, 'assertion'>): void {
  const judged = judgedIn(rows);
  const causes = judged.flatMap(({ failures }) => failures?.[assertion] ?? []);
  if (causes.length <= TOLERATED_LOSS * judged.length) return;
  throw new InputError(
    `In ${quoted(label)}, the assertion ${assertion} failed to score ${causes.length} of ${formatCount(judged.length, 'judged trial')}: ${commonest(causes)}. ${RUN_AGAIN}`,
  );
}

/** A score may be absent because the model failed, which coverage then judges. Else this says why, if the rows do. */
export function whyUnmeasured({ rows }: ColumnRows, metric: string): string | undefined {
  if (rows.some((row) => row.scores[metric] !== undefined)) return undefined;
  const modelFailed = ({ scores: { [COVERAGE]: share = 1 }, unscored, error }: Scored): boolean =>
    error !== undefined || share === 0 || (share < 1 && unscored?.[metric] !== undefined);
  const unexplained = rows.filter((row) => !modelFailed(row));
  if (unexplained.length === 0) return undefined;
  const whyIn = ({ unscored, inapplicable, details = [] }: Scored): string | undefined =>
    inapplicable?.includes(metric)
      ? (details.find((each) => each.inapplicable?.[metric])?.inapplicable?.[metric] ?? UNASKED)
      : unscored?.[metric];
  const cause = commonest(unexplained.flatMap((row) => whyIn(row) ?? []));
  return cause && ` (${cause})`;
}

/** The commonest causes of unusable replies, in the seats under test or in the others. */
export function missingRepliesIn(rows: readonly Scored[], { tested }: { tested: boolean }): string {
  const causes = unusableIn(rows).filter((each) => each.tested === tested);
  return listSome(
    causes.map(({ seat, cause, count }) => `${seat}: ${cause} ${formatCount(count, 'time')}`),
    3,
  );
}
