import { expect, test } from 'vitest';
import { secretsOf } from '../../cli/init/workflows.js';

test.each([
  ['openai:gpt-5-mini', ['OPENAI_API_KEY']],
  ['bedrock:converse:us.amazon.nova-lite-v1:0', ['AWS_BEARER_TOKEN_BEDROCK']],
  ['togetherai:chat:some/model', ['TOGETHER_API_KEY']],
  ['azureopenai:chat:mine', ['AZURE_API_KEY', 'AZURE_API_HOST']],
  [{ id: 'azure:chat:mine', config: { apiHost: 'mine.example' } }, ['AZURE_API_KEY']],
  ['cloudflare-ai:chat:@cf/some/model', ['CLOUDFLARE_API_KEY']],
  [{ id: 'openai:chat:mine', config: { apiKeyEnvar: 'MY_KEY' } }, ['MY_KEY']],
  [{ id: 'openai:chat:mine', config: { apiKey: '{{ env.MY_KEY }}' } }, ['MY_KEY']],
  [{ id: 'https://mine.example', config: { headers: { authorization: 'Bearer {{env.MY_KEY}}' } } }, ['MY_KEY']],
  [{ baseUrl: 'https://mine.example', name: 'mine', apiKeyEnv: 'MY_KEY' }, ['MY_KEY']],
  ['hf:some/model', ['HF_TOKEN']],
  ['ollama:chat:llama3', []],
  ['python:agent.py', []],
  ['file://agent.mjs', []],
  ['local:some/model', []],
])('a workflow gives %j the secrets %j', (model, secrets) => {
  expect(secretsOf(model)).toEqual(secrets);
});
