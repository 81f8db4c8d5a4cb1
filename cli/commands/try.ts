import type { Command } from 'commander';
import type { TryFlags } from '../actions/try.js';
import { supervise } from '../child/supervise.js';
import { example } from './shared.js';

export function addTryCommand(program: Command): void {
  program
    .command('try')
    .description('Hold one short debate a column, and print what each seat was sent, what it said and what was read.')
    .option('-c, --config <file>', 'a YAML or JSON promptfoo config', 'promptfooconfig.yaml')
    .option('--column <label>', 'only the provider with this label')
    .addHelpText(...example('try -c promptfooconfig.yaml'))
    .action((flags: TryFlags) => supervise({ name: 'try', args: [flags] }));
}
