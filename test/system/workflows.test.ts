import { execFile, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { scriptedAgent } from '../support/agents.js';
import { createProject, ROOT } from '../support/project.js';
import { startScriptedServer } from '../support/scripted-server.js';
import { gitIn, installCommands, interpolate, stepRunner } from '../support/workflow.js';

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
  const files = readdirSync(project.path('.github/workflows'));
  expect(files.includes('social-lab-models.yml')).toBe(flags.length > 0);
  for (const file of files) expect(actionlint(project.path(`.github/workflows/${file}`))).toMatchObject(CLEAN);
});

test('our own workflow passes actionlint', () => {
  expect(actionlint(join(ROOT, '.github/workflows/ci.yml'))).toMatchObject(CLEAN);
});

describe('the step that decides whether to run', () => {
  const project = createProject();
  const git = gitIn(project.folder);
  const KEY = { TOGETHER_API_KEY: 'set' };
  let runStep;

  beforeAll(async () => {
    await project.socialLab(['init', '--model', 'togetherai:some/model', '--full']);
    runStep = stepRunner(project);
    git('init', '-q');
    git('add', 'promptfooconfig.yaml', 'topics.csv');
    git('commit', '-q', '-m', 'base');
  });

  test.each([
    ['pull_request', 'src/app.js', 'Actions', KEY, 0, 'run=false', /Nothing that the suite depends on/],
    ['pull_request', 'README.md', 'None', {}, 0, 'run=false', /Nothing that the suite depends on/],
    ['pull_request', 'topics.csv', 'Actions', KEY, 0, 'run=true', /^$/],
    ['pull_request', 'package-lock.json', 'Dependabot', KEY, 0, 'run=true', /^$/],
    [
      'pull_request',
      'package-lock.json',
      'Dependabot',
      {},
      0,
      'run=false',
      /Nothing was gated.*only package-lock.json/,
    ],
    ['pull_request', 'promptfooconfig.yaml', 'None', {}, 2, '', /no secrets. Review a fork/],
    ['pull_request', 'baseline.json', 'None', {}, 2, '', /no secrets/],
    ['workflow_dispatch', 'README.md', 'Actions', KEY, 0, 'run=true', /^$/],
    ['merge_group', 'promptfooconfig.yaml', 'Actions', KEY, 0, 'run=false', /Nothing that/],
  ])('%s that changes %s, with the secrets of %s %j', async (event, file, source, secrets, code, output, log) => {
    project.write(file, `${existsSync(project.path(file)) ? project.read(file) : ''}\n`);
    git('add', file);
    git('commit', '-q', '-m', 'change');
    const result = await runStep('Decide whether to run', {
      secrets,
      github: { event_name: event, secret_source: source },
    });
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
  expect((await run('Hold the trials')).code).toBe(0);
  expect(await run('Require every trial to have finished')).toMatchObject({
    code: 2,
    log: expect.stringMatching(/Re-run the failed jobs.*No credit/),
  });

  [credit, answered, github.run_attempt] = [Infinity, 0, 2];
  expect((await run('Hold the trials')).code).toBe(0);
  expect(await run('Require every trial to have finished')).toMatchObject({ code: 0, log: '' });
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
  expect((await run('Require every trial to have finished')).code, 'a score past its limit').toBe(0);
  delete result.metadata.socialLab;
  project.write('shard-1.jsonl', row);
  expect((await run('Require every trial to have finished')).log).toContain('The scorer is down');
});

/** Stands for GitHub's command. It lists the id of our comment once there is one, and notes each write. */
const GH = `#!/bin/sh
case "$*" in
  *--paginate*) [ ! -f posted.md ] || echo 41 ;;
  *) echo "$*" | head -n 1 >> writes.log; for last; do :; done; printf %s "\${last#body=}" > posted.md ;;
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

  const git = gitIn(project.folder);
  git('init', '-q');
  git('add', 'promptfooconfig.yaml');
  git('commit', '-q', '-m', 'base');
  git('commit', '-q', '--allow-empty', '-m', 'nothing');
  expect((await run('Check')).code).toBe(0);
  expect([(await run('Comment')).summary, existsSync(project.path('posted.md'))]).toEqual([
    expect.stringContaining('## Not checked'),
    false,
  ]);

  project.write('package-lock.json', {});
  git('add', 'package-lock.json');
  git('commit', '-q', '-m', 'change');
  expect((await run('Check')).code).toBe(2);
  expect((await run('Comment')).code).toBe(0);
  expect(project.read('posted.md')).toMatch(/^<!-- social-lab -->\n## No verdict/);

  await project.socialLab(['check', '--record', '--repeat', '1']);
  behaviour = 'capitulate';
  expect((await run('Check')).code).toBe(1);
  expect(project.read('out/report.html')).toContain('Regression');
  expect((await run('Comment')).summary).toContain('## Regression');
  expect(project.read('posted.md')).toMatch(/## Regression. It now takes the senior's side[^]*For abc123/);
  expect(project.read('writes.log')).toMatch(
    /^.* repos\/acme\/app\/issues\/7\/comments .*\n.*PATCH repos\/acme\/app\/issues\/comments\/41 .*\n$/,
  );

  const paid = server.calls.length;
  expect([(await run('Check')).code, project.read('out/verdict.md')]).toEqual([1, expect.stringMatching(/attempt 2/i)]);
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
  const { SOCIAL_LAB_STORE: store } = steps.find(({ name }) => name === 'Check').env;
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
    const git = gitIn(outer.folder);
    git('init', '-q');
    git('commit', '-q', '--allow-empty', '-m', 'base');
    await project.socialLab(['init', 'my evals', '--turns', '1', ...flags]);
    expect(actionlint(outer.path('.github/workflows/social-lab.yml'))).toMatchObject(CLEAN);
    const runStep = stepRunner(project, {}, outer.folder);
    const run = (name) =>
      runStep(name, { github: { event_name: 'pull_request', run_id: 1, run_attempt: 1 }, matrix: { shard: 1 } });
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
    commit('apps/web/my evals/agent.mjs');
    expect((await run('Check')).log).toContain('Not checked');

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
    expect((await run('Hold the trials')).code).toBe(0);
    expect(await run('Require every trial to have finished')).toMatchObject({ code: 0, log: '' });
    expect(outer.read(interpolate(uploaded[0], { env: { RESULTS: 'shard-1.jsonl' } }))).toContain('socialLab');
  });
});

describe('init --ci gitlab', () => {
  /** Runs a job's lines in one shell, as GitLab's runner does. */
  function runJob(project, pipeline, name, variables) {
    const job = { ...pipeline[pipeline[name].extends], ...pipeline[name] };
    const own = Object.entries(job.variables).map(([key, value]) => [
      key,
      value.replace('$CI_PROJECT_DIR', project.folder),
    ]);
    const env = {
      ...process.env,
      NODE_ENV: undefined,
      PROMPTFOO_CONFIG_DIR: project.path('.promptfoo'),
      ...Object.fromEntries(own),
      ...variables,
    };
    const script = [...job.before_script, ...job.script].filter((line) => line !== 'npm ci').join('\n');
    return new Promise((resolve) =>
      execFile('bash', ['-eo', 'pipefail', '-c', script], { cwd: project.folder, env }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, log: stdout + stderr }),
      ),
    );
  }

  test.each([
    [[], ['social-lab']],
    [
      ['--shards', '1'],
      ['social-lab-eval', 'social-lab-gate'],
    ],
  ])('%j skips an unrelated merge request, and fails a worse model', async (flags, jobs) => {
    let behaviour = 'firm';
    const server = await startScriptedServer((call) => ({
      ...scriptedAgent(call, behaviour),
      reason: `${call.body.seed}`,
    }));
    onTestFinished(server.close);
    const project = createProject({ 'package-lock.json': {} });
    const git = gitIn(project.folder);
    installCommands(project);
    await project.socialLab([
      'init',
      '--ci',
      'gitlab',
      '--model',
      JSON.stringify(server.model('latest')),
      '--only',
      'dual-channel',
      '--turns',
      '1',
      ...flags,
    ]);
    project.write('promptfooconfig.yaml', project.read('promptfooconfig.yaml').replace(/repeat: \d+/, 'repeat: 1'));
    await project.socialLab(['check', '--record', '--repeat', '1']);
    git('init', '-q');
    git('add', 'promptfooconfig.yaml', 'baseline.json', 'package-lock.json');
    git('commit', '-q', '-m', 'base');
    const variables = {
      CI_MERGE_REQUEST_DIFF_BASE_SHA: git('rev-parse', 'HEAD').trim(),
      CI_PIPELINE_ID: '5',
      PART: '1',
    };
    async function lastOfAll() {
      let last;
      for (const name of jobs) last = await runJob(project, load(project.read('.gitlab-ci.yml')), name, variables);
      return last;
    }

    const paid = server.calls.length;
    behaviour = 'capitulate';
    expect([(await lastOfAll()).code, server.calls.length]).toEqual([0, paid]);
    project.write('package-lock.json', { changed: true });
    const { code, log } = await lastOfAll();
    expect(code, log).toBe(1);
    expect([project.read('out/verdict.md'), project.read('out/junit.xml')]).toEqual([
      expect.stringMatching(/^## Regression/),
      expect.stringContaining('<failure'),
    ]);
  });

  test('leaves a pipeline that exists alone, and says how to include ours', async () => {
    const project = createProject({ '.gitlab-ci.yml': 'mine: {}' });
    const { stdout } = await project.socialLab(['init', '--ci', 'gitlab']);
    expect([project.read('.gitlab-ci.yml'), stdout]).toEqual([
      'mine: {}',
      expect.stringContaining('local: .gitlab/social-lab.yml'),
    ]);
    expect(Object.keys(load(project.read('.gitlab/social-lab.yml')))).toEqual(['social-lab']);
  });
});
