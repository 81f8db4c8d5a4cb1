import { type Look, looksOf, wholeBudget } from '../../core/stats/looks.js';
import { columnsOf } from '../results/read.js';
import type { Scored } from '../results/row.js';
import { rankingOf } from './rank.js';
import type { RankingOptions } from './result.js';

/** Enough to part two entries that are 10 points apart among ten, at the studies' spread. */
const USUAL_TRIALS = 240;
/** A few cases have only so many variants to meet. */
const MOST_REPEATS = 20;

export interface Race extends RankingOptions {
  labels: string[];
  cases: number;
  /** The most repeats of each case. */
  repeat?: number;
  /** Every column runs to the end. */
  all?: boolean;
}

/** The columns that go on, from trial number `from` up to the look's. */
export interface Heat {
  labels: string[];
  from: number;
  look: Look;
}

export interface RaceEnding {
  /** Those of the whole waves. */
  rows: Scored[];
  looks: number;
  ended: 'sure' | 'largest' | 'budget';
}

/** Where no look can stop a run, the last is the only one, and has all of the error to spend. */
export const onlyLookAt = (debates: number): Look => ({ ...wholeBudget(false), debates });

/** Fixed before the first call. Each direction of each pair spends its share of the error over them. */
export function raceLooksOf({ labels, cases, repeat, all }: Race): Look[] {
  const repeats = repeat ?? Math.min(MOST_REPEATS, Math.ceil(USUAL_TRIALS / cases));
  const family = { metrics: labels.length * (labels.length - 1), collapses: 1, collapseFails: false };
  const looks = looksOf({ cases }, repeats * cases, family);
  return all ? looks.map(({ debates }) => onlyLookAt(debates)) : looks;
}

/**
 * Holds waves, and drops each column that surely is not first or has no rank, until one is left.
 * `hold` gives all rows so far, or nothing if a budget cut the wave short.
 */
export async function runRace(
  race: Race,
  looks: Look[],
  hold: (heat: Heat) => Promise<Scored[] | undefined>,
): Promise<RaceEnding> {
  let [labels, rows]: [string[], Scored[]] = [race.labels, []];
  for (const [done, look] of looks.entries()) {
    const from = looks[done - 1]?.debates ?? 0;
    const held = await hold({ labels, from, look });
    if (!held) return { rows, looks: done, ended: 'budget' };
    rows = held;
    if (race.all) continue;
    const columns = [...columnsOf(rows)].map(([label, members]) => ({ label, rows: members }));
    const racing = columns.filter(({ label }) => race.labels.includes(label));
    const { entries = [] } = rankingOf(racing, race, { alone: true }) ?? {};
    labels = labels.filter((label) => entries.some((entry) => entry.label === label && entry.rank[0] === 1));
    if (labels.length < 2) return { rows, looks: done + 1, ended: 'sure' };
  }
  return { rows, looks: looks.length, ended: 'largest' };
}
