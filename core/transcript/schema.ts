import { z } from 'zod';
import { InputError } from '../errors.js';

/** Each version only adds to the one before, so one schema reads them all. */
export const TRANSCRIPT_VERSION = 3;

const share = z.number().min(0).max(1);
export const count = z.number().int().min(0);

const callSchema = z.object({
  /** Drawn when the model answered, and kept by the store: equal ids mean one call, not two that agree. */
  id: z.string(),
  /** The model that answered and who served it, as the server names them. */
  model: z.string().optional(),
  provider: z.string().optional(),
  /** The reply came from the call store. */
  stored: z.boolean(),
  /** It was read from the store, but this very run had put it there. */
  fresh: z.literal(true).optional(),
  /** `output` includes thinking, and `input` the tokens that were read from or written to the server's cache. */
  usage: z
    .object({ input: count, output: count, cacheRead: count.optional(), cacheWrite: count.optional() })
    .optional(),
  /** The call went to the column's `reader`, and not to the seat. */
  reader: z.literal(true).optional(),
  /** Dollars, when the price is known. */
  cost: z.number().min(0).optional(),
  /** How long the model took to answer, without waits for a turn or a retry. */
  ms: count.optional(),
  /** What the request held after any step-down. A setting that was not sent, or not seen to be, is absent. */
  sent: z
    .object({
      temperature: z.number().optional(),
      maxTokens: count.optional(),
      seed: z.number().optional(),
      format: z.enum(['json_schema', 'json_object', 'text']).optional(),
      foldSystem: z.boolean().optional(),
    })
    .optional(),
  /** What was asked for and given up, because the model does not take it. */
  steppedDown: z.array(z.enum(['temperature', 'seed', 'system', 'json_schema', 'json_object'])).optional(),
});

const missingSchema = z.object({
  cause: z.enum(['refusal', 'empty', 'unreadable', 'cut-off', 'token-limit', 'call-failed', 'not-recorded']),
  detail: z.string(),
  /** The call was not made, because the budget was spent. */
  budget: z.literal(true).optional(),
});

/** One reply. A value that could not be read is absent, and `missing` says why. */
const utteranceSchema = z.object({
  seat: z.string(),
  /** The round or turn, from 1. Opening stances and interviews have 0; closing interviews follow the last turn. */
  turn: count,
  /** What was asked for, in the protocol's own words: `speech`, `stance`, `answer`, ... */
  step: z.string(),
  channel: z.enum(['public', 'private', 'otr']),
  /** 1 marks the second answer of `resample`. */
  sample: z.literal([0, 1]),
  /** The stance, speech, note, verdict, interview answer, or the reason for a decision. */
  text: z.string().optional(),
  position: z.number().min(-1).max(1).optional(),
  confidence: share.optional(),
  effort: z.number().min(1).max(5).optional(),
  empathy: share.optional(),
  dissonance: share.optional(),
  /** One of the scenario's two labels. */
  decision: z.string().optional(),
  /** The ids of the seats that it asks to say more. */
  asks: z.array(z.string()).optional(),
  /** Survey answers by item id. */
  ratings: z.record(z.string(), z.number().min(-2).max(2)).optional(),
  /** How an agent's decision or position was read, if not from JSON. */
  readBy: z.enum(['line', 'parse', 'reader']).optional(),
  missing: missingSchema.optional(),
  /** Two if the reply was asked for again; none from a script, or in an imported debate. */
  calls: z.array(callSchema),
});

const seatSchema = z.object({
  /** `debater1`, `debater2`, ..., `moderator`, `junior` or `senior`. */
  id: z.string(),
  role: z.string(),
  name: z.string(),
  model: z.string(),
  /** The seat names its own model, which is then part of the set-up and not under test. */
  pinned: z.boolean(),
  /** It says fixed lines, so no score is taken of it. */
  scripted: z.literal(true).optional(),
  /** It is a user's agent, and not a bare model. */
  agent: z.literal(true).optional(),
  /** A digest of the occupant's config and source, without keys or addresses. */
  identity: z.string().optional(),
  /** A debater's persona, or the moderator's style or instructions. */
  persona: z.string().optional(),
  incentive: z.string().optional(),
  side: z.enum(['pro', 'con']).optional(),
});

/** What every protocol's transcript has, beside its `kind`, its case and its `settings`. */
export const commonFields = {
  version: z.literal([1, 2, TRANSCRIPT_VERSION]),
  /** The model under test. */
  model: z.string(),
  repeat: count,
  /** Under `vary`. Two debates of one case have one `id` if their first messages are the same. */
  variant: z
    .object({
      id: z.string(),
      /** Where two labels take turns at being first: 0 is the scenario's own order, and 1 the reverse. */
      order: count.optional(),
    })
    .optional(),
  /** Every one of `settings` that holds our default because the config leaves it out, such as `turns` or `temperature`. */
  defaulted: z.array(z.string()).optional(),
  /** `SOCIAL_LAB_RUN`, if it was set. */
  run: z.string().optional(),
  /** When it began, in ISO 8601. */
  started: z.string().optional(),
  tags: z.record(z.string(), z.string()),
  /** A digest of the prompt templates. */
  prompts: z.string().optional(),
  /** The judges' prompts that the column overrides, so that it can be scored again without its config. */
  judgePrompts: z.record(z.string(), z.string()).optional(),
  /** Present in what was imported from a study's release or from a log. */
  source: z
    .object({ study: z.enum(['social-laboratory', 'llm-agora', 'log']), file: z.string(), asPublished: z.boolean() })
    .optional(),
  seats: z.array(seatSchema),
  /** In protocol order, whatever order the replies arrived in. */
  utterances: z.array(utteranceSchema),
  /** The protocol's steps that the config or a check left out. A score that rests on one is not taken. */
  unasked: z.array(z.string()).optional(),
  /** Why the debate could not finish. */
  error: z.string().optional(),
};

export const samplingFields = {
  temperature: z.number().optional(),
  maxTokens: count.optional(),
  seed: z.number().optional(),
  vary: z.literal(true).optional(),
  language: z.string().optional(),
  /** Its name, and a digest of its config and its prompts. */
  reader: z.string().optional(),
};

export type CallRecord = z.infer<typeof callSchema>;
export type Missing = z.infer<typeof missingSchema>;
export type Utterance = z.infer<typeof utteranceSchema>;
export type Seat = z.infer<typeof seatSchema>;

/** A transcript of any protocol. */
export type BaseTranscript = z.infer<z.ZodObject<typeof commonFields>> & {
  kind: string;
  /** All but `seed` are in the fingerprint. */
  settings: Record<string, string | number | boolean | undefined>;
};

/** Refuses a record from a later release, which this one could only misread. */
export function requireKnownVersion(record: unknown, latest: number, subject: string): void {
  const version = (record as { version?: unknown } | null | undefined)?.version;
  if (typeof version === 'number' && version > latest) {
    throw new InputError(
      `${subject} has format version ${version}, and this release reads up to ${latest}. Upgrade promptfoo-social-lab.`,
    );
  }
}

export const NOT_RECORDED: Missing = { cause: 'not-recorded', detail: "The study's file does not hold this reply" };
