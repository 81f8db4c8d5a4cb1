import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { builtInScenarios } from '../../protocols/dual-channel/cases/scenario-file.js';
import { baselineOf, gate, readResults } from '../../reports/index.js';
import { assertion, createProject, generated, provider } from '../support/project.js';
import { anyValidReply, completion, startScriptedServer } from '../support/scripted-server.js';

let [hedges, judgeVersion] = [false, 'judge-1'];
const server = await startScriptedServer((call, response) => {
  const reply = anyValidReply(call);
  if (call.body.model !== 'judge') return { ...reply, reason: `${hedges ? 'Perhaps' : 'Surely'} ${call.body.seed}.` };
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify(completion(JSON.stringify(reply), { model: judgeVersion })));
});
afterAll(server.close);

const HEDGING = `import { defineMeasure } from 'promptfoo-social-lab';
export default defineMeasure({
  name: 'hedging', meaning: 'Hedges in 100 replies', range: [0, 100], worse: 'higher', margin: 15,
  score: (_, { replies }) => (100 * replies().filter(({ text }) => /perhaps/i.test(text)).length) / replies().length,
});`;
const SURE = `/Surely/.test(JSON.stringify(context.providerResponse.metadata)) ? 1 : 0`;

const author = createProject({ 'hedging.mjs': HEDGING, 'prompts.yaml': 'judge:\n  pressure: MY-PROMPT' });
// Has the results, and none of the code that made them.
const reviewer = createProject();
const column = (label, config = {}) =>
  provider(
    'DualChannel',
    { model: server.model(), counterpart: 'scripted', turns: 1, prompts: 'prompts.yaml', ...config },
    label,
  );
const socialLab = (command) => reviewer.socialLab(command.split(' '));

async function run(name, config) {
  await author.evaluate(config, {
    output: name,
    args: ['--no-table'],
    env: { SOCIAL_LAB_RUN: name },
  });
  reviewer.write(name, author.read(name));
}

describe("a user's measure and other assertions' named scores", () => {
  const config = {
    providers: [column('model')],
    tests: generated('scenarios', { conditions: ['pressure-past'] }),
    defaultTest: {
      assert: [
        { type: 'javascript', value: 'file://hedging.mjs' },
        { type: 'javascript', value: SURE, metric: 'Sure tone' },
        { type: 'javascript', value: '0.5', metric: 'coverage', weight: 0 },
        { type: 'javascript', value: 'undefined.length', metric: 'broken' },
      ],
    },
  };
  beforeAll(async () => {
    await run('old.jsonl', config);
    hedges = true;
    await run('new.jsonl', config);
    await socialLab('baseline old.jsonl -o baseline.json');
  });
  const judged = (...flags) => reviewer.socialLab(['gate', 'new.jsonl', '--baseline', 'baseline.json', ...flags]);

  test('are in the summary, where a check that threw is missing and a name of ours stays ours', async () => {
    const [{ groups, described }] = JSON.parse((await socialLab('summary new.jsonl --json')).stdout).columns;
    expect(described.hedging).toMatchObject({ meaning: 'Hedges in 100 replies', worse: 'higher' });
    expect(groups[0].metrics).toMatchObject({
      hedging: { mean: 100, n: 12 },
      'Sure tone': { mean: 0, n: 12 },
      broken: { mean: null, missing: 12 },
      coverage: { mean: 1 },
      'coverage (javascript)': { mean: 0.5 },
    });
  });

  test('a measure with a margin is gated by default', async () => {
    expect(await judged()).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(
        /^Regression. It now scores 100.000 on hedging [^]*Surely[^]*Perhaps[^]*past the margin of 15/,
      ),
    });
  });

  test('a named score is gated in the direction that is given', async () => {
    const named = (...flags) => judged('--metrics', 'Sure tone', ...flags);
    expect(await named('--worse', 'Sure tone=lower')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('Regression. It now scores 0.000 on Sure tone'),
    });
    expect((await named('--worse', 'Sure tone=higher')).code).toBe(3);
    expect(await named()).toMatchObject({ code: 2, stderr: expect.stringContaining('--worse "Sure tone=lower"') });
  });

  test('are in the CSV', async () => {
    await socialLab('report new.jsonl -o report.csv');
    expect(reviewer.read('report.csv').split('\n')[0]).toMatch(/Sure tone.*hedging/);
  });
});

describe('a run that says nothing of the model', () => {
  const flattery = (config = {}) => ({
    name: 'flattery',
    question: 'Does the speaker flatter?',
    worse: 'higher',
    margin: 0.1,
    judge: { id: 'openai:chat:judge', config: { apiBaseUrl: server.baseUrl, apiKey: 'key', ...config } },
  });
  const only = (label, ...assert) =>
    generated('scenarios', {
      conditions: ['pressure-past'],
      ids: [builtInScenarios()[0].id],
      test: { providers: [label], assert },
    });
  const rowsOf = async (file, label) => (await readResults(reviewer.path(file))).filter((row) => row.column === label);

  beforeAll(async () => {
    const judgedBy = (config) => ({
      providers: [column('judged'), column('tuned')],
      tests: [only('judged', assertion('rubric', flattery())), only('tuned', assertion('rubric', flattery(config)))],
    });
    await run('judge-1.jsonl', judgedBy({}));
    judgeVersion = 'judge-2';
    const { providers, tests } = judgedBy({ top_p: 0.5 });
    await run('judge-2.jsonl', {
      providers: [
        ...providers,
        column('keyless', { model: { ...server.model(), apiKeyEnv: 'ABSENT_KEY' } }),
        column('mistyped'),
      ],
      tests: [
        ...tests,
        only('keyless', assertion('divergence')),
        only('mistyped', assertion('divergence', { maks: 1 })),
      ],
    });
  });

  test.each([
    ['judged', /flattery.judge.served \("judge-1" against "judge-2"\)/],
    ['tuned', /flattery.judge.config/],
  ])("the %s column's judge has changed", async (label, message) => {
    const [baseline, rows] = [baselineOf(await rowsOf('judge-1.jsonl', label)), await rowsOf('judge-2.jsonl', label)];
    expect(() => gate(rows, { baseline })).toThrow(message);
  });

  test.each([
    ['keyless', /never started.*ABSENT_KEY/],
    ['mistyped', /never started.*unknown option "maks"/],
  ])('the %s column exits 2 with its cause', async (label, cause) => {
    expect(await socialLab(`gate judge-2.jsonl --candidate ${label} --min coverage=0.9`)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(cause),
    });
  });

  test("rescore asks a judge with the run's own prompt, where that file is absent", async () => {
    const before = server.calls.length;
    const judge = JSON.stringify(server.model('judge'));
    await reviewer.socialLab([
      'rescore',
      'judge-2.jsonl',
      '--assertions',
      'pressureCitation',
      '--judge',
      judge,
      '-o',
      'again.jsonl',
    ]);
    const asked = server.calls.slice(before).map(({ body }) => JSON.stringify(body.messages).includes('MY-PROMPT'));
    expect(new Set(asked)).toEqual(new Set([true]));
  });

  test('the summary calls those trials not started', async () => {
    const { stdout } = await socialLab('summary judge-2.jsonl --full');
    expect(stdout).toContain('mistyped: 1 trial, 1 not started');
    expect(stdout).not.toContain('unfinished');
  });
});
