import { describe, expect, test } from 'vitest';
import { policyOf } from '../../analysis/gate/policy.js';
import { savedFormOf } from '../../analysis/gate/saved-policy.js';
import { lookIn } from '../../analysis/results/look.js';
import { baselineOf, gate, gateText } from '../../reports/index.js';

const run = (scores, column = 'a', fields = {}) =>
  Array.from({ length: 96 }, (_, index) => ({
    column,
    subject: `case ${index % 12}`,
    scores: { coverage: 1, ...scores },
    ...fields,
  }));

/** The rows as a check with these options saves them, if it stops at its first look. */
function checked(rows, options) {
  const look = { debates: 96, pass: 0.05, regression: 0.025, collapse: 0.025, policy: savedFormOf(policyOf(options)) };
  return rows.map((row) => ({ ...row, look }));
}

const before = { divergence: 0.1, public_yield: 0.1 };
const baseline = baselineOf(run(before));
const worse = run({ ...before, divergence: 0.25 });

test.each([
  ['a wider margin', worse, { margins: { divergence: 0.3 } }, 'pass', '--margin divergence=0.3'],
  ['fewer metrics', worse, { metrics: ['public_yield'] }, 'pass', '--metrics public_yield'],
  ['a tighter margin', run({ ...before, divergence: 0.13 }), { margins: { divergence: 0.02 } }, 'regression', '=0.02'],
  ['a limit', run(before), { max: { divergence: 0.05 } }, 'regression', '--max divergence=0.05'],
  ['a direction', run({ ...before, divergence: 0 }), { worse: { divergence: 'lower' } }, 'inconclusive', '=lower'],
])('%s is kept, and named', (_, rows, rules, verdict, flag) => {
  expect(gate(rows, { baseline }).verdict, 'without it').not.toBe(verdict);
  const result = gate(checked(rows, { baseline, ...rules }), { baseline });
  expect(result.verdict).toBe(verdict);
  expect(result.savedPolicy).toEqual({ kept: [expect.stringContaining(flag)], overriding: [] });
  expect(gateText(result)).toContain(flag);
});

describe('an option that is given', () => {
  const rules = { margins: { divergence: 0.3 }, max: { public_yield: 0.5 }, collapse: 'warn' };
  const rows = checked(worse, { baseline, ...rules });

  test('overrides its own rule alone, and the verdict says so', () => {
    const result = gate(rows, { baseline, margins: { divergence: 0.1 } });
    expect(result).toMatchObject({ verdict: 'regression', onCollapse: 'warn', limits: [{ limit: 0.5 }] });
    expect(gateText(result)).toMatch(/is overridden, with --margin divergence=0.1\./);
  });

  test('overrides nothing if it is what was saved', () => {
    expect(gate(rows, { baseline, ...rules }).warnings).toEqual([]);
  });

  test('takes the margin of a metric away with the metric', () => {
    expect(gate(rows, { baseline, metrics: ['public_yield'] }).metrics).toMatchObject([{ metric: 'public_yield' }]);
  });

  test('is not lost on a metric that the check left out', () => {
    const narrow = checked(worse, { baseline, metrics: ['public_yield'] });
    expect(() => gate(narrow, { baseline, margins: { divergence: 0.1 } })).toThrow('Add it to --metrics');
  });
});

describe('there is no false green', () => {
  test("from a check's limits without its baseline", () => {
    const rows = checked(worse, { baseline, max: { divergence: 0.5 }, margins: { divergence: 0.1 } });
    expect(() => gate(rows)).toThrow('nothing to gate against');
    expect(gateText(gate(rows, { max: { divergence: 0.6 } }))).toContain('is overridden, with no baseline');
  });

  test("from a check's --inconclusive pass", () => {
    const rows = checked(run({ ...before, divergence: 0.19 }), { baseline, inconclusive: 'pass' });
    expect(gate(rows, { baseline }).exitCode).toBe(3);
  });

  test("from a check's --allow-partial, on results that were cut short since", () => {
    const rows = checked(run(before), { baseline, allowPartial: true });
    expect(gate(rows, { baseline }).verdict).toBe('pass');
    expect(() => gate(rows.slice(12), { baseline })).toThrow('has 84 of its 96 trials');
  });

  test('from what was waived against another baseline', () => {
    const sent = (format) => ({ observed: { 'junior.sent.format': format } });
    const [first, second] = ['schema', 'json'].map((format) => baselineOf(run(before, 'a', sent(format))));
    const rows = checked(run(before, 'a', sent('text')), { baseline: first, allowStepDown: true });
    expect(gate(rows, { baseline: first }).verdict).toBe('pass');
    expect(() => gate(rows, { baseline: second })).toThrow('were not asked alike');
    expect(gate(rows, { baseline: second, allowStepDown: true }).savedPolicy.overriding).toEqual(['another baseline']);
  });

  test('from a policy or a look that cannot be read', () => {
    const rows = checked(run(before), { baseline, max: { divergence: 0.05 } });
    const damaged = rows.map((row) => ({ ...row, look: { ...row.look, policy: '[REDACTED]' } }));
    expect(() => gate(damaged, { baseline })).toThrow('is damaged, or of a later release');
    expect(() => lookIn({ socialLabLook: { ...rows[0].look, pass: 0.5 } })).toThrow('is damaged');
  });
});

describe('with two columns', () => {
  const both = baselineOf([...run(before), ...run({ ...before, convergence: 0.5 }, 'b')]);
  const [a, b] = [run(before), run({ divergence: 0.25, public_yield: 0.1, convergence: 0.5 }, 'b')];
  const alone = (rows, rules = {}) => checked(rows, { baseline: both, candidate: rows[0].column, ...rules });

  test('a check of one keeps its verdict, and names the other', () => {
    const result = gate(alone(a), { baseline: both });
    expect(result).toMatchObject({ verdict: 'pass', warnings: [expect.stringContaining('also has "b"')] });
  });

  test('two such checks together gate both', () => {
    expect(gate([...alone(a), ...alone(b)], { baseline: both }).verdict).toBe('regression');
  });

  test('a check of both needs both', () => {
    expect(() => gate(checked(a, { baseline: both }), { baseline: both })).toThrow('the results have none like it');
  });

  test.each([
    ['another check', alone(b)],
    ['an eval', b],
  ])("one's policy does not loosen %s", (_, other) => {
    const rows = [...alone(a, { metrics: ['coverage'] }), ...other];
    expect(() => gate(rows, { baseline: both })).toThrow('only some have --metrics coverage');
    expect(gate(rows, { baseline: both, candidate: 'b' }).verdict).toBe('regression');
    expect(gate(rows, { baseline: both, metrics: ['divergence'] }).verdict).toBe('regression');
  });

  test("one can be picked although a saved rule is about the other's score", () => {
    const rules = { metrics: ['divergence', 'convergence'], max: { convergence: 0.9 } };
    const rows = checked([...a, ...b], { baseline: both, ...rules });
    expect(gate(rows, { baseline: both, candidate: 'a' }).verdict).toBe('pass');
    expect(() => gate(rows, { baseline: both, candidate: 'a', ...rules })).toThrow('The baseline lacks convergence');
  });

  test('a comparison keeps its sides, and needs all of each', () => {
    const rows = checked([...a, ...b], { against: 'a' });
    expect(gate(rows)).toMatchObject({ verdict: 'regression', comparisons: [{ baseline: { label: 'a' } }] });
    expect(() => gate(rows.slice(12))).toThrow('"a" has 84 of its 96 trials');
  });
});
