import jStat from 'jstat';

export function normalCdf(z: number): number {
  return jStat.normal.cdf(z, 0, 1);
}

/** The value that a standard normal variable exceeds with probability `tail`. */
export function normalCritical(tail: number): number {
  return -jStat.normal.inv(tail, 0, 1);
}

/** The value that Student's t exceeds with probability `tail`. */
export function tCritical(tail: number, df: number): number {
  return jStat.studentt.inv(1 - tail, df);
}

/** The probability that an F ratio exceeds `f`. */
export function fTail(f: number, [between, within]: readonly [number, number]): number {
  return jStat.centralF.cdf(1 / f, within, between);
}

export function betaQuantile(level: number, alpha: number, beta: number): number {
  return jStat.beta.inv(level, alpha, beta);
}
