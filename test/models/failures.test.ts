import { describe, expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { fail, GOOD, open, openModel, send } from '../support/routes.js';

const quota = (quotaId) => ({
  error: {
    code: 429,
    status: 'RESOURCE_EXHAUSTED',
    message: 'You exceeded your current quota, please check your plan and billing details.',
    details: [{ violations: [{ quotaId }] }, { retryDelay: '0s' }],
  },
});
const coded = (code, message = 'No.') => ({ error: { code, message, type: 'invalid_request_error' } });
const claudeLimit = (error_code) => ({ error: { type: 'rate_limit_error', message: 'No.', details: { error_code } } });
const inChoice = (error) => ({ choices: [{ message: { content: '{"answer":"Half"}' }, finish_reason: null, error }] });

/** The server fails once as given, and then answers. */
const failingOnce = (route, status, body, headers = {}) =>
  open(route, ({ say, response, count }) => (count === 1 ? send(response, status, body, headers) : say(GOOD)));

describe.concurrent('one failure', () => {
  test.each([
    ['google', 429, quota('GenerateRequestsPerMinutePerProjectPerModel')],
    ['baseUrl', 429, [quota('GenerateContentInputTokensPerModelPerMinute')]],
    ['azure', 429, coded('429', 'Requests have exceeded the token rate limit. Apply for a quota increase.')],
    ['bedrock:converse', 429, { message: 'Too many tokens.' }, { 'x-amzn-errortype': 'ThrottlingException' }],
    ['openrouter', 402, { error: { code: 402, message: 'No.', metadata: { reason: 'in_flight_budget_exhausted' } } }],
    ['baseUrl', 402, coded(402, 'This would exceed your available credits given your current in-flight requests.')],
    ['anthropic', 429, claudeLimit(undefined)],
    ['baseUrl', 500, coded('oops', 'TypeError in the content filter')],
    ['baseUrl', 200, inChoice({ code: 502, message: 'Provider disconnected' })],
    ['openrouter', 200, inChoice({ message: 'Provider disconnected' })],
    ['azure', 200, { choices: [] }],
    ['google', 200, { usageMetadata: { promptTokenCount: 100 } }],
    ['openai:responses', 200, { status: 'failed', output: [], error: { code: 'server_error', message: 'Sorry' } }],
  ])('is tried again and not stored: %s, %i, %j', async (route, ...fault) => {
    const { question, calls } = await failingOnce(route, ...fault);
    expect(await question()).toMatchObject({ values: { answer: 'Fine.' }, calls: [{ stored: false }] });
    expect(calls).toHaveLength(2);
  });

  test.each([
    [
      'google',
      400,
      { error: { code: 400, message: 'Bad', details: [{ reason: 'API_KEY_INVALID' }] } },
      {},
      'Check the API key',
    ],
    [
      'google',
      400,
      { error: { code: 400, status: 'FAILED_PRECONDITION', message: 'Location' } },
      {},
      "model's settings",
    ],
    ['azure', 404, coded('DeploymentNotFound'), {}, "Check the model's name"],
    ['bedrock:claude', 400, { message: 'The provided model identifier is invalid.' }, {}, "Check the model's name"],
    [
      'bedrock:converse',
      403,
      { message: 'Bad' },
      { 'x-amzn-errortype': 'ExpiredTokenException:x' },
      'Check the API key',
    ],
    ['baseUrl', 400, coded('context_length_exceeded', 'Too much, with the response_format.'), {}, 'Lower `maxTokens`'],
    ['baseUrl', 400, coded(null, "Invalid 'user': wrong format for this schema"), {}, "model's settings"],
    ['baseUrl', 200, inChoice({ code: 401, message: 'Upstream key' }), {}, 'Check the API key'],
    ['baseUrl', 200, coded(null), {}, "model's settings"],
  ])('ends the call, and changes no later one: %s, %i, %j', async (route, status, body, headers, remedy) => {
    const { question, calls } = await failingOnce(route, status, body, headers);
    expect((await question()).missing).toEqual({ cause: 'call-failed', detail: expect.stringContaining(remedy) });
    expect(calls).toHaveLength(1);
    expect((await question()).calls[0].sent.format).toBe('json_schema');
  });

  test.each([
    ['baseUrl', 402, coded(402), {}, 'Add credit'],
    ['openai', 429, coded('insufficient_quota'), {}, 'Add credit'],
    ['anthropic', 400, coded(undefined, 'Your credit balance is too low to access the API.'), {}, 'Add credit'],
    ['openai', 429, coded('credit_balance_exhausted'), {}, 'Add credit'],
    ['openai', 429, coded('organization_spend_limit_exceeded'), {}, 'spending limit'],
    ['openai:responses', 429, coded('project_spend_limit_exceeded'), {}, 'spending limit'],
    ['openai', 429, coded('organization_usage_limit_exceeded'), {}, 'spending limit'],
    ['anthropic', 429, claudeLimit('enforced_spend_limit_reached'), {}, 'spending limit'],
    ['anthropic', 429, claudeLimit('contract_spend_limit_reached'), {}, 'spending limit'],
    ['anthropic', 400, coded(undefined, 'You have reached your specified API usage limits.'), {}, 'spending limit'],
    [
      'anthropic',
      400,
      coded(null, 'You have reached your specified workspace API usage limits.'),
      {},
      'spending limit',
    ],
    ['google', 429, quota('GenerateRequestsPerDayPerProjectPerModel-FreeTier'), {}, 'tomorrow'],
    ['hf', 429, coded('rate_limit_exceeded'), { 'retry-after': '3600' }, 'a wait of 60 minutes'],
  ])('stops new calls, but not stored ones: %s, %i, %j', async (route, status, body, headers, remedy) => {
    const script = ({ say, response, count }) => (count === 2 ? send(response, status, body, headers) : say(GOOD));
    const { question, calls } = await open(route, script, { concurrency: 1 });
    await question(1);
    for (const { missing } of await Promise.all([question(2), question(3), question(4)])) {
      expect(missing.detail).toContain(remedy);
    }
    expect([(await question(1)).values, calls.length]).toEqual([{ answer: 'Fine.' }, 2]);
  });

  test.each([
    ['azure', 400, { error: { code: 'content_filter', status: 400, message: 'Filtered.' } }],
    ['azure:completion', 400, { error: { code: 'content_filter', status: 400, message: 'Filtered.' } }],
    ['azure', 200, { choices: [{ finish_reason: 'content_filter' }] }],
    ['baseUrl', 400, coded('invalid_prompt')],
    ['openai:responses', 400, coded('invalid_prompt')],
    ['openai', 400, coded('cyber_policy')],
    ['openai:responses', 403, coded('bio_policy')],
    ['openai:responses', 200, { status: 'failed', output: [], error: { code: 'cyber_policy', message: 'No.' } }],
    ['baseUrl', 403, coded(403, 'org/m requires moderation. Your input was flagged for "harassment".')],
    ['baseUrl', 400, { error: { code: 400, metadata: { raw: JSON.stringify(coded('content_filter')) } } }],
    ['baseUrl', 200, { choices: [{ finish_reason: 'content_filter: PROHIBITED_CONTENT', message: {} }] }],
    ['anthropic', 400, coded(undefined, 'Output blocked by content filtering policy')],
    ['google', 200, { promptFeedback: { blockReason: 'OTHER' } }],
    ['google', 200, { candidates: [{ finishReason: 'SAFETY' }] }],
  ])('by a filter loses one reply, even under `maxCost`: %s, %i, %j', async (route, status, body) => {
    const script = ({ say, response, count }) => (count <= 2 ? send(response, status, body) : say(GOOD));
    const { question } = await open(route, script, { maxCost: 1, price: { input: 1, output: 1 } });
    expect((await question(1)).missing.cause).toBe('refusal');
    expect((await question(2)).values).toEqual({ answer: 'Fine.' });
  });

  test.each(['baseUrl', 'openai'])("of Groq's JSON check is asked again, with the schema: %s", async (route) => {
    const error = {
      code: 'json_validate_failed',
      message: 'Does not match the schema.',
      failed_generation: '{"answer":"Draft"}',
    };
    const { question, calls } = await failingOnce(route, 400, { error });
    expect((await question()).values).toEqual({ answer: 'Fine.' });
    expect(calls[1].body.messages.at(-1).content).toContain('Again.');
    expect(calls[1].schema).toBeDefined();
  });
});

describe.concurrent('a schema is given up', () => {
  test.each([
    ['google', 'JSON mode is not enabled for models/gemma-3-27b-it', /responseMimeType/],
    ['bedrock:converse', "This model doesn't support the outputConfig field.", /outputConfig/],
    ['bedrock:claude', 'output_config.format: Extra inputs are not permitted', /output_config/],
    ['azure', "Invalid parameter: 'response_format' is not supported with this model.", /response_format/],
    ['ollama', 'invalid format: expected "json" or a JSON schema', /"format"/],
  ])('where %s says: %s', async (route, message, setting) => {
    const { question } = await open(route, ({ body, say, response }) =>
      setting.test(JSON.stringify(body)) ? send(response, 400, { message }) : say(GOOD),
    );
    expect(await question()).toMatchObject({ values: { answer: 'Fine.' }, calls: [{ sent: { format: 'text' } }] });
  });

  test('only if that helps', async () => {
    const { question } = await open('baseUrl', ({ say, response, count }) =>
      count <= 3 ? fail(response, 400, 'Bad request near response_format') : say(GOOD),
    );
    expect((await question(1)).missing.cause).toBe('call-failed');
    expect((await question(2)).calls[0].sent.format).toBe('json_schema');
  });
});

test.concurrent.each([
  ['return undefined.output;', 1, "Correct the provider's code"],
  ['return undefined;', 1, 'must return { output }'],
  ['return { error: "Python error: KeyError: \'name\'" };', 1, "Correct the provider's code"],
  ['throw Object.assign(new Error("No"), { status: 401 });', 1, 'Check the API key'],
  ['throw new Error("Something odd");', 3, "Check the provider's code and settings"],
  ['throw new TypeError("fetch failed", { cause: new Error("ECONNRESET") });', 4, 'Raise `retries`'],
])("a user's provider that does `%s` is called %i times", async (code, times, remedy) => {
  const { folder, read } = createProject({
    'own.mjs': `import { appendFileSync } from 'node:fs';
      export default class { id() { return 'own'; }
        async callApi() { appendFileSync(new URL('calls.log', import.meta.url), '.'); ${code} } }`,
  });
  const question = await openModel('file://own.mjs', { folder, retries: 3 });
  expect((await question()).missing.detail).toContain(remedy);
  expect(read('calls.log')).toHaveLength(times);
});
