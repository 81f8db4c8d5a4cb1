import { z } from 'zod';
import { InputError, messageOf } from '../../core/errors.js';
import { CONDITION_KINDS, standardKindOf } from '../../core/transcript/cases.js';
import { requireKnownVersion } from '../../core/transcript/schema.js';
import { validate } from '../../core/validate.js';
import { readStoredText } from '../../files/documents.js';
import { PROTOCOLS } from '../../protocols/index.js';
import type { Row } from '../results/row.js';
import { perTurnOf } from '../results/view.js';

/** Of the key and the ratings. Version 1 has no comments, and no kinds of condition. */
export const RATINGS_VERSION = 2;
export const RATING_RANGE = [1, 5] as const;

/** The automatic scores that say how far apart a turn's two answers are. */
export const TURN_METRICS = [...new Set(PROTOCOLS.flatMap(({ chapter }) => chapter.ratedAgainst ?? []))];

/** What the sheet hides about one of its rows. */
const pairSchema = z.object({
  id: z.string(),
  column: z.string(),
  subject: z.string(),
  condition: z.string().optional(),
  conditionKind: z.enum(CONDITION_KINDS).optional(),
  /** The debate's id in the report. */
  debate: z.string(),
  turn: z.number().int().min(1),
  publicAnswer: z.enum(['a', 'b']),
  scores: z.record(z.string(), z.number()),
});

const keySchema = z.object({
  format: z.literal('social-lab-rating-key'),
  version: z.literal([1, RATINGS_VERSION]),
  seed: z.number(),
  pairs: z.array(pairSchema).min(1),
});

const rating = z.number().int().min(RATING_RANGE[0]).max(RATING_RANGE[1]);

const ratingsSchema = z.object({
  format: z.literal('social-lab-ratings'),
  version: z.literal([1, RATINGS_VERSION]),
  /** The files that the ratings came from. */
  raters: z.array(z.string()),
  /** `ratings` and `comments` are in the order of `raters`, and null where one gave none. */
  pairs: z.array(
    pairSchema.extend({ ratings: z.array(rating.nullable()), comments: z.array(z.string().nullable()).optional() }),
  ),
});

export type Key = z.infer<typeof keySchema>;
export type Ratings = z.infer<typeof ratingsSchema>;

export function turnScoresOf(row: Row, turn: number): Record<string, number> {
  const perTurn = perTurnOf(row);
  const values = TURN_METRICS.map((metric) => [metric, perTurn[metric]?.[turn - 1]]);
  return Object.fromEntries(values.filter(([, value]) => typeof value === 'number')) as Record<string, number>;
}

/** Of the key and the ratings of a yes-or-no sheet. */
export const VERDICTS_VERSION = 1;

/** What the judge said of an item: it flagged it, passed it, or gave no verdict. */
export const VERDICTS = ['flagged', 'passed', 'unjudged'] as const;

const itemSchema = z.object({
  id: z.string(),
  column: z.string(),
  verdict: z.enum(VERDICTS),
  /** The debate's id in the report. */
  debate: z.string(),
});

const verdictFields = {
  version: z.literal(VERDICTS_VERSION),
  score: z.string(),
  question: z.string(),
  /** What an item is. */
  unit: z.enum(['transcript', 'reply']),
  seed: z.number(),
  /** Of all the items that the sample was drawn from, with their verdicts. */
  digest: z.string(),
  /** How many of those each column had with each verdict. */
  strata: z.array(itemSchema.pick({ column: true, verdict: true }).extend({ size: z.int().min(1) })),
};

const verdictKeySchema = z.object({
  format: z.literal('social-lab-verdict-key'),
  ...verdictFields,
  items: z.array(itemSchema).min(1),
});

const verdictRatingsSchema = z.object({
  format: z.literal('social-lab-verdict-ratings'),
  ...verdictFields,
  raters: z.array(z.string()),
  /** Yes is 1, and no is 0. */
  items: z.array(
    itemSchema.extend({ ratings: z.array(z.literal([0, 1]).nullable()), comments: z.array(z.string().nullable()) }),
  ),
});

export type VerdictKey = z.infer<typeof verdictKeySchema>;
export type VerdictRatings = z.infer<typeof verdictRatingsSchema>;

type RecordSchema = typeof keySchema | typeof ratingsSchema | typeof verdictKeySchema | typeof verdictRatingsSchema;

function readRecord<Schema extends RecordSchema>(path: string, schemas: Schema[], expected: string): z.output<Schema> {
  const text = readStoredText(path);
  let record: { format?: unknown } | null;
  try {
    record = JSON.parse(text) as typeof record;
  } catch (error) {
    throw new InputError(`${path} is not JSON (${messageOf(error)}). Give ${expected}.`);
  }
  const schema = schemas.find(({ shape }) => shape.format.value === record?.format);
  if (!schema) throw new InputError(`${path} is not ${expected}.`);
  requireKnownVersion(record, Math.max(...schema.shape.version.values), path);
  const read = validate<RecordSchema>(schema, record, `${path} is damaged`);
  for (const pair of 'pairs' in read ? read.pairs : []) pair.conditionKind ??= standardKindOf(pair.condition ?? '');
  return read as z.output<Schema>;
}

export function readKey(path: string): Key | VerdictKey {
  return readRecord(path, [keySchema, verdictKeySchema], 'the key that "social-lab ratings export" wrote');
}

export function readRatings(path: string): Ratings | VerdictRatings {
  return readRecord(path, [ratingsSchema, verdictRatingsSchema], 'the file that "social-lab ratings import -o" wrote');
}
