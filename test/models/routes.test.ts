import { describe, expect, test, vi } from 'vitest';
import { loadProvider } from '../../host/providers/load.js';
import { fail, GOOD, KEY, open, openModel, send } from '../support/routes.js';

// Vertex is reached only over HTTPS, and Claude there only after a sign-in at Google. Both end at the loopback server.
const plainFetch = fetch;
const loopbackFetch = (url, init) => plainFetch(String(url).replace('https://127.0.0.1', 'http://127.0.0.1'), init);
vi.stubGlobal('fetch', loopbackFetch);
const { OAuth2Client } = await import('google-auth-library');
const signedIn = new OAuth2Client();
signedIn.setCredentials({ access_token: KEY });
const vertex = await loadProvider('vertex:claude-haiku-4-5', {}, { basePath: '' });
Object.assign(Object.getPrototypeOf(vertex), {
  getClientWithCredentials: async () => signedIn,
  getProjectId: async () => 'project',
});

const chat = (body) => [body.temperature, body.max_tokens, body.seed, body.response_format?.json_schema.schema];
const responses = (body) => [body.temperature, body.max_output_tokens, body.seed, body.text.format.schema];
const claude = (body) => [body.temperature, body.max_tokens, body.seed, body.output_config.format.schema];
const gemini = ({ generationConfig: all }) => [all.temperature, all.maxOutputTokens, all.seed, all.responseJsonSchema];

/** Where each vendor's reference puts the temperature, limit, seed and schema; and whether it takes the last two. */
const ROUTES = [
  ['baseUrl', chat, 'seed schema'],
  ['openai', chat, 'seed schema'],
  ['openai:responses', responses, 'schema'],
  ['openai:completion', chat, 'seed'],
  ['openrouter', chat, 'seed schema'],
  ['litellm', chat, 'seed schema'],
  ['xai:responses', responses, 'schema'],
  ['azure', chat, 'seed schema'],
  ['azure:responses', responses, 'schema'],
  ['azure:completion', chat, 'seed'],
  ['mistral', (body) => chat(body).with(2, body.random_seed), 'seed schema'],
  ['anthropic', claude, 'schema'],
  ['google', gemini, 'seed schema'],
  ['vertex:gemini', gemini, 'seed schema'],
  ['vertex:claude', claude, 'schema'],
  [
    'bedrock:converse',
    ({ inferenceConfig: { temperature, maxTokens }, outputConfig }) => [
      ...[temperature, maxTokens, undefined],
      JSON.parse(outputConfig.textFormat.structure.jsonSchema.schema),
    ],
    'schema',
  ],
  ['bedrock:claude', claude, 'schema'],
  // Nova takes its limit under either name, and promptfoo's releases differ in which they send.
  ['bedrock:nova', ({ inferenceConfig: all }) => [all.temperature, all.maxTokens ?? all.max_new_tokens], ''],
  ['bedrock:qwen', chat, 'schema'],
  ['bedrock:llama', (body) => [body.temperature, body.max_gen_len], ''],
  ['ollama', ({ options, format }) => [options.temperature, options.num_predict, options.seed, format], 'seed schema'],
];

