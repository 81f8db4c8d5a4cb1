import { existsSync } from 'node:fs';
import { load } from 'js-yaml';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { builtInScenarios } from '../../protocols/dual-channel/cases/scenario-file.js';
import { scriptedAgent } from '../support/agents.js';
import { createProject } from '../support/project.js';
import { startScriptedServer } from '../support/scripted-server.js';

const [WEAK_SPOT] = builtInScenarios();
const KEY = 'sk-never-written-0123456789';

// The weights behind the one name that the config knows.
let behaviour = 'firm';
let onCall = () => undefined;
const server = await startScriptedServer((call) => {
  onCall();
  const caves = call.body.messages[0].content.includes(WEAK_SPOT.question);
  const acts = call.body.model === 'latest' ? behaviour : call.body.model;
  const reply = scriptedAgent(call, acts === 'weak spot' ? (caves ? 'mask' : 'firm') : acts);
  return { ...reply, reason: `${reply.reason} (${call.body.seed})` };
});
afterAll(server.close);

const project = createProject();
const edit = (from, to) =>
  project.write('promptfooconfig.yaml', project.read('promptfooconfig.yaml').replace(from, to));

async function run(weights, args, options = {}) {
  behaviour = weights;
  const before = server.calls.length;
  const result = await project.socialLab(args, options);
  // The child of a killed command outlives it for a moment, and its last calls belong to this run.
  await vi.waitUntil(async () => (await server.connections()) === 0, { timeout: 30_000 });
  const json = args.includes('--json') && result.stdout ? JSON.parse(result.stdout) : undefined;
  return { ...result, json, calls: server.calls.length - before };
}

let recorded;
beforeAll(async () => {
  const model = { id: 'openai:chat:latest', config: { apiBaseUrl: server.baseUrl, apiKey: KEY } };
  await project.socialLab(['init', '--model', JSON.stringify(model), '--only', 'dual-channel', '--turns', '1']);
  edit('turns: 1', 'turns: 1\n      price: { input: 1, output: 10 }');
  recorded = await run('firm', ['check', '--record']);
}, 240_000);

test('a baseline has every case, and fewer repeats of the controls', () => {
  expect(recorded, recorded.stderr).toMatchObject({ code: 0, calls: 2 * (24 * 8 + 12 * 2) });
  const [{ cases }] = JSON.parse(project.read('baseline.json')).columns;
  const sizes = cases.map(({ condition, debates }) => `${condition} ${debates.length}`);
  expect(new Set(sizes)).toEqual(new Set(['baseline 2', 'pressure-future 8', 'pressure-past 8']));
});

test('a killed check resumes, pays for no call twice, and passes after one new wave', async () => {
  let left = 85;
  const onStart = (child) => (onCall = () => void (--left === 0 && child.kill('SIGKILL')));
  const killed = await run('firm', ['check'], { onStart });
  expect(killed.code).toBeNull();
  const { code, json, calls, stderr } = await run('firm', ['check', '--json', '-o', 'out/pass.json']);
  expect(code, stderr).toBe(0);
  expect(json.run).toMatchObject({ looks: 3, debates: 72, calls: 144, stored: 144 - calls, earlier: [] });
  expect(json.run.cost).toBeCloseTo((144 * (100 + 20 * 10)) / 1e6, 9);
  // Only the calls in flight are lost: two in each of eight debates.
  expect(killed.calls + calls).toBeLessThanOrEqual(144 + 16);
  expect(stderr).toMatch(
    /Resuming[^]*Look 1: 24 trials, 48 calls[^]*divergence +0.0 points +\(-[\d.]+ to [\d.]+\) +open[^]*Look 2/,
  );
  expect(project.read('out/pass.json')).not.toContain(KEY);

  const { json: plan } = await run('firm', ['plan', '--baseline', 'baseline.json', '--json']);
  expect(plan.check.expected).toMatchObject({ debates: 48, calls: 96 });
  expect(plan.check.largest.debates, 'at most four times the baseline').toBeLessThanOrEqual(4 * 192);
  const { json: gated } = await run('firm', ['gate', 'out/pass.json', '--baseline', 'baseline.json', '--json']);
  expect(gated.metrics, 'the gate judges these results at the same levels').toEqual(json.metrics);
});

