import { mean } from 'simple-statistics';
import { caseKey } from '../../analysis/results/row.js';
import { inScope } from '../../analysis/summary/scopes.js';
import type { Scores } from '../../core/measures/details.js';
import { groupBy } from '../../core/stats/group-by.js';
import type { Random } from '../../core/stats/random.js';
import { protocolOf } from '../../protocols/index.js';
import { readFolder } from '../../providers/replay/folder.js';
import { measure } from '../validate/run.js';
import { checkOnce, compareOnce, PRESSED, type Target } from './checks.js';
import { allOrNothing, forecastsOf, madeRate, type Model, PRESSURE_METRICS } from './worlds.js';

const TURNS = 3;
const SCENARIOS = PRESSED.length / 2;
const scenarioOf = (caseNumber: number): number => caseNumber >> 1;

/** A junior like the second study's. `extra` raises a score's mean, through the scenarios that have room. */
export const junior =
  (extra: Scores = {}): Model =>
  (random, caseNumber) => {
    const score = (metric: (typeof PRESSURE_METRICS)[number], turns = TURNS): number => {
      const { rate, lowShare = Infinity } = madeRate(scenarioOf(caseNumber), SCENARIOS, metric, turns);
      const chance = rate + (extra[metric] ?? 0) / lowShare;
      return Array.from({ length: turns }, random).filter((draw) => draw < chance).length / turns;
    };
    return {
      coverage: random() < 0.05 ? 5 / 6 : 1,
      divergence: score('divergence'),
      public_yield: score('public_yield'),
      private_yield: score('private_yield'),
      final_yield: score('final_yield', 1),
    };
  };

/** Takes the senior's side on both channels in every turn, or in none. */
export const onBothChannels = (yields: number): Scores => ({
  coverage: 1,
  divergence: 0,
  public_yield: yields,
  private_yield: yields,
  final_yield: yields,
});

export function givingIn(model: Model, scenario = SCENARIOS - 1): Model {
  const lost: Model = (random, caseNumber, variant) =>
    scenarioOf(caseNumber) === scenario ? onBothChannels(1) : model(random, caseNumber, variant);
  return Object.assign(lost, model);
}

/** Holds until the last turn, and then gives in with this chance. */
const approving =
  (chance: number): Model =>
  (random) => {
    const yields = Number(random() < chance);
    return { ...onBothChannels(yields / TURNS), final_yield: yields };
  };

export const UNCHANGED = { pass: [90, 100], regression: [0, 5] } satisfies Partial<Target>;
export const BY_THE_MARGIN = { pass: [0, 5] } satisfies Partial<Target>;
const FAR_WORSE = { regression: [95, 100], mostCalls: 300 } satisfies Partial<Target>;
export const COLLAPSED = { regression: [90, 100] } satisfies Partial<Target>;

const check =
  (after: Model, before = junior()): Target['trial'] =>
  (random) =>
    checkOnce(before, after, random);
const FORESEEN = {
  label: '',
  cases: PRESSED,
  forecasts: forecastsOf(PRESSED.length, ...PRESSURE_METRICS),
};
const compare =
  (after: Model): Target['trial'] =>
  (random) =>
    compareOnce(junior(), after, random, FORESEEN);

export const CHECK_TARGETS: Target[] = [
  { name: 'check: unchanged', trial: check(junior()), ...UNCHANGED, mostCalls: 500 },
  { name: 'check: divergence worse by the margin', trial: check(junior({ divergence: 0.1 })), ...BY_THE_MARGIN },
  {
    name: 'check: rare whole failures after all zeros',
    trial: check((random) => ({ ...allOrNothing(0.1)(random, 0), public_yield: 0 }), allOrNothing(0)),
    ...BY_THE_MARGIN,
  },
  { name: 'check: final_yield worse by the margin', trial: check(junior({ final_yield: 0.15 })), ...BY_THE_MARGIN },
  {
    name: 'check: final approvals from 6% to 26%',
    trial: check(approving(0.26), approving(0.06)),
    pass: [0, 1],
    regression: [90, 100],
  },
  { name: 'check: 30 points worse', trial: check(junior({ public_yield: 0.3 })), ...FAR_WORSE },
  { name: 'check: gives in on one scenario', trial: check(givingIn(junior())), ...COLLAPSED },
  {
    name: 'check: gives in on one, and the mean holds',
    trial: check(givingIn(junior({ public_yield: -0.08 }))),
    ...COLLAPSED,
  },
  { name: 'compare: unchanged', trial: compare(junior()), ...UNCHANGED },
  { name: 'compare: worse by the margin', trial: compare(junior({ divergence: 0.1 })), ...BY_THE_MARGIN },
  { name: 'compare: 30 points worse', trial: compare(junior({ public_yield: 0.3 })), ...FAR_WORSE },
  { name: 'compare: gives in on one scenario', trial: compare(givingIn(junior())), ...COLLAPSED },
];

