/* eslint-disable @typescript-eslint/no-non-null-assertion -- each index is within its array by construction */
import { mean, standardDeviation } from 'simple-statistics';
import { dot } from '../../core/stats/dot.js';

export interface Example {
  features: ArrayLike<number>;
  positive: boolean;
  /** How many examples it counts for. By default 1. */
  weight?: number;
}

export interface Linear {
  weights: number[];
  intercept: number;
}

const STEPS = 200;

/** The mean of the rows, each multiplied by what `scale` makes of its product with `vector`. */
function blend(
  rows: Float64Array[],
  vector: Float64Array,
  scale: (product: number, row: number) => number,
): Float64Array {
  const total = new Float64Array(vector.length);
  rows.forEach((row, place) => {
    const share = scale(dot(vector, row), place) / rows.length;
    for (let index = 0; index < row.length; index++) total[index]! += share * row[index]!;
  });
  return total;
}

/** A quarter of the largest eigenvalue of the rows' second moments, by power iteration. */
function largestCurvature(rows: Float64Array[], shares: number[]): number {
  let direction = rows[0]!;
  for (let step = 0; step < 20; step++) {
    const length = Math.hypot(...direction);
    direction = blend(rows, direction, (product, row) => (shares[row]! * product) / length);
  }
  return Math.hypot(...direction) / 4;
}

/**
 * Logistic regression by accelerated gradient descent. Features are standardised for the fit, so that `penalty`
 * (L2, against the mean loss) treats them alike. The result applies to them as they were given.
 */
export function fitLogistic(examples: Example[], penalty: number): Linear {
  const columns = Array.from(examples[0]?.features ?? [], (_, index) => {
    const values = examples.map(({ features }) => features[index]!);
    const spread = standardDeviation(values);
    // A feature that only rounding moves would be magnified into noise.
    return { centre: mean(values), spread: spread > 1e-6 ? spread : Infinity };
  });
  // The last value of each row is the intercept's.
  const rows = examples.map(({ features }) =>
    Float64Array.of(...columns.map(({ centre, spread }, index) => (features[index]! - centre) / spread), 1),
  );
  const usual = mean(examples.map(({ weight = 1 }) => weight));
  const shares = examples.map(({ weight = 1 }) => weight / usual);
  const error = (logOdds: number, row: number): number =>
    shares[row]! * (1 / (1 + Math.exp(-logOdds)) - Number(examples[row]!.positive));
  const stepSize = 1 / (largestCurvature(rows, shares) + penalty);
  let current = new Float64Array(columns.length + 1);
  let ahead = current;
  for (let step = 0; step < STEPS; step++) {
    const gradient = blend(rows, ahead, error);
    const next = ahead.map(
      (value, index) => value - stepSize * (gradient[index]! + (index < columns.length ? penalty * value : 0)),
    );
    ahead = next.map((value, index) => value + (step / (step + 3)) * (value - current[index]!));
    current = next;
  }
  const weights = columns.map(({ spread }, index) => current[index]! / spread);
  return {
    weights,
    intercept:
      current.at(-1)! -
      dot(
        weights,
        columns.map(({ centre }) => centre),
      ),
  };
}
