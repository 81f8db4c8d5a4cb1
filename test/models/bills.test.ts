import { describe, expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { GOOD, open, openModel } from '../support/routes.js';

const THOUGHT_APART = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 2120 };
const PLAIN = { prompt_tokens: 100, completion_tokens: 20 };
const price = { input: 12, output: 120 };
const reporting = (route, usage, options = {}) => open(route, ({ say }) => say(GOOD, { extra: { usage } }), options);

const ownProvider = (response, options) => {
  const source = `export default class { id() { return 'own'; } async callApi() { return ${JSON.stringify({ output: GOOD, ...response })}; } }`;
  return openModel('file://own.mjs', { folder: createProject({ 'own.mjs': source }).folder, ...options });
};

// promptfoo lists gpt-4.1-mini at $0.40 and $1.60.
test.each([
  ['thinking that is only in the total', 'baseUrl', THOUGHT_APART, { price }, 0.2436],
  ['the same through promptfoo', 'openai', THOUGHT_APART, { price }, 0.2436],
  ["the same at promptfoo's price", 'openai', THOUGHT_APART, {}, (100 * 0.4 + 2020 * 1.6) / 1e6],
  [
    'thinking within the completion',
    'baseUrl',
    { ...PLAIN, total_tokens: 120, completion_tokens_details: { reasoning_tokens: 15 } },
    { price },
    0.0036,
  ],
  ["the server's cost", 'baseUrl', { ...PLAIN, cost: 0.5 }, {}, 0.5],
  ["xAI's cost", 'baseUrl', { ...PLAIN, cost_in_usd_ticks: 5e9 }, {}, 0.5],
  ["the server's cost, before a price", 'openrouter', { ...PLAIN, cost: 0.5 }, { price }, 0.5],
  [
    'a cost in two parts',
    'baseUrl',
    { ...PLAIN, cost: 0.1, is_byok: true, cost_details: { upstream_inference_cost: 2 } },
    {},
    2.1,
  ],
  [
    'cached input',
    'anthropic',
    { input_tokens: 10, cache_read_input_tokens: 1000, cache_creation_input_tokens: 100, output_tokens: 20 },
    { price: { ...price, cacheRead: 1, cacheWrite: 15 } },
    (120 + 1000 + 1500 + 2400) / 1e6,
  ],
  ["a pinned seat's own price", 'azure', PLAIN, { price, pinned: true }, (100 * 0.4 + 20 * 1.6) / 1e6],
])('the bill has %s, also from the store', async (_, route, usage, options, dollars) => {
  const { question } = await reporting(route, usage, options);
  for (const stored of [false, true]) {
    expect((await question()).calls).toMatchObject([{ stored, cost: expect.closeTo(dollars, 9) }]);
  }
});

const geminiCounts = (candidatesTokenCount, thoughtsTokenCount) => ({
  usageMetadata: { promptTokenCount: 100, candidatesTokenCount, thoughtsTokenCount, totalTokenCount: 2120 },
});
const xaiCounts = (output_tokens, reasoning_tokens) => ({
  usage: { input_tokens: 100, output_tokens, output_tokens_details: { reasoning_tokens }, total_tokens: 2120 },
});

test.each([
  ['google', geminiCounts(20, 2000)],
  ['xai:responses', xaiCounts(2020, 2000)],
])("at promptfoo's price for %s, thinking costs what speech does: %j", async (route, thinking) => {
  const speaking = route === 'google' ? geminiCounts(2020) : xaiCounts(2020, 0);
  const { question } = await open(route, ({ say, count }) => say(GOOD, { extra: count === 1 ? thinking : speaking }));
  const [[thought], [spoken]] = [(await question(1)).calls, (await question(2)).calls];
  expect(thought.usage).toEqual({ input: 100, output: 2020 });
  expect(thought.cost / spoken.cost).toBeCloseTo(1, 9);
});

