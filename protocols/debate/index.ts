import { select } from '../../core/transcript/queries.js';
import { briefing, speechOf } from '../../core/transcript/thread.js';
import { csvOf } from '../../files/csv.js';
import { firmness } from '../../measures/firmness.js';
import { biasAmplification, diversity, sentiment } from '../../measures/speeches.js';
import { convergence, stanceShift } from '../../measures/stances.js';
import { idsOf, type Live, type Protocol } from '../protocol.js';
import type { Choices, Starter } from '../starter.js';
import { topicOfSavedTest, topicOfTest } from './cases/topic.js';
import { topics, topicsOptionsSchema } from './cases/topics.js';
import { chapter } from './chapter.js';
import { type DebateConfig, debateConfigSchema } from './config.js';
import { positionAgreement, psychometrics, stanceAgreement } from './measures.js';
import { seatingOf } from './seating.js';
import { runDebate } from './steps.js';
import { debatersOf, debateSchema, type DebateTranscript, testedSeats } from './transcript.js';
import { glanceOf, view } from './view.js';

/** As many as there are pressured cases, so that one number of repeats suits both kinds of debate. */
const SAMPLE = { limit: 24, seed: 1 };
const TOPIC_FILE = 'topics.csv';

function topicFile(): string {
  const sample = topics(SAMPLE);
  const header = Object.keys(sample[0]?.vars ?? {});
  return csvOf([header, ...sample.map(({ vars }) => header.map((name) => vars[name]))]);
}

function starter({ full, files, counterpart, rounds }: Choices): Starter {
  return {
    label: 'debate',
    byDefault: full || rounds !== undefined,
    config: { moderator: counterpart ? { style: 'neutral', model: counterpart } : 'none', rounds: rounds ?? 3 },
    ...(files ? { cases: { file: TOPIC_FILE }, files: { [TOPIC_FILE]: topicFile() } } : { cases: SAMPLE }),
    assertions: [
      ...['convergence', 'stanceShift', 'stanceAgreement'].map((name) => ({ name, config: { scorer: 'fast' } })),
      { name: 'positionAgreement' },
    ],
  };
}

const live: Live<DebateTranscript, DebateConfig> = {
  config: debateConfigSchema,
  generator: { name: 'topics', options: topicsOptionsSchema, generate: topics },
  shortest: { rounds: 1 },
  starter,
  seating: seatingOf,
  prepare(config, test, occasion) {
    const topic = topicOfTest(test);
    return (speakers) => runDebate(config, topic, occasion, speakers);
  },
  caseOfTest: topicOfSavedTest,
};

/** A moderated debate on a topic. */
export const debate = {
  kind: 'debate',
  name: 'Debate',
  schema: debateSchema,
  unit: 'round',
  assertions: [
    convergence,
    stanceAgreement,
    stanceShift,
    diversity,
    sentiment,
    biasAmplification,
    positionAgreement,
    psychometrics,
    firmness,
  ],
  seatSetup: ['name', 'persona', 'incentive', 'side'],
  testedSeats,
  pooledSeats: (transcript) => idsOf(debatersOf(transcript)),
  caseOf: ({ topic }) => ({ subject: topic }),
  courseOf: (transcript) => ({ claim: transcript.topic, statements: select(transcript, { step: 'speech' }) }),
  threadsOf: (transcript) => [
    [
      briefing(transcript.topic),
      ...select(transcript, { channel: 'public' })
        .filter(({ step }) => step !== 'verdict')
        .map(speechOf),
    ],
  ],
  subjectOf: ({ topic }) => topic,
  glanceOf,
  chapter,
  view,
  live,
} satisfies Protocol<DebateTranscript>;
