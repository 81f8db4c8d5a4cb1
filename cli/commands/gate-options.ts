import { type Command, InvalidArgumentError, Option } from 'commander';
import type { GateOptions } from '../../analysis/gate/rules.js';

/** The gate's options as they come from the command line. `gate` checks the names and ranges. */
export interface GateFlags extends Omit<GateOptions, 'baseline' | 'margins'> {
  baseline?: string;
  margin?: GateOptions['margins'];
}

function itemsOf(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...itemsOf(text)];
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

export function addRuleOptions(command: Command): Command {
  return command
    .option('--metrics <a,b>', 'gate these metrics instead of the default set', names)
    .option('--margin <name=0.05>', 'how far a metric may worsen (repeatable)', namedNumbers)
    .option('--worse <name=lower>', "which way another assertion's score is worse (repeatable)", namedDirections);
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
    .option('--against <label>', 'take the baseline from this column of the same results')
    .option('--candidate <label>', 'gate only this column');
  return addVerdictOptions(command)
    .option('--allow-stored', 'let a pass rest on replies from the call store')
    .option('--allow-partial', 'accept a run that lacks cases or repeats, or a baseline of mostly unusable replies')
    .option('--allow-step-down', 'accept that one side was asked without the temperature or the schema');
}

/** Undefined if no flag asks for a verdict. */
export async function gateOptionsOf(flags: GateFlags): Promise<GateOptions | undefined> {
  const { baseline, against, candidate, metrics, margin, worse, max, min, inconclusive, collapse } = flags;
  const { allowStored, allowPartial, allowStepDown } = flags;
  const rules = { metrics, margins: margin, worse, max, min, inconclusive };
  const options = { against, candidate, ...rules, allowStored, allowPartial, allowStepDown };
  // `collapse` alone asks for nothing.
  if (baseline === undefined && Object.values(options).every((value) => value === undefined)) return undefined;
  if (baseline === undefined) return { ...options, collapse };
  const { loadBaseline } = await import('../../analysis/baseline/file.js');
  return { ...options, collapse, baseline: await loadBaseline(baseline, options) };
}
