import { z } from 'zod';
import { coverageOf } from '../transcript/queries.js';
import type { BaseTranscript } from '../transcript/schema.js';
import { validate } from '../validate.js';
import { type Details, episodeSchema, evidenceSchema, textVerdictSchema } from './details.js';
import { descriptionOf, type Helpers, type Measured, type MeasureDefinition } from './measure.js';
import { missingShare, type Value } from './values.js';

/** A mean of values at a limit may pass it by a rounding error. */
export const ROUNDING = 1e-9;
/** Scoring models work in single precision, so the cosine of a text with itself may pass 1 by this much. */
const PAST_RANGE = 1e-5;

const schemas = new WeakMap<MeasureDefinition<never>, z.ZodType<Measured>>();

function resultSchema([lowest, highest]: readonly [number, number]): z.ZodType<Measured> {
  const error = ({ input }: { input?: unknown }): string =>
    `${typeof input === 'number' ? input : JSON.stringify(input)} is not a number from ${lowest} to ${highest}`;
  const value = z
    .number({ error })
    .min(lowest - PAST_RANGE, { error })
    .max(highest + PAST_RANGE, { error })
    .transform((number) => Math.max(lowest, Math.min(highest, number)))
    .nullish()
    .transform((number) => number ?? undefined);
  return z.strictObject({
    value,
    perTurn: z.array(value).optional(),
    opening: value,
    perAgent: z.record(z.string(), value).optional(),
    perItem: z.record(z.string(), value).optional(),
    whyMissing: z.string().optional(),
    gap: z.number().min(0).max(1).optional(),
    unjudged: z.int().min(0).optional(),
    evidence: z.array(evidenceSchema).optional(),
    episodes: z.array(episodeSchema).optional(),
    parts: z.int().optional(),
    verdicts: z.array(textVerdictSchema).optional(),
  });
}

/** Runs a measure, and refuses a result that is outside its range or is no number. */
export async function take(
  measure: MeasureDefinition<never>,
  transcript: BaseTranscript,
  helpers: Helpers,
): Promise<Measured> {
  const result: unknown = await measure.score(transcript as never, helpers);
  const schema = schemas.get(measure) ?? z.compile(resultSchema(measure.range));
  schemas.set(measure, schema);
  const given = typeof result === 'object' && result !== null ? result : { value: result };
  const measured = validate(schema, given, `The result of ${measure.name}`);
  const gap = measured.perTurn ? missingShare(measured.perTurn) : 1 - coverageOf(transcript, helpers.seats);
  return { ...measured, gap: measured.gap ?? gap };
}

/** Parts the measures that a transcript can have from those that it was never meant to. */
export function applying(
  measures: readonly MeasureDefinition<never>[],
  transcript: BaseTranscript,
): { due: MeasureDefinition<never>[] } & Pick<Details, 'inapplicable' | 'unasked'> {
  const parted: ReturnType<typeof applying> = { due: [] };
  for (const measure of measures) {
    const why = measure.whyInapplicable?.(transcript as never);
    const isUnasked = measure.restsOn?.(transcript as never).some((step) => transcript.unasked?.includes(step));
    if (why !== undefined) (parted.inapplicable ??= {})[measure.name] = why;
    else if (isUnasked) (parted.unasked ??= []).push(measure.name);
    else parted.due.push(measure);
  }
  return parted;
}

function known(values: Record<string, Value> = {}): [string, number][] {
  return Object.entries(values).filter((entry): entry is [string, number] => entry[1] !== undefined);
}

export type Taken = [MeasureDefinition<never>, Measured];
export type Findings = Omit<Details, 'version' | 'assertion'>;

/** What several measures found, as it is stored. */
export function findingsOf(taken: Taken[]): Findings {
  const found: Findings = { scores: {}, unscored: {}, perTurn: {} };
  for (const [measure, measured] of taken) {
    const { value, perTurn, opening, perAgent, perItem, whyMissing, gap, unjudged, evidence, episodes } = measured;
    const { name } = measure;
    (found.described ??= {})[name] = descriptionOf(measure);
    if (value === undefined) found.unscored[name] = whyMissing ?? 'the measure gave no value';
    else found.scores[name] = value;
    if (value !== undefined && gap) (found.gaps ??= {})[name] = gap;
    if (perTurn) found.perTurn[name] = perTurn.map((each) => each ?? null);
    if (opening !== undefined) (found.opening ??= {})[name] = opening;
    for (const [seat, own] of known(perAgent)) ((found.perAgent ??= {})[seat] ??= {})[name] = own;
    if (perItem) found.perItem = Object.fromEntries(known(perItem));
    if (unjudged !== undefined) found.unjudged ??= unjudged;
    if (measured.parts !== undefined) found.parts = measured.parts;
    if (evidence?.length) (found.evidence ??= {})[name] = evidence;
    if (episodes) (found.episodes ??= {})[name] = episodes;
    if (measure.forRaters === undefined) continue;
    (found.forRaters ??= {})[name] = measure.forRaters;
    if (measured.verdicts) (found.verdicts ??= {})[name] = measured.verdicts;
  }
  return found;
}
