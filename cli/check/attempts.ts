import { randomBytes } from 'node:crypto';
import cacache from 'cacache';
import type { Verdict } from '../../analysis/gate/result.js';
import type { Rehearsal } from '../../analysis/plan/rehearsal.js';
import { digest } from '../../core/digest.js';
import { InputError, messageOf } from '../../core/errors.js';
import { variable } from '../../host/environment.js';
import { storeFolder } from '../../models/chat/store.js';
import type { Host } from '../../models/spec.js';

/** Part of every key, so that entries of another format are never read. */
const ATTEMPTS_VERSION = 1;

interface Entry {
  /** The name of a run that has not ended. */
  open?: string;
  earlier: Verdict[];
}

export interface Attempt {
  /** Under a new name the store has no reply, and under an old one it has all that were paid for. */
  name: string;
  resumed: boolean;
  earlier: Verdict[];
  end(verdict?: Verdict): Promise<void>;
}

export interface Purpose {
  command: 'baseline' | 'check' | 'compare';
  /** Whatever else decides the verdict, such as the baseline. */
  against?: unknown;
  /** Leaves an unfinished run behind. */
  fresh?: boolean;
}

/** Kept beside the stored calls, which a run's name is the key to. */
export async function beginAttempt(purpose: Purpose, rehearsals: Rehearsal[], host: Host): Promise<Attempt> {
  const { command, against, fresh } = purpose;
  const given = variable('SOCIAL_LAB_RUN', host);
  if (given !== undefined && !fresh) {
    // A candidate must not be answered with its baseline's calls.
    const name = command === 'baseline' ? `${given}-baseline` : given;
    return { name, resumed: false, earlier: [], end: () => Promise.resolve() };
  }
  const folder = storeFolder(host);
  const held = rehearsals.map(({ seats, cases }) => [seats, cases]);
  const key = `attempts-v${ATTEMPTS_VERSION}:${digest([command, against, host.basePath, held])}`;
  const save = (metadata: Entry): Promise<unknown> =>
    cacache.put(folder, key, '', { metadata }).catch((error: unknown) => {
      throw new InputError(
        `The run could not be resumed after a stop (${messageOf(error)}). Set SOCIAL_LAB_STORE to a folder that can be written.`,
      );
    });
  const found = await cacache.get.info(folder, key).catch(() => null);
  const { open, earlier }: Entry = (found?.metadata as Entry | undefined) ?? { earlier: [] };
  const resumed = open !== undefined && !fresh;
  const name = resumed ? open : `${command}-${new Date().toISOString().slice(0, 10)}-${randomBytes(3).toString('hex')}`;
  await save({ open: name, earlier });
  return {
    name,
    resumed,
    earlier,
    end: async (verdict = 'pass') => void (await save({ earlier: verdict === 'pass' ? [] : [...earlier, verdict] })),
  };
}
