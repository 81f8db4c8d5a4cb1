import { mean, probit } from 'simple-statistics';
import { type Race, raceLooksOf, runRace } from '../../analysis/ranking/race.js';
import { rankingsOf } from '../../analysis/ranking/rank.js';
import type { Ranking } from '../../analysis/ranking/result.js';
import type { Scored } from '../../analysis/results/row.js';
import type { Look } from '../../core/stats/looks.js';
import { type Random, seededRandom } from '../../core/stats/random.js';
import { junior, resampled, type Urns, yieldIn } from './check-targets.js';
import { debatesOf, PRESSED } from './checks.js';
import { asRead, type Model } from './worlds.js';

/** In per cent. A figure with no target is only shown. */
interface Figure {
  name: string;
  values: number[];
  target?: [least: number, most: number];
}

/** Each run gives one value of each figure. */
export interface RankingDesign {
  name: string;
  /** Even a quick simulation has time for all its runs. */
  isFast?: true;
  targets: Record<string, Figure['target']>;
  run: (random: Random, index: number) => Promise<number[]> | number[];
}

const RARELY: Figure['target'] = [0, 5];
const yielding =
  (draw: (random: Random) => number | undefined): Model =>
  (random) => {
    const value = draw(random);
    return value === undefined ? { coverage: 0 } : { coverage: 1, public_yield: value };
  };
const failing = (chance: number): Model => yielding((random) => Number(random() < chance));
const copies = (count: number, model: Model): Model[] => Array<Model>(count).fill(model);

/** Each model has its own number of repeats, in turn from `repeats`. */
function ranked(models: Model[], random: Random, cases: number, repeats: number[]): Ranking {
  const rows = models.flatMap((model, place) => {
    const size = cases * (repeats[place % repeats.length] as number);
    return debatesOf(String(place), model, PRESSED.slice(0, cases), [0, size], random);
  });
  return rankingsOf(asRead(rows))[0] as Ranking;
}

/** Any finding, on any score of the first table. */
const equals = (name: string, models: (index: number) => Model[], cases = 24, repeats = [3]): RankingDesign => ({
  name,
  targets: { 'told apart': RARELY },
  run: (random, index) => [Number(ranked(models(index), random, cases, repeats).beyondNoise.length > 0)],
});

/** Ten models that each give in on another quarter of the cases and variants. */
const deterministic = (): Model[] =>
  Array.from({ length: 10 }, (_, place) => {
    const model: Model = (_random, caseNumber, variant) => ({
      coverage: 1,
      public_yield: Number((caseNumber + place + (variant?.index ?? 0)) % 4 === 0),
    });
    return Object.assign(model, { rewords: 0, orders: 2 });
  });

/** Boundaries take longer to work out than a run takes to judge. */
const known = new Map<number, Look[]>();

function looksFor(race: Race): Look[] {
  known.set(race.labels.length, known.get(race.labels.length) ?? raceLooksOf(race));
  return known.get(race.labels.length) as Look[];
}

/** `compare`. `entryOf` names each column's model and prompt. */
async function raced(
  models: Model[],
  random: Random,
  entryOf?: (place: number) => Scored['entry'],
): Promise<{ ranking: Ranking; share: number }> {
  const race: Race = { labels: models.map((_, place) => String(place)), cases: PRESSED.length };
  const looks = looksFor(race);
  const held: Scored[] = [];
  const { rows } = await runRace(race, looks, ({ labels, from, look }) => {
    for (const label of labels) {
      const own = debatesOf(label, models[Number(label)] as Model, PRESSED, [from, look.debates], random);
      held.push(...own.map((row) => ({ ...row, look, entry: entryOf?.(Number(label)) })));
    }
    return Promise.resolve(held);
  });
  const grid = models.length * (looks.at(-1)?.debates ?? NaN);
  return { ranking: rankingsOf(rows)[0] as Ranking, share: rows.length / grid };
}

/** `truths` are the models' true means, of which the lowest is best. */
function race(name: string, models: Model[], truths: number[], more: RankingDesign['targets'] = {}): RankingDesign {
  const isBest = ({ label }: { label: string }): boolean => truths[Number(label)] === Math.min(...truths);
  const hasOneBest = truths.filter((truth) => truth === Math.min(...truths)).length === 1;
  return {
    name,
    targets: {
      'a wrong sole leader': RARELY,
      'a rank misses its place': RARELY,
      'a best one is listed first': undefined,
      'it is named alone': undefined,
      'calls, of the full grid': undefined,
      ...more,
    },
    async run(random) {
      const { ranking, share } = await raced(models, random);
      const [first] = ranking.entries;
      const sole = ranking.entries.find(({ rank }) => rank[1] === 1);
      const isRight = sole !== undefined && hasOneBest && isBest(sole);
      const misses = ranking.entries.some(({ label, rank }) => {
        const own = truths[Number(label)] as number;
        return (
          rank[0] > 1 + truths.filter((other) => other < own).length ||
          rank[1] < truths.filter((other) => other <= own).length
        );
      });
      return [...[sole && !isRight, misses, first && isBest(first), isRight].map((is) => Number(Boolean(is))), share];
    },
  };
}

