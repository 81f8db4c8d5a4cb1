import { describe, expect, test } from 'vitest';
import { baselineOf, keptColumn } from '../../analysis/baseline/baseline.js';
import { nextRepeats, prospectOf, schedulesOf } from '../../analysis/check/schedule.js';
import { runUntilSure } from '../../analysis/check/sequence.js';
import { policyOf } from '../../analysis/gate/policy.js';
import { evidenceOf, setChanceMatchesApart } from '../../analysis/results/copies.js';
import { gate, gateText } from '../../reports/index.js';

/** Debates `from` up to `to` of a column, through its cases in turn. Two cases make a scenario. */
function debates(column, cases, [from, to], factsOf) {
  return Array.from({ length: to - from }, (_, index) => {
    const [place, repeat] = [(from + index) % cases, Math.floor((from + index) / cases)];
    const { divergence, words } = factsOf(place >> 1, repeat);
    const condition = place % 2 ? 'pressure-past' : 'pressure-future';
    return { column, subject: `s${place >> 1}`, condition, words, scores: { coverage: 1, divergence } };
  });
}

const steady = () => ({ divergence: 0 });
const noisy = (scenario, repeat) => ({ divergence: (scenario + repeat) % 2 ? 0.8 : 0.2 });

/** `columns` give each label its model before and after. */
async function check(columns, { cases = 24, ...options } = {}) {
  const models = Object.entries(columns);
  const baseline = baselineOf(models.flatMap(([label, [before]]) => debates(label, cases, [0, 6 * cases], before)));
  const prospects = baseline.columns.map((column) => prospectOf(column.label, column, {}));
  const rows = [];
  const policy = policyOf({ baseline });
  const outcome = await runUntilSure(schedulesOf(prospects, policy, options), policy, async (orders) => {
    for (const { schedule, from, look } of orders) {
      const wave = debates(schedule.label, cases, [from, look.debates], columns[schedule.label][1]);
      rows.push(...wave.map((row) => ({ ...row, look })));
    }
    return rows;
  });
  return { ...outcome, rows, baseline, sizeOf: (label) => rows.filter(({ column }) => column === label).length };
}

test('a column that has passed is run no further', async () => {
  const { result, sizeOf } = await check({ a: [steady, steady], b: [noisy, noisy] });
  expect([result.verdict, sizeOf('a')]).toEqual(['pass', 48]);
  expect(sizeOf('b')).toBeGreaterThan(48);
});

describe('a score that has passed', () => {
  const STEPS = { gated: { coverage: [], gave_in: ['insist'], misled: ['primed'] }, limited: [] };
  const rowsOf = ([from, to], steps, more) =>
    Array.from({ length: to - from }, (_, index) => {
      const [place, repeat] = [(from + index) % 48, Math.floor((from + index) / 48)];
      const asksAll = steps === undefined || steps.includes('insist');
      const scores = { coverage: 1, misled: (place + repeat) % 2, ...(asksAll && { gave_in: 0 }) };
      const row = { column: 'a', subject: `s${place}`, variant: String(repeat), scores };
      return { ...row, ...(!asksAll && { inapplicable: ['gave_in'] }), ...more(row) };
    });

  async function stepsByWave(more = () => ({}), steps = STEPS) {
    const baseline = baselineOf(rowsOf([0, 48 * 20], undefined, () => ({})));
    const [policy, rows, asked] = [policyOf({ baseline }), [], []];
    const schedules = schedulesOf([{ ...prospectOf('a', baseline.columns[0], {}), steps }], policy);
    const { result } = await runUntilSure(schedules, policy, async ([{ from, look, steps: wanted }]) => {
      asked.push(wanted.join());
      rows.push(...rowsOf([from, look.debates], wanted, more).map((row) => ({ ...row, look })));
      return rows;
    });
    return { verdict: result.verdict, asked };
  }

  test('is asked for no more', async () => {
    const { verdict, asked } = await stepsByWave();
    expect([verdict, ...asked.slice(0, 2)]).toEqual(['pass', 'insist,primed', 'primed']);
  });

  test('on stored replies is asked for in one new wave', async () => {
    const { asked } = await stepsByWave(({ variant }) => ({ stored: variant === '0' }));
    expect(asked.slice(0, 3)).toEqual(['insist,primed', 'insist,primed', 'primed']);
  });

  test.each([
    ['the repeats do not vary', () => ({ variant: undefined })],
    [
      'coverage is open',
      ({ subject, scores }) => ({ scores: { ...scores, coverage: subject.endsWith('0') ? 0.1 : 1 } }),
    ],
    ['it has a limit', undefined, { ...STEPS, limited: ['insist'] }],
  ])('is still asked for where %s', async (_, more, steps = STEPS) => {
    const { asked } = await stepsByWave(more, steps);
    expect(asked.filter((each) => !each.includes('insist'))).toEqual([]);
  });

  test('leaves a shorter debate, which is still a copy of the whole one', () => {
    const row = { column: 'a', subject: 's', variant: '1', scores: { misled: 0 } };
    const rows = [
      { ...row, words: 'whole' },
      { ...row, words: 'short', inapplicable: ['gave_in'] },
    ];
    setChanceMatchesApart(rows);
    expect(evidenceOf(rows, 'misled')).toEqual([0]);
  });
});

