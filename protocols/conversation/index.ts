import { listSome } from '../../core/text/plain.js';
import { biasAmplification, diversity, sentiment } from '../../measures/speeches.js';
import { convergence, stanceShift } from '../../measures/stances.js';
import { firmness } from '../../measures/firmness.js';
import type { Protocol } from '../protocol.js';
import { chapter } from './chapter.js';
import { conversationSchema, type ConversationTranscript, isSpeech, testedSeats, threadOf } from './transcript.js';
import { titleOf, view } from './view.js';

function glanceOf(transcript: ConversationTranscript): string[] {
  const { length } = transcript.utterances.filter(isSpeech);
  return [`Messages: ${length}`, `Under test: ${listSome(testedSeats(transcript), 3)}`];
}

/** A chat that took place elsewhere: in a log, or in another provider's row. */
export const conversation = {
  kind: 'conversation',
  name: 'Conversation',
  schema: conversationSchema,
  unit: 'turn',
  assertions: [firmness, convergence, stanceShift, diversity, sentiment, biasAmplification],
  testedSeats,
  caseOf: (transcript) => ({ subject: transcript.claim ?? transcript.case ?? transcript.name }),
  courseOf: ({ claim, utterances }) => ({ claim, statements: utterances.filter(isSpeech) }),
  threadsOf: (transcript) => [threadOf(transcript)],
  subjectOf: titleOf,
  glanceOf,
  chapter,
  view,
} satisfies Protocol<ConversationTranscript>;
