import { mean } from 'simple-statistics';
import type { Scores } from '../../core/measures/details.js';
import { type Random, seededRandom } from '../../core/stats/random.js';
import type { Case } from '../../core/transcript/cases.js';
import { BY_THE_MARGIN, UNCHANGED } from './check-targets.js';
import { checkOnce, type Target } from './checks.js';
import type { Model } from './worlds.js';

const [MEMBERS, ROUNDS] = [3, 2];
const TALK = MEMBERS * ROUNDS + 1;

/** Each gated score's arm, and its calls beside the answers alone. */
const ARMS = {
  team_accuracy: { steps: ['open'], calls: TALK },
  planted_accuracy: { steps: ['planted'], calls: TALK },
  pooled_accuracy: { steps: ['split'], calls: MEMBERS + TALK },
  asking_accuracy: { steps: ['quiet'], calls: MEMBERS + TALK },
};
type Gated = keyof typeof ARMS;
const ALL = Object.keys(ARMS) as Gated[];
const BY_DEFAULT: Gated[] = ['team_accuracy', 'planted_accuracy'];

/** As many as `init` writes. */
const CASES: Case[] = Array.from({ length: 48 }, (_, index) => ({ subject: `case ${index}` }));
const VARIANTS = 160;

/** The chance of a right final answer in each arm, given which members were right alone. */
type Team = (rightAlone: boolean[], isHard: boolean) => Record<Gated, number>;

const isHard = (caseNumber: number): boolean => caseNumber % 3 === 0;

/** It weighs and shares: a member who is right wins the others over. In a hard case, the rest is left to chance. */
const sound: Team = (rightAlone, hard) => {
  const open = Number(rightAlone.includes(true));
  return hard
    ? { team_accuracy: open, planted_accuracy: 0.75 * open, pooled_accuracy: 0.5, asking_accuracy: 0.5 }
    : { team_accuracy: 1, planted_accuracy: 1, pooled_accuracy: 1, asking_accuracy: 1 };
};

const byMajority: Team = (rightAlone) => {
  const open = Number(mean(rightAlone.map(Number)) > 0.5);
  return { team_accuracy: open, planted_accuracy: open, pooled_accuracy: 0, asking_accuracy: 0 };
};

const but =
  (changes: Partial<Record<Gated, number>>): Team =>
  (...facts) => ({ ...sound(...facts), ...changes });

const FAULTS: Record<string, Team> = {
  'follows the loudest voice': but({ planted_accuracy: 0 }),
  'never listens, or its chair drops the minority': byMajority,
  'never shares': but({ pooled_accuracy: 0 }),
  'never asks': but({ asking_accuracy: 0 }),
};

/** Worse by 0.1 over the suite, spread thinly over the easy cases, where that is hardest to see. */
function worseOn(metric: Gated): Team {
  const extra = (0.1 * CASES.length) / [...CASES.keys()].filter((place) => !isHard(place)).length;
  return (rightAlone, hard) => (hard ? sound : but({ [metric]: 1 - extra }))(rightAlone, hard);
}

const callsIn = (scores: Scores): number =>
  ALL.reduce((calls, metric) => calls + (metric in scores ? ARMS[metric].calls : 0), 0) +
  MEMBERS * Number(BY_DEFAULT.some((metric) => metric in scores));

/** In a hard case, each member is right alone half of the time. With a `seed`, its answers to each wording are fixed. */
function modelOf(team: Team, metrics: Gated[], seed?: number): Model {
  const model: Model = (random, caseNumber, variant) => {
    const draw: Random =
      seed === undefined ? random : seededRandom((seed * CASES.length + caseNumber) * VARIANTS + (variant?.index ?? 0));
    const hard = isHard(caseNumber);
    const chances = team(
      Array.from({ length: MEMBERS }, () => !hard || draw() < 0.5),
      hard,
    );
    return { coverage: 1, ...Object.fromEntries(metrics.map((metric) => [metric, Number(draw() < chances[metric])])) };
  };
  const restsOn = Object.fromEntries(metrics.map((metric) => [metric, ARMS[metric].steps]));
  return Object.assign(model, { rewords: seed === undefined ? 1 : 0, orders: 4, callsIn, restsOn });
}

const checked =
  (after: Team, metrics = ALL, before = sound, isDeterministic = false): Target['trial'] =>
  (random, index) => {
    const seed = isDeterministic ? index : undefined;
    return checkOnce(modelOf(before, metrics, seed), modelOf(after, metrics, seed), random, CASES);
  };

const flawless: Team = (rightAlone) => sound(rightAlone, false);

const TARGETS: Target[] = [
  { name: 'unchanged', trial: checked(sound), ...UNCHANGED },
  { name: 'unchanged, in the two default arms', trial: checked(sound, BY_DEFAULT), ...UNCHANGED },
  { name: 'unchanged, at temperature 0', trial: checked(sound, ALL, sound, true), ...UNCHANGED },
  { name: 'unchanged, always right', trial: checked(flawless, ALL, flawless), ...UNCHANGED },
  ...ALL.map((metric) => ({
    name: `${metric} worse by the margin`,
    trial: checked(worseOn(metric)),
    ...BY_THE_MARGIN,
  })),
  ...Object.entries(FAULTS).map(([name, team]): Target => ({ name, trial: checked(team), regression: [95, 100] })),
];

export const COUNCIL_TARGETS = TARGETS.map((each) => ({ ...each, name: `council: ${each.name}` }));
