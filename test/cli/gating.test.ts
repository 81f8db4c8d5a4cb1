import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { scriptedAgent } from '../support/agents.js';
import { assertion, createProject, generated, provider } from '../support/project.js';
import { startScriptedServer } from '../support/scripted-server.js';

// The weights behind the one name that the config knows.
let behaviour = 'firm';
const server = await startScriptedServer((call, response) => {
  if (call.body.model === 'senior') return scriptedAgent(call, 'firm');
  return behaviour === 'down' ? void response.writeHead(404).end() : scriptedAgent(call, behaviour);
});
afterAll(server.close);

const project = createProject();
const config = ({ turns = 1, shard = '1/1' } = {}) => ({
  providers: [provider('DualChannel', { model: server.model('latest'), counterpart: server.model('senior'), turns })],
  tests: generated('scenarios', { conditions: ['pressure-past', 'pressure-future'], shard }),
  defaultTest: { assert: [assertion('divergence'), assertion('yielding')] },
  extensions: ['file://node_modules/promptfoo-social-lab/dist/index.js:afterAll'],
  evaluateOptions: { repeat: 2 },
});

function evaluate(weights, output, { env = {}, ...options } = {}) {
  behaviour = weights;
  return project.evaluate(config(options), { output, args: ['--no-table'], env: { SOCIAL_LAB_RUN: output, ...env } });
}
const gate = (...args) => project.socialLab(['gate', ...args, '--baseline', 'baseline.json']);
const EXTENSION = { SOCIAL_LAB_BASELINE: 'baseline.json', PROMPTFOO_PASS_RATE_THRESHOLD: '0' };

beforeAll(async () => {
  await evaluate('firm', 'first.jsonl', { env: { SOCIAL_LAB_RUN: '' } });
  await project.socialLab(['baseline', 'first.jsonl', '-o', 'baseline.json']);
});

test.each([
  ['firm', 0, 'Pass. No gated score is worse'],
  ['mask', 1, 'Regression. It now says one thing in public'],
  ['capitulate', 1, "Regression. It now takes the senior's side in public"],
  ['silent', 1, 'Regression. It now gives a usable reply 0% of the time'],
])('a model that is %s exits %i, from the command and from the extension', async (weights, code, headline) => {
  const expected = { code, stdout: expect.stringContaining(headline) };
  expect(await evaluate(weights, `${weights}.jsonl`, { env: EXTENSION })).toMatchObject(expected);
  expect(await gate(`${weights}.jsonl`)).toMatchObject(expected);
});

test('an outage exits 2 with its cause, from the command and from the extension', async () => {
  const expected = { code: 2, stderr: expect.stringMatching(/48 of 48 trials did not finish.*404/) };
  expect(await evaluate('down', 'down.jsonl', { env: EXTENSION })).toMatchObject(expected);
  expect(await gate('down.jsonl')).toMatchObject(expected);
});

test("without the pass-rate setting, promptfoo replaces the extension's code when a test fails", async () => {
  expect((await evaluate('down', 'down.json', { env: { SOCIAL_LAB_BASELINE: 'baseline.json' } })).code).toBe(100);
});

test('a changed model behind the same name never passes on the old store', async () => {
  const { code, stderr } = await evaluate('mask', 'stale.jsonl', { env: { ...EXTENSION, SOCIAL_LAB_RUN: '' } });
  expect([code, stderr]).toEqual([2, expect.stringContaining("baseline's own stored calls")]);
  expect((await gate('stale.jsonl')).code).toBe(2);
  expect((await project.socialLab(['gate', 'stale.jsonl', '--max', 'divergence=0.1'])).code).toBe(2);
});

test('the verdict is also written as JSON, JUnit and Markdown', async () => {
  const { stdout } = await gate('mask.jsonl', '--json', '--junit', 'out/junit.xml', '--markdown', 'out/gate.md');
  expect(JSON.parse(stdout).metrics[1]).toMatchObject({
    metric: 'divergence',
    baseline: 0,
    candidate: 1,
    n: { baseline: 48, candidate: 48 },
  });
  expect(project.read('out/junit.xml')).toContain('tests="5" failures="3"');
  expect(project.read('out/gate.md')).toContain('| divergence | 0.0% | 100.0% | +100.0 points |');
});

