import type { Baseline } from '../../analysis/baseline/baseline.js';
import { baselineOfRun, formatBaseline } from '../../analysis/baseline/file.js';
import { gate } from '../../analysis/gate/gate.js';
import { gateJunit } from '../../reports/text/junit.js';
import { gateMarkdown, gateText } from '../../reports/text/gate.js';
import { columnsOf, readResults, type RowWith } from '../../analysis/results/read.js';
import { UnusableReplies } from '../../analysis/results/usable.js';
import { warningsAbout } from '../../analysis/results/warnings.js';
import { summaryText } from '../../reports/text/summary.js';
import { isOverTime, summarise, type SummaryOptions } from '../../analysis/summary/summarise.js';
import { repeatsIn } from '../../analysis/results/completeness.js';
import { InputError } from '../../core/errors.js';
import { formatCount } from '../../core/text/numbers.js';
import { quoted } from '../../core/text/plain.js';
import type { BaseTranscript } from '../../core/transcript/schema.js';
import { forgetCalls } from '../../models/chat/store.js';
import { type GateFlags, gateOptionsOf } from '../commands/gate-options.js';
import { tellErrors } from '../errors.js';
import { asJson, replace, requireAllWritable, requireReplaceable, write } from '../write.js';

export interface GateCommandFlags extends GateFlags {
  json?: boolean;
  junit?: string;
  markdown?: string;
}

export interface SummaryFlags extends SummaryOptions {
  json?: boolean;
}

export interface BaselineFlags {
  output: string;
  allowPartial?: boolean;
}

export async function summary(paths: string[], flags: SummaryFlags): Promise<void> {
  const rows = await readResults(paths, { overTime: isOverTime(flags), views: false, turns: false });
  tellErrors(rows);
  const result = summarise(rows, flags);
  process.stdout.write(flags.json ? asJson(result) : summaryText(result));
}

function callsIfSpoilt({ utterances }: BaseTranscript): string[] {
  return utterances.some(({ missing }) => missing) ? utterances.flatMap(({ calls }) => calls.map(({ id }) => id)) : [];
}

/** Or the next eval would be answered with the same unusable replies. */
async function baselineOrForget(rows: RowWith<string[]>[], flags: BaselineFlags): Promise<Baseline> {
  try {
    return baselineOfRun(rows, flags);
  } catch (error) {
    if (!(error instanceof UnusableReplies)) throw error;
    await forgetCalls(new Set(rows.flatMap(({ kept = [] }) => kept)), { basePath: '' });
    throw new InputError(`${error.message} The same eval now asks anew for the debates with such a reply.`);
  }
}

export async function baseline(paths: string[], flags: BaselineFlags): Promise<void> {
  requireReplaceable(flags.output, paths);
  const rows = await readResults(paths, { turns: false, keep: callsIfSpoilt });
  const text = formatBaseline(await baselineOrForget(rows, flags));
  tellErrors(rows);
  for (const [label, debates] of columnsOf(rows)) {
    const size = `${formatCount(debates.length, 'debate')} of ${formatCount(repeatsIn(debates).size, 'case')}`;
    console.error(`${quoted(label)}: ${size}`);
    for (const warning of warningsAbout(debates)) console.error(`Warning: ${quoted(label)}: ${warning}`);
  }
  await replace(flags.output, text);
}

/** Returns the exit code. */
export async function verdict(paths: string[], flags: GateCommandFlags): Promise<number> {
  const { json, junit, markdown } = flags;
  requireAllWritable([junit, markdown], [...paths, flags.baseline]);
  const options = await gateOptionsOf(flags);
  const rows = await readResults(paths, { turns: false });
  const result = gate(rows, options ?? {});
  tellErrors(rows);
  process.stdout.write(json ? asJson(result) : gateText(result));
  if (junit) await write(junit, gateJunit(result));
  if (markdown) await write(markdown, gateMarkdown(result));
  return result.exitCode;
}
