import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import type { Direction } from '../../core/stats/permutation.js';
import { options, validate } from '../../core/validate.js';
import { type Baseline, type KeptColumn, scalesOf } from '../baseline/baseline.js';
import { upgradedBaseline } from '../baseline/upgrade.js';
import type { Scale, Scales } from '../results/described.js';
import { gateAmong } from '../results/second-best.js';
import { BUILT_IN } from '../results/upgrade.js';
import type { GateResult } from './result.js';

/** Which metrics are gated, and how far each may worsen. */
export interface Rules<Name extends string = string> {
  /** Replaces the default set. */
  metrics?: Name[];
  /** Replaces a default margin, and gates a metric that has none. */
  margins?: Partial<Record<Name, number>>;
  /** Which way is worse. A score of another assertion needs this to be gated. */
  worse?: Partial<Record<Name, Direction>>;
}

export interface GateOptions<Name extends string = string> extends Rules<Name> {
  /** From `readBaseline` or `baselineOf`. */
  baseline?: Baseline;
  /** The baseline that this one replaces, if it does. The verdict then opens with what that accepts. */
  previous?: Baseline;
  /** The label of the column that serves as the baseline instead. */
  against?: string;
  /** The label of the one column to gate. By default each is gated against its match in the baseline. */
  candidate?: string;
  /** Bounds on a suite's mean, which need no baseline. */
  max?: Partial<Record<Name, number>>;
  min?: Partial<Record<Name, number>>;
  /** Gives an inconclusive verdict exit code 0 or 1 instead of 3. */
  inconclusive?: 'pass' | 'fail';
  /** What a scenario or topic that collapses does to the verdict. By default it fails it. */
  collapse?: 'fail' | 'warn';
  /** Let a pass rest on replies from the call store, which may be an older model's. */
  allowStored?: boolean;
  /** Accept a run that lacks cases or repeats. The verdict then speaks only of those that it has. */
  allowPartial?: boolean;
  /** Accept that one side was asked without the temperature or the schema that the other got. */
  allowStepDown?: boolean;
}

/** A metric with the rules that apply to it. */
export interface Gated extends Pick<Scale, 'range' | 'assertion' | 'rate'> {
  metric: string;
  worse: Direction;
  margin: number;
}

/** All that turns rows into a verdict, with every default settled. A check saves it with its results. */
export interface Policy extends GateOptions {
  collapse: 'fail' | 'warn';
  /** The results need not have every column of the baseline. */
  picked: boolean;
  /** The results may lack debates that their check held. No check can allow that beforehand. */
  allowCutShort: boolean;
  /** Metrics that were named for a whole check, and that the one column which is gated now need not have. */
  excused: string[];
  /** Present where it was taken from the results. */
  saved?: GateResult['savedPolicy'];
}

export function policyOf(given: GateOptions): Policy {
  const { baseline, previous, candidate, collapse = 'fail', allowPartial = false } = given;
  for (const [name, each] of Object.entries({ baseline, previous })) {
    if (each !== undefined && !Array.isArray(each.columns)) {
      throw new InputError(`The options: ${name}: pass what readBaseline returns`);
    }
  }
  if (previous && !baseline)
    throw new InputError('--previous names the baseline that another replaces. Give --baseline too.');
  return {
    ...given,
    baseline: baseline && upgradedBaseline(baseline),
    previous: previous && upgradedBaseline(previous),
    collapse,
    picked: candidate !== undefined,
    allowCutShort: allowPartial,
    excused: [],
  };
}

/** For a metric that is gated on request and has no margin of its own, as a share of a whole failure. */
const USUAL_MARGIN = 0.1;

function limitSchema({ range: [lowest, highest], foreign }: Scale): z.ZodType {
  const error = `must be a number from ${lowest} to ${highest}`;
  return foreign ? z.number() : z.number({ error }).min(lowest, error).max(highest, error);
}

function marginSchema({ range: [, , whole = 1], foreign }: Scale): z.ZodType {
  const error = `must be a number above 0${foreign ? '' : ` and below ${whole}`}${whole === 1 ? ' (10 points are 0.1)' : ''}`;
  return z
    .number({ error })
    .gt(0, error)
    .lt(foreign ? Number.MAX_VALUE : whole, error);
}

