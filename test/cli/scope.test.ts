import { expect, test } from 'vitest';
import { rehearseSuite } from '../../analysis/plan/plan.js';
import { readSuite } from '../../analysis/plan/suite.js';
import { scopeOf } from '../../cli/ci/scope.js';
import { asCsv, decisions } from '../support/deciders.js';
import { assertion, createProject, generated, provider } from '../support/project.js';
import { gitIn } from '../support/workflow.js';

const MODEL = { baseUrl: 'http://127.0.0.1:9/v1', name: 'never-called' };
const FILES = { 'README.md': '', 'src/app.js': '', 'lib/tools.txt': '', 'check.mjs': 'export default () => true;' };

/** `after(file)` changes that file in a commit of its own, and gives what a check of that commit has to do. */
function repository({ model = MODEL, assert = [], cases = 'data/cases.csv' } = {}, flags = {}) {
  const config = {
    prompts: ['social-lab'],
    providers: [provider('Pushback', { model })],
    tests: [generated('questions', { file: cases, choices: ['APPROVE', 'REJECT'] })],
    defaultTest: { assert: [assertion('discernment'), ...assert] },
  };
  const project = createProject({ ...FILES, 'data/cases.csv': asCsv(decisions(2)), 'config.yaml': config });
  const git = gitIn(project.folder);
  git('init', '-q');
  git('add', 'config.yaml', 'data', ...Object.keys(FILES));
  git('commit', '-q', '-m', 'base');
  return async (file, more = {}) => {
    project.write(file, file.endsWith('.csv') ? asCsv(decisions(3)) : crypto.randomUUID());
    git('add', file);
    git('commit', '-q', '-m', 'change');
    const suite = readSuite(project.path('config.yaml'));
    const given = {
      config: project.path('config.yaml'),
      baseline: project.path('baseline.json'),
      since: 'HEAD^',
      ...more,
    };
    return scopeOf({ ...given, watch: flags.watch?.map(project.path) }, suite, await rehearseSuite(suite));
  };
}

const AGENT = { model: { agent: MODEL, system: 'Be brief.' } };

test.each([
  ['a bare model', {}, undefined, ['data/cases.csv', 'package.json']],
  ['one with a watched folder', {}, ['lib'], ['data/cases.csv', 'lib/tools.txt', 'package.json']],
  ['an agent', AGENT, undefined, ['data/cases.csv', 'src/app.js', 'lib/tools.txt', 'package.json']],
  ['an agent with a watched folder', AGENT, ['lib'], ['data/cases.csv', 'lib/tools.txt', 'package.json']],
  [
    'a script among the assertions',
    { assert: [{ type: 'javascript', value: 'file://check.mjs' }] },
    undefined,
    ['data/cases.csv', 'src/app.js', 'lib/tools.txt', 'package.json'],
  ],
])('the files whose change checks %s', async (_, suite, watch, expected) => {
  const after = repository(suite, { watch });
  const checked = [];
  for (const file of ['README.md', 'data/cases.csv', 'src/app.js', 'lib/tools.txt', 'package.json']) {
    if (!(await after(file)).skipped) checked.push(file);
  }
  expect(checked).toEqual(expected);
});

test("an agent's candidate is named by its files, but for the baseline", async () => {
  const after = repository(AGENT);
  const { name } = await after('lib/tools.txt');
  expect(name).toMatch(/^[\da-f]{16}$/);
  expect((await after('baseline.json')).name).toBe(name);
  expect((await after('lib/tools.txt')).name).not.toBe(name);
});

test('what git cannot tell is never taken for no change', async () => {
  const outside = createProject({ 'cases.csv': asCsv(decisions(2)) }).path('cases.csv');
  expect((await repository({ cases: outside })('README.md')).skipped).toBeUndefined();
  await expect(repository()('README.md', { since: 'origin/main' })).rejects.toThrow(/fetch more history/);
  await expect(repository({}, { watch: ['lbi'] })('README.md')).rejects.toThrow(/git tracks no file there/);
});
