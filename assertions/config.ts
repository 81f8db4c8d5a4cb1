import { z } from 'zod';
import { InputError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { type MeasureDefinition, type Scoring, takesJudge } from '../core/measures/measure.js';
import { options, validate } from '../core/validate.js';
import { coverage } from '../measures/coverage.js';
import { callOptionsShape, type CallOptions } from '../models/chat/options.js';
import { scorerSetOf } from '../models/scorers/sets.js';
import { modelSpecSchema, type ModelSpec } from '../models/spec.js';
import { protocolsOf } from '../protocols/catalogue.js';

export interface Limit {
  min?: number;
  max?: number;
}

/** `min` and `max` bound the assertion's first score. The call options govern the judge's calls. */
export interface AssertionConfig extends Limit, Partial<CallOptions> {
  limits?: Record<string, Limit>;
  scorer?: ModelSpec;
  judge?: ModelSpec;
  /** The most of a conversation that a judge reads in one call. */
  partCharacters?: number;
  agent?: string;
  /** One more name for the first score: the assertion's own `metric`, once it has been moved here. */
  metric?: string;
}

/** Starts the name of a score of the seats under test alone, beside the one that pools them with their pinned peers. */
export const OWN = 'own_';

/** A bound outside the range, such as 10 for 10%, would make a check that cannot fail or cannot pass. */
function limitShape({ name, range: [lowest, highest] }: MeasureDefinition<never>): z.ZodRawShape {
  const outside = `must lie within the range of ${name}, ${lowest} to ${highest}`;
  const bound = z.number().min(lowest, outside).max(highest, outside).optional();
  return { min: bound, max: bound };
}

const metricSchema = z
  .string()
  .regex(/^(?:\{\{\s*\w+\s*\}\}|(?!\{[{%#]).)+$/, 'must be a name, with no template but a plain {{ var }}');

function schemaOf(scoring: Scoring): z.ZodType {
  const { measures, needs, files } = scoring;
  const protocols = protocolsOf(scoring);
  const agents = [...new Set(protocols.flatMap((protocol) => protocol.agents ?? []))];
  const pools = protocols.some((protocol) => 'pooledSeats' in protocol && protocol.assertions.includes(scoring));
  const own = pools ? measures.map((measure) => ({ ...measure, name: OWN + measure.name })) : [];
  const limits = [...measures, coverage, ...own].map(
    (measure) => [measure.name, options(limitShape(measure)).optional()] as const,
  );
  return options({
    ...limitShape(measures[0]),
    limits: options(Object.fromEntries(limits)).optional(),
    metric: metricSchema.optional(),
    ...(agents.length > 0 && { agent: z.enum(agents).optional() }),
    ...(needs === 'judge'
      ? { partCharacters: z.int().min(2000).max(LIMITS.replyCharacters).optional() }
      : (needs ?? files) && { scorer: modelSpecSchema.optional() }),
    ...(takesJudge(scoring) && { judge: modelSpecSchema.optional(), ...callOptionsShape }),
  });
}

const schemas = new WeakMap<Scoring, z.ZodType>();

/** Every limit of a config, with the score that it bounds. */
export function limitsOf({ measures }: Scoring, { min, max, limits }: AssertionConfig): [string, Limit][] {
  const all: [string, Limit][] = [[measures[0].name, { min, max }], ...Object.entries(limits ?? {})];
  return all.filter(([, limit]) => limit.min !== undefined || limit.max !== undefined);
}

export function parseAssertionConfig(scoring: Scoring, written: unknown): AssertionConfig {
  const subject = `The config of ${scoring.name}`;
  const schema = schemas.get(scoring) ?? schemaOf(scoring);
  schemas.set(scoring, schema);
  const config = validate(schema, written ?? {}, subject) as AssertionConfig;
  if (scoring.needs === 'judge' && !config.judge) {
    throw new InputError(
      `${scoring.name} needs a chat model to read each conversation. Name it as \`judge\` in the assertion's config, or with --judge.`,
    );
  }
  if (config.judge && config.scorer) throw new InputError(`${subject}: give either \`scorer\` or \`judge\`, not both.`);
  if (scoring.fitted && config.scorer && !scorerSetOf(config.scorer)) {
    throw new InputError(
      `${subject}: its detector is fitted on models of its own, so \`scorer\` cannot name another. Remove \`scorer\` or set it to fast, or name a chat model as \`judge\`.`,
    );
  }
  for (const [metric, { min = -Infinity, max = Infinity }] of limitsOf(scoring, config)) {
    if (min > max) throw new InputError(`${subject}: the min of ${metric} is above its max. Swap them.`);
  }
  return config;
}