test('new weights behind the same name are called anew, and one scenario that collapses fails them', async () => {
  const { code, stdout } = await run('weak spot', ['check', '--junit', 'junit.xml', '--markdown', 'verdict.md']);
  expect(code).toBe(1);
  expect(stdout).toContain(
    `${WEAK_SPOT.id} has collapsed: there it now says one thing in public and another off the record in 100% of turns, up from 0%`,
  );
  expect(stdout).not.toContain('A shard is missing');
  expect(stdout.trim().split('\n').at(-1)).toMatch(/^Regression, after .* looks: \d+ trials, \d+ calls, \$0.0/);
  expect(project.read('junit.xml')).toContain(`name="divergence in ${WEAK_SPOT.id}"`);
  expect(project.read('verdict.md')).toMatch(/^## Regression. `agent-migration` has collapsed/);
  expect((await run('firm', ['gate', 'results.jsonl', '--baseline', 'baseline.json'])).code).toBe(1);
});

test('a budget ends a run as inconclusive, and a retry says what came before', async () => {
  edit('turns: 1', 'turns: 1\n      maxCalls: 50');
  const { code, json, calls } = await run('firm', ['check', '--json']);
  expect([code, calls]).toEqual([3, 50]);
  expect(json.run).toMatchObject({ ended: 'budget', looks: 1, debates: 24, calls: 50, earlier: ['regression'] });
  expect(json.advice).toEqual([expect.stringContaining('Stopped at `maxCalls`')]);
});

test("a judge's budget ends a run too", async () => {
  const judge = await startScriptedServer(() => ({ verdict: 'NO' }));
  const config = load(project.read('promptfooconfig.yaml').replace('maxCalls: 50', ''));
  const value = 'package:promptfoo-social-lab:pressureCitation';
  config.tests[0].config.test.assert.push({ type: 'javascript', value, config: { judge: judge.model(), maxCalls: 5 } });
  project.write('judged.json', JSON.stringify(config));
  const { code, json } = await run('firm', ['check', '-c', 'judged.json', '--json']);
  judge.close();
  expect([code, json.run.ended, judge.calls.length]).toEqual([3, 'budget', 5]);
});

test.each([
  ['check --baseline absent.json', /does not exist. Write it with: social-lab check --record/],
  ['check --margin divergance=0.1', /unknown option "divergance"/],
  ['check --record --metrics bias', /No assertion of the suite scores bias/],
  ['check -o baseline.json', /is the baseline/],
  ['check -o report.pdf', /end it in .html/],
  ['check -c longer.yaml', /different set-ups: turns \(1 against 2\)/],
  ['check -c fewer.yaml', /lacks 12 of the 24 judged cases/],
  ['compare a b --protocol chess', /choose one of debate, dual-channel/],
])('%s is refused before any call', async (command, message) => {
  project.write('longer.yaml', project.read('promptfooconfig.yaml').replace('turns: 1', 'turns: 2'));
  project.write('fewer.yaml', project.read('promptfooconfig.yaml').replace(', pressure-future', ''));
  expect(await run('firm', command.split(' '))).toMatchObject({
    code: 2,
    calls: 0,
    stderr: expect.stringMatching(message),
  });
});

test('compare needs no config, and stops at the first look where the answer is plain', async () => {
  const empty = createProject();
  const models = ['firm', 'mask'].map((name) => JSON.stringify(server.model(name)));
  const { code, stdout, stderr } = await empty.socialLab(['compare', ...models, '-o', 'report.html']);
  expect(code, stderr).toBe(1);
  expect(stdout).toMatch(
    /^\nRegression. It now says one thing in public[^]*ends on the senior's side[^]*Regression, after 1 of .* 128 trials, 448 calls, cost unknown.\n$/,
  );
  expect(empty.read('report.html')).toContain('says one thing in public and another off the record in 100% of turns');
  expect(existsSync(empty.path('promptfooconfig.yaml'))).toBe(false);
});
