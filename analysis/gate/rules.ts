import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import type { Direction } from '../../core/stats/permutation.js';
import { options, validate } from '../../core/validate.js';
import type { Baseline } from '../baseline/baseline.js';
import type { Scale, Scales } from '../results/described.js';
import { BUILT_IN } from '../results/upgrade.js';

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
export interface Gated extends Pick<Scale, 'range' | 'assertion'> {
  metric: string;
  worse: Direction;
  margin: number;
}

export const onCollapseOf = ({ collapse = 'fail' }: Pick<GateOptions, 'collapse'>): 'fail' | 'warn' => collapse;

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

/** `found` are the metrics of the results and the baseline. A built-in one may be named though neither has it. */
export function requireValidOptions(given: GateOptions, found: Scales = {}): void {
  const scales = Object.entries<Scale>({ ...BUILT_IN, ...found });
  // Built only for the options that are given, since a check judges many times.
  const byMetric = (schemaOf: (scale: Scale) => z.ZodType): z.ZodType =>
    z
      .lazy(() => options(Object.fromEntries(scales.map(([name, scale]) => [name, schemaOf(scale).optional()]))))
      .optional();
  const schema = options({
    baseline: z.unknown().optional(),
    against: z.string().optional(),
    candidate: z.string().optional(),
    metrics: z
      .array(z.enum(scales.map(([name]) => name)))
      .min(1, 'name at least one')
      .optional(),
    margins: byMetric(marginSchema),
    worse: byMetric(() => z.enum(['higher', 'lower', 'either'])),
    max: byMetric(limitSchema),
    min: byMetric(limitSchema),
    inconclusive: z.enum(['pass', 'fail']).optional(),
    collapse: z.enum(['fail', 'warn']).optional(),
    allowStored: z.boolean().optional(),
    allowPartial: z.boolean().optional(),
    allowStepDown: z.boolean().optional(),
  });
  validate(schema, given, 'The options');
  const idle = namedMetrics(given).find((metric) => given.metrics && !given.metrics.includes(metric));
  if (idle) {
    const rule = given.margins?.[idle] === undefined ? 'direction' : 'margin';
    throw new InputError(`${idle} has a ${rule} but is not among the gated metrics. Add it to --metrics.`);
  }
}

export function namesIn(values: Record<string, unknown> = {}): string[] {
  return Object.keys(values).filter((name) => values[name] !== undefined);
}

/** The metrics that the user named, which must then be there to judge. */
export function namedMetrics({ metrics = [], margins, worse }: Rules): string[] {
  return [...new Set([...metrics, ...namesIn(margins), ...namesIn(worse)])];
}

/** `scorers` are by assertion. Some scores are gated by default only where a chat model judged them. */
export function gatedAmong(scales: Scales, rules: Rules, scorers: Record<string, string>): Gated[] {
  const named = namedMetrics(rules);
  return Object.entries(scales).flatMap(([metric, { range, gate, assertion, ...scale }]) => {
    const byDefault = gate && (!gate.onlyIfJudged || scorers[assertion ?? '']?.startsWith('judge '));
    if (!named.includes(metric) && (rules.metrics || !byDefault)) return [];
    const worse = rules.worse?.[metric] ?? scale.worse;
    if (!worse) {
      throw new InputError(
        `${metric} comes from another assertion, which does not say which way is worse. Add --worse ${JSON.stringify(`${metric}=lower`)}, or higher, or either.`,
      );
    }
    const margin = rules.margins?.[metric] ?? gate?.margin ?? Number((USUAL_MARGIN * (range[2] ?? 1)).toPrecision(2));
    return [{ metric, range, assertion, worse, margin }];
  });
}
