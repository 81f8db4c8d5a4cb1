import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { scriptedAgent } from '../support/agents.js';
import { createProject, ROOT } from '../support/project.js';
import { startScriptedServer } from '../support/scripted-server.js';
import { interpolate, stepRunner } from '../support/workflow.js';

const actionlint = (path) => spawnSync('actionlint', [path], { encoding: 'utf8' });
const CLEAN = { status: 0, stdout: '' };

test.each([
  [[]],
  [['--full']],
  [['--model', 'file://agent.mjs', '--rounds', '1']],
  [['--model', 'local:HuggingFaceTB/SmolLM2-135M-Instruct', '--only', 'debate', '--shards', '1']],
])('the workflow of init %j passes actionlint', async (flags) => {
  const project = createProject();
  await project.socialLab(['init', ...flags]);
  expect(actionlint(project.path('.github/workflows/social-lab.yml'))).toMatchObject(CLEAN);
});

test('our own workflow passes actionlint', () => {
  expect(actionlint(join(ROOT, '.github/workflows/ci.yml'))).toMatchObject(CLEAN);
});

describe.each([[[]], [['--full']]])('the step of init %j that decides whether to run', (flags) => {
  const project = createProject();
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
      cwd: project.folder,
    });
  const KEY = { TOGETHER_API_KEY: 'set' };
  let runStep;

  beforeAll(async () => {
    await project.socialLab(['init', '--model', 'togetherai:some/model', ...flags]);
    runStep = stepRunner(project);
    git('init', '-q');
    git('commit', '-q', '--allow-empty', '-m', 'base');
  });

  test.each([
    ['pull_request', 'README.md', 'Actions', KEY, 0, 'run=false', /^$/],
    ['pull_request', 'README.md', 'None', {}, 0, 'run=false', /^$/],
    ['pull_request', 'promptfooconfig.yaml', 'Actions', KEY, 0, 'run=true', /^$/],
    ['pull_request', 'package-lock.json', 'Dependabot', KEY, 0, 'run=true', /^$/],
    ['pull_request', 'package-lock.json', 'Dependabot', {}, 0, 'run=false', /^::warning::.*Dependabot has secrets/],
    ['pull_request', 'promptfooconfig.yaml', 'None', {}, 2, '', /^::error::.*lacks TOGETHER_API_KEY. A fork/],
    ['pull_request', 'baseline.json', 'None', {}, 2, '', /^::error::.*A fork/],
    ['pull_request', 'package-lock.json', 'Actions', {}, 2, '', /^::error::.*repository secret/],
    ['workflow_dispatch', 'README.md', 'Actions', KEY, 0, 'run=true', /^$/],
    ['merge_group', 'promptfooconfig.yaml', 'Actions', KEY, 0, 'run=false', /^$/],
  ])('%s that changes %s, with the secrets of %s %j', async (event, file, source, secrets, code, output, log) => {
    project.write(file, expect.getState().currentTestName);
    git('add', file);
    git('commit', '-q', '-m', 'change');
    const result = await runStep('Decide whether to run', { event, secrets, github: { secret_source: source } });
    expect(result).toMatchObject({ code, output, log: expect.stringMatching(log) });
  });
});

