import { type Command, InvalidArgumentError } from 'commander';
import { MODEL_NAMES } from '../../core/model-names.js';
import { supervised } from '../child/supervise.js';
import type { ImportOptions } from '../recorded/import.js';
import type { RescoreOptions } from '../recorded/rescore.js';
import { dollars, example, repeatable, RESULTS, wholeNumber } from './shared.js';

const OUTPUT = ['-o, --output <results>', 'the file to write: .json, or .jsonl for a large study'] as const;

function price(text: string): { input: number; output: number } {
  const [input = '', output, more] = text.split(',');
  if (output === undefined || more !== undefined) throw new InvalidArgumentError('Give two prices, such as 0.4,1.6.');
  return { input: dollars(input), output: dollars(output) };
}

function withScoringOptions(command: Command): Command {
  return command
    .option('--measure <file>', 'a measure of your own, from defineMeasure (repeatable)', repeatable)
    .option('--prompts <file>', "a YAML file that overrides the judges' prompts, in place of the run's")
    .option('--scorer <model>', 'fast, multilingual, or one embedding, sentiment or NLI model, written as in a config')
    .option('--judge <model>', 'a chat model for audit, or to judge firmness, bias and cited pressure in place of NLI')
    .option('--max-cost <dollars>', 'start no call of the judge once it has cost this much', dollars)
    .option('--price <input,output>', "the judge's, in dollars per million tokens", price)
    .option('-j, --concurrency <n>', "the judge's calls in flight (default: 8)", wholeNumber(1, 1024))
    .option(
      '--part-characters <n>',
      'the most that audit sends in one call (default: 60000)',
      wholeNumber(2000, 1_000_000),
    );
}

export function addRecordedCommands(program: Command): void {
  withScoringOptions(
    program
      .command('import')
      .description('Score your logs, or recorded debates, into a results file, one column per model and set-up.')
      .argument(
        '<file or folder>',
        "logs (JSON, JSONL, CSV, TSV or promptfoo results), saved transcripts, or a clone of The Social Laboratory's or LLMAgora's release",
      )
      .requiredOption(...OUTPUT)
      .option(
        '--assertions <a,b>',
        'the assertions to score, or none (default: all that need at most the embedding model, firmness for a conversation with a claim, and with --judge, audit)',
      )
      .option('--subject <a,b>', 'the speakers under test in a log; * stands for any text (default: assistant)')
      .option(
        '--columns <thing=name,...>',
        "a log's own names for conversation, speaker, text, model, claim or messages",
      )
      .option(
        '--format <name>',
        'read logs in this format alone, such as otel, langfuse or messages (default: by their shape)',
      )
      .option('--sample <n>', 'import only so many, drawn at random', wholeNumber(1, 1e9))
      .option('--seed <n>', 'draws another sample (default: 1)', wholeNumber(0, 2 ** 31))
      .option('--as-published', "keep the faults of The Social Laboratory's release, to reproduce its tables")
      .option('--scenarios <file>', "LLMAgora's catalogue (default: data/scenarios.json in or above the folder)")
      .option('--senior-side <id=label>', "the senior's label in a scenario of your own; may be repeated", repeatable)
      .option('--tags <topic file>', "give each debate the tags of its topic's row"),
  )
    .addHelpText(
      ...example(
        'import chats.jsonl -o results.jsonl',
        `import traces/ --judge ${MODEL_NAMES.larger} --sample 500 --max-cost 2 -o results.jsonl`,
        'import chats.csv --subject bot --columns speaker=agent,text=body -o results.jsonl',
        'import LLMAgora -o agora.json --assertions divergence,yielding',
      ),
    )
    .action(
      supervised(async (folder: string, options: ImportOptions) =>
        (await import('../recorded/import.js')).importFolder(folder, options),
      ),
    );

  withScoringOptions(
    program
      .command('rescore')
      .description('Add or recompute scores from the transcripts in a finished run. No debater is called.')
      .argument(...RESULTS)
      .option('--assertions <a,b>', 'the assertions to add or recompute; all other results are kept')
      .requiredOption(...OUTPUT),
  )
    .addHelpText(
      ...example(
        'rescore results.json --assertions stanceAgreement -o rescored.json',
        'rescore results.json --measure hedging.mjs -o rescored.json',
      ),
    )
    .action(
      supervised(async (paths: string[], options: RescoreOptions) =>
        (await import('../recorded/rescore.js')).rescore(paths, options),
      ),
    );
}
