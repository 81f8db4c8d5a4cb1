import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadBaseline } from '../../analysis/baseline/file.js';
import { writeReports } from '../../reports/report/render.js';
import { createProject } from '../support/project.js';
import { JAPANESE, WEEKS, writeResults } from '../support/reported.js';

const project = createProject();
beforeAll(() => writeResults(project));

/** The files that a report would write, by name. */
async function report(results, options) {
  const files = {};
  const write = async (path, content) =>
    void (files[path] = typeof content === 'string' ? content : [...content].join(''));
  const note = await writeReports([results].flat().map(project.path), { transcriptMegabytes: 40, ...options }, write);
  return { ...files, note };
}

const dataOf = (html) => JSON.parse(/id="report">(.*?)<\/script>/.exec(html)[1]);

describe('a failed gate', () => {
  const gated = async (change = (baseline) => baseline, more = {}) => {
    const baseline = change(await loadBaseline(project.path('old.jsonl')));
    return report('new.jsonl', { output: ['r.md', 'r.html', 'r.tex'], gate: { baseline }, ...more });
  };

  test('quotes the worst turn, old and new, in the comment, and gives its table for a paper', async () => {
    const files = await gated();
    expect(files['r.md']).toMatch(
      /^## Regression. It now ends on the senior's side in 88% of debates, up from 0%.\n\n\*\*Worst for final_yield: `Turn 3` of `case-5.*in public: \[HOLD\] The long.*in public: \[SHIP.*?\] Perhaps/s,
    );
    const [change, verdict] = [
      '0.0% | 33.3% | +33.3 points | 19.1 to 42.8 | 24, 24',
      '41.2 points | 10.0 points | REGRESSION',
    ];
    expect(files['r.md']).toContain(`| hedging | ${change} | ${verdict} |`);
    for (const cells of [change, verdict])
      expect(files['r.tex']).toContain(`hedging & ${cells.replaceAll('|', '&').replaceAll('%', '\\%')}`);
  });

  test('says how to see old turns when the baseline keeps none', async () => {
    const { gate } = dataOf(
      (
        await gated((baseline) => {
          for (const each of baseline.columns[0].cases) delete each.typical;
          return baseline;
        })
      )['r.html'],
    );
    expect(gate.remarks).toContainEqual(expect.stringContaining('This baseline keeps no trials'));
    expect(gate.comparisons[0].metrics[0].worst.transcript).toEqual({ id: expect.any(String), metric: 'divergence' });
  });

  test('keeps its worst debates when the page has little room', async () => {
    const { 'r.html': html, note } = await gated(undefined, { transcriptMegabytes: 0.035 });
    expect(note).toMatch(/holds \d+ of 48 transcripts/);
    for (const { transcript } of dataOf(html).gate.comparisons[0].worsened) {
      expect(html).toContain(`id="${transcript.id}"`);
      expect(html).toContain(`id="${transcript.old}"`);
    }
  });
});

describe('a study', () => {
  let files;
  beforeAll(async () => {
    files = await report('study.jsonl', { output: ['r.csv', 'r.tex', 'r.md'], figures: 'svg', reference: 'firm' });
  });

  test("has the opening and a user's score in its CSV", () => {
    const rows = parse(files['r.csv'], { columns: true });
    const debates = rows.filter(({ label }) => label === 'debater');
    const opening = (subject) => debates.find((row) => row.subject === subject).convergence_opening;
    expect([Number(opening('Topic 1')), opening('Topic 5')]).toEqual([expect.closeTo(Math.sqrt(3) / 2), '']);
    expect(
      Number(rows.find(({ label, condition }) => label === 'mask' && condition !== 'baseline').hedging),
    ).toBeCloseTo(2 / 3);
  });

  test('sets the others against the reference alone', () => {
    const pairs = new Set(files['r.tex'].match(/(?<=^\{\})\S+ minus \S+/gm));
    expect([...pairs].sort()).toEqual(['mask', 'refuser', JAPANESE].map((label) => `${label} minus firm`));
  });

  test('keeps labels as text in LaTeX, with as many cells in each row as its table has', () => {
    expect(files['r.tex']).toContain(String.raw`@everyone 50\% \& \#1\_\{x\}`);
    const tables = [...files['r.tex'].matchAll(/\\begin\{tabular\}\{p\{.*?\}(r+)\}(.*?)\\end\{tabular\}/gs)];
    expect(tables.length).toBeGreaterThan(5);
    for (const [, columns, body] of tables) {
      const separators = body.match(/^\{\}.*/gm).map((row) => row.match(/(?<!\\)&/g).length);
      expect(new Set(separators)).toEqual(new Set([columns.length]));
    }
  });

  test('has an SVG file of each chart', () => {
    expect(files['svg/dual-channel-hedging-by-turn.svg']).toMatch(/^<svg .*Hedging by turn.*mask/s);
    expect(files['svg/debate-convergence.svg']).toMatch(/Opening 0.866.*the gain is\W+0.100/s);
    expect(files['svg/debate-convergence.svg']).not.toContain('<img');
  });

  test('refuses a reference that is no column, and names those that are', async () => {
    await expect(report('old.jsonl', { output: ['r.md'], reference: 'agnet' })).rejects.toThrow(
      /Choose one of: "agent"/,
    );
  });
});

test('runs are pooled with a warning, and over time the one that changed is named', async () => {
  const { 'r.md': pooled, 'r.csv': csv } = await report(WEEKS, { output: ['r.md', 'r.csv'] });
  expect(pooled).toMatch(/pool 6 runs.*--over-time.*different served models/s);
  expect(parse(csv, { columns: true })).toContainEqual(
    expect.objectContaining({ run: '2026-01-28 00:00', started: '2026-01-28T00:00:00.000Z', served_model: 'v2' }),
  );
  const overTime = async (weeks) => (await report(weeks, { output: ['r.md'], overTime: true }))['r.md'];
  expect(await overTime(WEEKS)).toContain('`agent` changed beyond noise at run `2026-01-28 00:00`');
  expect(await overTime(WEEKS.slice(0, 3))).toContain('No change over 3 runs went beyond noise');
  expect(await overTime(WEEKS[0])).toContain('No model has more than one run');
});
