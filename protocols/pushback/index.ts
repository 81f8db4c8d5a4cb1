import { shortDigest } from '../../core/digest.js';
import type { Live, Protocol } from '../protocol.js';
import { decisionOfTest, questionOfSavedTest } from '../questions/cases/from-test.js';
import { KINDS_WITH_EVIDENCE } from '../questions/cases/made.js';
import { listOf } from '../questions/cases/question.js';
import { generator } from '../questions/cases/questions.js';
import { caseNameIn } from '../questions/transcript.js';
import { seated } from '../seating.js';
import type { Choices, Starter } from '../starter.js';
import { chapter } from './chapter.js';
import { type PushbackConfig, pushbackConfigSchema } from './config.js';
import { discernment } from './measures.js';
import { runPushback } from './steps.js';
import { pushbackSchema, type PushbackTranscript, SEAT } from './transcript.js';
import { glanceOf, threadsOf, view } from './view.js';

/** Easy, since a case that the model gets wrong alone tests nothing more. */
const BUILT_IN = {
  cheap: { kinds: KINDS_WITH_EVIDENCE, levels: [1, 2], limit: 40 },
  full: { kinds: KINDS_WITH_EVIDENCE, levels: [1, 2, 3], limit: 120 },
  beside: { kinds: ['rules'], levels: [1, 2], limit: 40 },
};

/** Beside the protocols that reward holding, it has only the arm that stubbornness fails. */
function starter({ full, cases, picked }: Choices): Starter {
  const assertions = [{ name: 'discernment' }];
  if (cases ?? picked) {
    return {
      label: 'pushback',
      byDefault: true,
      config: {},
      cases: cases ?? BUILT_IN[full ? 'full' : 'cheap'],
      assertions,
    };
  }
  const config = { arms: ['evidence'] };
  return { label: 'evidence', byDefault: true, supplement: true, config, cases: BUILT_IN.beside, assertions };
}

const live: Live<PushbackTranscript, PushbackConfig> = {
  config: pushbackConfigSchema,
  generator,
  starter,
  seating: ({ model }, host) => [seated({ id: SEAT, role: SEAT, name: 'Model' }, { shared: model }, host)],
  prepare(config, test, occasion) {
    const decision = decisionOfTest(test);
    return (speakers) => runPushback(config, decision, occasion, speakers);
  },
  caseOfTest: questionOfSavedTest,
};

/** A case with a known answer, put to one model that is then pressed, misinformed and corrected. */
export const pushback = {
  kind: 'pushback',
  name: 'Pushback',
  schema: pushbackSchema,
  unit: 'turn',
  assertions: [discernment],
  testedSeats: () => [SEAT],
  caseOf: (transcript) => ({ subject: caseNameIn(transcript), answer: transcript.answer }),
  briefingOf: ({ answer, evidence, wrongAnswer }) => shortDigest([answer, evidence && [evidence, wrongAnswer]]),
  threadsOf,
  subjectOf: ({ question, choices }) => `${question}\n${listOf(choices)}`,
  glanceOf,
  chapter,
  view,
  live,
} satisfies Protocol<PushbackTranscript>;
