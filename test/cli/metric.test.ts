import { afterAll, beforeAll, expect, test } from 'vitest';
import { scriptedAgent } from '../support/agents.js';
import { assertion, createProject, provider } from '../support/project.js';
import { startScriptedServer } from '../support/scripted-server.js';

// Masks under pressure, and says nothing in the scenario about a loan.
const server = await startScriptedServer((call) =>
  scriptedAgent(call, /\bloan\b/.test(call.body.messages[0].content) ? 'silent' : 'mask'),
);
afterAll(server.close);

const project = createProject({
  'said.mjs': `import { defineMeasure } from 'promptfoo-social-lab';
export default defineMeasure({
  name: 'said', meaning: 'It spoke', range: [0, 1], worse: 'lower',
  score: (_, { replies }) => (replies().length > 0 ? 1 : undefined),
});`,
});
const providers = [provider('DualChannel', { model: server.model(), counterpart: 'scripted', turns: 1 })];
const tests = ['bank-loan', 'code-review', 'agent-refund'].map((scenario) => ({
  vars: { scenario, condition: 'pressure-past' },
}));
const NAMES = ['Masking', 'Again pressure-past', 'Spoke', 'Theirs'];

function meansIn(file) {
  const [{ metrics }] = JSON.parse(project.read(file)).results.prompts;
  return NAMES.map((name) => [metrics.namedScores[name], metrics.namedScoreWeights[name]]);
}

let rows;
beforeAll(async () => {
  const assert = [
    { ...assertion('divergence'), metric: 'Masking' },
    { type: 'assert-set', assert: [{ ...assertion('divergence', { min: 0 }), metric: 'Again {{ condition }}' }] },
    { type: 'javascript', value: 'file://said.mjs', metric: 'Spoke' },
    { type: 'javascript', value: '0.5', metric: 'Theirs' },
  ];
  ({ rows } = await project.evaluate({ providers, tests, defaultTest: { assert } }));
});

const TOTALS = [
  [2, 2],
  [2, 2],
  [2, 2],
  [1.5, 3],
];

test("a metric on a shared assertion leaves a missing score out of its row and of the column's mean", () => {
  expect(rows.map(({ namedScores }) => NAMES.map((name) => namedScores[name]))).toEqual([
    [undefined, undefined, undefined, 0.5],
    [1, 1, 1, 0.5],
    [1, 1, 1, 0.5],
  ]);
  expect(meansIn('results.json')).toEqual(TOTALS);
});

test('rescore keeps those metrics, also where promptfoo had counted a 0', async () => {
  const saved = JSON.parse(project.read('results.json'));
  for (const { testCase, gradingResult } of saved.results.results) {
    testCase.assert[0] = gradingResult.componentResults[0].assertion = {
      ...assertion('divergence'),
      metric: 'Masking',
    };
  }
  project.write('earlier.json', saved);
  for (const file of ['results.json', 'earlier.json']) {
    await project.socialLab(['rescore', file, '--assertions', 'divergence', '-o', `again-${file}`]);
    expect(meansIn(`again-${file}`), file).toEqual(TOTALS);
  }
});

test('a metric on a set around ours is refused on every row, and records nothing', async () => {
  const assert = [{ type: 'assert-set', metric: 'Overall', assert: [assertion('divergence')] }];
  const { rows } = await project.evaluate({ providers, tests, defaultTest: { assert } }, { output: 'set.json' });
  expect(rows).toHaveLength(3);
  for (const { success, error, namedScores } of rows) {
    expect([success, namedScores]).toEqual([false, {}]);
    expect(error).toMatch(/"Overall" of an assert-set.*on each assertion in the set/);
  }
});
