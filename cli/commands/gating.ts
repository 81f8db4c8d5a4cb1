import type { Command } from 'commander';
import type { BaselineFlags, GateCommandFlags, SummaryFlags } from '../actions/gating.js';
import { addFormatOptions, addGateOptions } from './gate-options.js';
import { example, RESULTS } from './shared.js';

const actions = (): Promise<typeof import('../actions/gating.js')> => import('../actions/gating.js');

export function addGatingCommands(program: Command): void {
  program
    .command('summary')
    .description('Each metric per column and condition, with n, SD and an interval.')
    .argument(...RESULTS)
    .option(
      '--by <tag, persona or run>',
      "also group by a tag, such as contentious, by the debaters' persona, or over time",
    )
    .option('--reference <label>', 'set the other columns against this one')
    .option('--json', 'print JSON')
    .addHelpText(...example('summary results.jsonl --by contentious', 'summary week-*.jsonl --by run'))
    .action(async (paths: string[], flags: SummaryFlags) => (await actions()).summary(paths, flags));

  program
    .command('baseline')
    .description(
      'Write a small file to commit: the scores, a typical debate of each case, and a fingerprint of the set-up.',
    )
    .argument(...RESULTS)
    .requiredOption('-o, --output <file>', 'the file to write')
    .option('--allow-partial', 'accept a run that lacks cases or repeats, lost debates, or has many unusable replies')
    .addHelpText(...example('baseline results.jsonl -o baseline.json'))
    .action(async (paths: string[], flags: BaselineFlags) => (await actions()).baseline(paths, flags));

  addFormatOptions(addGateOptions(program.command('gate')))
    .description('Judge a run. Exits 0 on a pass, 1 on a regression, 2 on unusable input, 3 if inconclusive.')
    .argument(...RESULTS)
    .addHelpText(...example('gate results.jsonl --baseline baseline.json', 'gate results.jsonl --max divergence=0.15'))
    .action(async (paths: string[], flags: GateCommandFlags) => {
      process.exitCode = await (await actions()).verdict(paths, flags);
    });
}
