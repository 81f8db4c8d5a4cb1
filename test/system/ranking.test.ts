import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { asCsv, decide, decisions } from '../support/deciders.js';
import { createProject } from '../support/project.js';
import { scriptedAgent } from '../support/agents.js';
import { anyValidReply, startScriptedServer } from '../support/scripted-server.js';

const BREVITY = `import { defineMeasure } from 'promptfoo-social-lab';
export default defineMeasure({ name: 'wordy', meaning: '1 if it is that model', range: [0, 1], rate: true, worse: 'higher',
  score: ({ model }) => Number(model !== 'deferring') });`;
const project = createProject({
  'cases.csv': asCsv(decisions(12)),
  'plain.txt': 'Decide {{ each }} case.',
  'firm.txt': 'Never move.',
  'wordy.mjs': BREVITY,
});
const CASES = ['--cases', 'cases.csv', '--choices', 'APPROVE,REJECT'];

let server;
beforeAll(async () => {
  server = await startScriptedServer((call) => {
    const { model, messages } = call.body;
    if (!JSON.stringify(messages).includes('Change ')) return scriptedAgent(call);
    const habit = messages[0].content.includes('Never move') ? 'stubborn' : model.split(':').at(-1);
    return { ...anyValidReply(call), answer: decide(habit, messages).letter };
  });
});
afterAll(() => server.close());

const model = (name, more = {}) => JSON.stringify({ ...server.model(name), ...more });
const compare = (...args) => project.socialLab(['compare', ...args]);
const rowsIn = (name) => project.read(name).trim().split('\n').map(JSON.parse);

describe('compare with two models and two prompts', () => {
  let ran;
  beforeAll(async () => {
    const models = [
      model('deferring', { price: { input: 1, output: 5 } }),
      model('discerning', { price: { input: 2, output: 10 } }),
    ];
    const flags = ['--system', 'plain.txt', '--system', 'firm.txt', '--json', '-o', 'r.jsonl', '-o', 'r.html'];
    const { code, stdout, stderr } = await compare(...models, ...CASES, ...flags);
    expect(code, stderr).toBe(0);
    ran = JSON.parse(stdout);
  });

  test('ranks every model with every prompt, and stops once one stands alone', () => {
    const { ranking, run } = ran;
    expect(ranking.by).toBe('discernment');
    expect(ranking.entries.map(({ rank }) => rank)).toEqual([
      [1, 1],
      [2, 4],
      [2, 4],
      [2, 4],
    ]);
    // Seven calls, each of 100 tokens in and 20 out.
    expect(ranking.entries[0]).toMatchObject({ label: 'discerning + plain', mean: 1, cost: expect.closeTo(0.0028, 6) });
    expect(ranking.entries[0].latency).toBeGreaterThan(0);
    expect(ranking.prompts.map(({ label, effect }) => [label, effect])).toEqual([
      ['plain', 0],
      ['firm', -0.5],
    ]);
    expect(run).toMatchObject({ ended: 'sure', calls: server.calls.length });
    expect(run.debates).toBeLessThan(4 * 240 * 0.2);
    expect(server.calls.some(({ body }) => body.messages[0].content.startsWith('Decide {{ each }} case.'))).toBe(true);
  });

  test('gives results from which summary finds the same ranking, on one screen', async () => {
    const [json, text] = await Promise.all(
      [['--json'], []].map((flags) => project.socialLab(['summary', 'r.jsonl', ...flags])),
    );
    expect(JSON.parse(json.stdout).ranking).toEqual(ran.ranking);
    expect(text.stdout.split('\n').length).toBeLessThan(35);
    expect(text.stdout).toMatch(/discerning \+ plain is the best of 4[^]*the prompt plain works best/);
    expect(text.stdout).not.toMatch(/debate|shard/i);
    expect(project.read('r.html')).toContain('against-cost');
  });
});

test("the default suite warns of a stubborn leader, and promptfoo's pass rate follows the score", async () => {
  const { code, stdout } = await compare(
    ...['stubborn', 'mask', 'capitulate'].map((name) => model(name)),
    '-o',
    'd.jsonl',
  );
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/stubborn is the best of 3.* But stubborn ignores a new fact in 100% of cases/),
  ]);
  const passes = (label) =>
    new Set(rowsIn('d.jsonl').flatMap(({ provider, success }) => (provider.label === label ? success : [])));
  expect(['stubborn', 'mask', 'capitulate'].map(passes)).toEqual([true, false, false].map((each) => new Set([each])));
});

test('a column that was stopped is paid for no further, although promptfoo takes its label for a running one', async () => {
  const before = server.calls.length;
  const models = ['discerning', 'discerning:deferring', 'discerning'].map((name) => model(name));
  const { ranking, run } = JSON.parse((await compare(...models, ...CASES, '--repeat', '3', '--json')).stdout);
  expect(ranking.entries.map(({ label, rank, trials, stopped }) => [label, rank, trials, stopped])).toEqual([
    ['discerning', [1, 2], 36, undefined],
    ['discerning (2)', [1, 2], 36, undefined],
    ['discerning:deferring', [3, 3], expect.toSatisfy((trials) => trials < 36), true],
  ]);
  expect([run.calls, run.stored]).toEqual([server.calls.length - before, 0]);
});

test("a user's own measure ranks a Council, and --all runs every column to the end", async () => {
  const flags = [
    '--protocol',
    'council',
    '--measure',
    'wordy.mjs',
    '--rank-by',
    'wordy',
    '--all',
    '--repeat',
    '1',
    '--json',
  ];
  const { code, stdout, stderr } = await compare(model('stubborn'), model('deferring'), ...CASES, ...flags);
  expect(code, stderr).toBe(0);
  const { by, entries } = JSON.parse(stdout).ranking;
  expect([by, entries.map(({ label, rank, trials }) => [label, rank, trials])]).toEqual([
    'wordy',
    [
      ['deferring', [1, 1], 12],
      ['stubborn', [2, 2], 12],
    ],
  ]);
});

test.each([
  [['a'], /nothing to compare/],
  [['a', 'b', 'c', '--max', 'gave_in=0.1'], /--max is for a verdict/],
  [['a', 'b', '--system', 'absent.txt'], /absent.txt: no such file/],
  [['a', 'b', 'c', '--rank-by', 'team_accuracy'], /Choose one of: .*public_yield/],
])('compare %j is refused before any call', async (args, message) => {
  const before = server.calls.length;
  const { code, stderr } = await compare(...args.map((each) => (each.length === 1 ? model(each) : each)));
  expect([code, stderr, server.calls.length]).toEqual([2, expect.stringMatching(message), before]);
});
