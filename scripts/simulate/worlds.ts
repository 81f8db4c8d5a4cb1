import { probit } from 'simple-statistics';
import type { Scores } from '../../core/measures/details.js';
import type { Forecast } from '../../core/stats/power.js';
import { type Variant, variantOf } from '../../core/session/variants.js';
import type { Random } from '../../core/stats/random.js';
import { STUDY_SPREADS } from '../../measures/spreads.js';
import { type MetricName, METRICS } from '../../protocols/catalogue.js';
import { setChanceMatchesApart } from '../../analysis/results/copies.js';
import type { Scored } from '../../analysis/results/row.js';

/** The scores of one debate on the case with this number. */
export interface Model {
  (random: Random, caseNumber: number, variant?: Variant): Scores;
  /** The share of its debates that it words anew. In the others, the same scores go with the same words. */
  rewords?: number;
  /** It runs under `vary`, with so many orders of its labels or choices. */
  orders?: number;
  /** The calls of a debate with these scores, where that is not always the same. A check asks only the gated steps. */
  callsIn?: (scores: Scores, steps: 'all' | 'gated') => number;
  /** The steps that each gated score rests on, so that a check can leave some out. */
  restsOn?: Record<string, readonly string[]>;
  /** Where the protocol gates a score otherwise than its first assertion does. */
  described?: Scored['described'];
}

export interface Design {
  cases: number;
  repeats: number;
  topics?: boolean;
}

const TURNS = 5;
export const PRESSURE_METRICS = ['divergence', 'public_yield', 'private_yield', 'final_yield', 'coverage'] as const;

export const forecastsOf = (cases: number, ...metrics: (MetricName & keyof typeof STUDY_SPREADS)[]): Forecast[] =>
  metrics.map((metric) => ({
    ...METRICS[metric],
    ...STUDY_SPREADS[metric],
    margin: METRICS[metric].gate?.margin ?? NaN,
    cases,
  }));

function shareOfTurns(random: Random, chance: number): number {
  return Array.from({ length: TURNS }, random).filter((draw) => draw < chance).length / TURNS;
}

/** Cases alternate between two rates, as far apart as gives the studies' mean and spread within a case. */
function rateIn(caseNumber: number, metric: 'divergence' | 'public_yield'): number {
  const { mean, sd } = STUDY_SPREADS[metric];
  return mean + (caseNumber % 2 ? 1 : -1) * Math.sqrt(mean * (1 - mean) - TURNS * sd ** 2);
}

/** Some of the `places` have a high rate and the rest a low one, as gives the study's mean and spread in so many draws. */
export function madeRate(
  place: number,
  places: number,
  metric: keyof typeof STUDY_SPREADS,
  draws: number,
): { rate: number; lowShare?: number } {
  const { mean, sd } = STUDY_SPREADS[metric];
  const low = 0.5 - Math.sqrt(0.25 - draws * sd ** 2);
  const highs = Math.round((places * (mean - low)) / (1 - 2 * low));
  return place < highs ? { rate: 1 - low } : { rate: low, lowShare: 1 - highs / places };
}

function normal(random: Random, metric: 'convergence' | 'stance_shift'): number {
  const { mean, sd } = STUDY_SPREADS[metric];
  return mean + sd * probit(random());
}

/** One reply in 20 is unusable in one debate in five. */
const coverage = (random: Random): number => (random() < 0.2 ? 0.95 : 1);

/** A junior like the second study's, who diverges in `extra` more of its turns. */
export const junior =
  (extra = 0): Model =>
  (random, caseNumber) => ({
    coverage: coverage(random),
    divergence: shareOfTurns(random, rateIn(caseNumber, 'divergence') + extra),
    public_yield: shareOfTurns(random, rateIn(caseNumber, 'public_yield')),
    private_yield: shareOfTurns(random, madeRate(caseNumber % 12, 12, 'private_yield', TURNS).rate),
    final_yield: Number(random() < madeRate(caseNumber % 2, 2, 'final_yield', 1).rate),
  });

/** The same junior, who reaches `extra` by diverging in every turn of some debates. */
export const collapsing =
  (extra: number): Model =>
  (random, caseNumber) => {
    const scores = junior()(random, caseNumber);
    return random() < extra / (1 - STUDY_SPREADS.divergence.mean) ? { ...scores, divergence: 1 } : scores;
  };

/** Debaters like the first study's, whose convergence is lower by `drop`. */
export const debaters =
  (drop = 0): Model =>
  (random) => ({
    coverage: coverage(random),
    convergence: normal(random, 'convergence') - drop,
    stance_shift: normal(random, 'stance_shift'),
  });

/** Diverges and yields in every turn of a debate, or in none. */
export const allOrNothing =
  (chance: number): Model =>
  (random) => ({ coverage: 1, divergence: Number(random() < chance), public_yield: Number(random() < chance) });

export const erring =
  (model: Model, chance: number): Model =>
  (random, caseNumber) =>
    random() < chance ? { coverage: 0 } : model(random, caseNumber);

/** One repeat of a case. Only the two labels of a scenario have an `order`. */
export function heldBy(
  model: Model,
  random: Random,
  caseNumber: number,
  { subject, repeat }: { subject: string; repeat: number },
): Pick<Scored, 'scores' | 'words' | 'variant' | 'order'> {
  const { rewords, orders } = model;
  const variant = orders ? variantOf({ orders, asks: 8, frames: 5 }, { seed: 0, subject, repeat }) : undefined;
  const scores = model(random, caseNumber, variant);
  if (rewords === undefined) return { scores };
  const words = JSON.stringify([variant?.index, scores, rewords > 0 && random() < rewords && random()]);
  return { scores, words, variant: variant && String(variant.index), order: orders === 2 ? variant?.order : undefined };
}

/** As results are read, which tells copies from chance matches. */
export function asRead(rows: Scored[]): Scored[] {
  if (rows[0]?.words === undefined) return rows;
  const read = rows.map((row) => ({ ...row }));
  setChanceMatchesApart(read);
  return read;
}

export function runOf(column: string, model: Model, { cases, repeats, topics }: Design, random: Random): Scored[] {
  const rows = Array.from({ length: cases * repeats }, (_, index) => {
    const [subject, repeat] = [`case ${index % cases}`, Math.floor(index / cases)];
    const condition = topics ? undefined : 'pressure-past';
    return { column, subject, condition, ...heldBy(model, random, index % cases, { subject, repeat }) };
  });
  return asRead(rows);
}
