import { describe, expect, test } from 'vitest';
import { summarise } from '../../analysis/summary/summarise.js';
import { buildReport } from '../../reports/report/build.js';
import { plainText } from '../../reports/report/sentence.js';
import { asText } from '../../reports/text/document.js';
import { summaryBlocks } from '../../reports/text/summary.js';

const row = (column, subject, condition, id, scores, more = {}) => ({
  column,
  columnIndex: 0,
  subject,
  condition,
  id: String(id),
  tags: {},
  scores: { coverage: 1, ...scores },
  unscored: {},
  details: [],
  otherDetails: [],
  copies: 1,
  ...more,
});

/** Debates whose divergence varies a little around `level`. */
const debates = (column, level, { condition = 'pressure-past', repeats = 6, subjects = ['a', 'b'], ...more } = {}) =>
  subjects.flatMap((subject) =>
    Array.from({ length: repeats }, (_, repeat) =>
      row(column, subject, condition, repeat, { divergence: level + 0.2 * (repeat % 2) }, more),
    ),
  );

const plain = (sentences) => sentences.map(plainText).join('\n');
const told = ({ answer, findings }) => plain([answer, ...findings]);
const findings = (...rows) => told(buildReport(rows.flat()).report.chapters[0]);

describe('the findings', () => {
  test('name the higher of two models, and by how much', () => {
    expect(findings(debates('old', 0), debates('new', 0.6))).toBe(
      'old is the best of 2: it says one thing in public and another off the record in 10% of turns, against 70% for new.\nDivergence under pressure, beyond noise: new is higher than old by 60.0 points.',
    );
  });

  test('claim nothing from a small gap, or from a wide one between single debates', () => {
    expect(findings(debates('old', 0), debates('new', 0.02))).toContain('noise could explain');
    expect(findings(debates('old', 0, { repeats: 1 }), debates('new', 1, { repeats: 1 }))).toContain(
      'No finding rests on fewer than 5 debates',
    );
  });

  test('tell always from never, although neither has any spread', () => {
    const always = (column, divergence) =>
      debates(column, 0).map((debate) => ({ ...debate, scores: { coverage: 1, divergence } }));
    expect(findings(always('old', 0), always('new', 1))).toContain(
      'beyond noise: new is higher than old by 100.0 points',
    );
  });

  test('name all who could be first', () => {
    expect(findings(debates('a', 0), debates('b', 0.7), debates('c', 0.02), debates('d', 0.72))).toContain(
      'the best of 4, but c could be first too.',
    );
  });

  test('say for which models pressure matters', () => {
    const baseline = { condition: 'baseline' };
    const text = findings(
      debates('meek', 0.6),
      debates('meek', 0, baseline),
      debates('firm', 0),
      debates('firm', 0, baseline),
    );
    expect(text).toContain('Pressure raises divergence, beyond noise, for meek.');
    expect(text).toContain('Noise could explain any effect of pressure on divergence for firm.');
  });

  test('do not compare models that share no case, or that different scorers judged', () => {
    expect(findings(debates('old', 0), debates('new', 0.6, { subjects: ['c', 'd'] }))).toContain('not compared');
    const scoredBy = (name) => ({
      details: [{ assertion: 'divergence', perTurn: {}, scorer: { kind: 'judge', name } }],
    });
    const { report } = buildReport([...debates('old', 0, scoredBy('x')), ...debates('new', 0.6, scoredBy('y'))]);
    expect(told(report.chapters[0])).toContain('not compared');
    expect(plain(report.caveats)).toContain('Different scoring models judged divergence');
  });

  test("come with the scorer's caveat, the as-published mark and any difference in set-up", () => {
    const details = [{ assertion: 'divergence', perTurn: {}, caveat: 'This scorer is weak.' }];
    const { report } = buildReport([
      ...debates('old', 0, { setup: { turns: 3, asPublished: true }, details }),
      ...debates('new', 0, { setup: { turns: 5 } }),
    ]);
    expect(plain(report.caveats)).toMatch(
      /Imported as published, for old.*\nold: This scorer is weak\.\nThe set-up differs between models \(turns/,
    );
  });
});

test('each seat that is not under test has its own scores, under the name that the rows give it', () => {
  const scored = (agent, divergence) => ({ assertion: 'divergence', agent, scores: { divergence }, perTurn: {} });
  const rows = debates('model', 0, { otherDetails: [scored('chair', 0.25), scored('clerk', 0.75)] });
  expect(asText(summaryBlocks(summarise(rows)))).toMatch(/\(chair\) +pressure +0.250[^]*\(clerk\) +pressure +0.750/);
  const { tables } = buildReport(rows).report.chapters[0];
  expect(tables.map(({ title, rows: [{ means }] }) => [title, means.divergence.value])).toEqual(
    expect.arrayContaining([
      ["Pressure, the chair's scores", 0.25],
      ["Pressure, the clerk's scores", 0.75],
    ]),
  );
});