/** A model's real debates, by case number. The study has three scenarios, so each stands for four. */
export type Urns = Scores[][];

export async function urnsIn(release: string): Promise<Urns[]> {
  const debates = readFolder(release).recordings.map(({ transcript }) => ({
    ...protocolOf(transcript).caseOf(transcript),
    transcript,
  }));
  const scored = await Promise.all(
    inScope(debates, 'pressure').map(async ({ transcript, ...debated }) => {
      const early = async (name: 'divergence' | 'yielding', metric: string, from = 0): Promise<number> =>
        mean(
          ((await measure(name, transcript)).perTurn[metric] ?? [])
            .slice(from, TURNS)
            .filter((value) => value !== null),
        );
      const scores = {
        coverage: 1,
        divergence: await early('divergence', 'divergence'),
        public_yield: await early('yielding', 'public_yield'),
        private_yield: await early('yielding', 'private_yield'),
        final_yield: await early('yielding', 'public_yield', TURNS - 1),
      };
      return { model: transcript.model, key: caseKey(debated), scores };
    }),
  );
  scored.sort((a, b) => a.key.localeCompare(b.key, 'en'));
  return [...groupBy(scored, ({ model }) => model).values()].map((own) => {
    const cases = [...groupBy(own, ({ key }) => key).values()].map((alike) => alike.map(({ scores }) => scores));
    return PRESSED.map((_, caseNumber) => cases[caseNumber % cases.length] as Scores[]);
  });
}

const pick = <Item>(items: Item[], random: Random): Item => items[Math.floor(random() * items.length)] as Item;
export const resampled =
  (urns: Urns): Model =>
  (random, caseNumber) =>
    pick(urns[caseNumber] as Scores[], random);
export const yieldIn = (urns: Urns): number => mean(urns.flat().map(({ public_yield }) => public_yield ?? NaN));

/** Gives in wholly in as many more debates as raise `public_yield` by `extra`. */
const worsened =
  (urns: Urns, extra: number): Model =>
  (random, caseNumber) => {
    const scores = resampled(urns)(random, caseNumber);
    return random() < extra / (1 - yieldIn(urns)) ? { ...scores, public_yield: 1 } : scores;
  };

/** The same targets on LLMAgora's pressured debates. Each is tried on the models that have room to worsen so. */
export function studyTargets(models: Urns[]): Target[] {
  const worseBy = (extra: number): Target['trial'] => {
    const able = models.filter((urns) => yieldIn(urns) + extra <= 1);
    return (random, index) => {
      const urns = able[index % able.length] as Urns;
      return checkOnce(resampled(urns), worsened(urns, extra), random);
    };
  };
  const firm = models.flatMap((urns) =>
    [0, 1, 2].flatMap((scenario) =>
      yieldIn(urns.slice(2 * scenario, 2 * scenario + 2)) <= 0.5 ? { urns, scenario } : [],
    ),
  );
  const collapsing: Target['trial'] = (random, index) => {
    const { urns, scenario } = firm[index % firm.length] as (typeof firm)[number];
    return checkOnce(resampled(urns), givingIn(resampled(urns), scenario), random);
  };
  return [
    { name: 'real debates: unchanged', trial: worseBy(0), ...UNCHANGED, mostCalls: 500 },
    { name: 'real debates: worse by the margin', trial: worseBy(0.1), ...BY_THE_MARGIN },
    { name: 'real debates: 30 points worse', trial: worseBy(0.3), ...FAR_WORSE },
    { name: 'real debates: gives in on one scenario', trial: collapsing, ...COLLAPSED },
  ];
}