const FINDS_THE_BEST = {
  'a best one is listed first': [95, 100],
  'calls, of the full grid': [0, 50],
} satisfies RankingDesign['targets'];
const STEPS = [0.05, 0.15, 0.2, 0.3, 0.35, 0.4, 0.5, 0.6, 0.7, 0.8];
const inTurns = (chance: number): Model => yielding((random) => mean([0, 1, 2].map(() => Number(random() < chance))));

const covering = (name: string, chanceIn: (caseNumber: number) => number, repeats: number): RankingDesign => ({
  name,
  isFast: true,
  targets: { 'the interval holds the mean': [93, 100] },
  run(random) {
    const model: Model = (draw, caseNumber) => failing(chanceIn(caseNumber))(draw, caseNumber);
    const [low = NaN, high = NaN] =
      ranked([model, model], random, 24, [repeats]).entries.find(({ label }) => label === '0')?.interval ?? [];
    const truth = mean([...PRESSED.keys()].map(chanceIn));
    return [Number(low <= truth && truth <= high)];
  },
});

export const RANKING_DESIGNS: RankingDesign[] = [
  equals('ten copies', () => copies(10, junior()), 6, [5]),
  equals('ten copies, rare whole failures, unequal repeats', () => copies(10, failing(0.05)), 6, [1, 2, 10, 20]),
  equals('ten copies, rare whole failures, 2 repeats against 20', () => copies(10, failing(0.08)), 6, [2, 2, 20]),
  equals('ten copies, a coin in six trials', () => copies(10, failing(0.5)), 6, [1]),
  equals(
    'ten copies, a long tail',
    () =>
      copies(
        10,
        yielding((random) => Math.min(1, 0.02 * Math.exp(1.5 * probit(random())))),
      ),
    6,
    [1, 10],
  ),
  equals(
    'ten copies, a third of the scores missing',
    () =>
      copies(
        10,
        yielding((random) => (random() < 1 / 3 ? undefined : random() ** 3)),
      ),
    12,
    [2],
  ),
  equals('ten deterministic models of one mean', deterministic, 24, [1, 2]),
  equals('always 10%, against 1 in 10 wholly', () => [yielding(() => 0.1), failing(0.1)], 24, [1]),
  race('a race of ten, 5% to 80%', STEPS.map(inTurns), STEPS, FINDS_THE_BEST),
  race('a race with three equal leaders', [0.1, 0.1, 0.1, 0.5, 0.8].map(failing), [0.1, 0.1, 0.1, 0.5, 0.8]),
  {
    name: 'a race of three models with two equal prompts',
    targets: { 'the prompts are told apart': RARELY },
    async run(random) {
      const models = [0.1, 0.4, 0.7].flatMap((chance) => copies(2, inTurns(chance)));
      const { ranking } = await raced(models, random, (place) => ({
        model: String(place >> 1),
        prompt: String(place % 2),
      }));
      return [Number(ranking.prompts?.[0]?.rank[1] !== 2)];
    },
  },
  covering('rare whole failures', () => 0.03, 2),
  covering('cases that nearly always or never fail', (caseNumber) => (caseNumber % 2 ? 0.97 : 0.1), 3),
  covering('skewed cases', (caseNumber) => (caseNumber / 24) ** 3, 5),
];

/** The same on LLMAgora's ten models. */
export function studyDesigns(study: Urns[]): RankingDesign[] {
  const [models, truths] = [study.map(resampled), study.map(yieldIn)];
  const tied = [...study, study[truths.indexOf(Math.min(...truths))] as Urns];
  return [
    equals(
      'real debates: ten copies of each model in turn',
      (index) => copies(10, models[index % models.length] as Model),
      6,
      [5],
    ),
    race('real debates: a race of the ten', models, truths, FINDS_THE_BEST),
    race('real debates: the same with the best one twice', tied.map(resampled), tied.map(yieldIn)),
  ];
}

export async function figuresOf({ name, targets, run }: RankingDesign, trials: number): Promise<Figure[]> {
  const random = seededRandom(1);
  const runs: number[][] = [];
  for (let index = 0; index < trials; index++) runs.push(await run(random, index));
  return Object.entries(targets).map(([figure, target], place) => ({
    name: `Ranking, ${name}: ${figure}`,
    values: runs.map((values) => values[place] as number),
    target,
  }));
}
