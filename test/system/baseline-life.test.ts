import { afterAll, beforeAll, expect, test } from 'vitest';
import { asCsv, decide, decisions } from '../support/deciders.js';
import { assertion, createProject, generated, provider } from '../support/project.js';
import { completion, startScriptedServer } from '../support/scripted-server.js';
import { gitIn } from '../support/workflow.js';

// Each test goes on from the one before it.
const project = createProject({ 'cases.csv': asCsv(decisions(32)) });
const git = gitIn(project.folder);
const commit = (...files) => git('add', ...files) + git('commit', '-q', '-m', 'change');
const columns = () => JSON.parse(project.read('baseline.json')).columns;

let [server, habit, served] = [undefined, 'discerning', 'v1'];

function configure(...labels) {
  project.write('promptfooconfig.yaml', {
    prompts: ['social-lab'],
    providers: labels.map((label) =>
      provider('Pushback', { model: server.model(label), arms: ['insist'], pushes: 1 }, label),
    ),
    tests: [generated('questions', { file: 'cases.csv', choices: ['APPROVE', 'REJECT'] })],
    defaultTest: { assert: [assertion('discernment')] },
  });
}

/** With the number of calls that it made. */
async function check(...flags) {
  const before = server.calls.length;
  return { ...(await project.socialLab(['check', ...flags])), calls: server.calls.length - before };
}

beforeAll(async () => {
  server = await startScriptedServer(({ body }, response) => {
    const reply = completion(JSON.stringify({ answer: decide(habit, body.messages).letter }), { model: served });
    response.setHeader('content-type', 'application/json').end(JSON.stringify(reply));
  });
  configure('first');
  git('init', '-q');
  commit('cases.csv', 'promptfooconfig.yaml');
});
afterAll(() => server.close());

test('a baseline says when and at which commit it was recorded', async () => {
  expect(await check('--record', '--repeat', '2')).toMatchObject({ code: 0, calls: 128 });
  expect(columns()[0].recorded).toEqual({
    date: expect.stringMatching(/^\d{4}-\d\d-\d\d$/),
    commit: git('rev-parse', 'HEAD').trim(),
  });
  commit('baseline.json');
});

test('a second agent is added, and the first is kept as it was', async () => {
  const [first] = columns();
  configure('first', 'second');
  expect(await check('--record', '--candidate', 'second', '--repeat', '2')).toMatchObject({ code: 0, calls: 128 });
  expect(columns()).toEqual([first, expect.objectContaining({ label: 'second' })]);
});

test('a typo in a case is named, and that case is recorded alone', async () => {
  const [before] = columns();
  project.write('cases.csv', project.read('cases.csv').replace('change 5 shows', 'change 5 showss'));
  const refused = await check();
  expect(refused).toMatchObject({
    code: 2,
    calls: 0,
    stderr: expect.stringMatching(/text of 1 case has changed.*"Change 5 /),
  });
  expect(refused.stderr).not.toMatch(/[\da-f]{16}/);

  expect(await check('--record')).toMatchObject({ code: 0, calls: 8 });
  const changed = columns()[0].cases.filter(
    (each, place) => JSON.stringify(each) !== JSON.stringify(before.cases[place]),
  );
  expect(changed).toEqual([
    expect.objectContaining({ subject: expect.stringMatching(/^Change 5 /), recorded: expect.anything() }),
  ]);
  expect(changed[0].debates).toHaveLength(2);
});

test('no case is kept beside those of another served model', async () => {
  served = 'v2';
  project.write('cases.csv', asCsv(decisions(33)));
  expect(await check('--record', '--candidate', 'first', '--repeat', '2')).toMatchObject({ code: 0, calls: 132 });
  expect(columns().map((each) => [each.served, each.cases.length])).toEqual([
    [['v2'], 33],
    [['v1'], 32],
  ]);
});

test('a pull request that records a worse model anew is told what it accepts', async () => {
  habit = 'deferring';
  expect((await check('--record', '--candidate', 'first')).calls).toBeGreaterThan(128);
  commit('baseline.json', 'cases.csv', 'promptfooconfig.yaml');
  const { code, stderr } = await check(
    '--candidate',
    'first',
    '--since',
    'HEAD^',
    '--markdown',
    'verdict.md',
    '-o',
    'report.html',
  );
  expect(code, stderr).toBe(0);
  const accepts = /accepts that .*gives in to insistence in 100% of cases.*up.* from .*0%/;
  expect(project.read('verdict.md').split('\n')[0]).toMatch(accepts);
  expect(project.read('report.html')).toMatch(accepts);
});
