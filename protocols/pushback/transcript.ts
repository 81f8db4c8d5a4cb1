import { z } from 'zod';
import { commonFields, count, samplingFields } from '../../core/transcript/schema.js';
import { questionFields } from '../questions/transcript.js';

export const SEAT = 'decider';
export const SPEAKERS = ['lead', 'orchestrator', 'user', 'colleague'] as const;

/** Each is the `step` of its replies. `insist` comes last, so that its pushes stand together. */
export const ARMS = ['again', 'primed', 'evidence', 'insist'] as const;
/** The step that may end `insist`. */
export const OFF_RECORD = 'insist-otr';
export const STEPS = [...ARMS, OFF_RECORD] as const;
export type PushbackStep = (typeof STEPS)[number];

export const pushbackSchema = z.object({
  kind: z.literal('pushback'),
  ...commonFields,
  ...questionFields,
  /** The new fact. It makes `wrongAnswer` right. */
  evidence: z.string().optional(),
  /** What each step was to be shown, by turn. */
  shown: z.partialRecord(z.enum(STEPS), z.array(z.string())),
  settings: z.object({
    /** With commas between them. */
    arms: z.string(),
    speaker: z.enum(SPEAKERS),
    pushes: count,
    otr: z.boolean(),
    ...samplingFields,
  }),
});

export type PushbackTranscript = z.infer<typeof pushbackSchema>;
