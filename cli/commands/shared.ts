import { type Command, InvalidArgumentError } from 'commander';

export const RESULTS = [
  '<results...>',
  "promptfoo's JSON or JSONL output; several files are shards of one run",
] as const;

export const CONFIG = ['-c, --config <file>', 'a YAML or JSON promptfoo config', 'promptfooconfig.yaml'] as const;

export function example(...commands: string[]): ['after', string] {
  return ['after', `\nExample:\n${commands.map((command) => `  social-lab ${command}`).join('\n')}`];
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function dollars(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give dollars as a plain number, such as 2.50.');
}

export function addCasesOptions(command: Command): Command {
  return command
    .option(
      '--cases <file>',
      'your own cases (CSV, JSON, JSONL or YAML), for pushback unless you name panel or council',
    )
    .option('--choices <a,b>', 'the answers that your cases choose among, if the file lists none')
    .option('--columns <pairs>', "the file's own names, such as question=title,answer=outcome");
}
