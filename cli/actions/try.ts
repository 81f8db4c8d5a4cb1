import { readSuite } from '../../analysis/plan/suite.js';
import { InputError, UNUSABLE_INPUT } from '../../core/errors.js';
import { LIVE_PROTOCOLS, type LiveProtocol } from '../../protocols/index.js';
import { trialOf } from '../../providers/trial.js';
import { trialText } from '../../reports/text/trial.js';
import { print } from '../child/channel.js';
import { openSuite } from '../child/suite.js';

export interface TryFlags {
  config: string;
  column?: string;
}

const UNREAD = 1;

/** Returns the exit code. */
export async function tryOut(flags: TryFlags): Promise<number> {
  const { columns, host } = await openSuite(() => readSuite(flags.config));
  const chosen = columns.filter(({ label }) => flags.column === undefined || label === flags.column);
  if (chosen.length === 0) {
    const labels = columns.flatMap(({ label }) => label ?? []).join(', ') || 'none';
    throw new InputError(`--column: no provider has the label "${flags.column}". The labels are: ${labels}.`);
  }
  const trials = chosen.map((column) =>
    trialOf(LIVE_PROTOCOLS.find(({ name }) => name === column.provider) as LiveProtocol, column, host),
  );
  let exitCode = 0;
  for (const hold of trials) {
    const trial = await hold();
    print(trialText(trial));
    const { error, utterances } = trial.transcript;
    if (error !== undefined) exitCode = UNUSABLE_INPUT;
    else if (utterances.some(({ missing }) => missing)) exitCode ||= UNREAD;
  }
  return exitCode;
}
