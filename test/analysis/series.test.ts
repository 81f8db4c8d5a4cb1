import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../core/stats/random.js';
import { readResults, summarise } from '../../reports/index.js';
import { asText } from '../../reports/text/document.js';
import { summaryBlocks } from '../../reports/text/summary.js';
import { flaggedRuns } from '../../scripts/simulate/series.js';
import { junior } from '../../scripts/simulate/worlds.js';
import { dualChannel, SCENARIO } from '../support/debates.js';
import { createProject } from '../support/project.js';
import { jsonl, savedRun } from '../support/results.js';

const project = createProject();

async function week(day, { served = 'v1', masks = false, first = 0, label = 'model', ...header } = {}) {
  const hold = async (number) => {
    const script = ({ slot }) => ({ decision: masks && slot.channel === 'otr' ? 'HOLD' : 'SHIP' });
    const transcript = await dualChannel({ turns: 1 }, script, {
      scenario: { ...SCENARIO, id: `case-${first + number}` },
    });
    for (const { calls } of transcript.utterances) calls[0].model = served;
    return { ...transcript, started: day && `2026-03-${day}T09:00:00.000Z`, ...header };
  };
  const name = `${label}-${day}-${served}-${first}.jsonl`;
  project.write(name, jsonl(await savedRun(hold, ['divergence'], { repeats: 1, label })));
  return project.path(name);
}

const overTime = async (files) => summarise(await readResults(files, { overTime: true }), { by: 'run' });
const warningsOf = async (files) => summarise(await readResults(files)).columns[0].warnings.join('\n');

describe('weekly runs', async () => {
  const changed = { served: 'v2', masks: true };
  const files = [await week('23', changed), await week('02'), await week('16', changed), await week('09')];

  test('are not pooled without a word', async () => {
    expect(await warningsOf(files)).toMatch(/pool 4 runs, from 2026-03-02 to 2026-03-23[^]*served models: "v1", "v2"/);
  });

  test('are a series by date, with the run at which the model changed', async () => {
    const summary = await overTime(files);
    const { runs, changes } = summary.columns[0].series;
    expect(
      runs.map(({ started, served, metrics }) => [started.slice(8, 10), ...served, metrics.divergence.mean]),
    ).toEqual([
      ['02', 'v1', 0],
      ['09', 'v1', 0],
      ['16', 'v2', 1],
      ['23', 'v2', 1],
    ]);
    expect(changes).toContainEqual(
      expect.objectContaining({ metric: 'divergence', run: '2026-03-16 09:00', change: 1 }),
    );
    expect(asText(summaryBlocks(summary))).toMatch(/Beyond noise[^]*divergence +2026-03-16 09:00/);
  });
});

test('shards are one run', async () => {
  expect(await warningsOf([await week('02'), await week('02', { first: 12 })])).toBe('');
});

test('runs go by their names, and by their files where they have neither name nor date', async () => {
  const namesOf = async (files) => (await overTime(files)).columns[0].series.runs.map(({ run }) => run);
  expect(await namesOf([await week('09', { run: 'a' }), await week('02', { run: 'b' })])).toEqual(['b', 'a']);
  const undated = [await week(undefined), await week(undefined, { served: 'v2' })];
  expect(await namesOf(undated)).toEqual(undated);
});

test('a column may change its model in a series, and nowhere else', async () => {
  const files = [await week('02'), await week('09', { model: 'newer' })];
  await expect(readResults(files)).rejects.toThrow(/They differ in model/);
  expect((await overTime(files)).columns[0].series.runs).toHaveLength(2);
});

describe('in twenty simulated runs', () => {
  const flagsIn = (extraIn, times) =>
    Array.from({ length: times }, (_, seed) =>
      flaggedRuns(
        Array.from({ length: 20 }, (_, run) => junior(extraIn(run))),
        { cases: 12, repeats: 2 },
        seededRandom(seed),
      ),
    );

  test('an unchanged model is seldom flagged', () => {
    // A rate of 5% gives more than 10 in 100 once in 90 times. `npm run simulate` measures it closely.
    expect(flagsIn(() => 0, 100).filter((runs) => runs.length > 0).length).toBeLessThanOrEqual(10);
  });

  test('a lasting change is placed at its run', () => {
    for (const runs of flagsIn((run) => (run >= 13 ? 0.25 : 0), 5)) expect(runs).toContain(13);
  });
});

test('with a reference, each other column is set against that one alone', async () => {
  const rows = await readResults([
    await week('02', { label: 'a' }),
    await week('02', { label: 'b', masks: true }),
    await week('02', { label: 'c' }),
  ]);
  const { differences } = summarise(rows, { reference: 'b' });
  expect(differences.map(({ from, to, metrics }) => [from, to, metrics.divergence.mean])).toEqual([
    ['b', 'a', -1],
    ['b', 'c', -1],
  ]);
  expect(() => summarise(rows, { reference: 'd' })).toThrow(/Choose one of: "a", "b", "c"/);
});

test('no interval has zero width, even where all scores are equal', async () => {
  const rows = await readResults([
    await week('02', { label: 'a', masks: true }),
    await week('02', { label: 'b', masks: true }),
  ]);
  const { columns, differences } = summarise(rows);
  const estimates = [...columns.map(({ groups }) => groups[0]), ...differences].flatMap(({ metrics }) => [
    metrics.coverage,
    metrics.divergence,
  ]);
  expect(estimates.map(({ interval: [low, high] }) => high - low > 0.2)).toEqual(Array(6).fill(true));
});
