import { type Command, Option } from 'commander';
import type { Assumptions } from '../../analysis/plan/bill.js';
import { InputError, UNUSABLE_INPUT } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { MODEL_NAMES } from '../../core/model-names.js';
import type { Suite } from '../../host/suite.js';
import type { LiveProtocol } from '../../protocols/index.js';
import { openSuite, print } from '../child/channel.js';
import { supervised } from '../child/supervise.js';
import type { InitFlags } from '../init/init.js';
import { asJson } from '../write.js';
import { addRuleOptions, type GateFlags, gateOptionsOf } from './gate-options.js';
import { addCasesOptions, CONFIG, example, repeatable, wholeNumber } from './shared.js';

interface PlanFlags extends Pick<GateFlags, 'baseline' | 'metrics' | 'margin' | 'worse'>, Assumptions {
  config: string;
  repeat?: number;
  json?: boolean;
}

const UNREAD = 1;

async function suiteAt(path: string): Promise<Suite> {
  return openSuite((await import('../../analysis/plan/suite.js')).readSuite(path));
}

async function plan(flags: PlanFlags): Promise<number> {
  const { planOf } = await import('../../analysis/plan/plan.js');
  const { planText } = await import('../../reports/text/plan.js');
  const suite = await suiteAt(flags.config);
  const { reasoningTokens, secondsPerCall, repeat: repeats = suite.repeats } = flags;
  const result = await planOf({ ...suite, repeats }, await gateOptionsOf(flags), { reasoningTokens, secondsPerCall });
  print(flags.json ? asJson(result) : planText(result));
  return 0;
}

async function tryOut(flags: { config: string; column?: string }): Promise<number> {
  const { LIVE_PROTOCOLS } = await import('../../protocols/index.js');
  const { trialOf } = await import('../../providers/trial.js');
  const { trialText } = await import('../../reports/text/trial.js');
  const { columns, host } = await suiteAt(flags.config);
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

async function downloadModels({ config }: { config: string }): Promise<number> {
  const { rehearseSuite } = await import('../../analysis/plan/plan.js');
  const { download, needsDownloads } = await import('../ci/download.js');
  const suite = await suiteAt(config);
  const rehearsals = await rehearseSuite(suite);
  await download(rehearsals, suite.host);
  print(
    needsDownloads(rehearsals) ? "The suite's local models are in the cache.\n" : 'The suite has no local model.\n',
  );
  return 0;
}

export function addSetupCommands(program: Command): void {
  const initialising = program
    .command('init')
    .description('Write a config and a CI workflow that check your models. Nothing is overwritten.')
    .argument('[folder]', "for the config. The workflow goes to the repository's root", '.')
    .option(
      '--model <model>',
      `a model or agent under test, written as in a config (repeatable; default: ${MODEL_NAMES.usual})`,
      repeatable,
    )
    .addOption(new Option('--ci <system>', 'whose workflow to write').choices(['github', 'gitlab']).default('github'))
    .option('--full', 'the large suite: pressure and debates on topics, at a fixed size, in shards')
    .option(
      '--counterpart <model>',
      'the senior and the moderator (default: a script and none; with --full, the first model)',
    )
    .option('--only <kind>', 'write just this protocol: dual-channel, debate, panel, pushback or council')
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
    );
  addCasesOptions(initialising)
    .addHelpText(
      ...example(
        `init --model ${MODEL_NAMES.usual}`,
        'init --model file://agent.mjs --cases reviews.csv --choices APPROVE,REJECT',
      ),
    )
    .action(async (folder: string, flags: InitFlags) => (await import('../init/init.js')).init(folder, flags));

  const planning = program
    .command('plan')
    .description('Before anything is spent: calls, tokens, cost and time, and what the gate can tell at this size.')
    .option(...CONFIG)
    .option('--repeat <n>', "in place of the config's", wholeNumber(1, 100_000))
    .option('--baseline <file>', "take the variance from this baseline, not from the studies'")
    .option('--reasoning-tokens <n>', 'to allow for in each call', wholeNumber(0, 1e6), 1000)
    .option('--seconds-per-call <n>', 'for the time', wholeNumber(1, 3600), 5);
  addRuleOptions(planning)
    .option('--json', 'print JSON')
    .addHelpText(...example('plan -c promptfooconfig.yaml --baseline baseline.json'))
    .action(supervised(plan));

  program
    .command('try')
    .description('Run one short trial a column, and print what each seat was sent, what it said and what was read.')
    .option(...CONFIG)
    .option('--column <label>', 'only the provider with this label')
    .addHelpText(...example('try -c promptfooconfig.yaml'))
    .action(supervised(tryOut));

  program
    .command('download')
    .description('Fetch the local models that a suite needs, as for a CI cache. No hosted model is called.')
    .option(...CONFIG)
    .addHelpText(...example('download -c promptfooconfig.yaml'))
    .action(supervised(downloadModels));
}
