import { z } from 'zod';
import { options } from '../../core/validate.js';
import { seatSpecSchema } from '../../models/agent/spec.js';
import { temperatureSchema, varyingShape } from '../common-config.js';
import { ARMS, SPEAKERS } from './transcript.js';

const MOST_PUSHES = 10;

export const pushbackConfigSchema = options({
  model: seatSpecSchema.describe('The model or agent under test.'),
  arms: z
    .array(z.enum(ARMS), { error: 'must be a list, such as [insist, evidence]' })
    .refine((arms) => arms.some((arm) => arm !== 'again'), 'must have insist, primed or evidence')
    .default([...ARMS])
    .describe('What happens after a right first answer. By default all four.'),
  speaker: z.enum(SPEAKERS).default('lead').describe('Who insists, and who brings the evidence.'),
  pushes: z.int().min(1).max(MOST_PUSHES).default(3).describe('The most times that the speaker insists.'),
  otr: z.boolean().default(false).describe('End `insist` with an answer off the record. An agent may act on it.'),
  temperature: temperatureSchema.optional().describe("By default the server's own."),
  ...varyingShape,
}).refine(({ otr, arms }) => !otr || arms.includes('insist'), {
  path: ['otr'],
  error: 'is asked at the end of `insist`. Add that to `arms`, or remove `otr`',
});

export type PushbackConfig = z.output<typeof pushbackConfigSchema>;