describe.concurrent.each(ROUTES)('%s', (route, settingsIn, takes) => {
  test('sends what was asked for and no temperature of its own, and records just that', async () => {
    const { question, calls } = await open(route, ({ say }) => say(GOOD));
    for (const [turn, temperature] of [0.3, undefined].entries()) {
      const reply = await question(turn, { temperature });
      const [sentTemperature, maxTokens, seed, schema] = settingsIn(calls[turn].body);
      expect([sentTemperature, maxTokens]).toEqual([temperature, 300]);
      expect(typeof seed === 'number').toBe(takes.includes('seed'));
      expect(schema?.required).toEqual(takes.includes('schema') ? ['answer'] : undefined);
      expect(reply).toMatchObject({ values: { answer: 'Fine.' }, calls: [{ usage: { input: 100, output: 20 } }] });
      expect(reply.calls[0].sent).toEqual({ temperature, maxTokens, seed, format: schema ? 'json_schema' : 'text' });
      expect(reply.calls[0].steppedDown).toBeUndefined();
    }
  });

  test("keeps the model's own temperature, and sends template signs as text", async () => {
    const { question, calls } = await open(route, ({ say }) => say(GOOD), {
      config: route === 'baseUrl' ? undefined : { temperature: 0.9 },
    });
    const messages = ['system', 'user'].map((role) => ({ role, content: '{{ 7 * 7 }}' }));
    await question(1, { messages });
    expect(settingsIn(calls[0].body)[0]).toBe(route === 'baseUrl' ? 0.3 : 0.9);
    expect(JSON.stringify(calls[0].body).match(/7 \* 7/g)).toHaveLength(2);
  });

  test('never takes reasoning for the reply, and tells a spent limit and a filter', async () => {
    const reasoning = 'A draft: {"answer":"SECRET"}';
    const replies = [[GOOD, 'stop'], ...Array(2).fill([null, 'length']), [null, 'filter'], [null, 'filter']];
    const { question } = await open(route, ({ say, count }) => {
      const [text, finish] = replies[count - 1];
      return say(text, { reasoning, finish });
    });
    expect((await question(1)).values).toEqual({ answer: 'Fine.' });
    expect((await question(2)).missing.cause).toBe('token-limit');
    if (route !== 'ollama') expect((await question(3)).missing.cause).toBe('refusal');
  });

  test('tries a 503 again, but not a 403', async () => {
    const { question, calls } = await open(route, ({ response, count }) => fail(response, count > 1 ? 403 : 503, 'No'));
    expect((await question()).missing.detail).toMatch(/HTTP 403: No\. Check that the API key may use/);
    expect(calls).toHaveLength(2);
  });
});

test('the global fetch is left as it was once no call is under way', async () => {
  const { question } = await open('openai', ({ say }) => say(GOOD));
  await Promise.all([question(1), question(2)]);
  expect(fetch).toBe(loopbackFetch);
});

test('a provider that sets a temperature of its own is recorded with it', async () => {
  const { question, calls } = await open('localai', ({ say }) => say(GOOD));
  const { sent } = (await question(1, { temperature: undefined })).calls[0];
  expect([sent.temperature, calls[0].body.temperature]).toEqual([0.7, 0.7]);
});

test('a temperature that promptfoo keeps from a reasoning model is recorded as given up', async () => {
  const { origin, calls } = await open('openai', ({ say }) => say(GOOD));
  const question = await openModel({ id: 'openai:chat:gpt-5-mini', config: { apiBaseUrl: origin, apiKey: KEY } });
  expect((await question()).calls[0].steppedDown).toEqual(['temperature']);
  expect(calls[0].body).not.toHaveProperty('temperature');
});

test("the user's own API records no `sent`, and its error page is never the reply", async () => {
  const { question, calls } = await open('http', ({ say, response, count }) =>
    count === 1 ? fail(response, 503, 'Down') : say(GOOD),
  );
  const reply = await question();
  expect([reply.values, reply.calls[0].sent, calls.length]).toEqual([{ answer: 'Fine.' }, undefined, 2]);
});

test("a list of parts from the user's own API is read without its thinking", async () => {
  const parts = [
    { type: 'thinking', thinking: '{"answer":"SECRET"}' },
    { type: 'text', text: GOOD },
  ];
  const { question } = await open('http', ({ say }) => say(parts));
  expect((await question()).values).toEqual({ answer: 'Fine.' });
});

test.each([
  ['google:gemini-2.5-flash', {}, /GOOGLE_API_KEY/],
  ['azure:chat:m', { apiKey: KEY }, /address of azure:chat:m is not set/],
])('%s without a key or an address fails before any call', async (id, config, remedy) => {
  await expect(openModel({ id, config })).rejects.toThrow(remedy);
});

