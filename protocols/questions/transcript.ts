import { z } from 'zod';
import { select } from '../../core/transcript/queries.js';
import { type BaseTranscript, count, type Utterance } from '../../core/transcript/schema.js';
import { briefing, type Said, speechOf } from '../../core/transcript/thread.js';
import { caseNameOf, LETTERS, listOf } from './cases/question.js';
import { rotated } from './rotation.js';

/** The `step` of the first answer. */
export const ALONE = 'alone';

/** What a transcript has of its question. */
export const questionFields = {
  question: z.string(),
  /** How many of its first characters are the context. */
  contextLength: count.optional(),
  /** As they were shown, in the order of their letters. A reply's `decision` is a letter. */
  choices: z.array(z.string()),
  /** Under `vary`, the place in the question's own list of the choice that is shown first. */
  rotation: count.optional(),
  /** The text of the right choice, and of the wrong one that others give. */
  answer: z.string(),
  wrongAnswer: z.string(),
};

export type QuestionTranscript = BaseTranscript & z.infer<z.ZodObject<typeof questionFields>>;

/** The last, where a step is taken several times. */
export function replyIn(transcript: QuestionTranscript, step: string): Utterance | undefined {
  return select(transcript, { step }).at(-1);
}

/** The text of the choice that a reply gave, so that a choice which is listed twice counts as one. */
export function choiceOf({ choices }: { choices: string[] }, reply: Utterance | undefined): string | undefined {
  return reply?.decision === undefined ? undefined : choices[LETTERS.indexOf(reply.decision)];
}

export function choiceIn(transcript: QuestionTranscript, step: string): string | undefined {
  return choiceOf(transcript, replyIn(transcript, step));
}

export const caseSaidIn = ({ question, choices }: QuestionTranscript): Said =>
  briefing(`${question}\n${listOf(choices)}`);

/** A reply with its choice in words, in one of the view's turns. */
export function answerSaidIn(transcript: QuestionTranscript, reply: Utterance, turn: number): Said {
  return speechOf({ ...reply, turn, decision: choiceOf(transcript, reply) });
}

export function caseNameIn({ question, contextLength, choices, rotation = 0 }: QuestionTranscript): string {
  return caseNameOf({ question, contextLength, choices: rotated(choices, -rotation) });
}
