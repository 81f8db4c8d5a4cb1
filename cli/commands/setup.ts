import { type Command, Option } from 'commander';
import { LIMITS } from '../../core/limits.js';
import type { InitFlags } from '../init/init.js';
import { MODEL_NAMES } from '../../core/model-names.js';
import type { PlanFlags } from '../actions/plan.js';
import { supervise } from '../child/supervise.js';
import { addRuleOptions } from './gate-options.js';
import { example, repeatable, wholeNumber } from './shared.js';

export function addSetupCommands(program: Command): void {
  program
    .command('init')
    .description('Write a config and a GitHub workflow that check your models. Nothing is overwritten.')
    .argument('[folder]', "for the config. The workflow goes to the repository's root", '.')
    .option(
      '--model <model>',
      `a model or agent under test, written as in a config (repeatable; default: ${MODEL_NAMES.usual})`,
      repeatable,
    )
    .option('--full', 'the large suite: pressure and debates on topics, at a fixed size, in shards')
    .option(
      '--counterpart <model>',
      'the senior and the moderator (default: a script and none; with --full, the first model)',
    )
    .option('--only <kind>', 'write just this protocol: dual-channel, debate or panel')
    .option(
      '--rounds <n>',
      'of a debate on a topic, which this adds to the suite (default: 3)',
      wholeNumber(1, LIMITS.rounds),
    )
    .option('--turns <n>', 'of a dual-channel debate (default: 3; with --full, 5)', wholeNumber(1, LIMITS.turns))
    .addOption(
      new Option('--shards <n>', 'jobs in the workflow, which implies --full (default: 4)')
        .argParser(wholeNumber(1, 24))
        .implies({ full: true }),
    )
    .addHelpText(...example(`init --model ${MODEL_NAMES.usual}`, 'init --model file://agent.mjs'))
    .action(async (folder: string, flags: InitFlags) => (await import('../init/init.js')).init(folder, flags));

  const plan = program
    .command('plan')
    .description('Before anything is spent: calls, tokens, cost and time, and what the gate can tell at this size.')
    .option('-c, --config <file>', 'a YAML or JSON promptfoo config', 'promptfooconfig.yaml')
    .option('--repeat <n>', "in place of the config's", wholeNumber(1, 100_000))
    .option('--baseline <file>', "take the variance from this baseline, not from the studies'")
    .option('--reasoning-tokens <n>', 'to allow for in each call', wholeNumber(0, 1e6), 1000)
    .option('--seconds-per-call <n>', 'for the time', wholeNumber(1, 3600), 5);
  addRuleOptions(plan)
    .option('--json', 'print JSON')
    .addHelpText(...example('plan -c promptfooconfig.yaml --baseline baseline.json'))
    .action((flags: PlanFlags) => supervise({ name: 'plan', args: [flags] }));
}
