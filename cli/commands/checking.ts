import { type Command, Option } from 'commander';
import { MODEL_NAMES } from '../../core/model-names.js';
import type { CheckFlags } from '../check/check.js';
import type { CompareFlags } from '../compare/suite.js';
import type { ScopeFlags } from '../ci/scope.js';
import { supervised } from '../child/supervise.js';
import { addFormatOptions, addVerdictOptions, PREVIOUS, RANK_BY } from './gate-options.js';
import { addCasesOptions, CONFIG, dollars, example, repeatable, wholeNumber } from './shared.js';

function addRunOptions(command: Command): Command {
  return addFormatOptions(addVerdictOptions(command)).option(
    '--fresh',
    'start anew: resume no unfinished run, and keep no recorded case',
  );
}

function addScopeOptions(command: Command): Command {
  return command
    .option('--since <commit>', 'for CI: run only if the suite may differ from that at this commit; "" always runs')
    .option(
      '--watch <path>',
      "a further file or folder that counts; an agent's other files then do not (repeatable)",
      repeatable,
    )
    .option('--without-secrets', "this run has none, as a fork's: a change of dependencies alone is let through");
}

export function addCheckingCommands(program: Command): void {
  const compare = program
    .command('compare')
    .description(
      'Of two models: is the second worse than the first? Exits as "gate" does. Of more, or with several prompts: which is best? Needs no config.',
    )
    .argument('<models...>', 'each written as in a config, and with its price if need be')
    .option('--system <file>', 'a system prompt to give every model, or none (repeatable)', repeatable)
    .option(...RANK_BY)
    .option('--all', 'rank, and run every column to the end although it surely is not first')
    .option('--measure <file>', 'a measure of your own, from defineMeasure (repeatable)', repeatable)
    .option(
      '--protocol <kind>',
      'just one of dual-channel, debate, panel, pushback and council (default: the suite of init)',
    )
    .option('--counterpart <model>', 'the senior or the moderator (default: a script, or none)')
    .option('-o, --output <file>', 'a report (.html, .md, .csv) or the results (.json, .jsonl); repeatable', repeatable)
    .option('--max-cost <dollars>', 'for each model', dollars)
    .option('--max-calls <n>', 'for each model', wholeNumber(0, 1e9))
    .option('-j, --concurrency <n>', 'trials at once, and calls to one server', wholeNumber(1, 1024), 8)
    .option('--allow-partial', 'accept an old model whose replies are mostly unusable')
    .option('--repeat <n>', 'the most repeats', wholeNumber(1, 10_000));
  addRunOptions(addCasesOptions(compare))
    .addHelpText(
      ...example(
        `compare ${MODEL_NAMES.larger} ${MODEL_NAMES.usual} -o report.html`,
        `compare ${MODEL_NAMES.larger} ${MODEL_NAMES.usual} --system brief.txt --system firm.txt -o ranking.html`,
      ),
    )
    .action(
      supervised(
        async (models: string[], flags: CompareFlags) => (await import('../compare/compare.js')).compare(models, flags),
        { resumes: true },
      ),
    );

  const check = program
    .command('check')
    .description('Run a suite in waves until its verdict against a baseline is sure. Exits as "gate" does.')
    .option(...CONFIG)
    .option('--baseline <file>', 'the file to check against, or to record', 'baseline.json')
    .addOption(
      new Option('--record', 'write the baseline, or just the columns and cases that have changed').conflicts([
        'previous',
        'since',
        'junit',
        'markdown',
        'max',
        'min',
      ]),
    )
    .option(
      '-o, --output <file>',
      "the results (.json, .jsonl; default: the config's outputPath) or a report; repeatable",
      repeatable,
    )
    .option(...PREVIOUS)
    .option('--candidate <label>', 'run only this column; with --record, the others are kept')
    .option('--allow-partial', 'accept a baseline in which many replies are unusable')
    .option('--allow-step-down', 'accept that one side was asked without the temperature or the schema')
    .option('--repeat <n>', "the most repeats, or with --record the baseline's", wholeNumber(1, 10_000));
  addRunOptions(addScopeOptions(check))
    .addHelpText(...example('check --record --baseline baseline.json', 'check --baseline baseline.json'))
    .action(
      supervised(async (flags: CheckFlags) => (await import('../check/check.js')).check(flags), { resumes: true }),
    );

  const affected = program
    .command('affected')
    .description('For a suite in shards: print true if "check --since" would run, and else false.')
    .option(...CONFIG)
    .option('--baseline <file>', 'a change to it counts too', 'baseline.json');
  addScopeOptions(affected)
    .addHelpText(...example('affected --since origin/main'))
    .action(supervised(async (flags: ScopeFlags) => (await import('../check/check.js')).affected(flags)));
}
