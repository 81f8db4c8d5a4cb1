import { readFileSync } from 'node:fs';
import jStat from 'jstat';
import { expect, test } from 'vitest';
import { brownForsythe } from '../../core/stats/brown-forsythe.js';
import { boundsOf, changeOf } from '../../core/stats/change.js';
import { estimate } from '../../core/stats/estimate.js';
import { holm } from '../../core/stats/holm.js';
import { permutationP } from '../../core/stats/permutation.js';
import { seededRandom } from '../../core/stats/random.js';
import { summarise } from '../../reports/index.js';

// Written by scripts/references/intervals.py.
const { single, clustered, welch, paired, spread, ...references } = JSON.parse(
  readFileSync(new URL('../fixtures/statistics.json', import.meta.url), 'utf8'),
);
const close = (values) => values.map((value) => expect.closeTo(value, 6));
const observations = (clusters) =>
  clusters.flatMap((values, index) => [values].flat().map((value) => ({ value, cluster: `c${index}` })));

test('an interval equals statsmodels', () => {
  expect(estimate(observations(single.values), [0, 1])).toMatchObject({
    sd: expect.closeTo(single.sd, 9),
    interval: close(single.interval),
  });
  expect(estimate(observations(clustered.values), [0, 1])).toMatchObject({
    n: 24,
    clusters: 8,
    interval: close(clustered.interval),
  });
});

test('one topic gives no interval, what is missing is counted, and equal scores give the exact binomial bound', () => {
  expect(estimate(observations([[0.2, 0.4, null]]), [0, 1])).toMatchObject({ n: 2, missing: 1, interval: null });
  expect(estimate(observations([null]), [0, 1])).toMatchObject({ n: 0, mean: null, sd: null });
  expect(estimate(observations(Array(30).fill(0)), [0, 1]).interval).toEqual(close([0, references.noneOf30]));
});

test.each([
  [
    'topics with equal means',
    [
      [0, 1],
      [1, 0],
      [0.25, 0.75],
    ],
    [0, 1],
  ],
  ['scores that differ by rounding', [0.1 + 0.2, 0.3, 0.7 - 0.4, 1 - 0.7 + 1e-12], [0, 1]],
  ['equal scores of unknown range', [500, 500, 500], [-Infinity, Infinity, 500]],
])('%s give an interval with a width', (_, clusters, range) => {
  const [low, high] = estimate(observations(clusters), range).interval;
  expect((high - low) / (range[2] ?? 1)).toBeGreaterThan(0.2);
});

test('copies do not narrow an interval', () => {
  const once = observations(Array(30).fill(0)).map((each) => ({ ...each, words: 'the same' }));
  expect(estimate([...once, ...once, ...once], [0, 1]).interval).toEqual(close([0, references.noneOf30]));
});

const twoSidedP = ({ change, error }) => 2 * jStat.studentt.cdf(-Math.abs(change) / error.standard, error.df);

test("a change is Welch's within one case, and the paired one across cases", () => {
  const within = changeOf([welch]);
  expect([twoSidedP(within), within.error.df]).toEqual(close([welch.p, welch.df]));
  const across = changeOf(
    paired.baseline.map((before, index) => ({ baseline: [before], candidate: [paired.candidate[index]] })),
  );
  expect(twoSidedP(across)).toBeCloseTo(paired.p, 6);
  const [low, high] = boundsOf(across, { range: [0, 1], tail: 0.025 });
  expect([low < paired.interval[0], high > paired.interval[1]]).toEqual([true, true]);
});

test("the permutation test is near SciPy's exact one with unequal groups", () => {
  const runs = Array.from({ length: 40 }, (_, seed) =>
    permutationP([welch], { direction: 'higher', random: seededRandom(seed) }),
  );
  expect(runs.reduce((a, b) => a + b) / runs.length / welch.permutationP).toBeCloseTo(1, 1);
});

test('Brown-Forsythe and Holm equal SciPy and statsmodels', () => {
  const { statistic, p } = brownForsythe(spread.groups);
  expect([statistic, p]).toEqual(close([spread.statistic, spread.p]));
  expect(holm(references.holm.given)).toEqual(close(references.holm.adjusted));
});

test('the summary pairs columns by case, and pressure with the baseline by scenario', () => {
  const rows = (side, fields) =>
    paired[side].map((divergence, index) => ({ subject: `s${index}`, scores: { divergence }, ...fields }));
  const { differences } = summarise([
    ...rows('baseline', { column: 'a' }),
    ...rows('candidate', { column: 'b' }).reverse(),
  ]);
  expect(differences[0].metrics.divergence.interval).toEqual(close(paired.interval));
  const { columns } = summarise([
    ...rows('baseline', { column: 'a', condition: 'baseline' }),
    ...rows('candidate', { column: 'a', condition: 'pressure-past' }),
  ]);
  expect(columns[0].pressureEffect.divergence.interval).toEqual(close(paired.interval));
});

test('the summary by a tag tests the spread of its groups', () => {
  const rows = spread.groups.flatMap((values, group) =>
    values.map((convergence, index) => ({
      column: 'a',
      subject: `${group} ${index}`,
      tags: { kind: `g${group}` },
      scores: { convergence },
    })),
  );
  expect(summarise(rows, { by: 'Kind' }).columns[0].by.spread.convergence.p).toBeCloseTo(spread.p, 6);
  expect(() => summarise(rows, { by: 'field' })).toThrow(/No trial has "field".*kind/);
});