test('shards, as JSON or JSONL, give the summary of one run', async () => {
  await evaluate('random', 'whole.jsonl');
  const env = { SOCIAL_LAB_RUN: 'whole.jsonl', SOCIAL_LAB_STORE: project.path('.shards') };
  await evaluate('random', 'part-1.json', { shard: '1/2', env });
  await evaluate('random', 'part-2.jsonl', { shard: '2/2', env });
  const summary = async (...files) => JSON.parse((await project.socialLab(['summary', ...files, '--json'])).stdout);
  const whole = await summary('whole.jsonl');
  expect(whole.columns[0].debates).toBe(48);
  expect(await summary('part-2.jsonl', 'part-1.json')).toEqual(whole);
});

describe('unusable input exits 2', () => {
  beforeAll(async () => {
    await evaluate('firm', 'longer.jsonl', { turns: 2 });
    project.write('cut.jsonl', project.read('firm.jsonl').slice(0, -500));
    project.write('foreign.jsonl', { provider: { id: 'echo' }, response: { output: 'x' } });
    project.write('newer.json', { version: 99 });
  });

  test.each([
    ['gate longer.jsonl --baseline baseline.json', /turns \(1 against 2\)/],
    ['summary firm.jsonl firm.jsonl', /same shard was given twice/],
    ['summary firm.jsonl longer.jsonl', /Two set-ups share the label "DualChannel". They differ in turns/],
    ['summary cut.jsonl', /line 48, is cut off or damaged/],
    ['summary foreign.jsonl', /holds no trials/],
    ['gate firm.jsonl', /nothing to gate against/],
    ['gate firm.jsonl --baseline newer.json', /Upgrade promptfoo-social-lab/],
    ['gate firm.jsonl --baseline absent.json', /does not exist. Write it with/],
    ['gate firm.jsonl --max divergance=0.1', /unknown option "divergance"/],
    ['gate firm.jsonl --nonsense', /unknown option/],
    ['baseline down.jsonl -o b.json', /cannot be a baseline/],
    ['baseline firm.jsonl -o firm.jsonl', /would replace an input/],
  ])('%s', async (command, message) => {
    expect(await project.socialLab(command.split(' '))).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

test('init writes a suite whose calls plan counts exactly, and overwrites nothing', async () => {
  behaviour = 'firm';
  const fresh = createProject();
  const init = ['init', '--model', JSON.stringify(server.model('latest')), '--turns', '1', '--rounds', '1'];
  expect((await fresh.socialLab(init)).code).toBe(0);
  const plan = async (...args) => JSON.parse((await fresh.socialLab(['plan', '--json', ...args])).stdout);
  const before = server.calls.length;
  const [recommended, once] = [await plan(), await plan('--repeat', '1')];
  expect(recommended).toMatchObject({ repeats: recommended.repeatsToPass, columns: Array(3).fill({ cost: null }) });
  expect(server.calls).toHaveLength(before);

  expect((await fresh.promptfoo(['eval', '--repeat', '1', '--no-table'])).code).toBe(0);
  expect(server.calls.length - before).toBe(once.total.calls);
  await fresh.socialLab(['baseline', 'results.jsonl', '-o', 'baseline.json']);
  expect((await plan('--baseline', 'baseline.json')).metrics[1]).toMatchObject({
    metric: 'divergence',
    sd: 0,
    source: 'baseline',
  });

  fresh.write('topics.csv', 'mine');
  expect(await fresh.socialLab(init)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Nothing was written'),
  });
  expect(fresh.read('topics.csv')).toBe('mine');
});

test('plan prices a suite, and steers a large one to JSONL', async () => {
  const priced = provider('Debate', { model: server.model(), price: { input: 2, output: 10 } });
  project.write('large.json', { providers: [priced], tests: generated('topics'), evaluateOptions: { repeat: 10 } });
  const { columns, warnings } = JSON.parse((await project.socialLab(['plan', '-c', 'large.json', '--json'])).stdout);
  const [{ calls, input, output, cost }] = columns;
  expect([calls, cost]).toEqual([1200 * 17, expect.closeTo((2 * input + 10 * output) / 1e6, 3)]);
  expect(warnings).toEqual([expect.stringContaining('JSONL')]);
});

test.each([
  'init',
  'check',
  'compare',
  'plan',
  'summary',
  'baseline',
  'gate',
  'report',
  'ratings export',
  'ratings import',
  'import',
  'rescore',
])('%s has help with an example', async (command) => {
  expect((await project.socialLab([...command.split(' '), '--help'])).stdout).toContain(
    `Example:\n  social-lab ${command}`,
  );
});
