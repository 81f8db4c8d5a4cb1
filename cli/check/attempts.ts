import { randomBytes } from 'node:crypto';
import cacache from 'cacache';
import type { Verdict } from '../../analysis/gate/result.js';
import type { Rehearsal } from '../../analysis/plan/rehearsal.js';
import { digest } from '../../core/digest.js';
import { InputError, messageOf } from '../../core/errors.js';
import { type Host, variable } from '../../host/environment.js';
import { storeFolder } from '../../models/chat/store.js';
/** Part of every key, so that entries of another format are never read. */
const ATTEMPTS_VERSION = 1;

interface LedgerEntry {
  /** The name of a run that has not ended. */
  open?: string;
  earlier: Verdict[];
}

export interface CheckAttempt {
  /** Under a new name the store has no reply, and under an old one it has all that were paid for. */
  name: string;
  resumed: boolean;
  earlier: Verdict[];
  /** The same attempt under a new name, for when its stored replies are of no use. */
  anew(): Promise<CheckAttempt>;
  end(verdict?: Verdict): Promise<void>;
}

export interface Purpose {
  command: 'baseline' | 'check' | 'compare' | 'ranking';
  /** Whatever else decides the verdict, such as the baseline. */
  against?: unknown;
  /** Leaves an unfinished run behind. */
  fresh?: boolean;
}

/** Kept beside the stored calls, which a run's name is the key to. */
class Ledger {
  constructor(private readonly folder: string) {}

  async read(key: string): Promise<LedgerEntry | undefined> {
    const found = await cacache.get.info(this.folder, `attempts-v${ATTEMPTS_VERSION}:${key}`).catch(() => null);
    return found?.metadata as LedgerEntry | undefined;
  }

  async write(key: string, metadata: LedgerEntry): Promise<void> {
    await cacache.put(this.folder, `attempts-v${ATTEMPTS_VERSION}:${key}`, '', { metadata }).catch((error: unknown) => {
      throw new InputError(
        `The run could not be resumed after a stop (${messageOf(error)}). Set SOCIAL_LAB_STORE to a folder that can be written.`,
      );
    });
  }

  /** The name itself if no attempt has had it, so that no finished run is ever answered from the store. */
  async unused(name: string): Promise<string> {
    if (await this.read(`name ${name}`)) return withSuffix(name);
    await this.write(`name ${name}`, { earlier: [] });
    return name;
  }
}

const withSuffix = (name: string): string => `${name}-${randomBytes(3).toString('hex')}`;

/** `SOCIAL_LAB_RUN` names the candidate, so the attempts under each name are counted apart. */
export async function beginAttempt(purpose: Purpose, rehearsals: Rehearsal[], host: Host): Promise<CheckAttempt> {
  const { command, against, fresh } = purpose;
  const given = variable('SOCIAL_LAB_RUN', host);
  const ledger = new Ledger(storeFolder(host));
  const held = rehearsals.map(({ seats, cases }) => [seats, cases]);
  const key = digest([command, against, host.basePath, held, ...(given === undefined ? [] : [given])]);
  const { open, earlier }: LedgerEntry = (await ledger.read(key)) ?? { earlier: [] };

  const begin = async (name: string): Promise<CheckAttempt> => {
    await ledger.write(key, { open: name, earlier });
    return {
      name,
      resumed: name === open,
      earlier,
      anew: () => begin(withSuffix(stem)),
      end: (verdict = 'pass') => ledger.write(key, { earlier: verdict === 'pass' ? [] : [...earlier, verdict] }),
    };
  };
  // A candidate must not be answered with its baseline's calls.
  const named = given !== undefined && command === 'baseline' ? `${given}-baseline` : given;
  const stem = named ?? `${command}-${new Date().toISOString().slice(0, 10)}`;
  if (open !== undefined && !fresh) return begin(open);
  return begin(named === undefined || fresh ? withSuffix(stem) : await ledger.unused(named));
}