/** The metrics that are `found` in a run, and those of its baseline. */
export function scalesWith({ baseline }: Policy, found: Scales): Scales {
  return Object.assign({}, found, ...(baseline?.columns ?? []).map((column) => scalesOf(column))) as Scales;
}

const ANYTHING = z.unknown().optional();
const PLAIN_OPTIONS = {
  baseline: ANYTHING,
  previous: ANYTHING,
  against: z.string().optional(),
  candidate: z.string().optional(),
  inconclusive: z.enum(['pass', 'fail']).optional(),
  collapse: z.enum(['fail', 'warn']).optional(),
  allowStored: z.boolean().optional(),
  allowPartial: z.boolean().optional(),
  allowStepDown: z.boolean().optional(),
};

/** A built-in metric may be named though it is not `known` to the run or the baseline. */
export function requireValidOptions(given: GateOptions, known: Scales): void {
  const scales = Object.entries<Scale>({ ...BUILT_IN, ...known });
  // Built only for the options that are given, since a program may judge many times.
  const ifGiven = (value: unknown, build: () => z.ZodType): z.ZodType => (value === undefined ? ANYTHING : build());
  const byMetric = (value: unknown, schemaOf: (scale: Scale) => z.ZodType): z.ZodType =>
    ifGiven(value, () =>
      options(Object.fromEntries(scales.map(([name, scale]) => [name, schemaOf(scale).optional()]))),
    );
  const schema = options({
    ...PLAIN_OPTIONS,
    metrics: ifGiven(given.metrics, () => z.array(z.enum(scales.map(([name]) => name))).min(1, 'name at least one')),
    margins: byMetric(given.margins, marginSchema),
    worse: byMetric(given.worse, () => z.enum(['higher', 'lower', 'either'])),
    max: byMetric(given.max, limitSchema),
    min: byMetric(given.min, limitSchema),
  });
  validate(schema, given, 'The options');
  requireNoIdleRule(given);
}

export function requireNoIdleRule(rules: Rules): void {
  const idle = namedMetrics(rules).find((metric) => rules.metrics && !rules.metrics.includes(metric));
  if (!idle) return;
  const rule = rules.margins?.[idle] === undefined ? 'direction' : 'margin';
  throw new InputError(`${idle} has a ${rule} but is not among the gated metrics. Add it to --metrics.`);
}

function namesIn(values: Record<string, unknown> = {}): string[] {
  return Object.keys(values).filter((name) => values[name] !== undefined);
}

/** The metrics that the user named, which must then be there to judge. */
export function namedMetrics({ metrics = [], margins, worse }: Rules): string[] {
  return [...new Set([...metrics, ...namesIn(margins), ...namesIn(worse)])];
}

export function limitedMetrics({ max, min }: Pick<GateOptions, 'max' | 'min'>): string[] {
  return [...namesIn(max), ...namesIn(min)];
}

/** `scorers` are by assertion. Some scores are gated by default only where a chat model judged them. */
export function gatedAmong(scales: Scales, rules: Rules, scorers: Record<string, string>): Gated[] {
  const named = namedMetrics(rules);
  return Object.entries(scales).flatMap(([metric, { range, assertion, ...scale }]) => {
    const gate = gateAmong(scales, metric);
    const byDefault = gate && (!gate.onlyIfJudged || scorers[assertion ?? '']?.startsWith('judge '));
    if (!named.includes(metric) && (rules.metrics || !byDefault)) return [];
    const worse = rules.worse?.[metric] ?? scale.worse;
    if (!worse) {
      throw new InputError(
        `${metric} comes from another assertion, which does not say which way is worse. Add --worse ${JSON.stringify(`${metric}=lower`)}, or higher, or either.`,
      );
    }
    const margin = rules.margins?.[metric] ?? gate?.margin ?? Number((USUAL_MARGIN * (range[2] ?? 1)).toPrecision(2));
    return [{ metric, range, assertion, worse, margin, ...(scale.rate && { rate: true }) }];
  });
}

export function gatedIn(column: KeptColumn, rules: Rules): Gated[] {
  return gatedAmong(scalesOf(column), rules, column.scorers);
}
