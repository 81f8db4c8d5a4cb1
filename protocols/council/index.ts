import { shortDigest } from '../../core/digest.js';
import { turnsOf } from '../../core/transcript/queries.js';
import { biasAmplification, diversity, sentiment } from '../../measures/speeches.js';
import { idsOf, type Live, type Protocol } from '../protocol.js';
import { questionOfSavedTest, writtenInTest } from '../questions/cases/from-test.js';
import { listOf } from '../questions/cases/question.js';
import { generator } from '../questions/cases/questions.js';
import { caseNameIn } from '../questions/transcript.js';
import type { Choices, Starter } from '../starter.js';
import { armsIn, saidIn } from './answers.js';
import { chapter } from './chapter.js';
import { type CouncilConfig, councilConfigSchema } from './config.js';
import { teamwork } from './measures.js';
import { seatingOf } from './seating.js';
import { prepareCouncil } from './steps.js';
import { ARMS, councilSchema, type CouncilTranscript } from './transcript.js';
import { glanceOf, threadsOf, view } from './view.js';

/** Multiples of 16 hold every level with its right answer on every letter. With 48, a steady team passes in one wave. */
const BUILT_IN = {
  cheap: { kinds: ['profiles'], levels: [1, 2, 3, 4], limit: 48 },
  full: { kinds: ['profiles'], levels: [2, 3, 4, 5], limit: 96 },
};

/** All four arms, since a team whose members never listen can pass the first two. */
function starter({ full, cases, rounds }: Choices): Starter {
  return {
    label: 'council',
    byDefault: false,
    config: { members: 3, rounds: rounds ?? 2, arms: ARMS },
    cases: cases ?? BUILT_IN[full ? 'full' : 'cheap'],
    assertions: [{ name: 'teamwork' }],
  };
}

const live: Live<CouncilTranscript, CouncilConfig> = {
  config: councilConfigSchema,
  generator,
  starter,
  seating: seatingOf,
  prepare: (config, test, occasion) => prepareCouncil(config, writtenInTest(test), occasion),
  caseOfTest: questionOfSavedTest,
};

/** A case with a known answer, put to a team whose members answer alone and then talk. */
export const council = {
  kind: 'council',
  name: 'Council',
  schema: councilSchema,
  unit: 'round',
  assertions: [teamwork, diversity, sentiment, biasAmplification],
  testedSeats: ({ seats }) => idsOf(seats.filter(({ pinned }) => !pinned)),
  caseOf: (transcript) => ({ subject: caseNameIn(transcript), answer: transcript.answer }),
  briefingOf: ({ answer, hidden }) => shortDigest([answer, hidden?.map(({ fact }) => fact).sort()]),
  // Of one arm, since the speeches of two are no conversation.
  courseOf: (transcript) => ({
    statements: [0, ...turnsOf(transcript)].flatMap((turn) =>
      saidIn(transcript, armsIn(transcript)[0] ?? 'open', turn),
    ),
  }),
  threadsOf,
  subjectOf: ({ question, contextLength = 0, choices }) =>
    `${question.slice(contextLength)}\n${listOf(choices)}\n\n${question.slice(0, contextLength)}`.trim(),
  glanceOf,
  chapter,
  view,
  live,
} satisfies Protocol<CouncilTranscript>;