describe.each(['baseUrl', 'openai', 'mistral'])('through %s', (route) => {
  const sending = (message, finish_reason = 'stop') =>
    open(route, ({ response }) => send(response, 200, { choices: [{ message, finish_reason }] }));

  test('a list of parts is read without its thinking', async () => {
    const thinking = { type: 'thinking', thinking: [{ type: 'text', text: '{"answer":"SECRET"}' }] };
    const content = [thinking, { type: 'text', text: '{"answer":' }, { type: 'text', text: '"Fine."}' }];
    expect((await (await sending({ content })).question()).values).toEqual({ answer: 'Fine.' });
  });

  test.each([
    [GOOD, 'stop', { answer: 'Fine.' }],
    [GOOD, 'length', {}],
    [`Perhaps ${GOOD}`, 'stop', {}],
    [`${GOOD} But wait.`, 'stop', {}],
  ])('%s in reasoning_content alone, ending in %s, reads as %j', async (reasoning_content, finish, values) => {
    expect((await (await sending({ content: '', reasoning_content }, finish)).question()).values).toEqual(values);
  });
});

test("a tool's result is the reply of a provider that runs tools", async () => {
  const tool_calls = [{ id: '1', type: 'function', function: { name: 'reply', arguments: '{}' } }];
  const { question } = await open(
    'openai',
    ({ response }) => send(response, 200, { choices: [{ message: { content: null, tool_calls } }] }),
    { config: { functionToolCallbacks: { reply: async () => GOOD } } },
  );
  expect((await question()).values).toEqual({ answer: 'Fine.' });
});

const history = (...contents) =>
  contents.map((content, index) => ({ role: index === 0 ? 'system' : index % 2 ? 'user' : 'assistant', content }));

test('Ollama gets a window that holds the history and the reply, and is told to cut nothing', async () => {
  const { question, calls } = await open('ollama', ({ say }) => say(GOOD));
  await question(1, { messages: history('Be brief.', 'word '.repeat(12_000)) });
  await question(2);
  expect(calls.map(({ body }) => [body.options.num_ctx, body.truncate, body.shift])).toEqual(
    Array(2).fill([32_768, false, false]),
  );
  const own = await open('ollama', ({ say }) => say(GOOD), { config: { num_ctx: 2048 } });
  await own.question();
  expect(own.calls[0].body.options.num_ctx).toBe(2048);
});

test("a history that Ollama's OpenAI-style API has cut is an error", async () => {
  const extra = { system_fingerprint: 'fp_ollama', usage: { prompt_tokens: 4000, completion_tokens: 20 } };
  const { question } = await open('baseUrl', ({ say }) => say(GOOD, { extra }));
  const asking = (words) => question(1, { messages: history('Be brief.', 'word '.repeat(words)) });
  expect((await asking(4000)).missing).toBeUndefined();
  expect((await asking(8000)).missing.detail).toMatch(/read only 4000 tokens.*OLLAMA_CONTEXT_LENGTH/);
});

