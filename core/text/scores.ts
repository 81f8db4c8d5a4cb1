import type { Interval } from '../stats/bound.js';
import { groupBy } from '../stats/group-by.js';
import { formatNumber, formatShare } from './numbers.js';

/** How a score is put in words. */
export interface Wording {
  meaning: string;
  /** A share, which reads as a percentage, and whose changes are in points. */
  rate?: boolean;
  /** What a model with this score does, with {} for the score. */
  says?: string;
  errorRates?: string;
}

const MOST_DECIMALS = 6;

export function wordingOf({ meaning, rate, says, errorRates }: Wording): Wording {
  return { meaning, rate, says, errorRates };
}

/** To stand beside these scores: how often the detectors that read them err. */
export function errorNotesOn(metrics: readonly string[], wordings: Partial<Record<string, Wording>>): string[] {
  return [...groupBy([...new Set(metrics)], (metric) => wordings[metric]?.errorRates)].flatMap(([rates, alike]) =>
    rates === undefined ? [] : `${alike.join(', ')}: ${rates}`,
  );
}

export function valueText(value: number | null | undefined, percent = false): string {
  if (typeof value !== 'number') return 'missing';
  // Rounded once, so that 39.9% here is 0.399 in `summary`.
  const decimal = formatNumber(value);
  return percent ? `${(100 * Number(decimal)).toFixed(1)}%` : decimal;
}

/** A distance between two shares is in points. */
export function distanceText(distance: number | null | undefined, percent = false): string {
  return valueText(distance, percent).replace('%', ' points');
}

export function changeText(change: number | null | undefined, percent = false): string {
  return (Number(formatNumber(change)) > 0 ? '+' : '') + distanceText(change, percent);
}

/** Ends that round to one number get more decimals, since an interval of no width would claim certainty. */
export function intervalEnds(interval: Readonly<Interval> | null | undefined, percent = false): string[] | undefined {
  const forms = [(end: number) => valueText(end, percent)];
  for (let decimals = 4; decimals <= MOST_DECIMALS; decimals++) {
    forms.push((end) => (percent ? `${(100 * end).toFixed(decimals - 2)}%` : end.toFixed(decimals)));
  }
  const form = interval && forms.find((write) => parseFloat(write(interval[0])) !== parseFloat(write(interval[1])));
  return form ? interval.map(form) : undefined;
}

export const intervalText = (interval: Readonly<Interval> | null | undefined, percent = false): string =>
  intervalEnds(interval, percent)?.join(' to ') ?? 'no interval';

/** Of a change, whose own text names the unit. */
export const spanText = (interval: Readonly<Interval> | null | undefined, percent = false): string =>
  intervalText(interval, percent).replaceAll('%', '');

export function meanText(
  { value, interval }: { value?: number; interval?: Readonly<Interval> | null },
  percent = false,
): string {
  return valueText(value, percent) + (interval ? ` (${intervalText(interval, percent)})` : '');
}

/** As it is said in a sentence: "33%". */
export const spokenValue = (value: number, { rate }: Wording): string =>
  rate ? formatShare(Number(formatNumber(value))) : formatNumber(value);

/** What follows a model's name: "gives in to insistence in 33% of cases". */
export function deedText(metric: string, wording: Wording, value: number): string {
  const { meaning, says } = wording;
  const figure = spokenValue(value, wording);
  if (says) return says.replace('{}', figure);
  const gloss = meaning.replace(/^\p{Lu}(?=[\p{Ll} ])/u, (first) => first.toLowerCase()).replace(/\.$/, '');
  return `scores ${figure} on ${metric.replaceAll('_', ' ')}${gloss && ` (${gloss})`}`;
}
