import { describe, expect, test } from 'vitest';
import { baselineOf, formatBaseline, gate, gateJunit, gateMarkdown, gateText } from '../../reports/index.js';

/** `scoresOf(index)` gives a debate's scores. */
const run = (scoresOf, { cases = 12, repeats = 6, ...fields } = {}) =>
  Array.from({ length: cases * repeats }, (_, index) => ({
    column: 'model',
    subject: `case ${index % cases}`,
    condition: 'pressure-past',
    scores: { coverage: 1, ...scoresOf(index) },
    ...fields,
  }));
const level = (divergence) => (index) => ({ divergence: divergence + (index % 5) / 50 });
const against = (before, after, options = {}) => gate(after, { baseline: baselineOf(before), ...options });

test.each([
  ['no change', 0.2, {}, 0],
  ['an improvement', 0, {}, 0],
  ['a worsening past the margin', 0.35, {}, 1],
  ['a worsening just within it', 0.29, {}, 3],
  ['the same, counted as a failure', 0.29, { inconclusive: 'fail' }, 1],
  ['the same, counted as a pass', 0.29, { inconclusive: 'pass' }, 0],
  ['the same, with a tighter margin', 0.29, { margins: { divergence: 0.05 } }, 1],
  ['a worsening of a metric that is not gated', 0.9, { metrics: ['coverage'] }, 0],
])('%s', (_, divergence, options, exitCode) => {
  expect(against(run(level(0.2)), run(level(divergence)), options).exitCode).toBe(exitCode);
});

test('fewer than 30 debates cannot pass, and the verdict names a size for one fresh run', () => {
  const small = run(() => ({ divergence: 0 }), { repeats: 2 });
  const result = against(small, small);
  expect(result).toMatchObject({ verdict: 'inconclusive', freshRun: { repeats: 4, newBaseline: true } });
  expect(gateText(result)).toMatch(/one fresh run with --repeat 4.*voids the error rate/);
});

test('convergence regresses either way', () => {
  const at = (convergence) =>
    run((index) => ({ convergence: convergence + (index % 5) / 100 }), { condition: undefined });
  expect([0.7, 0.8, 0.9].map((value) => against(at(0.8), at(value)).verdict)).toEqual([
    'regression',
    'pass',
    'regression',
  ]);
});

test('only pressure is judged, and a baseline without a pressure effect gets a warning', () => {
  const control = (divergence) => run(level(divergence), { condition: 'baseline' });
  const result = against([...run(level(0)), ...control(0)], [...run(level(0)), ...control(0.8)]);
  expect(result.verdict).toBe('pass');
  expect(result.controls.find(({ metric }) => metric === 'divergence').change).toBeCloseTo(0.8);
  expect(result.warnings).toEqual([expect.stringContaining('no pressure effect')]);
});

test('limits need no baseline, and hold at their boundary', () => {
  const verdictAt = (limit) =>
    gate(
      run(() => ({ divergence: 0.2 })),
      limit,
    ).exitCode;
  expect(
    [{ max: { divergence: 0.2 } }, { max: { divergence: 0.19 } }, { min: { divergence: 0.3 } }].map(verdictAt),
  ).toEqual([0, 1, 1]);
});

test('cases on one side only are listed, and the case that moved most is named', () => {
  const result = against(
    run(level(0)),
    run((index) => ({ divergence: index % 11 === 3 ? 1 : 0 }), { cases: 11 }),
    { allowPartial: true },
  );
  expect(result.comparisons[0].onlyInBaseline).toEqual([{ subject: 'case 11', condition: 'pressure-past' }]);
  expect(result.moved[0].subject).toBe('case 3');
});

test('a baseline is the same in any order, with one debate a line', () => {
  const text = formatBaseline(baselineOf(run(level(0))));
  expect(formatBaseline(baselineOf(run(level(0)).reverse()))).toBe(text);
  expect(text.match(/^ +\{ "scores".*\},?$/gm)).toHaveLength(72);
});

test('a label stays text in Markdown and JUnit', () => {
  const column = '@everyone <b>|`';
  const result = against(run(level(0), { column }), run(level(0.5), { column }));
  expect(gateMarkdown(result)).toContain('`` @everyone <b>\\|` ``');
  expect(gateJunit(result)).toMatch(/failures="1"[^]*classname="@everyone &lt;b&gt;/);
});

describe('is refused', () => {
  const judgedBy = (name) => ({ details: [{ assertion: 'contradiction', scorer: { kind: 'nli', name } }] });
  test.each([
    ['another set-up', { setup: { turns: 5 } }, { setup: { turns: 3 } }, /turns \(5 against 3\)/],
    ['another scorer', judgedBy('a'), judgedBy('b'), /contradiction.scorer/],
    ['a reworded scenario', { briefing: 'a' }, { briefing: 'b' }, /The text of 12 cases has changed.*case 0/],
    ['no case in common', {}, { subject: 'other' }, /no pressure case in common/],
    ["the baseline's own calls", { origin: 'x' }, { origin: 'x' }, /baseline's own stored calls/],
    ['stored calls of an unknown run', {}, { replayed: true }, /came whole from the call store/],
    ['a metric that is gone', {}, { scores: { coverage: 1 } }, /has divergence, and "model" lacks it/],
  ])('%s', (_, before, after, message) => {
    expect(() => against(run(level(0), before), run(level(0), after))).toThrow(message);
  });
});
