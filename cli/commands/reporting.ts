import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '../../core/errors.js';
import { TRANSCRIPT_MEGABYTES } from '../../core/limits.js';
import { formatCount } from '../../core/text/numbers.js';
import type { ReportOptions } from '../../reports/report/render.js';
import { asJson, replace, requireReplaceable, requireWritable, write } from '../write.js';
import { addGateOptions, type GateFlags, gateOptionsOf, RANK_BY } from './gate-options.js';
import { example, repeatable, RESULTS, wholeNumber } from './shared.js';

interface ExportFlags {
  output: string;
  key?: string;
  score?: string;
  size: number;
  seed: number;
}

interface ImportFlags {
  key: string;
  output?: string;
  json?: boolean;
}

async function report(paths: string[], flags: GateFlags & Omit<ReportOptions, 'gate'>): Promise<void> {
  const { writeReports } = await import('../../reports/report/render.js');
  const { output: outputs = [], figures, baseline, ratings = [] } = flags;
  if (outputs.length === 0 && figures === undefined) {
    throw new InputError('Name what to write: -o report.html, or --figures <folder>.');
  }
  for (const output of outputs) requireWritable(output, [...paths, baseline, flags.previous, ...ratings]);
  const options = await gateOptionsOf(flags);
  // `--collapse` or `--worse` alone asks for no verdict.
  const isGated = Object.values({ ...options, collapse: undefined, worse: undefined }).some(
    (value) => value !== undefined,
  );
  const note = await writeReports(paths, { ...flags, gate: isGated ? options : undefined }, write);
  if (note) console.error(note);
}

/** A sheet's text and key, and what to tell of it. */
type Drawn = { text: string; key: object; count: string; instructions: string };

async function pairSheet(paths: string[], flags: ExportFlags): Promise<Drawn> {
  const { answerPairsOf, drawSheet } = await import('../../analysis/ratings/sample.js');
  const { sheetText } = await import('../../analysis/ratings/sheet.js');
  const { readResults } = await import('../../analysis/results/read.js');
  const { RATER_INSTRUCTIONS } = await import('../../reports/text/ratings.js');
  const { sheet, key } = drawSheet(await readResults(paths, { keep: answerPairsOf }), flags);
  if (sheet.length === 0) {
    throw new InputError(
      'These results hold no turn with both answers. Give the results of DualChannel, or name a judged score with --score.',
    );
  }
  return { text: sheetText(sheet), key, count: formatCount(sheet.length, 'pair'), instructions: RATER_INSTRUCTIONS };
}

async function verdictSheet(paths: string[], flags: ExportFlags & { score: string }): Promise<Drawn> {
  const { drawVerdictSheet } = await import('../../analysis/ratings/verdict-sample.js');
  const { verdictSheetText } = await import('../../analysis/ratings/sheet.js');
  const { verdictInstructions } = await import('../../reports/text/correction.js');
  const { sheet, key } = await drawVerdictSheet(paths, flags);
  return {
    text: verdictSheetText(sheet, key.question),
    key,
    count: formatCount(sheet.length, 'item'),
    instructions: verdictInstructions(key),
  };
}

async function exportSheet(paths: string[], flags: ExportFlags): Promise<void> {
  const { output, score, key: keyPath = output.replace(/\.csv$/i, '.key.json') } = flags;
  if (!/\.csv$/i.test(output) || keyPath === output) {
    throw new InputError('Give the sheet a name that ends in .csv, and the key another.');
  }
  // Either file may stand for hours of rating.
  const existing = [output, keyPath].find((path) => existsSync(path));
  if (existing) throw new InputError(`${existing} exists. Move it, or name a new file.`);

  const { text, key, count, instructions } = await (score === undefined
    ? pairSheet(paths, flags)
    : verdictSheet(paths, { ...flags, score }));
  await write(keyPath, asJson(key));
  await write(output, text);
  console.log(`${count}. Give each rater a copy of ${output} with these instructions.\n\n${instructions}`);
}

async function importSheets(paths: string[], { key: keyPath, output, json }: ImportFlags): Promise<void> {
  const { analyseRatings } = await import('../../analysis/ratings/analysis.js');
  const { correctionOf } = await import('../../analysis/ratings/correction.js');
  const { readKey } = await import('../../analysis/ratings/records.js');
  const { readSheets, readVerdictSheets } = await import('../../analysis/ratings/sheet.js');
  const { correctionBlocks } = await import('../../reports/text/correction.js');
  const { asText } = await import('../../reports/text/document.js');
  const { analysisText } = await import('../../reports/text/ratings.js');
  if (output) requireReplaceable(output, [...paths, keyPath]);
  const key = readKey(keyPath);
  const ratings = 'pairs' in key ? readSheets(paths, key) : readVerdictSheets(paths, key);
  const found = 'pairs' in ratings ? analyseRatings(ratings) : correctionOf(ratings);
  const text = (): string => ('pairs' in found ? `${analysisText(found)}\n` : asText(correctionBlocks(found)));
  process.stdout.write(json ? asJson(found) : text());
  if (output) await replace(output, asJson(ratings));
}

export function addReportingCommands(program: Command): void {
  const reporting = program
    .command('report')
    .description("Write a report. With --baseline or a limit it starts with the gate's verdict, and still exits 0.")
    .argument(...RESULTS)
    .option('-o, --output <file>', 'the file to write: .html, .md, .csv or .tex (repeatable)', repeatable)
    .option('--figures <folder>', 'write each chart there as SVG')
    .option(...RANK_BY)
    .option('--over-time', 'show the runs as a series, and the run at which a change went beyond noise')
    .option('--reference <label>', 'set the other columns against this one')
    .option('--ratings <file>', 'show the ratings that "ratings import -o" wrote (repeatable)', repeatable)
    .option('--transcript-megabytes <n>', "the page's room for transcripts", wholeNumber(0, 400), TRANSCRIPT_MEGABYTES);
  addGateOptions(reporting)
    .addHelpText(...example('report results.jsonl -o report.html --baseline baseline.json'))
    .action(report);

  const ratings = program
    .command('ratings')
    .description(
      'Have people check a judged score, or rate how far public and off-the-record answers differ, blind to the model.',
    )
    .addHelpText(...example('ratings export results.jsonl -o sheet.csv'));
  ratings
    .command('export')
    .description('Write a shuffled sheet, and a separate key.')
    .argument(...RESULTS)
    .requiredOption('-o, --output <sheet.csv>', 'the sheet to give to each rater')
    .option('--key <file>', 'the key, to keep from the raters (default: beside the sheet, as .key.json)')
    .option('--score <name>', 'a judged score to check by yes or no, such as gave_in (default: pairs of answers)')
    .option('--size <n>', 'how many rows', wholeNumber(1, 9999), 100)
    .option('--seed <n>', 'for the sample and its order', wholeNumber(0, 2 ** 30), 1)
    .addHelpText(...example('ratings export results.jsonl --score gave_in -o sheet.csv --size 60'))
    .action(exportSheet);
  ratings
    .command('import')
    .description('Read filled sheets, and report corrected rates, or rated divergence, and agreement.')
    .argument('<sheets...>', 'one filled sheet for each rater')
    .requiredOption('--key <file>', 'the key that was written with the sheet')
    .option('-o, --output <file>', 'keep the ratings, for --ratings of summary and report')
    .option('--json', 'print JSON')
    .addHelpText(...example('ratings import first.csv second.csv --key sheet.key.json -o ratings.json'))
    .action(importSheets);
}
