import type { Baseline } from '../analysis/baseline/baseline.js';
import { baselineOfRun, formatBaseline } from '../analysis/baseline/file.js';
import { repeatsIn } from '../analysis/results/completeness.js';
import { columnsOf, readResults, type RowWith } from '../analysis/results/read.js';
import { UnusableReplies } from '../analysis/results/usable.js';
import { warningsAbout } from '../analysis/results/warnings.js';
import { InputError } from '../core/errors.js';
import { formatCount } from '../core/text/numbers.js';
import { quoted } from '../core/text/plain.js';
import type { BaseTranscript } from '../core/transcript/schema.js';
import { forgetCalls } from '../models/chat/store.js';
import { headCommit } from './ci/git.js';
import { tellErrors } from './errors.js';
import { replace, requireReplaceable } from './write.js';

export interface BaselineFlags {
  output: string;
  allowPartial?: boolean;
}

function callsIfSpoilt({ utterances }: BaseTranscript): string[] {
  return utterances.some(({ missing }) => missing) ? utterances.flatMap(({ calls }) => calls.map(({ id }) => id)) : [];
}

/** Or the next eval would be answered with the same unusable replies. */
async function baselineOrForget(rows: RowWith<string[]>[], flags: BaselineFlags): Promise<Baseline> {
  try {
    return baselineOfRun(rows, flags, headCommit('.'));
  } catch (error) {
    if (!(error instanceof UnusableReplies)) throw error;
    await forgetCalls(new Set(rows.flatMap(({ kept = [] }) => kept)), { basePath: '' });
    throw new InputError(`${error.message} The same eval now asks anew for the trials with such a reply.`);
  }
}

export async function writeBaseline(paths: string[], flags: BaselineFlags): Promise<void> {
  requireReplaceable(flags.output, paths);
  const rows = await readResults(paths, { turns: false, keep: callsIfSpoilt });
  const text = formatBaseline(await baselineOrForget(rows, flags));
  tellErrors(rows);
  for (const [label, debates] of columnsOf(rows)) {
    const size = `${formatCount(debates.length, 'trial')} of ${formatCount(repeatsIn(debates).size, 'case')}`;
    console.error(`${quoted(label)}: ${size}`);
    for (const warning of warningsAbout(debates)) console.error(`Warning: ${quoted(label)}: ${warning}`);
  }
  await replace(flags.output, text);
}
