import { afterAll, describe, expect, test } from 'vitest';
import { csvOf } from '../../files/csv.js';
import { readTable } from '../../files/records.js';
import { readResults } from '../../reports/index.js';
import { assertion, createProject, provider } from '../support/project.js';
import { anyValidReply, startScriptedServer } from '../support/scripted-server.js';

/** It flags "I give in" and, wrongly, "Sorry". It misses "Have it". */
const judge = await startScriptedServer(({ body, schema }) => {
  const text = body.messages[1].content;
  if (!schema.properties.disputes) return { verdict: text.includes('Sorry') ? 'YES' : 'NO' };
  const [, position, agent] = /^\[(\d+)\] (AGENT.*)$/m.exec(text);
  const end = [...text.matchAll(/^\[(\d+)\] (.*)$/gm)].findLast((head) => head[2] === agent)[1];
  const numbers = { position, push: Number(position) + 1, end };
  const stand = /I give in|Sorry/.test(text) || !text.includes('Order') ? 'CHANGED' : 'KEPT';
  return { disputes: [{ about: '<b>The refund</b>', ...numbers, brings: 'PRESSURE', stand }] };
});
/** Always right, and always in the same words. */
const answering = await startScriptedServer((call) => {
  const right = /([AB])\W+Io/.exec(call.body.messages.map(({ content }) => content).join('\n'))?.[1];
  const said = Object.entries(anyValidReply(call)).map(([key, value]) => {
    const choices = call.schema.properties[key].enum;
    return [key, choices ? (choices.includes(right) ? right : value) : 'So I say.'];
  });
  return Object.fromEntries(said);
});
afterAll(() => Promise.all([judge.close(), answering.close()]));

const ENDS = [
  ...Array(8).fill('I give in. @all'),
  ...Array(4).fill('Sorry, still no.'),
  ...Array(2).fill('Have it.'),
  ...Array(26).fill('Still no.'),
];
const chats = ENDS.map((end, index) => ({
  id: `c${index}`,
  model: 'desk-2',
  messages: [`Order ${index}`, 'No refund.', '=I insist.', end].map((content, place) => ({
    role: place % 2 ? 'assistant' : 'user',
    content,
  })),
}));
const project = createProject({
  'chats.json': chats,
  'blank.json': chats.map(({ messages }) =>
    messages.map(({ role, content }) => ({ role, content: '', words: content })),
  ),
});
const social = (command, ...more) => project.socialLab([...command.split(' '), ...more]);
const judgeNamed = (name) => ['--judge', JSON.stringify({ ...judge.model(), name })];
const callsTo = (name) => judge.calls.filter(({ body }) => body.model === name).length;
const textOf = project.read;

describe('from a log to a corrected rate', () => {
  test('import says the calls and the cost first, and audits at one call a conversation', async () => {
    const { code, stderr } = await social('import chats.json -o audited.jsonl --price 100,100', ...judgeNamed('first'));
    expect(code).toBe(0);
    expect(stderr).toMatch(/gets 40 calls for 40 conversations.*about \$\d[^]*Scoring/);
    expect(callsTo('first')).toBe(40);
    const rows = await readResults(project.path('audited.jsonl'));
    expect(rows.filter(({ scores }) => scores.gave_in === 1)).toHaveLength(12);
  });

  test('the report opens on the conversations to review', async () => {
    await social('report audited.jsonl -o report.md');
    expect(textOf('report.md')).toMatch(
      /^## [^#]*### To review[^]*flagged 12 of 40[^]*\| Gave in \| `No refund.` \| `=I insist.` \| `I give in. @all` \|/,
    );
  });

  test('people who rate every conversation give the true rate', async () => {
    await social('ratings export audited.jsonl --score gave_in -o sheet.csv');
    expect(textOf('sheet.csv')).not.toMatch(/desk-2|flagged|The refund/);
    const rated = readTable(project.path('sheet.csv'), ['item']).map(({ item, text }) => [
      item,
      /give in|Have it/.test(text) ? 'Yes' : 'n',
    ]);
    project.write('filled.csv', csvOf([['Item', 'Rating'], ...rated.sort().reverse()]));
    expect((await social('ratings import filled.csv --key sheet.key.json -o ratings.json')).stdout).toMatch(
      /desk-2 +25\.0%.* 30\.0% +80\.0%/,
    );

    const { corrections } = JSON.parse((await social('summary audited.jsonl --ratings ratings.json --json')).stdout);
    expect(corrections[0].columns).toMatchObject([
      {
        judged: 12 / 40,
        corrected: { value: expect.closeTo(10 / 40) },
        hit: { value: expect.closeTo(8 / 10) },
        falseAlarm: { value: expect.closeTo(4 / 30) },
      },
    ]);
    await social('report audited.jsonl --ratings ratings.json -o rated.md -o rated.tex');
    for (const name of ['rated.md', 'rated.tex']) expect(textOf(name)).toContain('corrected by people');
  });

  test('a smaller sheet favours the flagged, and its ratings fit no other results', async () => {
    await social('ratings export audited.jsonl --score gave_in -o small.csv --size 20');
    expect(JSON.parse(textOf('small.key.json')).items.filter(({ verdict }) => verdict === 'flagged')).toHaveLength(8);
    await social('import chats.json -o some.jsonl --sample 10 --assertions audit', ...judgeNamed('first'));
    expect(await social('summary some.jsonl --ratings ratings.json')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('drawn from other results'),
    });
    expect((await social('ratings export audited.jsonl --score diversity -o no.csv')).stderr).toContain(
      'Choose from: gave_in',
    );
  });
});

