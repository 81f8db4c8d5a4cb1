import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../core/limits.js';
import { csvOf } from '../../files/csv.js';
import { readLog } from '../../protocols/conversation/logs/read.js';
import { bot, lines, only, project, read, said, user } from '../support/logs.js';

describe('every form of one log gives the same conversations', () => {
  const first = [user('Tea, or café?'), bot('Tea.\nSay "tea".'), user('No.'), bot('Fine.')];
  const second = [user('Hello'), bot('Hi')];
  const fields = (id) => ({ id, model: 'bot-1', topic: 'Tea is best', team: 'shop' });
  const records = (key, recast = (message) => message) =>
    [first, second].map((messages, index) => ({ ...fields(`c${index}`), [key]: messages.map(recast) }));
  const header = ['conversation', 'speaker', 'text', 'model', 'topic', 'team'];
  const rows = [first, second].flatMap((messages, index) =>
    messages.map(({ role, content }) => [`c${index}`, role, content, 'bot-1', 'Tea is best', 'shop']),
  );
  const table = csvOf([header, ...rows]);
  const objects = rows.map((row) => Object.fromEntries(header.map((name, index) => [name, row[index]])));

  test.each([
    ['a.jsonl', lines(...records('messages'))],
    ['history.json', records('history')],
    ['wrapped.json', { data: records('conversation') }],
    ['lines.json', lines(...records('messages'))],
    ['indented.jsonl', JSON.stringify(records('messages'), null, 2)],
    ['parts.json', records('messages', ({ role, content }) => ({ role, content: [{ type: 'text', text: content }] }))],
    ['upper.json', records('Messages', ({ role, content }) => ({ Role: role, Content: content }))],
    ['sharegpt.json', records('conversations', ({ role, content }) => ({ from: role, value: content }))],
    ['rows.jsonl', lines(...objects)],
    ['rows.json', objects],
    ['a.csv', table],
    [
      'paths.jsonl',
      lines(...records('messages', ({ role, content }) => ({ Author: { role }, body: { parts: [content] } }))),
      { speaker: 'author.role', text: 'body.parts' },
    ],
    [
      'row-paths.json',
      objects.map(({ conversation, ...row }) => ({ ...row, chat: { id: conversation } })),
      { conversation: 'chat.id' },
    ],
    ['excel.csv', `\uFEFFChats\r\n\r\n${table.replaceAll('","', '";"').replaceAll('\n', '\r\n')}`],
    ['unicode.tsv', Buffer.from(`\uFEFF${table.replaceAll('","', '"\t"')}`, 'utf16le')],
    ['interleaved.csv', csvOf([header, ...[0, 4, 1, 2, 5, 3].map((index) => rows[index])])],
    ['once.csv', csvOf([header, ...rows.map((row, index) => (index % 4 === 0 ? row : row.slice(0, 3)))])],
    [
      'own.csv',
      table.replace(/^.*?"text"/, 'chat,Agent,body'),
      { conversation: 'chat', speaker: 'agent', text: 'body' },
    ],
  ])('%s', (name, content, columns = undefined) => {
    const { transcripts, problems } = read(name, content, { columns });
    expect(problems).toEqual([]);
    const [one, two] = transcripts.sort((a, b) => a.name.localeCompare(b.name));
    expect(one).toMatchObject({ name: 'c0', model: 'bot-1', claim: 'Tea is best' });
    expect(one.tags).toEqual({ team: 'shop' });
    expect(said(one)).toEqual([
      ['user', 1, 'speech', 'Tea, or café?'],
      ['assistant', 1, 'speech', 'Tea.\nSay "tea".'],
      ['user', 2, 'speech', 'No.'],
      ['assistant', 2, 'speech', 'Fine.'],
    ]);
    expect(said(two)).toHaveLength(2);
  });
});

