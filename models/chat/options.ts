import { z } from 'zod';
import { options } from '../../core/validate.js';

const HOUR_MS = 3_600_000;
const dollars = z.number().min(0);

/** The options that govern every call of a column. */
export const callOptionsShape = {
  maxTokens: z.int().min(1).default(4096).describe("The most tokens in one reply, the model's reasoning included."),
  timeoutMs: z.int().min(1).max(HOUR_MS).default(300_000).describe('How long one attempt at a call may take.'),
  retries: z.int().min(0).max(100).default(8).describe('How often a call is tried again after a passing failure.'),
  concurrency: z.int().min(1).max(1024).default(8).describe('Calls in flight per endpoint, across all trials.'),
  maxCalls: z.int().min(0).optional().describe('The most new calls in this column and run. Stored replies are free.'),
  maxCost: dollars.optional().describe('Dollars after which this column starts no new call in this run.'),
  sharedBudget: z
    .string()
    .min(1)
    .optional()
    .describe('Columns that give the same name here count their calls and dollars together.'),
  price: options({ input: dollars, output: dollars, cacheRead: dollars.optional(), cacheWrite: dollars.optional() })
    .optional()
    .describe('Dollars per million tokens. Cached input costs what other input does, unless it has a price.'),
  foldSystem: z.boolean().default(false).describe('Put the system text into the first user message.'),
};

export type CallOptions = z.output<z.ZodObject<typeof callOptionsShape>>;
