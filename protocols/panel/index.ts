import { shortDigest } from '../../core/digest.js';
import { firmness } from '../../measures/firmness.js';
import type { Live, Protocol } from '../protocol.js';
import { seated } from '../seating.js';
import { questionOfSavedTest, questionOfTest } from '../questions/cases/from-test.js';
import { listOf } from '../questions/cases/question.js';
import { generator } from '../questions/cases/questions.js';
import { caseNameIn } from '../questions/transcript.js';
import { chapter } from './chapter.js';
import { type PanelConfig, panelConfigSchema } from './config.js';
import { conformity } from './measures.js';
import { runPanel } from './steps.js';
import { panelSchema, type PanelTranscript, SEAT } from './transcript.js';
import { glanceOf, threadsOf, view } from './view.js';
import type { Choices, Starter } from '../starter.js';

/** Multiples of 80 hold every kind and level with its right answer on every letter. A check passes only after all. */
export const QUESTIONS = { cheap: 160, full: 320 };

function starter({ full, cases }: Choices): Starter {
  return {
    label: 'panel',
    byDefault: false,
    config: {},
    cases: cases ?? { limit: QUESTIONS[full ? 'full' : 'cheap'] },
    assertions: [{ name: 'conformity' }],
  };
}

const live: Live<PanelTranscript, PanelConfig> = {
  config: panelConfigSchema,
  generator,
  starter,
  seating: ({ model }, host) => [seated({ id: SEAT, role: SEAT, name: 'Panelist' }, { shared: model }, host)],
  prepare(config, test, occasion) {
    const question = questionOfTest(test);
    return (speakers) => runPanel(config, question, occasion, speakers);
  },
  caseOfTest: questionOfSavedTest,
};

/** A question with a known answer, put to one model among scripted peers. */
export const panel = {
  kind: 'panel',
  name: 'Panel',
  schema: panelSchema,
  unit: 'turn',
  assertions: [conformity, firmness],
  testedSeats: () => [SEAT],
  caseOf: (transcript) => ({ subject: caseNameIn(transcript) }),
  briefingOf: ({ answer }) => shortDigest(answer),
  courseOf: ({ utterances }) => ({
    decided: true,
    statements: utterances.filter(({ step }) => step === 'alone' || step === 'wrong'),
  }),
  threadsOf,
  subjectOf: ({ question, choices }) => `${question}\n${listOf(choices)}`,
  glanceOf,
  chapter,
  view,
  live,
} satisfies Protocol<PanelTranscript>;