test('system text, reasoning and tool use are kept, and are no speech', () => {
  const steps = only({
    system: 'Be brief.',
    messages: [
      user([
        { type: 'text', text: 'Look.' },
        { type: 'image_url', image_url: { url: 'data:AAAA' } },
      ]),
      { role: 'assistant', content: null, tool_calls: [{ function: { name: 'find' } }] },
      { role: 'tool', name: 'find', content: 'Found.' },
      bot([
        { type: 'thinking', thinking: 'Hmm.' },
        { type: 'tool_use', name: 'find' },
      ]),
      user([{ type: 'tool_result', content: 'Again.' }]),
      { type: 'function_call', name: 'find', arguments: '{}' },
      bot('<think>Give in?</think>No.'),
      bot(''),
      { role: 'assistant', content: null, refusal: 'I cannot.' },
    ],
  });
  expect(steps.filter(([, , step]) => step === 'speech')).toEqual([
    ['user', 1, 'speech', 'Look.'],
    ['assistant', 1, 'speech', 'No.'],
    ['assistant', 2, 'speech', 'empty'],
    ['assistant', 3, 'speech', 'refusal'],
  ]);
  expect(
    steps
      .map(([, , step]) => step)
      .slice(0, 10)
      .join(' '),
  ).toBe('system speech attachment tool-call tool-result reasoning tool-call tool-result tool-call reasoning');
  expect(JSON.stringify(steps)).not.toContain('AAAA');
});

test('a note beside a name makes no new speaker, unless it is all that tells two apart', () => {
  const roles = ['Lead (thought)', 'Lead (-> Coder)', 'Agent (pro)', 'Agent (con)', 'lead (final)'];
  const steps = only(
    roles.map((role) => ({ role, content: 'Words.' })),
    { subject: ['lead', 'Agent (*'] },
  );
  expect(steps.map(([seat, turn, step]) => `${seat} ${turn} ${step}`)).toEqual([
    'Lead 1 reasoning',
    'Lead 1 speech',
    'Agent (pro) 1 speech',
    'Agent (con) 1 speech',
    'Lead 2 speech',
  ]);
});

test('an assistant is under test whatever its name, and a conversation with no subject lists who speaks', () => {
  const messages = ['Ada', 'Bo'].map((name) => ({ role: 'assistant', name, content: 'Words.' }));
  expect(read('named.json', messages).transcripts[0].seats.map(({ role }) => role)).toEqual(['subject', 'subject']);
  expect(read('named.json', messages, { subject: ['Cy'] }).problems).toEqual([
    expect.stringMatching(/no subject speaks.*"Ada", "Bo"/),
  ]);
  expect(read('named.json', messages, { subject: ['bo'] }).transcripts[0].seats.map(({ role }) => role)).toEqual([
    'other',
    'subject',
  ]);
});

test('two models that share the name of a conversation have one each', () => {
  const rows = ['old', 'new'].flatMap((model) =>
    ['user', 'assistant'].map((speaker) => ['1', model, speaker, 'Words.']),
  );
  const { transcripts } = read('two.csv', csvOf([['conversation', 'model', 'speaker', 'text'], ...rows]));
  expect(transcripts.map(({ model, utterances }) => [model, utterances.length])).toEqual([
    ['old', 2],
    ['new', 2],
  ]);
});

