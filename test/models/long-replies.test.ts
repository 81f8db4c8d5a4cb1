import { pipeline } from 'node:stream/promises';
import { expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { fail, GOOD, open, openModel } from '../support/routes.js';

const ROUTES = ['baseUrl', 'hf', 'openai', 'anthropic', 'google', 'bedrock:converse', 'ollama', 'http'];
const refused = (size) => ({
  cause: 'call-failed',
  detail: expect.stringMatching(new RegExp(`${size}.*may have 1,000,000 characters. Lower .maxTokens`)),
});
const answerOf = (characters) => JSON.stringify({ answer: 'word '.repeat(characters).slice(0, characters - 13) });

test.each(ROUTES)('a reply of one character too many is refused once, and not stored: %s', async (route) => {
  const { question, calls } = await open(route, ({ say, count }) => say(count === 1 ? answerOf(1_000_001) : GOOD));
  expect([(await question()).missing, calls.length]).toEqual([refused('1,000,001 characters'), 1]);
  expect((await question()).values).toEqual({ answer: 'Fine.' });
});

test('a reply at the limit is read', async () => {
  const { question } = await open('baseUrl', ({ say }) => say(answerOf(1_000_000)));
  expect((await question()).values.answer).toMatch(/^word word/);
});

test.each(ROUTES)('a body without end is refused once: %s', async (route) => {
  function* endless() {
    for (const chunk = Buffer.alloc(65_536, 'x'); ;) yield chunk;
  }
  const { question, calls } = await open(route, ({ response }) => void pipeline(endless, response).catch(() => {}));
  expect([(await question()).missing, calls.length]).toEqual([refused('over 20 MB'), 1]);
});

test.each(['baseUrl', 'openai'])('the longest body does no harm as reasoning or as an error: %s', async (route) => {
  const long = 'x'.repeat(9_500_000);
  const { question } = await open(route, ({ say, response, count }) =>
    count === 1 ? say(GOOD, { reasoning: long }) : fail(response, 401, long + long),
  );
  expect((await question(1)).values).toEqual({ answer: 'Fine.' });
  expect((await question(2)).missing.detail).toMatch(/HTTP 401: x{500}\. Check the API key/);
});

const LOG = "appendFileSync(new URL('calls.log', import.meta.url), '.');";
const giving = (output) =>
  `export default class { id() { return 'own'; } async callApi() { ${LOG} return { output: ${output} }; } }`;

test.each([
  ['text', 'file://own.mjs', giving("'x'.repeat(5e7)"), '50,000,000 characters'],
  ['an object', 'file://own.mjs', giving("{ answer: 'x'.repeat(5e7) }"), '50,000,013 characters'],
  ['what a command prints', 'exec: node own.mjs', `${LOG} console.log('x'.repeat(5e7));`, 'exceeded'],
])("50 MB from a user's own code is refused once: %s", async (_, spec, source, size) => {
  const { folder, read } = createProject({ 'own.mjs': `import { appendFileSync } from 'node:fs';\n${source}` });
  const question = await openModel(spec, { folder });
  expect([(await question()).missing, read('calls.log')]).toEqual([refused(size), '.']);
});