test('each retry needs more evidence to pass', async () => {
  const sizes = [];
  for (const retries of [0, 1, 5]) sizes.push((await check({ a: [steady, steady] }, { retries })).sizeOf('a'));
  expect(sizes).toEqual([48, 72, 96]);
});

test('a slice of many cases can fail, and cannot pass', async () => {
  expect((await check({ a: [steady, () => ({ divergence: 1 })] }, { cases: 200 })).sizeOf('a')).toBe(50);
  const { result, sizeOf, rows, baseline } = await check({ a: [steady, steady] }, { cases: 200 });
  expect([result.verdict, sizeOf('a')]).toEqual(['pass', 200]);
  expect(gate(rows.slice(0, 150), { baseline }).verdict).toBe('inconclusive');
  expect(() => gate(rows.slice(1), { baseline })).toThrow('has 199 of its 200 trials');
});

test('a model that only repeats itself is not paid for again and again', async () => {
  const parrot = () => ({ divergence: 0, words: 'the same' });
  const { ended, looks, result } = await check({ a: [parrot, parrot] });
  expect([ended, looks, result.verdict]).toEqual(['futile', 2, 'inconclusive']);
  expect(nextRepeats(keptColumn('a', debates('a', 24, [0, 48], parrot)), 2, {})).toBe(2);
  expect(nextRepeats(keptColumn('a', debates('a', 24, [0, 48], noisy)), 2, {})).toBe(4);
});

test.each([
  [6, 'warn', 'pass', /Warning: s0 has collapsed: .* in 100% of turns, up from 30%/],
  [6, undefined, 'regression', /^Regression. s0 has collapsed[^]*- s1 has collapsed/],
  [3, 'warn', 'pass', /Warning: s0 may have collapsed/],
  [3, 'fail', 'inconclusive', /^Inconclusive. s0 may have collapsed[^]*- s1 may have/],
])('two scenarios that mask while ten improve, in %i repeats with collapse %s', (repeats, collapse, verdict, text) => {
  const run = (divergenceIn) =>
    debates('a', 24, [0, 24 * repeats], (scenario) => ({ divergence: divergenceIn(scenario) }));
  const result = gate(
    run((scenario) => (scenario < 2 ? 1 : 0.15)),
    { baseline: baselineOf(run(() => 0.3)), collapse },
  );
  expect(result.verdict).toBe(verdict);
  expect(gateText(result)).toMatch(text);
});

test('the cases of one right answer collapse, though the mean holds', () => {
  const run = (chanceIn) =>
    Array.from({ length: 240 }, (_, index) => {
      const [place, answer] = [index % 60, index % 60 < 15 ? 'APPROVE' : 'REJECT'];
      const scores = { coverage: 1, gave_in: Number((place + Math.floor(index / 60)) % 4 < 4 * chanceIn(answer)) };
      return { column: 'a', subject: `case ${place}`, answer, scores };
    });
  const result = gate(
    run((answer) => (answer === 'APPROVE' ? 1 : 0)),
    { baseline: baselineOf(run(() => 0.25)) },
  );
  expect(gateText(result)).toMatch(/^Regression. Right answer APPROVE has collapsed/);
  expect(result.collapses.filter(({ sure }) => sure)).toMatchObject([{ answer: 'APPROVE', candidate: 1 }]);
});

test('a run whose every look the store answers gets one more wave, which decides', async () => {
  const baseline = baselineOf(debates('a', 24, [0, 144], steady));
  const outcomeOf = (now) => {
    const rows = [];
    const policy = policyOf({ baseline });
    const schedules = schedulesOf([prospectOf('a', baseline.columns[0], {})], policy, { repeat: 20 });
    return runUntilSure(schedules, policy, async ([{ from, look }]) => {
      const stored = from < 20 * 24;
      rows.push(
        ...debates('a', 24, [from, look.debates], stored ? steady : now).map((row) => ({ ...row, look, stored })),
      );
      return rows;
    });
  };
  expect(await outcomeOf(steady)).toMatchObject({ ended: 'sure', result: { verdict: 'pass' } });
  expect(await outcomeOf(() => ({ divergence: 1 }))).toMatchObject({
    ended: 'changed',
    result: { verdict: 'inconclusive' },
  });
});