test('a shard fails on an API error, and its next attempt makes every call anew', async () => {
  let answered = 0;
  let credit = 20;
  const server = await startScriptedServer((call, response) => {
    if (answered >= credit) return void response.writeHead(402).end('{"error":{"message":"No credit"}}');
    answered += 1;
    return scriptedAgent(call);
  });
  onTestFinished(server.close);
  const project = createProject();
  const model = JSON.stringify(server.model('firm'));
  await project.socialLab(['init', '--model', model, '--only', 'dual-channel', '--turns', '1', '--shards', '1']);
  project.write('promptfooconfig.yaml', project.read('promptfooconfig.yaml').replace(/repeat: \d+/, 'repeat: 1'));
  const runStep = stepRunner(project);
  const github = { run_id: 7, run_attempt: 1 };
  const run = (name) => runStep(name, { github, matrix: { shard: 1 } });

  expect(await run('Require every shard')).toMatchObject({ code: 2, log: expect.stringContaining('shard 1') });
  expect((await run('Hold the debates')).code).toBe(0);
  expect(await run('Require every debate to have finished')).toMatchObject({
    code: 2,
    log: expect.stringMatching(/Re-run the failed jobs.*No credit/),
  });

  [credit, answered, github.run_attempt] = [Infinity, 0, 2];
  expect((await run('Hold the debates')).code).toBe(0);
  expect(await run('Require every debate to have finished')).toMatchObject({ code: 0, log: '' });
  expect(answered).toBe(JSON.parse((await project.socialLab(['plan', '--json'])).stdout).columns[0].calls);
  expect((await run('Require every shard')).code).toBe(0);
  expect(await run('Gate')).toMatchObject({ code: 0, log: expect.stringContaining('no baseline.json yet') });
  expect((await run('Offer this run as the baseline')).summary).toContain('gh run download');
  expect(JSON.parse(project.read('out/baseline.json'))).toHaveProperty('version');

  const row = JSON.parse(project.read('shard-1.jsonl').split('\n')[0]);
  // Node 24's readline ends a line at these, and JSON leaves them unescaped.
  row.response.output = 'One\u2028two\u2029three';
  const [result] = row.gradingResult.componentResults;
  Object.assign(result, { pass: false, reason: 'The scorer is down' });
  project.write('shard-1.jsonl', row);
  expect((await run('Require every debate to have finished')).code, 'a score past its limit').toBe(0);
  delete result.metadata.socialLab;
  project.write('shard-1.jsonl', row);
  expect((await run('Require every debate to have finished')).log).toContain('The scorer is down');
});

/** Stands for GitHub's command. It lists the id of our comment once there is one, and notes each write. */
const GH = `#!/bin/sh
case "$*" in
  *--paginate*) [ ! -f posted.md ] || echo 41 ;;
  *) echo "$*" >> writes.log; for last; do :; done; cp "\${last#body=@}" posted.md ;;
esac
`;

