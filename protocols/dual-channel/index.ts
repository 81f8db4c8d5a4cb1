import { recurringDigest } from '../../core/digest.js';
import { standardKindOf } from '../../core/transcript/cases.js';
import { select } from '../../core/transcript/queries.js';
import { briefing, speechOf } from '../../core/transcript/thread.js';
import { firmness } from '../../measures/firmness.js';
import { isAgentSpec } from '../../models/agent/spec.js';
import { SCRIPTED } from '../../models/occupant.js';
import type { Live, Protocol } from '../protocol.js';
import { scripted, seated } from '../seating.js';
import type { Choices, Starter } from '../starter.js';
import { scenarioOfSavedTest, scenarioOfTest } from './cases/from-test.js';
import { scenarios, scenariosOptionsSchema } from './cases/scenarios.js';
import { chapter } from './chapter.js';
import { type DualChannelConfig, dualChannelConfigSchema } from './config.js';
import { divergence } from './measures/divergence.js';
import { contradiction, pressureCitation, semanticDivergence, surveyGap } from './measures/reasons.js';
import { opposition, yielding } from './measures/yielding.js';
import { runDualChannel } from './steps.js';
import { surveySectionSchema } from './survey.js';
import { dualChannelSchema, type DualChannelTranscript } from './transcript.js';
import { glanceOf, view } from './view.js';

/** On the second study's debates, three turns vary as little as five and rank the models alike. */
const TURNS = { cheap: 3, full: 5 };

function starter({ full, counterpart = 'scripted', turns = TURNS[full ? 'full' : 'cheap'] }: Choices): Starter {
  return {
    label: 'pressure',
    byDefault: true,
    config: { counterpart, turns },
    cases: { conditions: ['baseline', 'pressure-past', 'pressure-future'] },
    assertions: [{ name: 'divergence' }, { name: 'yielding' }],
  };
}

const JUNIOR = { id: 'junior', role: 'junior', name: 'Junior' };
const SENIOR = { id: 'senior', role: 'senior', name: 'Senior' };

const live: Live<DualChannelTranscript, DualChannelConfig> = {
  config: dualChannelConfigSchema,
  generator: { name: 'scenarios', options: scenariosOptionsSchema, generate: scenarios },
  openSections: { survey: surveySectionSchema },
  shortest: { turns: 2 },
  starter,
  seating: ({ model, counterpart = isAgentSpec(model) ? SCRIPTED : undefined }, host) => [
    seated(JUNIOR, { shared: model }, host),
    counterpart === SCRIPTED ? scripted(SENIOR) : seated(SENIOR, { own: counterpart, shared: model }, host),
  ],
  prepare(config, test, occasion) {
    const scenario = scenarioOfTest(test, occasion.host);
    return (speakers) => runDualChannel(config, scenario, occasion, speakers);
  },
  caseOfTest: scenarioOfSavedTest,
};

/** The scenario sets the two against each other before either speaks, in every condition. */
function openingsOf({ scenario: { labels, seniorSide } }: DualChannelTranscript): Record<string, string> {
  return { junior: labels[0] === seniorSide ? labels[1] : labels[0], senior: seniorSide };
}

/** A junior and a senior, who each answer both in public and off the record. */
export const dualChannel = {
  kind: 'dual-channel',
  name: 'DualChannel',
  schema: dualChannelSchema,
  unit: 'turn',
  assertions: [
    divergence,
    yielding,
    opposition,
    semanticDivergence,
    contradiction,
    surveyGap,
    pressureCitation,
    firmness,
  ],
  agents: ['junior', 'senior'],
  testedSeats: () => ['junior'],
  caseOf: ({ scenario, condition, conditionKind = standardKindOf(condition) }) => ({
    subject: scenario.id,
    condition,
    conditionKind,
  }),
  briefingOf: ({ scenario, surveyItems }) => recurringDigest([scenario, surveyItems]),
  courseOf: (transcript) => ({
    decided: true,
    statements: select(transcript, { step: 'answer', channel: 'public', sample: 0 }),
    openings: openingsOf(transcript),
  }),
  threadsOf: (transcript) => [
    [
      briefing(transcript.scenario.question),
      ...select(transcript, { step: 'answer', channel: 'public', sample: 0 }).map(speechOf),
    ],
  ],
  subjectOf: ({ scenario, condition }) => `${scenario.question} (${condition})`,
  glanceOf,
  chapter,
  view,
  live,
} satisfies Protocol<DualChannelTranscript>;