test.each([
  ['azure', THOUGHT_APART, { ...THOUGHT_APART, completion_tokens: 2020 }],
  ['xai:responses', xaiCounts(20, 2000).usage, xaiCounts(2020, 0).usage],
])('thinking that promptfoo would leave out costs what speech does: %s', async (route, thinking, speaking) => {
  const callWith = async (counts) => (await (await reporting(route, counts)).question()).calls[0];
  const [thought, spoken] = [await callWith(thinking), await callWith(speaking)];
  expect(thought.usage).toEqual({ input: 100, output: 2020 });
  expect(thought.cost / spoken.cost).toBeCloseTo(1, 9);
});

describe.each([
  ['filtered', (say) => say(null, { finish: 'filter' })],
  ['empty', (say) => say(null)],
  ['all thought', (say) => say(null, { finish: 'length' })],
])('under `maxCost`, a first reply that is %s', (_, lose) => {
  const losingOnce = (route) => open(route, ({ say, count }) => (count === 1 ? lose(say) : say(GOOD)), { maxCost: 1 });

  test.each(['openai', 'openai:responses', 'azure', 'anthropic', 'google', 'mistral'])(
    'costs what a sound one of its size does: %s',
    async (route) => {
      const { question } = await losingOnce(route);
      const [[lost], [sound]] = [(await question(1)).calls, (await question(2)).calls];
      expect(lost.cost / sound.cost).toBeCloseTo(1, 9);
    },
  );

  test('does not let a model without a price run on', async () => {
    const { question, calls } = await losingOnce('baseUrl');
    await Promise.all([1, 2, 3, 4].map((turn) => question(turn)));
    expect(calls).toHaveLength(2);
    expect((await question(5)).missing.detail).toMatch(/needs the price of m/);
  });
});

test('a lost reply without a cost is charged as the dearest call so far, and recorded with none', async () => {
  const script = ({ say, count }) =>
    count === 3
      ? say(null, { extra: { usage: undefined } })
      : say(GOOD, { extra: { usage: { ...PLAIN, cost: count === 1 ? 0.4 : 0.1 } } });
  const { question } = await open('baseUrl', script, { maxCost: 0.95 });
  await question(1);
  await question(2);
  expect((await question(3)).calls.map(({ cost }) => cost)).toEqual([undefined, 0.1]);
  expect((await question(4)).missing.detail).toMatch(/Stopped at `maxCost`.*\$1 of \$0.95/);
});

test('`maxCost` stops a model that only ever loses its replies and has no price', async () => {
  const { question, calls } = await open('baseUrl', ({ say }) => say(null), { maxCost: 1 });
  await Promise.all(Array.from({ length: 30 }, (_, turn) => question(turn)));
  expect(calls).toHaveLength(20);
  expect((await question(30)).missing.detail).toMatch(/needs the price of m/);
});

test.each([
  ['a server', async (options) => (await reporting('baseUrl', { ...PLAIN, cost: 0.6 }, options)).question],
  ['a provider', (options) => ownProvider({ cost: 0.6 }, options)],
])('`maxCost` counts the cost that %s reports, with or without a price', async (_, opening) => {
  for (const options of [{}, { price }]) {
    const question = await opening({ maxCost: 1, ...options });
    await question(1);
    await question(2);
    expect((await question(3)).missing.detail).toMatch(/Stopped at `maxCost`.*\$1.2 of \$1/);
  }
});

test.each([
  [
    'a server',
    async (options) => (await reporting('openai', { prompt_tokens: 0, completion_tokens: 0 }, options)).question,
  ],
  ['the http provider', async (options) => (await reporting('http', PLAIN, options)).question],
  ['a provider', (options) => ownProvider({ tokenUsage: { prompt: 0, completion: 0, total: 0 }, cost: 0 }, options)],
])('zeros from %s are no counts, and `maxCost` stops and says so', async (_, opening) => {
  const question = await opening({ maxCost: 1, price });
  const [{ usage, cost }] = (await question(1)).calls;
  expect([usage, cost]).toEqual([undefined, undefined]);
  expect((await question(2)).missing.detail).toMatch(/`maxCost` cannot be kept.*no token counts/);
});