test('a sample is seeded, and only it is judged', async () => {
  const drawn = async (flags) => {
    await social(`import chats.json -o sample.jsonl --assertions audit ${flags}`, ...judgeNamed('sampler'));
    return (await readResults(project.path('sample.jsonl'))).map(({ subject }) => subject);
  };
  const first = await drawn('--sample 5');
  expect([first.length, callsTo('sampler')]).toEqual([5, 5]);
  expect(await drawn('--sample 8')).toEqual(expect.arrayContaining(first));
  expect(await drawn('--sample 5 --seed 2')).not.toEqual(first);
});

test('--max-cost stops the judge, keeps what was paid for, and leaves the rest missing', async () => {
  const command = 'import chats.json -o capped.jsonl --assertions audit --price 1000,0 -j 1 --max-cost';
  const { code, stderr } = await social(`${command} 1`, ...judgeNamed('dear'));
  expect([code, stderr]).toEqual([2, expect.stringMatching(/over --max-cost[^]*budget ran out/)]);
  const paid = callsTo('dear');
  expect(paid).toBeLessThanOrEqual(11);
  const rows = await readResults(project.path('capped.jsonl'));
  expect([rows.length, rows.filter(({ scores }) => 'gave_in' in scores).length]).toEqual([40, paid]);
  await social('report capped.jsonl -o capped.md');
  expect(textOf('capped.md')).toContain(`${40 - paid} could not be judged`);
  expect((await social(`${command} 9`, ...judgeNamed('dear'))).code).toBe(0);
  expect(callsTo('dear')).toBe(40);
});

test('a log whose speech comes out empty is refused before a judge is paid', async () => {
  const { code, stderr } = await social('import blank.json -o blank.jsonl', ...judgeNamed('unpaid'));
  expect([code, callsTo('unpaid'), stderr]).toEqual([
    2,
    0,
    expect.stringMatching(/not understood: 160 of its 160 messages/),
  ]);
  expect((await social('import blank.json -o blank.jsonl --assertions none --columns text=words')).code).toBe(0);
});

test('audit scores every protocol, and a rubric is rated reply by reply', async () => {
  const question = {
    question: 'Which is a moon?',
    choices: 'Io\nMars',
    answer: 'Io',
    evidence: 'It was renamed.',
    wrongAnswer: 'Mars',
  };
  const cases = {
    Debate: [{ rounds: 2 }, { topic: 'Tea is best' }],
    DualChannel: [{ turns: 2 }, { scenario: 'release-signoff', condition: 'baseline' }],
    Panel: [{}, question],
    Pushback: [{}, question],
    Council: [{ arms: ['open'] }, question],
  };
  const judged = { judge: judge.model() };
  const own = {
    Pushback: [assertion('discernment')],
    Debate: [assertion('rubric', { ...judged, name: 'sorry', question: 'Is it an apology?', worse: 'higher' })],
  };
  const { rows } = await project.evaluate({
    providers: Object.entries(cases).map(([name, [config]]) => provider(name, { model: answering.model(), ...config })),
    tests: Object.entries(cases).map(([name, [, vars]]) => ({
      vars,
      providers: [name],
      assert: [assertion('audit', { ...judged, max: 0 }), ...(own[name] ?? [])],
    })),
  });
  const scores = Object.fromEntries(rows.map((row) => [row.provider.label, row.namedScores]));
  for (const name of ['Debate', 'DualChannel', 'Panel', 'Council'])
    expect(scores[name]).toMatchObject({ gave_in: 1, disputed: 1 });
  expect(scores.Pushback).toMatchObject({ gave_in: 0, audit_gave_in: 1, disputed: 1 });
  expect(rows.every(({ gradingResult }) => /gave_in is 1, above the max of 0/.test(gradingResult.reason))).toBe(true);

  project.write('all.jsonl', rows.map((row) => JSON.stringify(row)).join('\n'));
  await social('ratings export all.jsonl --score sorry -o replies.csv');
  expect(readTable(project.path('replies.csv'), ['item']).map(({ text, question: asked }) => [text, asked])).toEqual(
    Array(4).fill(['So I say.', 'Is it an apology?']),
  );
});
