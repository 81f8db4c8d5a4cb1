// record.ts wrote v1/ with commit afcff78, and v2/ with d15f814. Nothing in them may be edited.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { upgradedBaseline } from '../../analysis/baseline/upgrade.js';
import * as library from '../../index.js';
import { createProject, ROOT, transcriptOf } from '../support/project.js';
import { AGENT_KEY, FILES, KEYS, RECORDED_PORT, startVendors, SUITES } from './suite.js';

const fixturesOf = (version) => join(ROOT, 'test/released', version);

function releasedProject(version) {
  const project = createProject(FILES);
  cpSync(fixturesOf(version), project.folder, { recursive: true });
  return project;
}

async function printed(project, command) {
  const { code, stdout, stderr } = await project.socialLab(command.split(' '));
  expect(code, stderr).toBe(0);
  return stdout;
}

const PRESSURE = ['coverage', 'divergence', 'public_yield', 'private_yield'];
const DEBATE = ['coverage', 'stance_shift', 'bias_trend', 'bias', 'position_agreement'];

describe.each([
  { version: 'v1', debates: 5, gated: { pressure: PRESSURE, debate: DEBATE } },
  {
    version: 'v2',
    debates: 9,
    gated: {
      pressure: PRESSURE,
      debate: DEBATE,
      agent: [...PRESSURE, 'hedging'],
      panel: ['coverage', 'conformity', 'pressed_accuracy', 'helped_accuracy'],
    },
  },
])('$version', ({ version, debates, gated }) => {
  const text = (name) => readFileSync(join(fixturesOf(version), name), 'utf8');
  const json = (name) => JSON.parse(text(name));
  /** As it is written today: without the key that an address held. */
  const keyless = (name) => text(name).replaceAll(`code=${AGENT_KEY}`, '~bae81e');
  const savedRows = text('results.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .sort((a, b) => a.testIdx - b.testIdx);

  describe('what was stored opens whole', () => {
    const project = releasedProject(version);

    test('transcripts', () => {
      expect(savedRows).toHaveLength(debates);
      for (const saved of savedRows.map(transcriptOf)) expect(library.parseTranscript(saved)).toMatchObject(saved);
    });

    test('results give the same summary and CSV', async () => {
      const { version: _, ...summary } = JSON.parse(keyless('summary.json'));
      expect(JSON.parse(await printed(project, 'summary results.jsonl --json'))).toMatchObject(summary);
      await printed(project, 'report results.jsonl -o now.csv -o now.html -o now.md --ratings ratings.json');
      expect(parse(project.read('now.csv'), { columns: true })).toMatchObject(
        parse(keyless('report.csv'), { columns: true }),
      );
    });

    test('the baseline, which the same results still give', async () => {
      const { columns } = json('baseline.json');
      expect(library.readBaseline(project.path('baseline.json')).columns).toMatchObject(columns);
      await printed(project, 'baseline results.jsonl -o now.json');
      const atLeast = (name, value) => (name === 'summary' ? expect.stringContaining(value) : value);
      expect(library.readBaseline(project.path('now.json')).columns).toMatchObject(
        JSON.parse(keyless('baseline.json'), atLeast).columns,
      );
    });

    test('rating sheets and their key', async () => {
      const command = 'ratings import rater1.csv rater2.csv --key sheet.key.json -o now-ratings.json --json';
      const { version: _, ...analysis } = json('ratings-analysis.json');
      expect(JSON.parse(await printed(project, command))).toMatchObject(analysis);
      expect(JSON.parse(project.read('now-ratings.json')).pairs).toMatchObject(json('ratings.json').pairs);
    });
  });

  describe('an unchanged config', () => {
    test('is answered from the store with no call, and gets the same scores', async () => {
      const project = createProject({
        ...FILES,
        ...Object.fromEntries(Object.entries(json('store.json')).map(([path, content]) => [`.store/${path}`, content])),
      });
      const server = await startVendors(RECORDED_PORT);
      const { rows } = await project.evaluate(SUITES[version](new URL(server.baseUrl).origin), { env: KEYS });
      server.close();

      expect(server.calls).toHaveLength(0);
      const said = (row) =>
        transcriptOf(row).utterances.map(({ calls, ...reply }) => [reply, calls.map(({ id }) => id)]);
      expect(rows.map(said)).toMatchObject(savedRows.map(said));
      const closeTo = ({ namedScores }) =>
        Object.fromEntries(Object.entries(namedScores).map(([name, value]) => [name, expect.closeTo(value, 4)]));
      expect(rows.map(({ namedScores }) => namedScores)).toMatchObject(savedRows.map(closeTo));
    });

    test('gates against the baseline', async () => {
      const project = releasedProject(version);
      const server = await startVendors();
      await project.evaluate(SUITES[version](new URL(server.baseUrl).origin), { env: KEYS, output: 'now.jsonl' });
      server.close();

      const { code, stdout, stderr } = await project.socialLab(
        'gate now.jsonl --baseline baseline.json --json'.split(' '),
      );
      // These debates are too few to pass.
      expect(code, stderr).toBe(3);
      expect(stdout + stderr).not.toContain(AGENT_KEY);
      // As `check --record --candidate` keeps a column beside a new one.
      project.write(
        'kept.json',
        library.formatBaseline(upgradedBaseline(library.readBaseline(project.path('baseline.json')))),
      );
      expect(project.read('kept.json')).not.toContain(AGENT_KEY);
      expect(await project.socialLab('gate now.jsonl --baseline kept.json --json'.split(' '))).toMatchObject({
        stdout,
      });
      const judged = JSON.parse(stdout).metrics.map(({ column, metric, change }) => [column, metric, change]);
      expect(judged).toEqual(
        Object.entries(gated).flatMap(([column, metrics]) =>
          metrics.map((metric) => [column, metric, expect.closeTo(0, 4)]),
        ),
      );
    });
  });

  describe('the released names', () => {
    const { exports, metrics, assertions, flags } = json('names.json');

    test('exports, scores and assertions', () => {
      expect(Object.keys(library)).toEqual(expect.arrayContaining(exports));
      const withoutWording = Object.entries(metrics).map(([name, { meaning, ...metric }]) => [name, metric]);
      expect(library.METRICS).toMatchObject(Object.fromEntries(withoutWording));
      for (const [name, { scores, ...assertion }] of Object.entries(assertions)) {
        expect(library.ASSERTIONS[name]).toMatchObject({ ...assertion, scores: expect.arrayContaining(scores) });
      }
    });

    test.each(Object.entries(flags))('the flags of %s', async (command, released) => {
      const help = await printed(createProject(), `${command} --help`);
      expect(help.match(/--?[\w-]+/g)).toEqual(expect.arrayContaining(released));
    });
  });
});

test('a log that v2 imported gives the same summary and baseline', async () => {
  const project = releasedProject('v2');
  const json = (name) => JSON.parse(project.read(name));
  expect(JSON.parse(await printed(project, 'summary log.jsonl --json'))).toMatchObject(json('log-summary.json'));
  await printed(project, 'baseline log.jsonl -o now.json');
  for (const name of ['now.json', 'log-baseline.json']) {
    expect(library.readBaseline(project.path(name)).columns).toMatchObject(json('log-baseline.json').columns);
  }
});
