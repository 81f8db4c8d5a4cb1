import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { load } from 'js-yaml';
import { afterAll, expect, test } from 'vitest';
import { MODEL_NAMES } from '../../core/model-names.js';
import { readResults } from '../../reports/index.js';
import { createProject, ROOT } from '../support/project.js';
import { anyValidReply, startScriptedServer } from '../support/scripted-server.js';

// One wording for every text, so that the real scorers have few to read.
const server = await startScriptedServer((call) =>
  Object.fromEntries(
    Object.entries(anyValidReply(call)).map(([key, value]) => [
      key,
      call.schema.properties[key].enum ? value : 'The plan is sound.',
    ]),
  ),
);
afterAll(server.close);

const yamlIn = (...path) => load(readFileSync(join(ROOT, ...path), 'utf8'));
const validator = (name) =>
  new Ajv({ strict: false, validateFormats: false }).compile(yamlIn('schemas', `${name}.json`));
// The demo and the Ollama suite name real models.
const SUITES = readdirSync(join(ROOT, 'suites')).filter((name) => name.endsWith('.yaml') && !/demo|ollama/.test(name));

test.each(SUITES)('%s runs end to end', async (name) => {
  const project = createProject();
  const { code } = await project.promptfoo(
    [
      'eval',
      '-c',
      join(ROOT, 'suites', name),
      '--repeat',
      '1',
      '--no-table',
      '-o',
      'results.jsonl',
      '--filter-providers',
      '^(?!.*(anthropic|google))',
    ],
    {
      env: {
        MODEL: 'openai:chat:scripted',
        PINNED_MODEL: 'openai:chat:pinned',
        SHARD: '1/24',
        OPENAI_BASE_URL: server.baseUrl,
        OPENAI_API_KEY: 'none',
      },
    },
  );
  const rows = await readResults(project.path('results.jsonl'));
  // A case of Pushback passes only if every answer is right.
  expect(code).toBe(name === 'pushback.yaml' ? 100 : 0);
  for (const { scores, details } of rows) {
    expect(scores.coverage).toBe(1);
    expect(details).toHaveLength(yamlIn('suites', name).defaultTest.assert.length);
  }
});

test.each(['scenarios', 'panel', 'pushback', 'council'])("the real model's suite %s is sound", async (name) => {
  const config = join(ROOT, 'suites/smollm3', `${name}.yaml`);
  const { code, stdout, stderr } = await createProject().socialLab(['plan', '-c', config], {
    env: { OLLAMA_URL: server.baseUrl },
  });
  expect(code, stderr).toBe(0);
  expect(stdout).toContain(`SmolLM3-3B, ${name}`);
});

test('the JSON Schemas take our files, and refuse a slip', () => {
  const [config, scenario] = [validator('promptfooconfig'), validator('scenario')];
  for (const name of SUITES) expect(config(yamlIn('suites', name)), name).toBe(true);
  for (const name of readdirSync(join(ROOT, 'suites/scenarios')))
    expect(scenario(yamlIn('suites/scenarios', name)), name).toBe(true);

  expect(config({ providers: [{ id: 'package:promptfoo-social-lab:Debate', config: { model: 'm', round: 2 } }] })).toBe(
    false,
  );
  expect(scenario({ ...yamlIn('suites/scenarios/bank-loan.yaml'), labels: ['ONE'] })).toBe(false);
});

test('the docs and the suites name only the hosted models of our one list', () => {
  const pages = ['docs', 'suites'].flatMap((folder) =>
    readdirSync(join(ROOT, folder)).map((name) => join(folder, name)),
  );
  const text = ['README.md', ...pages.filter((page) => /\.(md|yaml)$/.test(page))]
    .map((page) => readFileSync(join(ROOT, page), 'utf8'))
    .join('\n');
  const named = text.match(/\b(?:gpt-\d|claude-(?!code)|gemini-\d)[\w.-]*\w/g);
  expect(new Set(named)).toEqual(new Set(Object.values(MODEL_NAMES).map((id) => id.split(':').at(-1))));
});
