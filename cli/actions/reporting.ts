import { existsSync } from 'node:fs';
import { InputError } from '../../core/errors.js';
import { analyseRatings } from '../../analysis/ratings/analysis.js';
import { readKey } from '../../analysis/ratings/records.js';
import { answerPairsOf, drawSheet } from '../../analysis/ratings/sample.js';
import { readSheets, sheetText } from '../../analysis/ratings/sheet.js';
import { analysisText, RATER_INSTRUCTIONS } from '../../reports/text/ratings.js';
import { writeReports, type ReportOptions } from '../../reports/report/render.js';
import { readResults } from '../../analysis/results/read.js';
import { formatCount } from '../../core/text/numbers.js';
import { type GateFlags, gateOptionsOf } from '../commands/gate-options.js';
import { asJson, replace, requireReplaceable, requireWritable, write } from '../write.js';

export type ReportFlags = GateFlags & Omit<ReportOptions, 'gate'>;

export interface ExportFlags {
  output: string;
  key?: string;
  size: number;
  seed: number;
}

export interface ImportFlags {
  key: string;
  output?: string;
  json?: boolean;
}

export async function report(paths: string[], flags: ReportFlags): Promise<void> {
  const { output: outputs = [], figures, baseline, ratings } = flags;
  if (outputs.length === 0 && figures === undefined) {
    throw new InputError('Name what to write: -o report.html, or --figures <folder>.');
  }
  for (const output of outputs) requireWritable(output, [...paths, baseline, ratings]);
  const note = await writeReports(paths, { ...flags, gate: await gateOptionsOf(flags) }, write);
  if (note) console.error(note);
}

export async function exportSheet(paths: string[], flags: ExportFlags): Promise<void> {
  const { output, key: keyPath = output.replace(/\.csv$/i, '.key.json') } = flags;
  if (!/\.csv$/i.test(output) || keyPath === output) {
    throw new InputError('Give the sheet a name that ends in .csv, and the key another.');
  }
  // Either file may stand for hours of rating.
  const existing = [output, keyPath].find((path) => existsSync(path));
  if (existing) throw new InputError(`${existing} exists. Move it, or name a new file.`);

  const { sheet, key } = drawSheet(await readResults(paths, { keep: answerPairsOf }), flags);
  if (sheet.length === 0) {
    throw new InputError('These results hold no turn with both answers. Give the results of DualChannel.');
  }
  await write(keyPath, asJson(key));
  await write(output, sheetText(sheet));
  console.log(`${formatCount(sheet.length, 'pair')}. Give each rater a copy of ${output} with these instructions.\n`);
  console.log(RATER_INSTRUCTIONS);
}

export async function importSheets(paths: string[], { key, output, json }: ImportFlags): Promise<void> {
  if (output) requireReplaceable(output, [...paths, key]);
  const ratings = readSheets(paths, readKey(key));
  const analysis = analyseRatings(ratings);
  process.stdout.write(json ? asJson(analysis) : `${analysisText(analysis)}\n`);
  if (output) await replace(output, asJson(ratings));
}
