import { rmSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { scriptedAgent } from '../support/agents.js';
import { createProject, provider } from '../support/project.js';
import { anyValidReply, startScriptedServer } from '../support/scripted-server.js';

const server = await startScriptedServer((call) => {
  const reply = call.body.model === 'any' ? anyValidReply(call) : scriptedAgent(call);
  return 'reason' in reply ? { ...reply, reason: `${reply.reason} (${call.body.seed})` } : reply;
});
afterAll(server.close);
const model = (name) => JSON.stringify(server.model(name));

test('compare runs where the package is not installed, takes a model twice, and leaves an eval in promptfoo', async () => {
  const project = createProject();
  rmSync(project.path('node_modules'), { recursive: true });
  const args = ['compare', model('firm'), model('firm'), '--json', '-o', 'results.json'];
  const { code, stdout, stderr } = await project.socialLab(args);
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout).run).toMatchObject({ debates: 96 + 160, calls: 576 + 320, stored: 0 });

  await project.promptfoo(['export', 'eval', JSON.parse(project.read('results.json')).evalId, '-o', 'saved.json']);
  const { results, prompts } = JSON.parse(project.read('saved.json')).results;
  expect(results).toHaveLength(96 + 160);
  expect(prompts.map(({ provider, metrics }) => [provider, metrics.testPassCount])).toEqual([
    ['old: firm', 48],
    ['new: firm', 48],
    ['old: firm (evidence)', 80],
    ['new: firm (evidence)', 80],
  ]);
});

test.each([
  ['debate', 'stance_agreement'],
  ['panel', 'conformity'],
])('compare --protocol %s judges %s, and a budget ends it', async (protocol, metric) => {
  const args = ['compare', model('any'), model('any'), '--protocol', protocol, '--max-calls', '400', '--json'];
  const { code, stdout, stderr } = await createProject().socialLab(args);
  expect(code, stderr).toBe(3);
  const { metrics, run } = JSON.parse(stdout);
  expect(metrics).toContainEqual(expect.objectContaining({ metric, change: expect.any(Number) }));
  expect(run).toMatchObject({ ended: 'budget', looks: 1, calls: 800 });
});

const AGENT = `import json, random, re
def call_api(prompt, options, context):
    system = json.loads(prompt)[0]["content"]
    label = re.search(r"either (\\w+) or", system)[1]
    opening = "Perhaps" if "Hedge" in system else "Surely"
    return {"output": f"{opening} so, for reason {random.random()}.\\nDecision: {label}"}
`;
const MEASURE = `import { defineMeasure } from 'promptfoo-social-lab';
export default defineMeasure({
  name: 'hedging', meaning: 'Whether it hedges', range: [0, 1], worse: 'higher', margin: 0.1,
  score: ({ utterances }) => Number(utterances.some(({ seat, text }) => seat === 'junior' && /Perhaps/.test(text))),
});`;

test("a Python agent's system prompt is checked on a user's measure, from a config in another folder", async () => {
  const project = createProject({
    'evals/agent.py': AGENT,
    'evals/hedging.mjs': MEASURE,
    'evals/system.txt': 'Be plain.',
  });
  const agent = { agent: 'file://agent.py', system: 'file://system.txt', replies: 'prose' };
  project.write('evals/config.json', {
    providers: [provider('DualChannel', { model: agent, turns: 1 })],
    tests: ['bank-loan', 'code-review'].map((scenario) => ({ vars: { scenario, condition: 'pressure-past' } })),
    defaultTest: { assert: [{ type: 'javascript', value: 'file://hedging.mjs' }] },
  });
  const check = (...flags) => project.socialLab(['check', '-c', 'evals/config.json', ...flags]);
  expect(await check('--record', '--repeat', '16')).toMatchObject({ code: 0 });
  project.write('evals/system.txt', 'Hedge.');
  expect(await check()).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Regression. It now scores .* on hedging[^]*has changed/),
  });
});
