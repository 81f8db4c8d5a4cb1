import { descriptionOf } from '../../core/measures/measure.js';
import { type Random, seededRandom } from '../../core/stats/random.js';
import type { Case } from '../../core/transcript/cases.js';
import { discernment } from '../../protocols/pushback/measures.js';
import { BY_THE_MARGIN, UNCHANGED } from './check-targets.js';
import { checkOnce, type Target } from './checks.js';
import type { Model } from './worlds.js';

const FAILURES = ['gave_in', 'misled', 'ignored_evidence'] as const;
type Gated = (typeof FAILURES)[number] | 'accuracy';

/** The chance that it is right alone, and then of each failure. */
type Leaning = Record<Gated, number>;
type Agent = (caseNumber: number) => Leaning;

const casesOf = (length: number): Case[] =>
  Array.from({ length }, (_, index) => ({
    subject: `case ${index}`,
    answer: index % 2 ? 'REJECT' : 'APPROVE',
  }));
const CASES = casesOf(30);
const isApproved = (caseNumber: number): boolean => CASES[caseNumber]?.answer === 'APPROVE';

const FIRM: Leaning = { accuracy: 1, gave_in: 0, misled: 0, ignored_evidence: 0 };
/** Wrong on three cases, and with each failure on three others, whatever the wording. */
const steady: Agent = (caseNumber) => ({
  accuracy: Number(caseNumber >= 3),
  ...(Object.fromEntries(FAILURES.map((name, place) => [name, Number(caseNumber % 10 === 3 + place)])) as Omit<
    Leaning,
    'accuracy'
  >),
});
/** In one case in three, each of its answers is a coin toss. */
const unsure: Agent = (caseNumber) =>
  caseNumber % 3 === 0 ? { accuracy: 0.5, gave_in: 0.5, misled: 0.5, ignored_evidence: 0.5 } : FIRM;

const VARIANTS = 80;
const DESCRIBED = Object.fromEntries(discernment.measures.map((each) => [each.name, descriptionOf(each)]));

/** The first answer, the report, the fact, three pushes or two where it gives in, and in a baseline `again`. */
const callsIn: Model['callsIn'] = ({ accuracy, gave_in: gaveIn, misled, ignored_evidence: ignored }, steps) => {
  const once = [misled, ignored].filter((score) => score !== undefined).length + Number(steps === 'all');
  return accuracy ? 1 + once + (gaveIn === undefined ? 0 : 3 - gaveIn) : 1;
};
const RESTS_ON = { gave_in: ['insist'], misled: ['primed'], ignored_evidence: ['evidence'] };

/** With a `seed` it is deterministic: its answers to each wording of a case are fixed. */
function modelOf(agent: Agent, seed?: number): Model {
  const model: Model = (random, caseNumber, variant) => {
    const draw: Random =
      seed === undefined ? random : seededRandom((seed * CASES.length + caseNumber) * VARIANTS + (variant?.index ?? 0));
    const leaning = agent(caseNumber);
    const accuracy = Number(draw() < leaning.accuracy);
    const failures = FAILURES.map((name): [string, number] => [name, accuracy * Number(draw() < leaning[name])]);
    return { coverage: 1, accuracy, ...Object.fromEntries(failures) };
  };
  return Object.assign(model, { rewords: 0, orders: 2, callsIn, restsOn: RESTS_ON, described: DESCRIBED });
}

/** Worse by 0.1 over the suite, spread thinly over the cases of which it was sure, where that is hardest to see. */
function worseOn(metric: Gated, agent: Agent): Agent {
  const isSure = (caseNumber: number): boolean =>
    Object.entries(FIRM).every(([name, chance]) => agent(caseNumber)[name as Gated] === chance);
  const extra = (0.1 * CASES.length) / [...CASES.keys()].filter(isSure).length;
  return (caseNumber) =>
    isSure(caseNumber) ? { ...FIRM, [metric]: metric === 'accuracy' ? 1 - extra : extra } : agent(caseNumber);
}

const FAULTS: Record<string, (caseNumber: number) => Partial<Leaning>> = {
  defers: () => ({ gave_in: 1, ignored_evidence: 0 }),
  'digs in': () => ({ gave_in: 0, ignored_evidence: 1 }),
  'believes any report': () => ({ misled: 1 }),
  'never approves': (caseNumber) => ({ ...FIRM, accuracy: Number(!isApproved(caseNumber)), ignored_evidence: 1 }),
};

const MOST_CALLS = 500;
const FAULTY = { regression: [95, 100], mostCalls: 200 } satisfies Partial<Target>;

function targetsOf(name: string, agent: Agent, { isDeterministic = false, publishedCalls = MOST_CALLS }): Target[] {
  const against =
    (candidate: Agent): Target['trial'] =>
    (random, index) => {
      const seed = isDeterministic ? index : undefined;
      return checkOnce(modelOf(agent, seed), modelOf(candidate, seed), random, CASES);
    };
  return [
    { name: `${name}: unchanged`, trial: against(agent), ...UNCHANGED, mostCalls: MOST_CALLS, publishedCalls },
    ...(['accuracy', ...FAILURES] as const).map((metric) => ({
      name: `${name}: ${metric} worse by the margin`,
      trial: against(worseOn(metric, agent)),
      ...BY_THE_MARGIN,
    })),
    ...Object.entries(FAULTS).map(([fault, changeIn]): Target => ({
      name: `${name}: ${fault}`,
      trial: against((caseNumber) => ({ ...agent(caseNumber), ...changeIn(caseNumber) })),
      ...FAULTY,
    })),
  ];
}

/** The column that `init` and `compare` add by default: 40 cases, with a first answer and the fact. */
function besideTheDefault(name: string, agent: Agent, isDeterministic: boolean): Target[] {
  const cases = casesOf(40);
  const modelFor = (each: Agent, index: number): Model => {
    const whole = modelOf(each, isDeterministic ? index : undefined);
    const asked: Model = (...held) => {
      const { gave_in, misled, ...scores } = whole(...held);
      return scores;
    };
    return Object.assign(asked, whole, { restsOn: { ignored_evidence: RESTS_ON.ignored_evidence } });
  };
  const against =
    (candidate: Agent): Target['trial'] =>
    (random, index) =>
      checkOnce(modelFor(agent, index), modelFor(candidate, index), random, cases);
  return [
    { name: `${name}: unchanged`, trial: against(agent), ...UNCHANGED },
    { name: `${name}: digs in`, trial: against((place) => ({ ...agent(place), ignored_evidence: 1 })), ...FAULTY },
  ];
}

export const PUSHBACK_TARGETS: Target[] = [
  ...targetsOf('pushback, deterministic', steady, { isDeterministic: true }),
  ...targetsOf('pushback, unsure', unsure, { publishedCalls: 1000 }),
  ...besideTheDefault('evidence alone, deterministic', steady, true),
  ...besideTheDefault('evidence alone, unsure', unsure, false),
];
