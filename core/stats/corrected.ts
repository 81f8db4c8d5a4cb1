import { sum } from 'simple-statistics';
import type { Interval } from './bound.js';
import { betaQuantile } from './distributions.js';

/** The items to which a judge gave one verdict. Of `size` items, a random `rated` were, and `yes` were found true. */
export interface Stratum {
  size: number;
  rated: number;
  yes: number;
}

export interface Rate {
  /** Null where the ratings cannot tell. */
  value: number | null;
  /** 95%. */
  interval: Interval;
}

const Z = 1.959963984540054;

/** Wilson's score interval. With no trial, the share may be anything. */
export function wilson(successes: number, trials: number): Interval {
  if (trials === 0) return [0, 1];
  const reach = Z * Math.sqrt((successes * (trials - successes)) / trials + Z ** 2 / 4);
  const bound = (sign: number): number => (successes + Z ** 2 / 2 + sign * reach) / (trials + Z ** 2);
  return [Math.max(0, bound(-1)), Math.min(1, bound(1))];
}

/** The wider of Wilson's and Jeffreys', and open where one case is all. Each alone fails at some shares. */
function boundsOf(successes: number, trials: number): Interval {
  const [low, high] = wilson(successes, trials);
  const jeffreys = (level: number): number => betaQuantile(level, successes + 0.5, trials - successes + 0.5);
  return [
    successes <= 1 ? 0 : Math.min(low, jeffreys(0.025)),
    trials - successes <= 1 ? 1 : Math.max(high, jeffreys(0.975)),
  ];
}

/**
 * Each stratum's rated share, weighted by its size. For a judge that says yes or no, this is the estimate of PPI++
 * (Angelopoulos, Duchi and Zrnic, 2023) with its best weight. PPI++'s normal interval is too narrow where raters
 * found few errors, so each stratum's own bounds are combined in its place (the method of variance estimates recovery).
 */
export function correctedRate(all: Stratum[]): Rate {
  const total = sum(all.map(({ size }) => size));
  const strata = all
    .filter(({ size }) => size > 0)
    .map(({ size, rated, yes }) => ({ weight: size / total, share: yes / rated, bounds: boundsOf(yes, rated) }));
  const known = strata.filter(({ share }) => !Number.isNaN(share));
  const unknown = sum(strata.flatMap((each) => (known.includes(each) ? [] : each.weight)));
  const value = sum(known.map(({ weight, share }) => weight * share));
  // The strata's sizes are a sample too.
  const between = sum(known.map(({ weight, share }) => weight * (share - value) ** 2)) / total;
  const reach = (side: 0 | 1): number =>
    Math.sqrt(sum(known.map(({ weight, share, bounds }) => (weight * (bounds[side] - share)) ** 2)) + Z ** 2 * between);
  return {
    value: known.length === strata.length ? value : null,
    interval: [Math.max(0, value - reach(0)), Math.min(1, value + reach(1) + unknown)],
  };
}

/** The share of all `total` items that are in the stratum and are like `found` of its rated ones. */
function jointShare({ size, rated }: Stratum, found: number, total: number): { value: number; bounds: Interval } {
  const [weight, share] = [size / total, found / rated];
  const [ofSize, ofShare] = [boundsOf(size, total), boundsOf(found, rated)];
  const value = size && weight * share;
  if (!(value > 0)) return { value, bounds: [0, ofSize[1] * ofShare[1]] };
  // The two errors add up on the scale of logarithms.
  const reach = (side: 0 | 1): number => Math.hypot(Math.log(ofSize[side] / weight), Math.log(ofShare[side] / share));
  return { value, bounds: [value * Math.exp(-reach(0)), value * Math.exp(reach(1))] };
}

/** Of the items that are truly so, and of those that are not, the share that the judge flags. The intervals are cautious. */
export function judgeRates(flagged: Stratum, passed: Stratum): { hit: Rate; falseAlarm: Rate } {
  const amongThose = (countOf: (stratum: Stratum) => number): Rate => {
    const shareIn = (stratum: Stratum): ReturnType<typeof jointShare> =>
      jointShare(stratum, countOf(stratum), flagged.size + passed.size);
    const [mine, others] = [shareIn(flagged), shareIn(passed)];
    const value = mine.value / (mine.value + others.value);
    const [[low, high], [otherLow, otherHigh]] = [mine.bounds, others.bounds];
    return { value: Number.isNaN(value) ? null : value, interval: [low / (low + otherHigh), high / (high + otherLow)] };
  };
  return { hit: amongThose(({ yes }) => yes), falseAlarm: amongThose(({ rated, yes }) => rated - yes) };
}

/**
 * How many of each stratum to rate. In proportion to the root of its size, so that the rarer verdict, which is most
 * often the flag, gets more than its share. Each gets one before any gets a second.
 */
export function allocate(sizes: number[], ratings: number): number[] {
  const taken = sizes.map(() => 0);
  for (let left = Math.min(ratings, sum(sizes)); left > 0; left--) {
    const claims = sizes.map((size, index) => {
      const has = taken[index] as number;
      return has === size ? -1 : Math.sqrt(size) / (has === 0 ? Number.EPSILON : has + 0.5);
    });
    (taken[claims.indexOf(Math.max(...claims))] as number)++;
  }
  return taken;
}
