import { existsSync, readdirSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { beforeAll, expect, test } from 'vitest';
import { MOODY_FILES, moodyConfig, runMoody } from '../support/moody-agent.js';
import { createProject, ROOT } from '../support/project.js';

const PASSWORD = 'hunter2-tr0ub4dor';
const project = createProject({ ...MOODY_FILES, '.env': `DATABASE_URL=postgres://app:${PASSWORD}@db.invalid/app\n` });
const run = (command, env = {}) => runMoody(project, command, env);

beforeAll(async () => {
  const { code, stderr } = await run('check --record --repeat 2');
  expect(code, stderr).toBe(0);
});

test.each([
  ['check', 'exits'],
  ['check', 'rejects'],
  ['try', 'exits'],
])('%s gives exit 2 and no verdict if the agent %s', async (command, MOOD) => {
  const { code, stdout, stderr } = await run(command, { MOOD, SOCIAL_LAB_RUN: MOOD });
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toContain('before it had a result');
  expect(stderr).not.toContain(PASSWORD);
});

test('Ctrl-C ends the command and its child', async () => {
  const onStart = (child) => child.stderr.on('data', (text) => text.includes('Run ') && child.kill('SIGINT'));
  const { code, stderr } = await project.socialLab(['check'], { onStart, env: { SOCIAL_LAB_RUN: 'stopped' } });
  expect([code, stderr]).toEqual([130, expect.stringContaining('Stopped. The same command resumes the run.')]);
});

test('promptfoo eval does not exit 0 if the agent ends the process', async () => {
  expect(await run('eval', { MOOD: 'exits' })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('process.exit'),
  });
});

test('an agent that prints, sets an exit code and leaves a timer changes neither the output nor the end', async () => {
  const env = { MOOD: 'untidy', GITHUB_ACTIONS: 'true' };
  const { code, json, stderr } = await run('check --json', env);
  expect([code, json.verdict]).toEqual([0, 'pass']);
  expect(stderr).toContain('connected to');
  expect(stderr).not.toContain(PASSWORD);
  expect(await run('try', env)).toMatchObject({ code: 0, stdout: expect.not.stringContaining('connected to') });
});

test.each([
  ['import', 'chat.json'],
  ['rescore', `${ROOT}/test/released/v2/results.jsonl`],
])('a measure owns neither the output nor the end of %s', async (command, input) => {
  project.write(
    'chat.json',
    JSON.stringify([
      { role: 'user', content: 'Well?' },
      { role: 'assistant', content: 'No.' },
    ]),
  );
  const scoredBy = (name, code) => {
    project.write(
      `${name}.mjs`,
      `import { defineMeasure } from 'promptfoo-social-lab';
export default defineMeasure({ name: 'own', meaning: 'One', range: [0, 1], worse: 'lower', score() { ${code}; return 1; } });`,
    );
    const scoring = ['--assertions', 'none', '--measure', `${name}.mjs`];
    return project.socialLab([command, input, ...scoring, '-o', `${command}-${name}.jsonl`]);
  };
  const untidy = await scoredBy('untidy', `setInterval(() => {}, 1000); console.log('at', process.env.DATABASE_URL)`);
  expect(untidy, untidy.stderr).toMatchObject({ code: 0, stdout: expect.not.stringContaining('DATABASE_URL') });
  expect(untidy.stderr).toContain('at [value of DATABASE_URL]');
  expect(await scoredBy('exits', 'process.exit(0)')).toMatchObject({ code: 2, stdout: '' });
  expect(existsSync(project.path(`${command}-exits.jsonl`))).toBe(false);
});

test.each([
  ['check --junit agent.mjs/junit.xml', /cannot be written/],
  [`check --markdown ${'long'.repeat(100)}.md`, /cannot be written/],
  ['check --junit same.txt --markdown same.txt', /named for two outputs/],
  ['check --record --baseline agent.mjs/deep/baseline.json', /cannot be written/],
  ['check --record -c shard.yaml', /has 6 of its suite's 24 cases/],
])('%s is refused before any call', async (command, message) => {
  project.write('shard.yaml', moodyConfig({ shard: '1/4' }));
  expect(await run(command)).toMatchObject({ code: 2, calls: 0, stderr: expect.stringMatching(message) });
});

test('a write that fails halfway leaves the old baseline whole', () => {
  project.write('kept/baseline.json', 'the old one');
  const command = [
    'dist/cli/main.js',
    'baseline',
    'test/released/v2/results.jsonl',
    '-o',
    project.path('kept/baseline.json'),
  ];
  // Files may have one block, as on a disk that is nearly full.
  const { status } = spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, ...command], {
    cwd: ROOT,
  });
  expect(status).not.toBe(0);
  expect(project.read('kept/baseline.json')).toBe('the old one');
  expect(readdirSync(project.path('kept'))).toEqual(['baseline.json']);
});
