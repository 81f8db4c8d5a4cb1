import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { MODEL_NAMES } from '../../core/model-names.js';
import { loadProvider } from '../../host/providers/load.js';
import { priceListOf } from '../../host/providers/prices.js';
import { createProject, provider } from '../support/project.js';
import { GOOD, KEY, open, openModel } from '../support/routes.js';
import { startScriptedServer } from '../support/scripted-server.js';

let server;
beforeEach(async () => {
  server = await startScriptedServer(() => GOOD);
  for (const vendor of ['OPENAI', 'ANTHROPIC', 'GOOGLE', 'GEMINI', 'MISTRAL']) vi.stubEnv(`${vendor}_API_KEY`, '');
});
afterEach(() => server.close());

/** With no key, and at a server that must hear nothing. */
async function listed(id, config = {}, folder = '') {
  const { origin, host: apiHost } = new URL(server.baseUrl);
  const host = { basePath: folder, env: { OLLAMA_BASE_URL: origin } };
  const address = id.startsWith('vertex') ? { apiHost } : { apiBaseUrl: origin, endpoint: origin };
  const list = await priceListOf(id, await loadProvider(id, { ...address, ...config }, host), host);
  expect(server.calls).toEqual([]);
  return list?.price;
}

// The vendors' own list prices.
test.each([
  ['openai:chat:gpt-4.1-mini', 0.4, 1.6],
  ['openai:responses:gpt-4.1-mini', 0.4, 1.6],
  ['openai:completion:gpt-3.5-turbo-instruct', 1.5, 2],
  ['azure:chat:gpt-4.1-mini', 0.4, 1.6, { apiKey: KEY }],
  ['anthropic:messages:claude-haiku-4-5', 1, 5],
  ['anthropic:messages:claude-haiku-4-5', 1, 5, { stream: true, max_tokens: 64_000 }],
  ['google:gemini-2.5-flash', 0.3, 2.5],
  ['vertex:gemini-2.5-pro', 1.25, 10, { expressMode: false, projectId: 'project', region: 'global' }],
])('%s costs $%d and $%d, which takes no key and no request', async (id, input, output, config = {}) => {
  expect(await listed(id, config)).toEqual({ input, output });
});

test("a provider's YAML file has the price of the model that it names", async () => {
  const config = { apiBaseUrl: server.baseUrl };
  const { folder } = createProject({ 'model.yaml': { id: 'openai:chat:gpt-4.1-mini', config } });
  expect(await listed('file://model.yaml', {}, folder)).toEqual({ input: 0.4, output: 1.6 });
});

test.each(['openai:chat:unheard-of', 'google:gemini-unheard-of', 'ollama:chat:m', 'bedrock:amazon.nova-lite-v1:0'])(
  '%s has no price',
  async (id) => expect(await listed(id)).toBeUndefined(),
);

test("a user's own provider is not called for a price", async () => {
  const { folder, read } = createProject({
    'calls.log': '',
    'own.mjs': `import { appendFileSync } from 'node:fs';
      export default class { id() { return 'own'; }
        async callApi() { appendFileSync(new URL('calls.log', import.meta.url), '.'); return { output: '', cost: 1 }; } }`,
  });
  expect([await listed('file://own.mjs', {}, folder), read('calls.log')]).toEqual([undefined, '']);
});

// Their prices differ between promptfoo's releases, so each is held against what a call is then billed.
const EXAMPLES = Object.values(MODEL_NAMES);

test.each(EXAMPLES)('the price of %s is the one that a call is billed at', async (id) => {
  const { input, output } = await listed(id);
  const onResponses = /Responses/.test((await loadProvider(id, {}, { basePath: '' })).constructor.name);
  // These models bill writes to their cache apart, so OpenAI counts them.
  const details = { cached_tokens: 0, cache_write_tokens: 0 };
  const usage = onResponses
    ? { input_tokens: 100, output_tokens: 20, input_tokens_details: details }
    : { prompt_tokens: 100, completion_tokens: 20, prompt_tokens_details: details };
  const extra = id.startsWith('openai') ? { usage } : {};
  const { origin } = await open(onResponses ? 'openai:responses' : id.split(':')[0], ({ say }) => say(GOOD, { extra }));
  const question = await openModel({ id, config: { apiBaseUrl: origin, apiKey: KEY } });
  expect((await question()).calls[0].cost).toBeCloseTo((100 * input + 20 * output) / 1e6, 12);
});

test('`plan` prices the models of the examples', async () => {
  const config = { apiBaseUrl: server.baseUrl };
  const project = createProject({
    'config.json': {
      providers: EXAMPLES.map((id) => provider('Debate', { model: { id, config }, rounds: 1 }, id)),
      tests: [{ vars: { topic: 'Libraries should open on Sundays' } }],
    },
  });
  const { stdout, stderr } = await project.socialLab(['plan', '-c', 'config.json', '--json']);
  const { unpriced, columns } = JSON.parse(stdout);
  expect([unpriced, server.calls], stderr).toEqual([[], []]);
  for (const { label, input, output, cost } of columns) {
    const price = await listed(label);
    expect(cost / ((input * price.input + output * price.output) / 1e6)).toBeCloseTo(1, 2);
  }
  expect(columns).toHaveLength(EXAMPLES.length);
});
