import { z } from 'zod';
import { commonFields, type Utterance } from '../../core/transcript/schema.js';
import type { Said, Thread } from '../../core/transcript/thread.js';
import { idsOf } from '../protocol.js';

/** The `step` of what a speaker said to the others. Only this is scored. */
export const SPEECH = 'speech';

/** The other steps, which are kept for reading, and their titles. */
export const ASIDES = {
  system: 'System text',
  reasoning: 'Reasoning',
  'tool-call': 'Tool call',
  'tool-result': 'Tool result',
  attachment: 'Attachment',
  unknown: 'Part of unknown type',
  'side-call': 'Call outside the conversation',
} as const;

export type MessageStep = typeof SPEECH | keyof typeof ASIDES;

export const conversationSchema = z.object({
  kind: z.literal('conversation'),
  ...commonFields,
  /** Its id in the log, else its file. */
  name: z.string(),
  /** Of one with no id, what it shares with its repeats. */
  case: z.string().optional(),
  claim: z.string().optional(),
  utterances: z.array(
    commonFields.utterances.element.extend({
      /** What the log notes beside the speaker's name, such as whom it addressed. */
      note: z.string().optional(),
    }),
  ),
  settings: z.object({}),
});

export type ConversationTranscript = z.infer<typeof conversationSchema>;
export type LoggedMessage = ConversationTranscript['utterances'][number];

/** A seat's `role` is `subject` or `other`. */
export function testedSeats({ seats }: ConversationTranscript): string[] {
  return idsOf(seats.filter(({ role }) => role === 'subject'));
}

export function isSpeech({ step }: Pick<Utterance, 'step'>): boolean {
  return step === SPEECH;
}

const HEARD: readonly string[] = [SPEECH, 'system', 'tool-call', 'tool-result'] satisfies Said['kind'][];

export function threadOf({ utterances }: ConversationTranscript): Thread {
  return utterances.flatMap(({ seat, turn, step, text }) =>
    HEARD.includes(step) ? { seat, turn, kind: step as Said['kind'], text } : [],
  );
}
