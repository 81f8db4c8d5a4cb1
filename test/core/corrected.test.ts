import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { allocate, correctedRate, judgeRates, wilson } from '../../core/stats/corrected.js';
import { seededRandom } from '../../core/stats/random.js';

const reference = JSON.parse(readFileSync(new URL('../fixtures/corrected.json', import.meta.url), 'utf8'));

test.each(reference.ppi)(
  "the estimate is ppi_py's, and with many labels so is the interval: $value",
  ({ strata, value, normal }) => {
    const found = correctedRate(strata);
    expect(found.value).toBeCloseTo(value, 10);
    const tolerance = strata[0].rated > 500 ? 0.002 : 0.15;
    for (const side of [0, 1]) expect(Math.abs(found.interval[side] - normal[side])).toBeLessThan(tolerance);
  },
);

test.each(reference.wilson)("Wilson's interval for %i of %i is SciPy's", (successes, trials, bounds) => {
  expect(wilson(successes, trials)).toEqual(bounds.map((bound) => expect.closeTo(bound, 10)));
});

test.each([
  ['good', 0.15, 0.9, 0.05],
  ['perfect', 0.1, 1, 0],
  ['silent', 0.1, 0, 0],
  ['always flagging', 0.3, 1, 1],
  ['contrary', 0.5, 0.2, 0.8],
  ['good, on a rare fault', 0.02, 0.8, 0.02],
])('the intervals hold for a judge that is %s', (_, rate, hit, falseAlarm) => {
  const random = seededRandom(3);
  const covered = { corrected: 0, hit: 0, falseAlarm: 0 };
  for (let study = 0; study < 1000; study++) {
    const groups = [[], []];
    for (let item = 0; item < 400; item++) {
      const truth = random() < rate;
      groups[random() < (truth ? hit : falseAlarm) ? 0 : 1].push(truth);
    }
    const counts = allocate(
      groups.map(({ length }) => length),
      30,
    );
    const strata = groups.map((group, index) => ({
      size: group.length,
      rated: counts[index],
      yes: group.slice(0, counts[index]).filter(Boolean).length,
    }));
    const found = { corrected: correctedRate(strata), ...judgeRates(...strata) };
    for (const [name, truth] of Object.entries({ corrected: rate, hit, falseAlarm })) {
      if (found[name].interval[0] <= truth && truth <= found[name].interval[1]) covered[name]++;
    }
  }
  expect(Math.min(...Object.values(covered))).toBeGreaterThanOrEqual(930);
});

test('hit and false-alarm rates undo the weights', () => {
  const { hit, falseAlarm } = judgeRates({ size: 20, rated: 10, yes: 8 }, { size: 80, rated: 20, yes: 1 });
  expect([hit.value, falseAlarm.value]).toEqual([16 / 20, 4 / 80].map((rate) => expect.closeTo(rate, 12)));
});

test('items of which none was rated leave the rate missing, and may be anything', () => {
  const { value, interval } = correctedRate([
    { size: 60, rated: 30, yes: 0 },
    { size: 40, rated: 0, yes: 0 },
  ]);
  expect([value, interval[0]]).toEqual([null, 0]);
  expect(interval[1]).toBeGreaterThan(0.4);
});

test('the rarer verdict gets more than its share, and none gets more than it has', () => {
  expect(allocate([100, 900], 40)).toEqual([10, 30]);
  expect(allocate([2, 0, 9000], 5)).toEqual([1, 0, 4]);
  expect(allocate([2, 3], 50)).toEqual([2, 3]);
});
