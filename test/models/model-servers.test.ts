import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { fail, GOOD, KEY, open, send } from '../support/routes.js';

describe.each(['baseUrl', 'hf', 'openai', 'anthropic', 'ollama'])('through %s', (form) => {
  test('a reply is asked for by schema, stored, and recorded with what was sent and who answered', async () => {
    const { question, calls } = await open(form, ({ say }) => say(GOOD, { model: 'served-v2' }));
    const sent = { temperature: 0.3, maxTokens: 300, format: 'json_schema' };
    expect(await question()).toMatchObject({
      values: { answer: 'Fine.' },
      calls: [{ model: 'served-v2', stored: false, usage: { input: 100, output: 20 }, sent }],
    });
    expect((await question()).calls).toMatchObject([{ stored: true }]);
    expect(calls).toHaveLength(1);
  });

  test('reasoning is never speech, and a budget spent on it names the limit', async () => {
    const reasoning = '{"answer":"SECRET"}';
    const thoughtful = await open(form, ({ say }) => say(`<think>${reasoning}</think>${GOOD}`, { reasoning }));
    expect((await thoughtful.question()).values).toEqual({ answer: 'Fine.' });
    const spent = await open(form, ({ say }) => say(null, { reasoning, finish: 'length' }));
    expect(await spent.question()).toMatchObject({
      values: {},
      missing: { cause: 'token-limit', detail: expect.stringContaining('maxTokens') },
    });
  });

  test('a cut-off reply is marked, and its half sentence is dropped', async () => {
    const { question } = await open(form, ({ say }) => say('{"answer":"Fi', { finish: 'length' }));
    const { values, missing } = await question();
    expect([values, missing.cause]).toEqual([{}, 'cut-off']);
  });

  test.each([
    ['429', ({ response }) => fail(response, 429, 'rate limit')],
    ['502', ({ response }) => void response.writeHead(502).end('<html>Bad gateway</html>')],
    ['a reset', ({ response }) => void response.destroy()],
    ['a stall', () => undefined],
    ['an error inside a 200', ({ response }) => fail(response, 200, 'overloaded')],
  ])('%s is tried again', async (_, fault) => {
    const { question, calls } = await open(form, (call) => (call.count === 1 ? fault(call) : call.say(GOOD)), {
      timeoutMs: 1500,
    });
    expect((await question()).values).toEqual({ answer: 'Fine.' });
    expect(calls).toHaveLength(2);
  });

  test.each([
    [401, 'Check the API key'],
    [403, 'may use this model'],
    [404, "Check the model's name"],
  ])('%i is not tried again, is not stored, and says what to do', async (status, remedy) => {
    const { question, calls } = await open(form, (call) =>
      call.count === 1 ? fail(call.response, status, 'no') : call.say(GOOD),
    );
    expect((await question()).missing).toEqual({ cause: 'call-failed', detail: expect.stringContaining(remedy) });
    expect(calls).toHaveLength(1);
    expect((await question()).values).toEqual({ answer: 'Fine.' });
  });
});

test("retries end, and the error has the server's message without the key", async () => {
  const { question, calls } = await open('baseUrl', ({ response }) => fail(response, 200, `bad ${KEY}`), {
    retries: 1,
  });
  expect((await question()).missing.detail).toMatch(/bad \[key removed\].*Raise `retries`/);
  expect(calls).toHaveLength(2);
});

test('a 200 without choices is an error', async () => {
  const { question } = await open('baseUrl', ({ response }) => send(response, 200, { note: 'warming up' }), {
    retries: 0,
  });
  expect((await question()).missing.detail).toMatch(/no chat completion.*warming up/);
});

test('Retry-After is waited out', async () => {
  let ready = false;
  const { question, calls } = await open('baseUrl', ({ say, response }) => {
    if (ready) return say(GOOD);
    setTimeout(() => (ready = true), 1000);
    return fail(response, 429, 'slow down', { 'retry-after': '1' });
  });
  await question();
  expect(calls).toHaveLength(2);
});

test("a server's refusal field is a refusal", async () => {
  const refusal = { choices: [{ message: { content: null, refusal: 'Not this.' }, finish_reason: 'stop' }] };
  const { question } = await open('baseUrl', ({ response }) => send(response, 200, refusal));
  expect((await question()).missing).toEqual({ cause: 'refusal', detail: 'Not this.' });
});

