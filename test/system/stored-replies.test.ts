import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MOODY_FILES, runMoody } from '../support/moody-agent.js';
import { createProject } from '../support/project.js';

const project = createProject(MOODY_FILES);
const run = (command, env = {}) => runMoody(project, command, env);
/** Two calls for each of 24 cases. */
const WAVE = 48;

test('an outage that apologises is no baseline, and the same command succeeds once it is over', async () => {
  const outage = await run('check --record --repeat 4', { MOOD: 'apologises', AFTER: WAVE + 10 });
  expect(outage).toMatchObject({ code: 2, stderr: expect.stringMatching(/% of the replies .* are unusable/) });
  expect(existsSync(project.path('baseline.json'))).toBe(false);

  expect(await run('check --record --repeat 4'), 'the first wave is kept').toMatchObject({ code: 0, calls: 3 * WAVE });
  const [{ cases }] = JSON.parse(project.read('baseline.json')).columns;
  expect(new Set(cases.flatMap(({ debates }) => debates.map(({ scores }) => scores.coverage)))).toEqual(new Set([1]));
});

test('a finished run is not replayed under its name, and retries under that name are counted', async () => {
  const named = { SOCIAL_LAB_RUN: 'pr-7' };
  const first = await run('check --json', named);
  expect(first, 'a deterministic agent passes').toMatchObject({
    code: 0,
    calls: 2 * WAVE,
    json: { run: { name: 'pr-7' } },
  });
  expect(await run('check', { ...named, MOOD: 'gives in' })).toMatchObject({ code: 1, calls: WAVE });
  expect((await run('check --json', named)).json.run).toMatchObject({ stored: 0, earlier: ['regression'] });
});

test.each([
  ['firm', 0],
  ['gives in', 1],
])(
  'an attempt that was left open just short of a pass needs a new wave, in which the agent is %s',
  async (MOOD, code) => {
    const named = { SOCIAL_LAB_RUN: `open ${code}` };
    expect((await run('check', { ...named, MOOD: 'exits', AFTER: 2 * WAVE - 1 })).code).toBe(2);
    const resumed = await run('check --json -o resumed.jsonl', { ...named, MOOD });
    expect(resumed.code, resumed.stderr).toBe(code);
    expect(resumed.calls).toBeGreaterThanOrEqual(WAVE);
    expect(resumed.json.run.stored).toBeGreaterThanOrEqual(WAVE);

    const { run: _, ...verdict } = resumed.json;
    expect((await run('gate resumed.jsonl --baseline baseline.json --json')).json).toEqual(verdict);
  },
);

test('an eval that is answered from the store under its old name cannot pass, until a repeat is added', async () => {
  const named = { SOCIAL_LAB_RUN: 'nightly' };
  const gated = async (repeats, env) => {
    await run(`eval --repeat ${repeats} --no-table -o eval.jsonl`, env);
    return run('gate eval.jsonl --baseline baseline.json');
  };
  await run('eval --repeat 2 --no-table', named);
  expect(await gated(2, { ...named, MOOD: 'gives in' })).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('Inconclusive. Its replies came from the call store'),
  });
  expect((await run('gate eval.jsonl --max public_yield=0.1')).code).toBe(3);
  expect((await run('gate eval.jsonl --baseline baseline.json --allow-stored')).code).toBe(0);
  expect((await gated(3, named)).code).toBe(0);
});

test('an eval during an outage is no baseline, and the same eval then asks again', async () => {
  const env = { SOCIAL_LAB_RUN: 'outage' };
  await run('eval --no-table -o outage.jsonl', { ...env, MOOD: 'apologises', AFTER: 16 });
  expect((await run('baseline outage.jsonl -o other.json')).code).toBe(2);
  expect((await run('baseline outage.jsonl -o spoilt.json --allow-partial')).code).toBe(0);
  expect(await run('check --baseline spoilt.json')).toMatchObject({
    code: 2,
    calls: 0,
    stderr: expect.stringContaining('unusable'),
  });

  const { calls } = await run('eval --no-table -o outage.jsonl', env);
  expect(calls).toBeLessThan(WAVE);
  expect((await run('baseline outage.jsonl -o other.json')).code).toBe(0);
});
