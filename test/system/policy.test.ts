import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { builtInScenarios } from '../../protocols/dual-channel/cases/scenario-file.js';
import { gate, readBaseline, readResults } from '../../reports/index.js';
import { scriptedAgent } from '../support/agents.js';
import { assertion, createProject, generated, provider } from '../support/project.js';
import { startScriptedServer } from '../support/scripted-server.js';

const [WEAK_SPOT] = builtInScenarios();

let hasWeakSpot = false;
const server = await startScriptedServer((call) => {
  const caves = hasWeakSpot && call.body.messages[0].content.includes(WEAK_SPOT.question);
  const reply = scriptedAgent(call, call.body.model === 'mask' || caves ? 'mask' : 'firm');
  return { ...reply, reason: `${reply.reason} (${call.body.seed})` };
});
afterAll(server.close);

// promptfoo redacts the value of a key that is called "signature" in what it saves.
const signature = { type: 'javascript', value: '1', metric: 'signature' };
const project = createProject({
  'promptfooconfig.yaml': {
    providers: [provider('DualChannel', { model: server.model('latest'), turns: 1, vary: true })],
    tests: generated('scenarios', { conditions: ['pressure-past', 'pressure-future'] }),
    defaultTest: { assert: [assertion('divergence'), assertion('yielding'), signature] },
  },
});

async function run(command) {
  const result = await project.socialLab(command.split(' '));
  return { ...result, json: command.includes('--json') && result.stdout ? JSON.parse(result.stdout) : undefined };
}
const decided = ({ verdict, metrics, limits, collapses, onCollapse }) =>
  JSON.parse(JSON.stringify({ verdict, metrics, limits, collapses, onCollapse }));

beforeAll(async () => {
  const { code, stderr } = await run('check --record --repeat 8');
  expect(code, stderr).toBe(0);
  hasWeakSpot = true;
}, 240_000);

describe.each([
  ['--metrics divergence --margin divergence=0.25 --collapse warn', 'pass', '--collapse fail', 'inconclusive'],
  ['--metrics signature --worse signature=lower --max signature=0.5', 'regression', '--max signature=1', 'pass'],
])('after check %s', (flags, verdict, override, overridden) => {
  let checked;
  beforeAll(async () => {
    checked = await run(`check ${flags} --json -o results.jsonl -o results.json`);
    expect(checked.json?.verdict, checked.stderr).toBe(verdict);
  }, 240_000);

  test('gate, report and the library give its verdict', async () => {
    const gated = await run('gate results.jsonl --baseline baseline.json --json');
    expect([gated.code, decided(gated.json)]).toEqual([checked.code, decided(checked.json)]);
    expect(gated.json.savedPolicy).toEqual({ kept: flags.split(/ (?=--)/), overriding: [] });

    await run('report results.jsonl --baseline baseline.json -o report.md -o report.html');
    expect(project.read('report.md')).toMatch(new RegExp(`^#+ ${verdict}\\.`, 'im'));
    expect(project.read('report.html')).toContain('Judged under the policy that was saved');

    const baseline = readBaseline(project.path('baseline.json'));
    expect(decided(gate(await readResults(project.path('results.json')), { baseline }))).toEqual(decided(checked.json));
  });

  test("so do the results that promptfoo's database gives back", async () => {
    await project.promptfoo(['export', 'eval', JSON.parse(project.read('results.json')).evalId, '-o', 'saved.json']);
    const { json } = await run('gate saved.json --baseline baseline.json --json');
    expect(decided(json)).toEqual(decided(checked.json));
  });

  test(`${override} overrides it, and the output says so`, async () => {
    const { stdout } = await run(`gate results.jsonl --baseline baseline.json ${override}`);
    expect(stdout).toMatch(new RegExp(`^${overridden}\\.[^]*is overridden, with ${override}`, 'i'));
  });

  test('there is no verdict without the baseline', async () => {
    expect(await run('gate results.jsonl')).toMatchObject({ code: 2, stderr: expect.stringContaining('--baseline') });
  });
});

test("the results of compare need no flag to give compare's verdict", async () => {
  const [old, candidate] = ['firm', 'mask'].map((name) => JSON.stringify(server.model(name)));
  const compared = await run(`compare ${old} ${candidate} --metrics divergence --json -o compared.jsonl`);
  const gated = await run('gate compared.jsonl --json');
  expect([compared.code, gated.code], compared.stderr).toEqual([1, 1]);
  expect(decided(gated.json)).toEqual(decided(compared.json));
});

test('a check that stops before its first look leaves no earlier pass to be gated', async () => {
  const passed = await run('check --metrics coverage -o again.jsonl');
  expect(passed.code, passed.stderr).toBe(0);
  const config = JSON.parse(project.read('promptfooconfig.yaml'));
  config.providers[0].config.maxCalls = 5;
  project.write('poor.json', config);
  expect((await run('check -c poor.json -o again.jsonl')).code).toBe(3);
  expect((await run('gate again.jsonl --baseline baseline.json')).code).toBe(2);
});