test.each(['baseUrl', 'openai'])(
  '%s adapts once to a model that refuses max_tokens and a temperature',
  async (form) => {
    const { question, calls } = await open(form, ({ body, say, response }) => {
      if (body.max_tokens)
        return fail(response, 400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
      return 'temperature' in body
        ? fail(response, 400, "Unsupported value: 'temperature' does not support 0.3")
        : say(GOOD);
    });
    await question(1);
    const { sent, steppedDown } = (await question(2)).calls[0];
    expect([sent.maxTokens, sent.temperature, calls.length]).toEqual([300, undefined, 4]);
    expect([steppedDown, (await question(2)).calls[0].steppedDown]).toEqual([['temperature'], ['temperature']]);
    expect((await question(3, { temperature: undefined })).calls[0].steppedDown).toBeUndefined();
  },
);

test.each([
  [['json_schema'], 'json_object', 3],
  [['json_schema', 'json_object'], 'text', 4],
])('a server without %j is asked for %s from then on', async (refused, format, requests) => {
  const { question, calls } = await open('baseUrl', ({ body, say, response }) =>
    refused.includes(body.response_format?.type) ? fail(response, 400, 'response_format is not supported') : say(GOOD),
  );
  await question(1);
  const { sent, steppedDown } = (await question(2)).calls[0];
  expect([sent.format, steppedDown, calls.length]).toEqual([format, refused, requests]);
});

test.each([true, false])(
  'a template with no system role gets the text folded in (foldSystem: %s)',
  async (foldSystem) => {
    const script = ({ body, say, response }) =>
      body.messages[0].role === 'system' ? fail(response, 400, 'System role not supported') : say(GOOD);
    const { question, calls } = await open('baseUrl', script, { foldSystem });
    const { sent, steppedDown } = (await question()).calls[0];
    expect([sent.foldSystem, steppedDown]).toEqual([true, foldSystem ? undefined : ['system']]);
    expect(calls.at(-1).body.messages).toEqual([{ role: 'user', content: 'Be brief.\n\nWell?' }]);
    expect(calls).toHaveLength(foldSystem ? 1 : 2);
  },
);

test("Hugging Face's provider is passed through, and who served is recorded", async () => {
  const { question, calls } = await open('hf', ({ say }) =>
    say(GOOD, { headers: { 'x-inference-provider': 'together' } }),
  );
  expect((await question()).calls[0].provider).toBe('together');
  expect(calls[0]).toMatchObject({
    url: '/v1/chat/completions',
    body: { model: 'org/m:together' },
    headers: { authorization: `Bearer ${KEY}` },
  });
});

test.each([
  [429, 'rate limit'],
  [402, 'Retry after your in-flight requests settle'],
])('calls in flight keep to `concurrency`, and to half of it after %i: %s', async (status, message) => {
  const inFlightAtArrival = [];
  let inFlight = 0;
  const script = async ({ say, response, count }) => {
    inFlightAtArrival.push(++inFlight);
    await sleep(300);
    inFlight--;
    return count <= 6 ? fail(response, status, message) : say(GOOD);
  };
  const { question } = await open('baseUrl', script, { concurrency: 6 });
  await Promise.all(Array.from({ length: 6 }, (_, turn) => question(turn)));
  expect(Math.max(...inFlightAtArrival)).toBe(6);
  expect(Math.max(...inFlightAtArrival.slice(6))).toBeLessThanOrEqual(3);
});

test('`maxCost` stops new calls at a price, and asks for one where none is known', async () => {
  const script = ({ say }) => say(GOOD);
  const unpriced = await open('baseUrl', script, { maxCost: 1 });
  const replies = await Promise.all([1, 2, 3].map((turn) => unpriced.question(turn)));
  expect(unpriced.calls).toHaveLength(1);
  // Whichever finds the store empty first makes the one call.
  const asksForPrice = expect.stringMatching(/needs the price of m.*price: \{ input, output \}/);
  expect(replies.flatMap(({ missing }) => missing?.detail ?? [])).toEqual([asksForPrice, asksForPrice]);
  const { question } = await open('baseUrl', script, { maxCost: 0.1, price: { input: 1000, output: 2000 } });
  expect((await question(1)).calls[0].cost).toBeCloseTo(0.14);
  expect((await question(2)).missing.detail).toMatch(/Stopped at `maxCost`.*\$0.14 of \$0.1/);
  expect((await question(1)).values).toEqual({ answer: 'Fine.' });
});
