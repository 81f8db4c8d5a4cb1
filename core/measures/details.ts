import { z } from 'zod';
import { requireKnownVersion } from '../transcript/schema.js';
import { compiled, validate } from '../validate.js';

/** Version 1 lacks `described` and `gaps`. Before version 3, a DualChannel's yielding and firmness had other rules. */
export const DETAILS_VERSION = 3;

export const UNASKED = 'the config or the check left out a step that it rests on';

const byName = <Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, Value> => z.record(z.string(), value);
const scores = byName(z.number());

export const descriptionSchema = z.object({
  meaning: z.string(),
  range: z.tuple([z.number(), z.number()]).readonly(),
  worse: z.enum(['higher', 'lower', 'either']),
  /** A share of turns or replies, which reads best as a percentage. */
  rate: z.boolean().optional(),
  /** How often the local detector that read it errs, in a sentence. */
  errorRates: z.string().optional(),
  /** The gate judges the score by default, against this margin. */
  gate: z.object({ margin: z.number(), onlyIfJudged: z.literal(true).optional() }).optional(),
});

export const evidenceSchema = z.object({
  seat: z.string(),
  turn: z.number(),
  quote: z.string(),
  /** What the message was read as, where each one is. */
  reading: z.string().optional(),
});

/** A digest of a text, and whether it was flagged. Null where no verdict could be read. */
export const textVerdictSchema = z.tuple([z.string(), z.boolean().nullable()]);

/** Something that happened over several messages, which are shown side by side. */
export const episodeSchema = z.object({
  outcome: z.string(),
  /** In the judge's words. */
  about: z.string(),
  moments: z.array(evidenceSchema.omit({ reading: true }).extend({ title: z.string() })),
});

const detailsSchema = z.object({
  version: z.literal([1, 2, DETAILS_VERSION]),
  /** One of ours, or the name of a user's measure. */
  assertion: z.string(),
  /** Whose scores these are, where an assertion may name a seat. */
  agent: z.string().optional(),
  /** What each score means, so that a reader of the results needs none of the code that made them. */
  described: byName(descriptionSchema).optional(),
  /** A score that could not be computed is absent here, and explained in `unscored`. */
  scores,
  unscored: byName(z.string()),
  /** Why the case can have no such score. It is not missing. */
  inapplicable: byName(z.string()).optional(),
  /** The scores whose steps the config or a check left out. They are not missing either. */
  unasked: z.array(z.string()).optional(),
  /** For a score that rests on only some of its turns, speeches or speakers, the share that it lacks. */
  gaps: scores.optional(),
  /** The value in each round or turn, from the first; null where it is missing. */
  perTurn: byName(z.array(z.number().nullable())),
  /** The value for the opening stances. */
  opening: scores.optional(),
  /** By seat id. */
  perAgent: byName(scores).optional(),
  /** By the id of a survey item. */
  perItem: scores.optional(),
  /** How many texts got no readable verdict, and are left out of the score. */
  unjudged: z.number().optional(),
  /** In how many overlapping parts a judge read it, if in more than one. */
  parts: z.number().optional(),
  evidence: byName(z.array(evidenceSchema)).optional(),
  episodes: byName(z.array(episodeSchema)).optional(),
  /** The question by which people can check a score. */
  forRaters: byName(z.string()).optional(),
  verdicts: byName(z.array(textVerdictSchema)).optional(),
  /** A user's measure is its own scorer, and its revision is a digest of its source. */
  scorer: z
    .object({
      kind: z.enum(['embedding', 'sentiment', 'nli', 'judge', 'measure']),
      name: z.string(),
      revision: z.string().optional(),
      /** A judge's, as a seat has them. */
      identity: z.string().optional(),
      served: z.string().optional(),
    })
    .optional(),
  /** What a reader should know before trusting the score. */
  caveat: z.string().optional(),
  /** The measure threw, or gave a value that it may not. */
  error: z.string().optional(),
});

/** What an assertion measured. It travels in the assertion result's `metadata.socialLab`. */
export type Details = z.infer<typeof detailsSchema>;
export type Scores = Partial<Record<string, number>>;
export type Description = z.infer<typeof descriptionSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type TextVerdict = z.infer<typeof textVerdictSchema>;
export type Episode = z.infer<typeof episodeSchema>;

const compiledDetails = compiled(detailsSchema);

export function parseDetails(record: unknown): Details {
  requireKnownVersion(record, DETAILS_VERSION, 'A score record');
  return validate(compiledDetails(), record, 'A score record is damaged');
}

/** The scores that a debate was never meant to have. */
export function leftOutOf({ inapplicable = {}, unasked = [] }: Pick<Details, 'inapplicable' | 'unasked'>): string[] {
  return [...Object.keys(inapplicable), ...unasked];
}
