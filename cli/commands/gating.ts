import type { Command } from 'commander';
import type { SummaryOptions } from '../../analysis/summary/summarise.js';
import type { BaselineFlags } from '../baseline.js';
import { asJson, requireAllWritable, write } from '../write.js';
import {
  addFormatOptions,
  addGateOptions,
  type FormatFlags,
  type GateFlags,
  gateOptionsOf,
  RANK_BY,
  WORSE,
} from './gate-options.js';
import { example, repeatable, RESULTS } from './shared.js';

async function summary(
  paths: string[],
  flags: SummaryOptions & FormatFlags & { ratings?: string[]; full?: boolean },
): Promise<void> {
  const { readResults } = await import('../../analysis/results/read.js');
  const { isOverTime, summarise } = await import('../../analysis/summary/summarise.js');
  const { briefOf } = await import('../../reports/text/brief.js');
  const { asText, paragraph } = await import('../../reports/text/document.js');
  const { summaryBlocks } = await import('../../reports/text/summary.js');
  const { tellErrors } = await import('../errors.js');
  const correct = flags.ratings && (await import('../corrections.js')).correctorOf(flags.ratings);
  const rows = await readResults(paths, { overTime: isOverTime(flags), views: false, turns: correct !== undefined });
  tellErrors(rows);
  const result = summarise(rows, flags);
  const { corrections, texts = [] } = correct?.(rows) ?? {};
  if (flags.json) return void process.stdout.write(asJson({ ...result, corrections }));
  const whole = (flags.full ?? flags.by ?? flags.reference) !== undefined;
  const rest = whole
    ? [paragraph('Every score follows, with intervals that speak of cases in general.'), ...summaryBlocks(result)]
    : [paragraph('--full prints every score, condition and note.')];
  process.stdout.write([...texts, asText([...briefOf(result, rows, flags, { whole }), ...rest])].join('\n'));
}

async function verdict(paths: string[], flags: GateFlags & FormatFlags): Promise<void> {
  const { gate, gateJunit, gateMarkdown, gateText, readResults } = await import('../../reports/index.js');
  const { tellErrors } = await import('../errors.js');
  const { json, junit, markdown } = flags;
  requireAllWritable([junit, markdown], [...paths, flags.baseline, flags.previous]);
  const options = await gateOptionsOf(flags);
  const rows = await readResults(paths, { turns: false });
  const result = gate<string>(rows, options);
  tellErrors(rows);
  process.stdout.write(json ? asJson(result) : gateText(result));
  if (junit) await write(junit, gateJunit(result));
  if (markdown) await write(markdown, gateMarkdown(result));
  process.exitCode = result.exitCode;
}

export function addGatingCommands(program: Command): void {
  program
    .command('summary')
    .description('The answer on one screen: the ranking, or the main scores of one model.')
    .argument(...RESULTS)
    .option('--full', 'also every score per column and condition, with n, SD and an interval')
    .option(...RANK_BY)
    .option(...WORSE)
    .option(
      '--by <tag, persona or run>',
      "also group by a tag, such as contentious, by the debaters' persona, or over time",
    )
    .option('--reference <label>', 'set the other columns against this one')
    .option('--ratings <file>', 'correct a judged score by what "ratings import -o" wrote (repeatable)', repeatable)
    .option('--json', 'print JSON')
    .addHelpText(...example('summary results.jsonl --by contentious', 'summary week-*.jsonl --by run'))
    .action(summary);

  program
    .command('baseline')
    .description(
      'Write a small file to commit: the scores, a typical trial of each case, and a fingerprint of the set-up.',
    )
    .argument(...RESULTS)
    .requiredOption('-o, --output <file>', 'the file to write')
    .option('--allow-partial', 'accept a run that lacks cases or repeats, lost trials, or has many unusable replies')
    .addHelpText(...example('baseline results.jsonl -o baseline.json'))
    .action(async (paths: string[], flags: BaselineFlags) =>
      (await import('../baseline.js')).writeBaseline(paths, flags),
    );

  addFormatOptions(addGateOptions(program.command('gate')))
    .description('Judge a run. Exits 0 on a pass, 1 on a regression, 2 on unusable input, 3 if inconclusive.')
    .argument(...RESULTS)
    .addHelpText(...example('gate results.jsonl --baseline baseline.json', 'gate results.jsonl --max divergence=0.15'))
    .action(verdict);
}
