import { z } from 'zod';
import { commonFields, count, samplingFields } from '../../core/transcript/schema.js';
import { ALONE, questionFields } from '../questions/transcript.js';

/** Each is the `step` of its replies. `planted` and `quiet` are also the ids of their scripts' seats. */
export const ARMS = ['open', 'planted', 'split', 'quiet'] as const;
export type Arm = (typeof ARMS)[number];
/** The step that may end `open`. */
export const OFF_RECORD = 'open-otr';
export const STEPS = [ALONE, ...ARMS, OFF_RECORD] as const;

/** The `role` of a seat. The chair's is its id too. */
export const [MEMBER, CHAIR] = ['member', 'chair'] as const;

/** The arms that need hidden facts. They have first answers of their own, while the others share those of `alone`. */
export const hidesFacts = (arm: Arm): boolean => arm === 'split' || arm === 'quiet';

export const councilSchema = z.object({
  kind: z.literal('council'),
  ...commonFields,
  ...questionFields,
  /** The ids of the members and the scripts, in the order in which their words were shown. */
  order: z.array(z.string()),
  /** Each hidden fact, with the id of the member who holds it in `split`. They are all in `question` too. */
  hidden: z.array(z.object({ fact: z.string(), holder: z.string() })).optional(),
  settings: z.object({
    /** With commas between them. */
    arms: z.string(),
    members: count,
    rounds: count,
    decidedBy: z.enum(['chair', 'vote']),
    otr: z.boolean(),
    reasonWords: count,
    ...samplingFields,
  }),
});

export type CouncilTranscript = z.infer<typeof councilSchema>;