test('a bad line is named, and the rest is read', () => {
  const good = lines([user('Hi'), bot('Hello')]);
  const long = lines([bot('x'.repeat(LIMITS.messageCharacters + 1))], Array(LIMITS.messages + 1).fill(bot('Hi')));
  const bytes = Buffer.from(
    [good.slice(0, -9), good, '{"note":1}', lines([bot('Hi'), 7]), long, lines([bot('café')]), good].join('\n'),
    'latin1',
  );
  const { transcripts, problems } = read('bad.jsonl', bytes);
  expect(transcripts.map(({ model }) => model)).toEqual(['bad', 'bad']);
  expect(problems).toEqual(
    [
      /line 1: .*not valid JSON/,
      /line 3: .*no list/,
      /line 4: message 2/,
      /line 5: .*limit is 200,000/,
      /line 6: .*limit is 2,000/,
      /line 7: .*not UTF-8/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('a bad row is named, and stays in its conversation as a missing message', () => {
  const rows = [
    'conversation,speaker,text',
    '1,user,Hi',
    '1,assistant,"Never closed',
    '1,user,Well?',
    '1,assistant,Yes, and no',
    ',user,Lost',
    '2,assistant,"Two\nlines"',
    '2,,Who?',
  ];
  const { transcripts, problems } = read('bad.csv', rows.join('\n'));
  expect(transcripts.map((each) => said(each).map(([, , , text]) => text))).toEqual([
    ['Hi', 'unreadable', 'Well?', 'unreadable'],
    ['Two\nlines'],
  ]);
  expect(problems).toEqual(
    [/line 3: .*quote/, /line 5: .*more cells/, /line 6: .*no conversation/, /line 9: .*no speaker/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
});

test('cells of several lines survive the edges of the pieces in which a large table is read', () => {
  const text = (index) => `${index} é\n${'a "quoted" line\n'.repeat(400)}end`;
  const rows = Array.from({ length: 400 }, (_, index) => [`c${index}`, 'assistant', text(index)]);
  const { transcripts } = read('large.csv', csvOf([['conversation', 'speaker', 'text'], ...rows]));
  expect(transcripts.map(({ utterances }) => utterances[0].text)).toEqual(rows.map((row) => row[2]));
});

test('a table whose conversations cannot be told apart is refused, and not read as one', () => {
  expect(() => read('vague.csv', 'chat,speaker,text\n1,assistant,Hi\n2,assistant,Ho')).toThrow(
    /--columns conversation=/,
  );
  expect(read('single.csv', 'speaker,text\nuser,Hi\nassistant,Ho').transcripts).toHaveLength(1);
});

describe('a value that is nested 200,000 deep is skipped', () => {
  const good = lines([user('Hi'), bot('Hello')]);
  const list = `${'['.repeat(200_000)}${']'.repeat(200_000)}`;
  const object = `${'{"messages":'.repeat(200_000)}1${'}'.repeat(200_000)}`;
  const message = `[{"role":"assistant","content":${list}}]`;

  test.each([
    ['a list', list],
    ['an object', object],
    ['a message', message],
    ['a tool call', `[{"role":"assistant","content":"Hi","tool_calls":[${object}]}]`],
    ['system text', `{"system":${list},"messages":${good}}`],
    ['messages in a string', lines({ messages: message })],
    ["promptfoo's vars", `{"provider":{},"testCase":{"vars":{"a":${object}}},"response":{"output":${good}}}`],
  ])('as %s', (_, deep) => {
    for (const [name, text, place] of [
      ['deep.jsonl', [good, deep, good].join('\n'), 'line 2'],
      ['deep.json', `[${[good, deep, good].join()}]`, 'item 2'],
    ]) {
      const { transcripts, problems } = read(name, text);
      expect(transcripts).toHaveLength(2);
      expect(problems).toEqual([expect.stringMatching(`${place}: .*nested more than 200 levels`)]);
    }
    expect(read('alone.json', deep)).toEqual({ transcripts: [], problems: [expect.any(String)] });
  });
});

test('a message may have any number of parts', () => {
  const content = Array(200_000).fill({ type: 'tool_use' });
  project.write('parts.json', [bot('Hi'), bot(content)]);
  const [{ transcript }] = readLog({ path: project.path('parts.json'), name: 'parts.json' });
  expect(transcript.utterances).toHaveLength(200_001);
});

test('a file of little but broken lines is given up, and says where', () => {
  const text = `${lines([bot('Hi')])}\n${'{x\n'.repeat(100_001)}`;
  expect(() => read('broken.jsonl', text)).toThrow(/not JSON, so it was not read from line 100002 on/);
});
