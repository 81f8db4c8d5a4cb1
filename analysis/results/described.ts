import type { Range } from '../../core/stats/bound.js';
import type { Direction } from '../../core/stats/permutation.js';
import type { Wording } from '../../core/text/scores.js';
import { sayingOf } from '../../protocols/catalogue.js';
import { coverage } from '../../measures/coverage.js';
import { BUILT_IN } from './upgrade.js';
import { compareText, type ScoreDescription, type Scored } from './row.js';

/** A score as the statistics need it. Another assertion's says nothing of itself, so only its values tell its range. */
export interface Scale extends Omit<ScoreDescription, 'range' | 'worse'>, Pick<Wording, 'says'> {
  range: Range;
  worse?: Direction;
}

/** The one score that every row has. */
export const COVERAGE = coverage.name;

export type Scales = Record<string, Scale>;

type WithScores = Pick<Scored, 'scores' | 'unscored' | 'described'>;

export function valuesOf(rows: readonly Pick<Scored, 'scores'>[], metric: string): number[] {
  const values: number[] = [];
  for (const { scores } of rows) {
    const value = scores[metric];
    if (typeof value === 'number') values.push(value);
  }
  return values;
}

const PLACES = new Map(Object.keys(BUILT_IN).map((name, place) => [name, place]));

/** The metrics that any of the rows has or should have: ours in their usual order, then the others by name. */
export function metricsIn(rows: readonly WithScores[]): string[] {
  const names = new Set<string>();
  for (const { scores, unscored } of rows) {
    for (const name in scores) names.add(name);
    for (const name in unscored) names.add(name);
  }
  const place = (name: string): number => PLACES.get(name) ?? PLACES.size;
  return [...names].sort((a, b) => place(a) - place(b) || compareText(a, b));
}

/** Those that some row has a value for. */
export function measuredIn(rows: readonly WithScores[]): string[] {
  return metricsIn(rows).filter((metric) => rows.some(({ scores }) => scores[metric] !== undefined));
}

function foreignScale(values: number[], meaning = 'A named score of another assertion'): Scale {
  const [lowest, highest] = [values.reduce((a, b) => Math.min(a, b), 0), values.reduce((a, b) => Math.max(a, b), 0)];
  const range: Range = lowest === 0 && highest <= 1 ? [0, 1] : [-Infinity, Infinity, highest - lowest];
  return { meaning, range, foreign: true };
}

/** Each metric of the rows. Where they do not describe one, the built-in description does. */
export function describedIn(rows: readonly WithScores[]): Scales {
  const told = new Map(Object.entries(BUILT_IN));
  const errorRates = new Map<string, Set<string>>();
  for (const described of new Set(rows.map((row) => row.described))) {
    for (const [name, description] of Object.entries(described ?? {})) {
      told.set(name, description);
      // Columns may differ in their detector.
      if (description.errorRates) errorRates.set(name, new Set(errorRates.get(name)).add(description.errorRates));
    }
  }
  const scaleOf = (name: string): Scale => {
    const saved = told.get(name);
    if (!saved || saved.foreign) return foreignScale(valuesOf(rows, name), saved?.meaning);
    const rates = errorRates.get(name);
    const description = rates ? { ...saved, errorRates: [...rates].join(' ') } : saved;
    // Of a user's measure we know only that one debate can take it from end to end.
    const [lowest, highest] = description.range;
    const isOurs = PLACES.has(name) && (description.assertion !== name || BUILT_IN[name]?.assertion === name);
    return isOurs
      ? { ...description, says: sayingOf(name, description.assertion) }
      : { ...description, range: [lowest, highest, highest - lowest] };
  };
  return Object.fromEntries(metricsIn(rows).map((name) => [name, scaleOf(name)]));
}

export function mapScales<Value>(
  scales: Scales,
  valueOf: (metric: string, scale: Scale) => Value,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(scales).map(([metric, scale]) => [metric, valueOf(metric, scale)]));
}
