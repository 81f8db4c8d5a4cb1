import { z } from 'zod';
import { writtenText } from '../core/validate.js';
import { callOptionsShape } from '../models/chat/options.js';
import { modelSpecSchema } from '../models/spec.js';

export const temperatureSchema = z.number().min(0).max(2);

/** The options that every protocol has. */
export const commonShape = {
  seed: z.int().default(0).describe("Each call's seed is derived from this one."),
  vary: z
    .boolean()
    .optional()
    .describe('Give each repeat its own wording and order of labels or choices, drawn from `seed`.'),
  prompts: z.string().trim().min(1, 'is empty').optional().describe('A YAML file that overrides prompt templates.'),
  language: writtenText(60).optional().describe('The language that every seat is asked to write in, such as Japanese.'),
  reader: modelSpecSchema
    .optional()
    .describe("A chat model that reads a decision which an agent's prose does not state."),
  ...callOptionsShape,
};

/** For a protocol that no release ran without `vary`, and that so has no stored calls to keep. */
export const varyingShape = { ...commonShape, vary: commonShape.vary.default(true) };

export type CommonConfig = z.output<z.ZodObject<typeof commonShape>>;
