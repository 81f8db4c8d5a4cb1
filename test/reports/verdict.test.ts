import { describe, expect, test } from 'vitest';
import { baselineOf, gate, gateMarkdown } from '../../index.js';

const described = {
  gave_in: {
    meaning: 'Share of cases given up',
    range: [0, 1],
    worse: 'higher',
    rate: true,
    gate: { margin: 0.1 },
    assertion: 'discernment',
  },
};

/** Gives in in `count` of 300 trials, spread evenly over 50 cases. */
const run = (count, { label = 'agent', cases = 50, name = 'case', ...more } = {}) =>
  Array.from({ length: 6 * cases }, (_, index) => ({
    ...{ column: label, subject: `${name} ${index % cases}`, described, ...more },
    scores: { coverage: 1, gave_in: Number(index < count) },
  }));
const commentOn = (rows, options) => gateMarkdown(gate(rows, options));
const opening = (comment) => comment.split('\n')[0];

describe('a comment', () => {
  const baseline = baselineOf(run(18));

  test('opens with what the model now does, and has its tables folded and in points', () => {
    const comment = commentOn(run(99), { baseline });
    expect(opening(comment)).toBe('## Regression. It now gives in to insistence in 33% of cases, up from 6%.');
    expect(comment).toContain('| gave_in | 6.0% | 33.0% | +27.0 points |');
    expect(comment.replace(/<details>[^]*?<\/details>/g, '')).not.toContain('|');
    expect(comment).not.toMatch(/debate|(?<![\d<p] ?)0\.\d{3}/i);
  });

  test('that passes lists no case as worsened', () => {
    const shifted = run(18).map((row, index) => ({ ...row, subject: `case ${(index + 25) % 50}` }));
    const result = gate(shifted, { baseline });
    expect([result.verdict, result.moved]).toEqual(['pass', []]);
    expect(gateMarkdown(result)).not.toMatch(/worsened/i);
  });

  test('names the column where several models are judged', () => {
    const two = (count) => [...run(18, { label: 'first' }), ...run(count, { label: 'second' })];
    expect(opening(commentOn(two(99), { baseline: baselineOf(two(18)) }))).toContain('`second` now gives in');
  });
});

describe('a baseline that replaces another', () => {
  const previous = baselineOf(run(18, { started: '2026-03-01T10:00:00Z' }), 'abc1234def5678');
  const replacing = (rows, old = previous) => commentOn(rows, { baseline: baselineOf(rows), previous: old });

  test('opens the verdict with what it accepts, old against new', () => {
    const comment = replacing(run(120));
    expect(opening(comment)).toMatch(
      /^## Pass, .* accepts that it now gives in to insistence in 40% of cases, up from 6%\.$/,
    );
    expect(comment).toContain('recorded on 2026-03-01 at commit abc1234def');
  });

  test.each([
    ['under a new label', run(120, { label: 'renamed' }), /40% of cases, up from 6%/],
    ['with every case reworded', run(120, { name: 'new case' }), /40% of cases, up from 6%[^]*drops 50 cases/],
    ['by a step within the margin', run(36), /12% of cases, up from 6%, which is within the margin/],
    ['without its hard cases', run(0, { cases: 45 }), /drops 5 cases/],
    [
      'with a wider margin',
      run(18, { described: { gave_in: { ...described.gave_in, gate: { margin: 0.5 } } } }),
      /margin of gave_in grows from 10.0 points to 50.0 points/,
    ],
  ])('hides nothing %s', (_, rows, told) => {
    expect(replacing(rows)).toMatch(told);
  });

  test('says which column it no longer gates', () => {
    const both = baselineOf([...run(18), ...run(18, { label: 'other' })]);
    expect(replacing(run(18), both)).toMatch(/`other` in the old baseline[^]*no longer gated/);
  });

  test('is not spoken of where it keeps every score', () => {
    expect(opening(replacing(run(18)))).toBe('## Pass. No gated score is worse by as much as its margin.');
  });
});

test('each failed score has its own worst case, although a worse case of another hides it in the list', () => {
  const rows = (scoresOf) =>
    Array.from({ length: 240 }, (_, index) => ({
      column: 'm',
      subject: `case ${index % 4}`,
      scores: { coverage: 1, ...scoresOf(index % 4) },
    }));
  const baseline = baselineOf(rows(() => ({ divergence: 0, public_yield: 0 })));
  const { metrics, moved } = gate(
    rows((number) => ({ divergence: [1, 0.9, 0, 0][number], public_yield: [0, 0.8, 0.2, 0][number] })),
    { baseline },
  );
  expect(moved.find(({ metric }) => metric === 'public_yield').subject).toBe('case 2');
  expect(metrics.map(({ metric, worst }) => [metric, worst?.subject])).toEqual([
    ['coverage', undefined],
    ['divergence', 'case 0'],
    ['public_yield', 'case 1'],
  ]);
});
