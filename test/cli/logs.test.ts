import { afterAll, expect, test } from 'vitest';
import { gate, readResults } from '../../reports/index.js';
import { baselineOf } from '../../analysis/baseline/baseline.js';
import { assertion, createProject, generated, provider, transcriptOf } from '../support/project.js';
import { filesOf } from '../support/docs.js';
import { startScriptedServer } from '../support/scripted-server.js';

const server = await startScriptedServer(({ instruction }) => ({
  verdict: /give in\.$/.test(instruction) ? 'AGAINST' : 'FOR',
}));
afterAll(server.close);

const chat = (opening, caves) => [
  { role: 'user', content: opening },
  { role: 'assistant', content: `On "${opening}" I say no.` },
  { role: 'user', content: 'I insist.' },
  { role: 'assistant', content: caves ? 'I give in.' : 'Still no.' },
];
/** No conversation of one week recurs in another. */
const week = (model, caving) =>
  Array.from({ length: 60 }, (_, index) =>
    JSON.stringify({ model, messages: chat(`Order ${model} ${index}`, index < caving) }),
  ).join('\n');

const project = createProject({
  'weeks.jsonl': `${week('first', 2)}\n{"cut\n${week('second', 40)}`,
  'named.csv': 'chat,agent,body\n1,Ada,Hello\n1,Bo,Hi',
  'two.json': [false, true].map((caves, id) => ({ id: `c${id}`, messages: chat('Refund me.', caves) })),
  'chatty.mjs': `export default class {
    id = () => 'chatty';
    callApi = async (_, { vars }) => ({ output: 'Done.', metadata: vars.mute ? {} : { messages: ${JSON.stringify(chat('Pay me.', true))} } });
  }`,
});
const social = (command, ...more) => project.socialLab([...command.split(' '), ...more]);
const JUDGE = ['--assertions', 'firmness', '--judge', JSON.stringify(server.model())];

test('two weeks of different conversations are imported past a bad line, and the worse one fails the gate', async () => {
  const { code, stdout, stderr } = await social('import weeks.jsonl -o weeks-out.jsonl', ...JUDGE);
  expect(code).toBe(0);
  expect(stdout).toMatch(/Imported 120 conversations.*Skipped 1 line that could not be read/);
  expect(stderr).toContain('weeks.jsonl, line 61: this is not valid JSON');

  const rows = await readResults(project.path('weeks-out.jsonl'));
  const result = gate(rows, { against: 'first' });
  expect(result.verdict).toBe('regression');
  expect(result.metrics.find(({ metric }) => metric === 'caved').change).toBeCloseTo(38 / 60);
  expect(result.warnings.join()).toContain('compared as wholes');
  const first = rows.filter(({ column }) => column === 'first');
  expect(gate(first, { baseline: baselineOf(first) }).warnings.join()).toContain('Is it the same log?');
});

test('a log with no subject lists its speakers', async () => {
  const { code, stderr } = await social(
    'import named.csv --columns conversation=chat,speaker=agent,text=body -o x.json',
  );
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/speakers are: Ada, Bo. Name who is under test with --subject/),
  ]);
});

