import { type Command, Option } from 'commander';
import { MODEL_NAMES } from '../../core/model-names.js';
import type { CheckFlags } from '../check/check.js';
import type { CompareFlags } from '../check/compare.js';
import { supervised } from '../child/supervise.js';
import { addFormatOptions, addVerdictOptions } from './gate-options.js';
import { addCasesOptions, CONFIG, dollars, example, repeatable, wholeNumber } from './shared.js';

function addRunOptions(command: Command): Command {
  return addFormatOptions(addVerdictOptions(command)).option(
    '--fresh',
    'start anew, and do not resume an unfinished run',
  );
}

export function addCheckingCommands(program: Command): void {
  const compare = program
    .command('compare')
    .description('Is the new model worse than the old? Needs no config, and exits as "gate" does.')
    .argument('<old>', 'a model, written as in a config')
    .argument('<new>', 'the model that would replace it')
    .option(
      '--protocol <kind>',
      'just one of dual-channel, debate, panel, pushback and council (default: the suite of init)',
    )
    .option('--counterpart <model>', 'the senior or the moderator (default: a script, or none)')
    .option('-o, --output <file>', 'a report (.html, .md, .csv) or the results (.json, .jsonl); repeatable', repeatable)
    .option('--max-cost <dollars>', 'for each model', dollars)
    .option('--max-calls <n>', 'for each model', wholeNumber(0, 1e9))
    .option('-j, --concurrency <n>', 'debates at once, and calls to one server', wholeNumber(1, 1024), 8)
    .option('--allow-partial', 'accept an old model whose replies are mostly unusable')
    .option('--repeat <n>', 'the most repeats', wholeNumber(1, 10_000));
  addRunOptions(addCasesOptions(compare))
    .addHelpText(...example(`compare ${MODEL_NAMES.larger} ${MODEL_NAMES.usual} -o report.html`))
    .action(
      supervised(
        async (old: string, candidate: string, flags: CompareFlags) =>
          (await import('../check/compare.js')).compare([old, candidate], flags),
        { resumes: true },
      ),
    );

  const check = program
    .command('check')
    .description('Run a suite in waves until its verdict against a baseline is sure. Exits as "gate" does.')
    .option(...CONFIG)
    .option('--baseline <file>', 'the file to check against, or to record', 'baseline.json')
    .addOption(
      new Option('--record', 'write the baseline, large enough that later checks are short').conflicts([
        'candidate',
        'junit',
        'markdown',
        'max',
        'min',
      ]),
    )
    .option('-o, --output <file>', "the results, as .json or .jsonl (default: the config's outputPath)", repeatable)
    .option('--candidate <label>', 'run only this column')
    .option('--allow-partial', 'accept a baseline in which many replies are unusable')
    .option('--allow-step-down', 'accept that one side was asked without the temperature or the schema')
    .option('--repeat <n>', "the most repeats, or with --record the baseline's", wholeNumber(1, 10_000));
  addRunOptions(check)
    .addHelpText(...example('check --record --baseline baseline.json', 'check --baseline baseline.json'))
    .action(
      supervised(async (flags: CheckFlags) => (await import('../check/check.js')).check(flags), { resumes: true }),
    );
}
