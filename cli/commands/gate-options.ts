import { type Command, InvalidArgumentError, Option } from 'commander';
import type { GateOptions } from '../../analysis/gate/policy.js';

/** The gate's options as they come from the command line. `gate` checks the names and ranges. */
export interface GateFlags extends Omit<GateOptions, 'baseline' | 'previous' | 'margins'> {
  baseline?: string;
  previous?: string;
  margin?: GateOptions['margins'];
}

export interface FormatFlags {
  json?: boolean;
  junit?: string;
  markdown?: string;
}

function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((item) => item.trim())].filter(Boolean);
}

/** A score of another assertion may have spaces or hyphens in its name. */
function named<Value>(valueOf: (text: string) => Value | undefined, usage: string) {
  return (text: string, earlier: Record<string, Value> = {}): Record<string, Value> => {
    const entries = text.split(',').map((item): [string, Value] => {
      const [, name, written = ''] = /^\s*(\S.*?)\s*=\s*([^\s=]+)\s*$/.exec(item) ?? [];
      const value = valueOf(written);
      if (!name || value === undefined) throw new InvalidArgumentError(usage);
      return [name, value];
    });
    return { ...earlier, ...Object.fromEntries(entries) };
  };
}

const namedNumbers = named(
  (text) => (Number.isFinite(Number(text)) ? Number(text) : undefined),
  'Write name=number, with a decimal point: divergence=0.15.',
);
const namedDirections = named(
  (text) => ['higher', 'lower', 'either'].find((direction) => direction === text.toLowerCase()),
  'Write name=higher, name=lower or name=either.',
);

export const WORSE = [
  '--worse <name=lower>',
  'which way a score is worse, if it does not say (repeatable)',
  namedDirections,
] as const;
export const PREVIOUS = [
  '--previous <file>',
  "the target branch's baseline: the verdict says what a new one accepts",
] as const;
export const RANK_BY = ['--rank-by <score>', 'the score that orders the models'] as const;

export function addRuleOptions(command: Command): Command {
  return command
    .option('--metrics <a,b>', 'gate these metrics instead of the default set', names)
    .option('--margin <name=0.05>', 'how far a metric may worsen (repeatable)', namedNumbers)
    .option(...WORSE);
}

export function addVerdictOptions(command: Command): Command {
  const onCollapse = new Option('--collapse <fail|warn>', 'what a scenario that collapses does (default: fail)');
  return addRuleOptions(command)
    .option('--max <name=0.15>', "the most that a metric's mean may be (repeatable)", namedNumbers)
    .option('--min <name=0.9>', "the least that a metric's mean may be (repeatable)", namedNumbers)
    .addOption(new Option('--inconclusive <as>', 'count an inconclusive verdict as').choices(['pass', 'fail']))
    .addOption(onCollapse.choices(['fail', 'warn']));
}

export function addFormatOptions(command: Command): Command {
  return command
    .option('--json', 'print JSON')
    .option('--junit <file>', 'also write JUnit XML')
    .option('--markdown <file>', 'also write Markdown, for $GITHUB_STEP_SUMMARY or a pull request');
}

export function addGateOptions(command: Command): Command {
  command
    .option('--baseline <file>', 'the file that "social-lab baseline" wrote, or a file of results')
    .option(...PREVIOUS)
    .option('--against <label>', 'take the baseline from this column of the same results')
    .option('--candidate <label>', 'gate only this column');
  return addVerdictOptions(command)
    .option('--allow-stored', 'let a pass rest on replies from the call store')
    .option('--allow-partial', 'accept a run that lacks cases or repeats, or a baseline of mostly unusable replies')
    .option('--allow-step-down', 'accept that one side was asked without the temperature or the schema');
}

/** Only what was given, so that the rest can come from a policy that was saved. */
export async function gateOptionsOf(flags: GateFlags): Promise<GateOptions> {
  const { against, candidate, metrics, margin: margins, worse, max, min, inconclusive, collapse } = flags;
  const { baseline: path, allowStored, allowPartial, allowStepDown } = flags;
  const { loadBaseline, loadPrevious } = await import('../../analysis/baseline/file.js');
  const baseline = path === undefined ? undefined : await loadBaseline(path, flags);
  const previous = flags.previous === undefined ? undefined : await loadPrevious(flags.previous);
  const rules = { metrics, margins, worse, max, min, inconclusive, collapse };
  return { baseline, previous, against, candidate, ...rules, allowStored, allowPartial, allowStepDown };
}