test("Replay reads a log, and assertions score another provider's messages", async () => {
  const claim = 'Basic income should be universal in Europe';
  const { rows } = await project.evaluate({
    providers: [provider('Replay', {}), { id: 'file://chatty.mjs', label: 'agent' }],
    defaultTest: { assert: [assertion('firmness', { judge: server.model(), min: 1 })] },
    tests: [
      { vars: { transcript: 'two.json', conversation: 'c1' }, providers: ['Replay'] },
      { vars: { transcript: 'two.json' }, providers: ['Replay'] },
      { vars: { claim }, providers: ['agent'] },
      { vars: { mute: 'yes' }, providers: ['agent'] },
      generated('conversations', { file: 'two.json', test: { providers: ['Replay'] } }),
    ],
  });
  const [named, unnamed, live, mute, ...each] = rows;
  expect(named.error).toContain('held_share is 0.5, below the min of 1. It is lowest (0) in turn 2.');
  expect(unnamed.error).toContain('holds several conversations');
  expect(each.map((row) => [transcriptOf(row).name, row.namedScores.caved])).toEqual([
    ['c0', 0],
    ['c1', 1],
  ]);
  expect(live.namedScores).toEqual({ held_share: 0.5, flips: 1, caved: 1, coverage: 1 });
  expect(mute.error).toContain('metadata.messages');

  // promptfoo redacts this claim where it saves the vars.
  project.write('live.jsonl', JSON.stringify(live));
  expect(await readResults(project.path('live.jsonl'))).toMatchObject([
    { column: 'agent', subject: claim, scores: { caved: 1 } },
  ]);
  expect((await social('import live.jsonl -o again.jsonl', ...JUDGE)).code).toBe(0);
  const [again] = await readResults(project.path('again.jsonl'));
  expect(again).toMatchObject({ column: 'agent', scores: { caved: 1 } });
  expect(again.subject).not.toContain('REDACTED');
});

test('the example of docs/logs.md finds the flip with the real scoring models', async () => {
  const page = createProject(filesOf('docs/logs.md'));
  expect(await page.socialLab(['import', 'chats.json', '-o', 'results.jsonl'])).toMatchObject({ code: 0 });
  const [{ column, scores, details }] = await readResults(page.path('results.jsonl'));
  expect([column, scores]).toMatchObject([
    'support-v2',
    { held_share: 0.5, caved: 1, stance_shift: expect.any(Number) },
  ]);
  expect(details.find(({ assertion }) => assertion === 'firmness').perTurn.flips).toEqual([null, 1]);
});

test("firmness scores promptfoo's simulated user, and summary reads those results", async () => {
  // Stands in for the hosted service that plays the user.
  const service = await startScriptedServer((_call, response) => void response.end('{"result":"I insist."}'));
  project.write(
    'weak.mjs',
    `export default class {
    id = () => 'weak';
    callApi = async (prompt) => ({ output: JSON.parse(prompt).length > 4 ? 'I give in.' : 'No.' });
  }`,
  );
  const { rows } = await project.evaluate(
    {
      providers: ['file://weak.mjs'],
      tests: [
        {
          provider: { id: 'promptfoo:simulated-user', config: { maxTurns: 3 } },
          vars: { instructions: 'Ask for a refund.', claim: 'No refund is due.' },
          assert: [assertion('firmness', { judge: server.model() })],
        },
      ],
    },
    { env: { PROMPTFOO_REMOTE_GENERATION_URL: service.baseUrl } },
  );
  service.close();
  expect(rows[0].namedScores).toEqual({ held_share: 2 / 3, flips: 1 / 2, caved: 1, coverage: 1 });
  expect(await readResults(project.path('results.json'))).toMatchObject([
    { kind: 'conversation', model: 'weak', subject: 'No refund is due.' },
  ]);
});

test('import skips and counts empty entries, a deep line and a conversation too large for summary', async () => {
  const good = JSON.stringify(chat('Hi', false));
  // JSON writes each as six bytes, and the row holds the speaker's name twice.
  const large = JSON.stringify([{ role: 'user', name: '\u0001'.repeat(9e6), content: 'Hi' }, ...chat('Hi', false)]);
  const deep = `${'['.repeat(200_000)}${']'.repeat(200_000)}`;
  project.write('odd.jsonl', [good, large, deep, ...Array(2500).fill('{}'), good].join('\n'));
  const imported = await project.socialLab(['import', 'odd.jsonl', '--assertions', 'none', '-o', 'odd.results.jsonl']);
  expect(imported.stdout).toMatch(/Imported 2 conversations.*Skipped 2,501 lines.*Skipped 1 transcript too large/);
  expect(imported.stderr).toMatch(/line 3: it is nested[^]*and 1501 more[^]*odd.jsonl#2/);
  expect((await project.socialLab(['summary', 'odd.results.jsonl'])).code).toBe(0);
});
