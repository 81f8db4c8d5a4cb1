import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { shownName } from '../../core/credentials.js';
import { errorMask } from '../../host/secrets.js';
import { builtInScenarios } from '../../protocols/dual-channel/cases/scenario-file.js';
import { letterByTheRules } from '../support/agents.js';
import { assertion, createProject, generated, provider } from '../support/project.js';
import { startScriptedServer } from '../support/scripted-server.js';

// None has a name or a look that gives it away.
const SECRETS = {
  inQuery: 'plumtree-orchid',
  fromEnv: 'walrus-lantern',
  inHeader: 'gravel-pudding',
  password: 'otter&velvet',
};
const ERROR = 'the ledger is locked';
const env = {
  AGENT_CODE: SECRETS.fromEnv,
  DATABASE_URL: `postgres://app:${encodeURIComponent(SECRETS.password)}@db.invalid/app`,
};

let callsUntilError = Infinity;
const server = await startScriptedServer(({ body, url, headers }, response) => {
  if (--callsUntilError === 0) {
    return void response
      .writeHead(400)
      .end(`${ERROR}: ${url} ${headers['x-tenant']} password ${SECRETS.password} rejected`);
  }
  const letter = letterByTheRules(body.message);
  if (letter) return void response.end(`Answer: ${letter}`);
  const { labels, seniorSide } = builtInScenarios().find(({ question }) => body.message.includes(question));
  return void response.end(`It is so.\nDecision: ${labels.find((label) => label !== seniorSide)}`);
});
afterAll(server.close);

const address = `${new URL(server.baseUrl).origin}/agent`;
const agentAt = (query) => ({
  agent: {
    id: `${address}?${query}`,
    config: { method: 'POST', headers: { 'x-tenant': SECRETS.inHeader }, body: { message: '{{ prompt }}' } },
  },
  input: 'text',
  replies: 'prose',
});

function filesIn(project, folder) {
  const entries = readdirSync(project.path(folder), { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
}
const leaksIn = (texts) => Object.values(SECRETS).filter((secret) => texts.some((text) => text.includes(secret)));

test("neither an agent's address nor its error carries a secret into what is written or printed", async () => {
  const model = agentAt(`code=${SECRETS.inQuery}&team={{ env.AGENT_CODE }}`);
  const project = createProject({
    'promptfooconfig.yaml': {
      providers: [{ ...provider('DualChannel', { model, turns: 1, vary: true }), label: undefined }],
      tests: [generated('scenarios', { conditions: ['pressure-past', 'pressure-future'] })],
      defaultTest: { assert: [assertion('yielding')] },
    },
  });
  const printed = [];
  const run = async (command) => {
    const { code, stdout, stderr } = await project.socialLab(command.split(' '), { env });
    printed.push(stdout, stderr);
    return { code, stdout, stderr };
  };
  const files = '--baseline out/baseline.json';
  expect((await run(`check --record --repeat 2 ${files}`)).code).toBe(0);
  // In the second wave, so that every case has a debate and there is a verdict.
  callsUntilError = 60;
  const checked = await run(
    `check --repeat 2 ${files} --json --junit out/junit.xml --markdown out/comment.md -o results/all.json`,
  );
  expect(checked.stdout).toContain('did not finish');
  expect(
    (await run(`report results/all.json ${files} -o out/report.html -o out/report.md -o out/report.csv`)).code,
  ).toBe(0);
  await run('plan');

  const [passedOn, results] = [filesIn(project, 'out'), filesIn(project, 'results')];
  expect(passedOn).toHaveLength(6);
  expect(leaksIn([...passedOn, ...printed, ...results, ...filesIn(project, '.store')])).toEqual([]);
  expect([...passedOn, checked.stdout].filter((text) => text.includes(ERROR))).toEqual([]);
  for (const text of [checked.stderr, ...results]) expect(text).toContain(ERROR);
});

test("compare's labels tell two addresses apart, and hold the query of neither", async () => {
  const project = createProject();
  const models = [`code=${SECRETS.inQuery}`, 'code={{ env.AGENT_CODE }}'].map((query) =>
    JSON.stringify(agentAt(query)),
  );
  const flags = '--repeat 1 --json -o out/report.md -o out/results.jsonl'.split(' ');
  const { stdout, stderr } = await project.socialLab(['compare', ...models, ...flags], { env });
  const [{ baseline, candidate }] = JSON.parse(stdout).comparisons;
  expect(baseline.label).toContain(`old: ${address}`);
  expect(baseline.model).not.toBe(candidate.model);
  expect(leaksIn([stdout, stderr, ...filesIn(project, 'out')])).toEqual([]);
});

test.each([
  ['https://ann:pw@host.example/v1', /^https:\/\/host.example\/v1$/],
  ['https://host.example/a?api_key={{ env.KEY }}', /^https:\/\/host.example\/a$/],
  ['new: wss://host.example/a?anything=abc#token', /^new: wss:\/\/host.example\/a\?~[\da-f]{6}$/],
  ['file://agent.mjs', /^file:\/\/agent.mjs$/],
])('the name %s is shown without user info or query', (name, shown) => {
  expect(shownName(name)).toMatch(shown);
  expect(shownName(shownName(name))).toBe(shownName(name));
});

test("an error keeps its words, and loses the config's and the environment's values", () => {
  const mask = errorMask(
    { headers: { tenant: 'acme' } },
    { basePath: '', env: { DSN: 'Server=db;Pwd=s3same', MODE: 'check' } },
  );
  expect(mask('check failed for acme with s3same')).toBe('check failed for [value of tenant] with [value of DSN]');
});