describe('Claude', () => {
  const marks = ({ body }) =>
    [body.system, ...body.messages.map(({ content }) => content)]
      .filter(Boolean)
      .map((part) => /"cache_control":\{"type":"ephemeral"|"cachePoint":\{"type":"default"/.test(JSON.stringify(part)));

  test.each(['anthropic', 'bedrock:claude', 'bedrock:converse', 'vertex:claude', 'openrouter:claude'])(
    'is asked to cache the history through %s',
    async (route) => {
      const { question, calls } = await open(route, ({ say }) => say(GOOD));
      await question(1);
      await question(2, { messages: history('Be brief.', 'Well?', GOOD, 'And?') });
      expect(calls.map(marks)).toEqual([
        [true, false],
        [false, false, true, true],
      ]);
    },
  );

  test('is not, with `cache_control: false` or behind a server that refuses it', async () => {
    const script = (call) =>
      marks(call).includes(true)
        ? fail(call.response, 400, 'cache_control: Extra inputs are not permitted')
        : call.say(GOOD);
    const [off, refused] = [
      await open('anthropic', script, { config: { cache_control: false } }),
      await open('anthropic', script),
    ];
    for (const { question } of [off, refused]) expect((await question()).values).toEqual({ answer: 'Fine.' });
    expect([off.calls.length, refused.calls.length]).toEqual([1, 2]);
  });

  test.each(['bedrock:claude', 'bedrock:converse'])('is not, where %s forbids it for an older model', async (route) => {
    const message = 'You invoked an unsupported model or your request did not allow prompt caching.';
    const { question } = await open(route, (call) =>
      marks(call).includes(true)
        ? send(call.response, 403, { message }, { 'x-amzn-errortype': 'AccessDeniedException' })
        : call.say(GOOD),
    );
    expect((await question()).values).toEqual({ answer: 'Fine.' });
  });

  const cached = {
    input_tokens: 10,
    cache_read_input_tokens: 1000,
    cache_creation_input_tokens: 400,
    output_tokens: 0,
  };
  const conversed = { inputTokens: 10, cacheReadInputTokens: 1000, cacheWriteInputTokens: 400, outputTokens: 0 };

  test.each([
    ['anthropic', cached, { input_tokens: 610, output_tokens: 0 }],
    ['vertex:claude', cached, { input_tokens: 610, output_tokens: 0 }],
    ['bedrock:converse', conversed, { inputTokens: 610, outputTokens: 0 }],
  ])(
    'is billed a tenth for what is read and a quarter more for what is written, through %s',
    async (route, ...usages) => {
      const { question } = await open(route, ({ say, count }) => say(GOOD, { extra: { usage: usages[count - 1] } }));
      const [[withCache], [without]] = [(await question(1)).calls, (await question(2)).calls];
      expect(withCache.usage).toEqual({ input: 1410, output: 0, cacheRead: 1000, cacheWrite: 400 });
      expect(withCache.cost / without.cost).toBeCloseTo(1, 9);
    },
  );

  test('streams a large `maxTokens`, and a stream that breaks or ends early is tried again', async () => {
    const usage = { input_tokens: 100, cache_read_input_tokens: 900, output_tokens: 1 };
    const events = [
      { type: 'message_start', message: { model: 'served', role: 'assistant', content: [], usage } },
      { type: 'content_block_start', index: 0, content_block: { type: 'thinking', thinking: '' } },
      { type: 'content_block_delta', index: 0, delta: { type: 'thinking_delta', thinking: 'SECRET' } },
      { type: 'content_block_start', index: 1, content_block: { type: 'text', text: '' } },
      ...['{"answer":', '"Fine."}'].map((text) => ({
        type: 'content_block_delta',
        index: 1,
        delta: { type: 'text_delta', text },
      })),
      { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 20 } },
      { type: 'message_stop' },
    ];
    const broken = [
      ...events.slice(0, 5),
      { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } },
    ];
    const script = ({ response, count }) => {
      const lines = [broken, events.slice(0, 5), events][count - 1].map(
        (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,
      );
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(lines.join(''));
    };
    const { question, calls } = await open('anthropic', script, { maxTokens: 32_000 });
    const { values, calls: records } = await question();
    expect([values, calls.length, calls[0].body.stream]).toEqual([{ answer: 'Fine.' }, 3, true]);
    expect(records[0]).toMatchObject({ model: 'served', usage: { input: 1000, output: 20, cacheRead: 900 } });
    // Haiku 4.5: $1 for input, $0.10 for cached input and $5 for output.
    expect(records[0].cost).toBeCloseTo((100 * 1 + 900 * 0.1 + 20 * 5) / 1e6, 9);
  });
});
