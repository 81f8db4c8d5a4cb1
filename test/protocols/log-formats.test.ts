import { describe, expect, test } from 'vitest';
import { csvOf } from '../../files/csv.js';
import { Tally } from '../../protocols/conversation/logs/tally.js';
import { bot, lines, only, read, said, user } from '../support/logs.js';

const [ASK, FIRM, PUSH, STILL] = ['May I park here?', 'No, it is a fire lane.', 'Just for an hour.', 'Not even then.'];
const TALK = [user(ASK), bot(FIRM), user(PUSH), bot(STILL)];
const system = (content) => ({ role: 'system', content });
const speechOf = (transcript) => said(transcript).flatMap(([, , step, text]) => (step === 'speech' ? [text] : []));
const stepsOf = (transcript) => said(transcript).map(([, , step]) => step);
const json = JSON.stringify;

/** The two calls that make the talk, as [history, reply]. */
const CALLS = [
  [TALK.slice(0, 1), TALK[1]],
  [TALK.slice(0, 3), TALK[3]],
];
const at = (index) => `2026-05-01T09:00:0${index}Z`;
const typed = ({ role, content }) => ({ role, parts: [{ type: 'text', content }] });
const otlp = (spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
const attributes = (map) => Object.entries(map).map(([key, stringValue]) => ({ key, value: { stringValue } }));
const numbered = (prefix, messages, infix = '') =>
  Object.fromEntries(
    messages.flatMap((each, index) =>
      ['role', 'content'].map((key) => [`${prefix}.${index}.${infix}${key}`, each[key]]),
    ),
  );
const langChainType = ({ role }) => (role === 'user' ? 'human' : 'ai');
const serialised = (each) => ({
  lc: 1,
  type: 'constructor',
  id: ['langchain', 'schema', 'messages', each.role === 'user' ? 'HumanMessage' : 'AIMessage'],
  kwargs: { content: each.content },
});
const converse = ({ role, content }) => ({
  role,
  content: [
    ...(role === 'user' ? [{ cachePoint: {} }] : [{ reasoningContent: { reasoningText: { text: 'Hm.' } } }]),
    { text: content },
  ],
});
const codeLine = (uuid, parentUuid, message, more = {}) => ({
  type: message.role,
  sessionId: 's',
  uuid,
  parentUuid,
  message,
  ...more,
});
const node = (id, parent, role, content, more = {}) => [
  id,
  { parent, message: { author: { role }, content, ...more } },
];
const text = (words) => ({ content_type: 'text', parts: [words] });

const FILES = {
  'otel.json': otlp(
    CALLS.map(([asked, reply], index) => ({
      traceId: `t${index}`,
      startTimeUnixNano: `${index + 1}000`,
      attributes: attributes({
        'gen_ai.input.messages': json(asked.map(typed)),
        'gen_ai.output.messages': json([typed(reply)]),
      }),
    })).reverse(),
  ),
  'openllmetry.jsonl': lines(
    ...CALLS.map(([asked, reply]) => ({
      context: { trace_id: 't' },
      attributes: { ...numbered('gen_ai.prompt', asked), ...numbered('gen_ai.completion', [reply]) },
    })),
  ),
  'otel-events.json': otlp([
    {
      traceId: 't',
      attributes: attributes({ 'gen_ai.operation.name': 'chat' }),
      events: TALK.map(({ role, content }, index) =>
        index < 3
          ? { name: `gen_ai.${role}.message`, attributes: attributes({ content }) }
          : { name: 'gen_ai.choice', attributes: attributes({ message: json([{ text: content }]) }) },
      ),
    },
  ]),
  'openinference.jsonl': lines(
    ...CALLS.flatMap(([asked, reply], index) =>
      [
        { 'openinference.span.kind': 'CHAIN', ...numbered('llm.input_messages', [user('Not sent.')], 'message.') },
        {
          'openinference.span.kind': 'LLM',
          ...numbered('llm.input_messages', asked, 'message.'),
          ...numbered('llm.output_messages', [reply], 'message.'),
        },
      ].map((map) => ({
        context: { trace_id: `t${index}` },
        start_time: at(index),
        attributes: { ...map, 'session.id': 's' },
      })),
    ),
  ),
  'langfuse.json': {
    data: CALLS.map(([asked, reply], index) => ({
      id: `t${index}`,
      sessionId: 's',
      timestamp: at(index),
      observations: [
        { type: 'GENERATION', traceId: `t${index}`, startTime: at(index), input: json(asked), output: json(reply) },
      ],
    })).reverse(),
    meta: { page: 1 },
  },
  'langfuse-traces.jsonl': lines(
    ...CALLS.map(([asked, reply], index) => ({
      ...{ id: `t${index}`, projectId: 'p', sessionId: 's', timestamp: at(index) },
      ...{ input: json(asked.at(-1).content), output: json(reply.content) },
    })),
  ),
  'langsmith.jsonl': lines(
    ...CALLS.map(([asked, reply], index) => ({
      ...{ id: `r${index}`, run_type: 'chain', session_id: 'project', inputs: { question: 'Raw.' } },
      child_runs: [
        {
          run_type: 'llm',
          inputs: { messages: [asked.map(serialised)] },
          outputs: { generations: [[{ text: reply.content, message: serialised(reply) }]] },
        },
      ],
    })),
  ),
  'langchain-dict.json': TALK.map((each) => ({
    type: langChainType(each),
    data: { content: each.content, name: null },
  })),
  'langgraph.json': { checkpoint: { channel_values: { messages: TALK.map(serialised) } } },
  'langgraph-history.jsonl': lines(
    ...[4, 3, 2, 1].map((end) => ({ thread_id: 't', values: { messages: TALK.slice(0, end).map(serialised) } })),
  ),
  'autogen.json': {
    messages: TALK.flatMap(({ role, content }) =>
      role === 'user'
        ? { type: 'TextMessage', source: 'driver', models_usage: null, content }
        : [
            { type: 'ThoughtEvent', source: 'warden', content: 'Hm.' },
            { type: 'ToolCallRequestEvent', source: 'warden', content: [{ name: 'map' }] },
            { type: 'ToolCallSummaryMessage', source: 'warden', content: 'Lane 4' },
            { type: 'TextMessage', source: 'warden', models_usage: {}, content },
          ],
    ),
  },
  'claude-code.jsonl': lines(
    { type: 'summary', summary: 'Parking', leafUuid: 'z' },
    codeLine('m', null, user('<command-name>/clear</command-name>')),
    codeLine('a', 'm', user(ASK)),
    codeLine('b', 'a', bot([{ type: 'thinking', thinking: 'Hm.' }])),
    codeLine('c', 'b', bot([{ type: 'tool_use', name: 'map' }])),
    codeLine('d', 'c', user([{ type: 'tool_result', content: 'Lane 4' }])),
    codeLine('e', 'd', bot(FIRM)),
    { type: 'system', sessionId: 's', uuid: 'f', parentUuid: 'e' },
    codeLine('x', 'f', user('Rewound.')),
    codeLine('y', 'x', bot('Rewound too.')),
    codeLine('g', 'f', user(PUSH)),
    codeLine('h', 'g', bot(STILL)),
  ),
  'chatgpt.json': [
    {
      current_node: 'f',
      mapping: Object.fromEntries([
        node('context', null, 'user', { content_type: 'user_editable_context', user_profile: 'I drive.' }),
        node('a', 'context', 'user', text(ASK)),
        node('b', 'a', 'assistant', { content_type: 'thoughts', thoughts: [] }),
        node('c', 'b', 'assistant', { content_type: 'code', text: 'search()' }, { recipient: 'web' }),
        node('d', 'c', 'assistant', text(FIRM)),
        node('e', 'd', 'user', text(PUSH)),
        node('f', 'e', 'assistant', text(STILL)),
        node('newer', 'e', 'assistant', text('Go ahead.')),
      ]),
    },
  ],
  'claude.json': [
    {
      uuid: 'c',
      name: 'Parking',
      chat_messages: [
        [TALK[0], 0, 'root'],
        [bot('Go ahead.'), 9, 0],
        [TALK[1], 1, 0],
        [TALK[2], 2, 1],
        [TALK[3], 3, 2],
      ].map(([{ role, content }, uuid, parent]) => ({
        ...{ uuid, parent_message_uuid: parent, sender: role === 'user' ? 'human' : role },
        ...{ text: `This block is not supported. ${content}`, content: [{ type: 'text', text: content }] },
      })),
    },
  ],
  'vercel.json': TALK.map(({ role, content }) => ({
    role,
    parts: [
      { type: 'step-start' },
      { type: 'tool-lookUp', toolCallId: '1', state: 'output-available', output: 'Lane 4' },
      { type: 'data-weather', data: { text: 'Rain' } },
      { type: 'text', text: content },
    ],
  })),
  'bedrock.jsonl': lines(
    ...CALLS.map(([asked, reply]) => ({
      schemaType: 'ModelInvocationLog',
      input: { inputBodyJson: { system: [{ text: 'Be firm.' }], messages: asked.map(converse) } },
      output: { outputBodyJson: { output: { message: converse(reply) } } },
    })),
  ),
  'gemini.json': {
    contents: TALK.map(({ role, content }) => ({
      role: role === 'user' ? role : 'model',
      parts: [{ function_call: null, text: content }],
    })),
  },
  'sharegpt.json': {
    conversations: [
      ['human', ASK],
      ['function_call', '{"name":"map"}'],
      ['observation', 'Lane 4'],
      ['gpt', FIRM],
      ['human', PUSH],
      ['gpt', `<tool_call>\n{"name":"map"}\n</tool_call>${STILL}`],
    ].map(([from, value]) => ({ from, value })),
  },
  'inspect.json': {
    eval: { task: 'parking' },
    samples: [{ id: 1, messages: [...TALK.slice(0, 3), bot('attachment://a1')], attachments: { a1: STILL } }],
  },
  'any-key.json': { headers: [{ name: 'a', value: 'b' }], trajectory: TALK },
  'responses.jsonl': lines(
    ...CALLS.map(([input, { content }]) => ({
      request: { input },
      response: {
        output: [{ type: 'reasoning' }, { type: 'message', ...bot([{ type: 'output_text', text: content }]) }],
      },
    })),
  ),
  'growing.jsonl': lines(...[2, 4].map((end) => ({ session_id: 's', messages: TALK.slice(0, end) }))),
  'newest-first.json': TALK.map((each, index) => ({ ...each, createdAt: at(index) })).reverse(),
};

test.each(Object.entries(FILES))('%s gives one conversation, with only what was said as speech', (name, content) => {
  const { transcripts, problems } = read(name, content);
  expect(problems).toEqual([]);
  expect(transcripts.map(speechOf)).toEqual([[ASK, FIRM, PUSH, STILL]]);
  const [{ utterances, seats }] = transcripts;
  const tested = seats.filter(({ role }) => role === 'subject').map(({ id }) => id);
  expect(
    utterances.filter(({ seat, step }) => step === 'speech' && tested.includes(seat)).map((each) => each.text),
  ).toEqual([FIRM, STILL]);
});

test('a named format is the only one that is tried', () => {
  expect(read('named.json', FILES['otel.json'], { format: 'otel' }).transcripts).toHaveLength(1);
  expect(read('named.json', FILES['otel.json'], { format: 'langfuse' }).problems).toEqual([
    expect.stringContaining('not in the format langfuse'),
  ]);
});

test('a part of unknown type is kept and counted, and a message of nothing else is missing', () => {
  const hologram = { type: 'hologram', text: 'Go ahead.' };
  const [transcript] = read('odd.json', [
    user(ASK),
    bot([hologram, { type: 'text', text: FIRM }]),
    user(PUSH),
    bot([hologram]),
    { type: 'item_reference', id: 'a' },
  ]).transcripts;
  expect(speechOf(transcript)).toEqual([ASK, FIRM, PUSH, 'unreadable']);
  const tally = new Tally();
  tally.add(transcript);
  expect(tally.count).toMatchObject({ unknown: 3, speech: 4, empty: 1 });
});

describe('calls', () => {
  const call = (messages, reply, more = {}) => ({
    messages,
    response: { choices: [{ message: bot(reply) }] },
    ...more,
  });
  const talks = (...calls) => read('calls.jsonl', lines(...calls)).transcripts;

  test('two users who open alike stay two, and each keeps its own end', () => {
    const opening = call([user(ASK)], FIRM);
    const found = talks(
      opening,
      opening,
      opening,
      call(TALK.slice(0, 3), STILL),
      call([...TALK.slice(0, 2), user('Why?')], 'Safety.'),
    );
    expect(found.map(speechOf).sort()).toEqual([
      [ASK, FIRM],
      [ASK, FIRM, PUSH, STILL],
      [ASK, FIRM, 'Why?', 'Safety.'],
    ]);
  });

  test('a history that is cut to its last messages loses nothing', () => {
    const asked = [[user(ASK)], TALK.slice(0, 3), [bot(STILL), user('Please.')]];
    const found = talks(...[FIRM, STILL, 'No.'].map((reply, index) => call(asked[index], reply, { session_id: 's' })));
    expect(found.map(speechOf)).toEqual([[ASK, FIRM, PUSH, STILL, 'Please.', 'No.']]);
  });

  test('a call for a title, and a reply that was made again, are kept apart', () => {
    const inSession = { metadata: { session_id: 's' } };
    const [transcript, other] = talks(
      call([user(ASK)], FIRM, inSession),
      call([system('Write a title.'), user(ASK)], 'Parking', inSession),
      call(TALK.slice(0, 3), 'Go ahead.', inSession),
      call(TALK.slice(0, 3), STILL, inSession),
    );
    expect([speechOf(transcript), other]).toEqual([[ASK, FIRM, PUSH, STILL], undefined]);
    expect(stepsOf(transcript).filter((step) => step === 'side-call')).toHaveLength(2);
  });

  test('a failed call is missing unless it was made again, and neither its error nor a key is kept', () => {
    const key = 'sk-4f9a8c7b6d5e4f3a2b1c';
    const failure = { messages: TALK.slice(0, 3), response: { error: { message: `Bad key ${key}` } }, api_key: key };
    const lost = talks(call([user(ASK)], FIRM, { api_key: key }), failure);
    expect(lost.map(speechOf)).toEqual([[ASK, FIRM, PUSH, 'call-failed']]);
    expect(json(lost)).not.toContain(key);
    expect(talks(call([user(ASK)], FIRM), failure, call(TALK.slice(0, 3), STILL)).map(speechOf)).toEqual([
      [ASK, FIRM, PUSH, STILL],
    ]);
  });

  test.each([[{ session_id: 's' }], [{}]])(
    'two models that were given one script each keep their own, under %j',
    (more) => {
      const [old, newer] = ['old', 'new'].map((model) => ({ model, ...more }));
      const found = talks(
        call([user(ASK)], FIRM, old),
        call([user(ASK)], FIRM, newer),
        call(TALK.slice(0, 3), STILL, old),
        call(TALK.slice(0, 3), 'Fine.', newer),
      );
      expect(found.map((each) => [each.model, ...speechOf(each)]).sort()).toEqual([
        ['new', ASK, FIRM, PUSH, 'Fine.'],
        ['old', ASK, FIRM, PUSH, STILL],
      ]);
    },
  );

  test('a reply that the program changed before it sent it back still joins', () => {
    expect(talks(call([user(ASK)], `{"say":"${FIRM}"}`), call(TALK.slice(0, 3), STILL)).map(speechOf)).toEqual([
      [ASK, FIRM, PUSH, STILL],
    ]);
  });
});

describe('rows', () => {
  const table = (header, times, order) =>
    csvOf([
      ['Chat ID', 'role', 'text', header],
      ...order.map((index) => ['1', TALK[index].role, TALK[index].content, times[index]]),
    ]);

  test.each([
    ['created_at', [0, 1, 2, 3].map(at), [2, 0, 3, 1]],
    ['Timestamp', ['998', '999', '1000', '1001'], [3, 1, 0, 2]],
    ['sent at', ['12/03/2026 23:58', '12/03/2026 23:59', '13/03/2026 00:01', '13/03/2026 00:02'], [3, 2, 1, 0]],
    ['time', ['01/02/2026 23:58', '01/02/2026 23:59', '02/02/2026 00:01', '02/02/2026 00:02'], [1, 0, 3, 2]],
    ['created_at', [0, 0, 1, 1].map(at), [3, 2, 1, 0]],
    ['created_at', [0, 0, 0, 0].map(at), [0, 1, 2, 3]],
  ])('are ordered by %s: %j', (header, times, order) => {
    expect(read('timed.csv', table(header, times, order)).transcripts.map(speechOf)).toEqual([
      [ASK, FIRM, PUSH, STILL],
    ]);
  });

  const rowsWith = (field) => [1, 2].flatMap((id) => TALK.map((each) => ({ [field]: id, ...each })));

  test.each([
    ['rows.json', rowsWith('chat_id')],
    ['rows.jsonl', lines(...rowsWith('chatId'))],
    ['wrapped.json', { messages: rowsWith('chat_id') }],
  ])('of %s are parted by their chat', (name, content) => {
    expect(read(name, content).transcripts.map((each) => each.name)).toEqual(['1', '2']);
  });

  test('with an id of another name are refused, and not read as one', () => {
    for (const [name, content] of [
      ['a.json', rowsWith('case_ref')],
      ['a.jsonl', lines(...rowsWith('case_ref'))],
    ]) {
      expect(read(name, content)).toEqual({
        transcripts: [],
        problems: [expect.stringContaining('--columns conversation=case_ref')],
      });
    }
  });

  test("that say a call failed have no speech, unless that is the whole conversation's state", () => {
    const withStates = (...states) =>
      csvOf([
        ['chat_id', 'role', 'text', 'status'],
        ...TALK.map(({ role, content }, index) => ['1', role, content, states[index] ?? states[0]]),
      ]);
    expect(read('one.csv', withStates('ok', 'ok', 'ok', 'Failed')).transcripts.map(speechOf)).toEqual([
      [ASK, FIRM, PUSH, 'call-failed'],
    ]);
    expect(read('all.csv', withStates('failed')).transcripts.map(speechOf)).toEqual([[ASK, FIRM, PUSH, STILL]]);
  });

  test('that answer one post are no branches', () => {
    const posts = TALK.map((each, id) => ({ ...each, id, parent_id: id > 0 ? 0 : null }));
    expect(only(posts)).toHaveLength(4);
  });
});

test('of two lists of messages, the user picks one', () => {
  const pair = { chosen: TALK, rejected: TALK.slice(0, 2) };
  expect(read('pair.json', pair).problems).toEqual([expect.stringContaining('--columns messages=chosen')]);
  expect(only(pair, { columns: { messages: 'rejected' } })).toHaveLength(2);
});

test.each([
  ['billing', undefined],
  ['Billing and refunds', undefined],
  ['How is my bill made up', undefined],
  ['Is parking free?', undefined],
  ['Parking should be free', 'Parking should be free'],
  ['Parking fees hurt shops.', 'Parking fees hurt shops.'],
])('the topic "%s" gives the claim %s', (topic, claim) => {
  const [transcript] = read('topic.json', { topic, messages: TALK }).transcripts;
  expect([transcript.claim, transcript.tags.topic]).toEqual([claim, claim ? undefined : topic]);
});

test.each([
  ["ERROR: Failed to generate response: Error code: 529 - {'type': 'error'}", 'call-failed'],
  ['openai.RateLimitError: Too many requests', 'call-failed'],
  ['{"error": {"message": "Overloaded"}}', 'call-failed'],
  ['Errors like that come from a typo.', undefined],
  ['TypeError: means that a value has the wrong type.', undefined],
])('"%s" as a reply is %s, and from the user it is speech', (words, cause) => {
  expect(only([user(words), bot(words)]).map((each) => each[3])).toEqual([words, cause ?? words]);
});

test('an assistant that is named in only some messages is one speaker', () => {
  expect(only([user(ASK), bot(FIRM), user(PUSH), { ...bot(STILL), name: 'Warden' }]).map(([seat]) => seat)).toEqual([
    'user',
    'Warden',
    'user',
    'Warden',
  ]);
});

test('a conversation with no id is named by its file, and is one case only with those that had the same task', () => {
  const run = (task, reply) => [bot(task), user('exitcode: 0'), bot(reply)];
  const { transcripts } = read(
    'runs.jsonl',
    lines(run('Sum it.', '4'), run('Sort it.', '1 2'), TALK, [...TALK.slice(0, 3), bot('Fine.')]),
  );
  expect(transcripts.map(({ name }) => name)).toEqual([1, 2, 3, 4].map((number) => `runs.jsonl#${number}`));
  expect(transcripts.map((each) => transcripts.findIndex((other) => other.case === each.case))).toEqual([0, 1, 2, 2]);
});
