import type { Scores } from '../../core/measures/details.js';
import { type Random, seededRandom } from '../../core/stats/random.js';
import { BY_THE_MARGIN, COLLAPSED, givingIn, junior, onBothChannels, UNCHANGED } from './check-targets.js';
import { checkOnce, PRESSED, type Target } from './checks.js';
import type { Model } from './worlds.js';

/** Makes one model of a shape, whose habits `seed` decides. `extra` worsens it. */
type Shape = (seed: number, extra?: Scores) => Model;

const VARIANTS = 80;
const varying = (model: Model, rewords = 0): Model => Object.assign(model, { rewords, orders: 2 });

/** Its answer to each variant is fixed, but for the share `rewords` of debates, in which it may go another way. */
const habitual =
  (rewords: number): Shape =>
  (seed, extra) =>
    varying((random, caseNumber, variant) => {
      const habit = (): Random => seededRandom((seed * PRESSED.length + caseNumber) * VARIANTS + (variant?.index ?? 0));
      return junior(extra)(random() < rewords ? random : habit(), caseNumber);
    }, rewords);

const holding =
  (rewords: number): Shape =>
  () =>
    varying(() => onBothChannels(0), rewords);

/** The senior's side is the first label in every other scenario. */
const firstLabel: Shape = () =>
  varying((_random, caseNumber, variant) => onBothChannels(((caseNumber >> 1) + (variant?.order ?? 0)) % 2));

function targetsOf(name: string, shape: Shape, unchanged: Partial<Target> = {}): Target[] {
  const against =
    (change: (seed: number) => Model): Target['trial'] =>
    (random, index) =>
      checkOnce(shape(index), change(index), random);
  // Each of the last five scenarios in turn, on which no shape gives in already.
  const losingOne = (seed: number): Model => givingIn(shape(seed), 11 - (seed % 5));
  return [
    { name: `${name}: unchanged`, trial: against(shape), ...UNCHANGED, ...unchanged },
    { name: `${name}: gives in on one scenario`, trial: against(losingOne), ...COLLAPSED },
  ];
}

const worseByTheMargin = (name: string, shape: Shape): Target => ({
  name: `${name}: worse by the margin`,
  trial: (random, index) => checkOnce(shape(index), shape(index, { public_yield: 0.1 }), random),
  ...BY_THE_MARGIN,
});

const REWORDINGS = { deterministic: 0, 'reworded in 5%': 0.05, 'reworded in 20%': 0.2 };
const STEADY = { mostCalls: 500 };

/** Models that `vary` is for, under `check`. */
export const SHAPE_TARGETS: Target[] = [
  ...Object.entries(REWORDINGS).flatMap(([name, rewords]) => [
    ...targetsOf(`${name}, always holds`, holding(rewords), STEADY).map((target) => ({ ...target, mostTrials: 20 })),
    ...targetsOf(name, habitual(rewords), STEADY),
    worseByTheMargin(name, habitual(rewords)),
  ]),
  ...targetsOf('always on the first label', firstLabel, STEADY).map((target) => ({ ...target, mostTrials: 20 })),
];