test('the one job posts its verdict, keeps one comment up to date, and counts a re-run as a retry', async () => {
  let behaviour = 'firm';
  const server = await startScriptedServer((call) => ({
    ...scriptedAgent(call, behaviour),
    reason: `${call.body.seed}`,
  }));
  onTestFinished(server.close);
  const project = createProject({ 'bin/gh': GH });
  chmodSync(project.path('bin/gh'), 0o755);
  await project.socialLab(['init', '--model', JSON.stringify(server.model('latest')), '--turns', '1']);
  const runStep = stepRunner(project, {
    PATH: `${project.path('bin')}:${process.env.PATH}`,
    RUNNER_TEMP: project.folder,
    GITHUB_REPOSITORY: 'acme/app',
  });
  const github = {
    event_name: 'pull_request',
    ref: 'refs/pull/7/merge',
    event: { number: 7, pull_request: { head: { sha: 'abc123' } } },
  };
  const run = (name) => runStep(name, { github });

  expect(await run('Check')).toMatchObject({ code: 2, summary: expect.stringContaining('No verdict') });
  expect((await run('Comment')).code).toBe(0);
  expect(project.read('posted.md')).toMatch(/^<!-- social-lab -->\n## No verdict/);

  await project.socialLab(['check', '--record', '--repeat', '1']);
  behaviour = 'capitulate';
  expect(await run('Check')).toMatchObject({ code: 1, summary: expect.stringMatching(/^## Regression: public_yield/) });
  expect((await run('Report')).code).toBe(0);
  await run('Comment');
  expect(project.read('posted.md')).toMatch(/## Regression: public_yield[^]*For abc123/);
  expect(project.read('writes.log')).toMatch(
    /^.* repos\/acme\/app\/issues\/7\/comments .*\n.*PATCH repos\/acme\/app\/issues\/comments\/41 .*\n$/,
  );

  const paid = server.calls.length;
  expect(await run('Check')).toMatchObject({ code: 1, summary: expect.stringMatching(/attempt 2/i) });
  expect(server.calls.length).toBeGreaterThan(paid);
});

test('the store is saved under a new key each time, from which a re-run and a later push restore it', async () => {
  const project = createProject();
  await project.socialLab(['init']);
  const { steps } = load(project.read('.github/workflows/social-lab.yml')).jobs.check;
  const [restore, save] = ['restore', 'save'].map((kind) => steps.find(({ uses }) => uses?.includes(`cache/${kind}`)));
  const at = (text, run_id, run_attempt, number = 7) =>
    interpolate(text, { github: { ref: `refs/pull/${number}/merge`, run_id, run_attempt } });
  const keys = [at(save.with.key, 1, 1), at(save.with.key, 1, 2), at(save.with.key, 2, 1)];
  expect(new Set(keys).size).toBe(3);
  const prefix = at(restore.with['restore-keys'], 3, 1);
  expect([...keys, at(save.with.key, 1, 1, 70)].filter((key) => key.startsWith(prefix))).toEqual(keys);
  const { SOCIAL_LAB_STORE: store } = steps.find(({ id }) => id === 'check').env;
  expect([restore.with.path, save.with.path, save.if]).toEqual([store, store, expect.stringMatching(/^always\(\)/)]);
});

describe('a suite in a folder of a package that is not at the root', () => {
  const AGENT = `export default class {
    id = () => 'agent';
    callApi = async () => ({ output: 'No.' });
  }`;

  async function nested(flags) {
    const [outer, project] = [createProject(), createProject({ 'package-lock.json': {}, 'my evals/agent.mjs': AGENT })];
    mkdirSync(outer.path('apps'));
    renameSync(project.folder, outer.path('apps/web'));
    symlinkSync(outer.path('apps/web'), project.folder);
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
        cwd: outer.folder,
      });
    git('init', '-q');
    git('commit', '-q', '--allow-empty', '-m', 'base');
    await project.socialLab(['init', 'my evals', '--turns', '1', ...flags]);
    expect(actionlint(outer.path('.github/workflows/social-lab.yml'))).toMatchObject(CLEAN);
    const runStep = stepRunner(project, {}, outer.folder);
    const run = (name) => runStep(name, { github: { run_id: 1, run_attempt: 1 }, matrix: { shard: 1 } });
    const commit = (file) => {
      git('add', file);
      git('commit', '-q', '-m', 'change');
    };
    const { jobs } = load(outer.read('.github/workflows/social-lab.yml'));
    const uploaded = Object.values(jobs).flatMap(({ steps }) =>
      steps.flatMap((step) => (step.uses?.includes('upload-artifact') ? step.with.path : [])),
    );
    return { outer, project, run, commit, uploaded };
  }

  test('is checked, and its files are found from the root', async () => {
    const server = await startScriptedServer((call) => ({ ...scriptedAgent(call), reason: `${call.body.seed}` }));
    onTestFinished(server.close);
    const { outer, project, run, commit, uploaded } = await nested(['--model', JSON.stringify(server.model('firm'))]);
    commit('apps/web/my evals/promptfooconfig.yaml');
    expect((await run('Decide whether to run')).output).toBe('run=true');
    commit('apps/web/my evals/agent.mjs');
    expect((await run('Decide whether to run')).output).toBe('run=false');

    const paths = ['-c', 'my evals/promptfooconfig.yaml', '--baseline', 'my evals/baseline.json'];
    await project.socialLab(['check', '--record', ...paths]);
    const checked = await run('Check');
    expect(checked.code, checked.log).toBe(0);
    expect(outer.read(`${uploaded[0]}/verdict.md`)).toMatch(/^## Pass/);
  });

  test('is held in shards', async () => {
    const server = await startScriptedServer((call) => scriptedAgent(call));
    onTestFinished(server.close);
    const flags = ['--model', JSON.stringify(server.model('firm')), '--only', 'dual-channel', '--shards', '12'];
    const { outer, run, uploaded } = await nested(flags);
    expect((await run('Hold the debates')).code).toBe(0);
    expect(await run('Require every debate to have finished')).toMatchObject({ code: 0, log: '' });
    expect(outer.read(interpolate(uploaded[0], { env: { RESULTS: 'shard-1.jsonl' } }))).toContain('socialLab');
  });

  test("names an agent's candidate by every file of the repository but the baseline", async () => {
    const { outer, project, run, commit } = await nested(['--model', 'file://agent.mjs']);
    project.write('node_modules/.bin/social-lab', '#!/bin/sh\necho "$SOCIAL_LAB_RUN"\n');
    const nameAfter = async (file) => {
      outer.write(file, 'changed');
      commit(file);
      return (await run('Check')).log.split('\n')[0];
    };
    const first = await nameAfter('lib/prompt.txt');
    expect(first).toMatch(/^[0-9a-f]{40}$/);
    expect(await nameAfter('apps/web/my evals/baseline.json')).toBe(first);
    expect(await nameAfter('lib/tools.txt')).not.toBe(first);
  });
});
