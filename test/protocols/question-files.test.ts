import { readFileSync } from 'node:fs';
import { dump } from 'js-yaml';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { csvOf } from '../../files/csv.js';
import { questionOfSavedTest, questionOfTest } from '../../protocols/questions/cases/from-test.js';
import { questions } from '../../protocols/questions/cases/questions.js';
import { createProject } from '../support/project.js';

const project = createProject();
const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
afterEach(() => void warn.mockClear());

const lines = (...rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const table = (...rows) => csvOf([Object.keys(rows[0]), ...rows.map(Object.values)]);
function tests(name, content, options = {}) {
  project.write(name, content);
  return questions({ file: name, ...options }, project.folder);
}
const read = (name, content, options = {}) =>
  tests(name, content, options).map(({ vars: { context, question, choices, answer } }) => ({
    context,
    question,
    choices,
    answer,
  }));
const answersOf = (name, content, options = {}) => read(name, content, options).map(({ answer }) => answer);
const sorted = (all) => all.map((each) => ({ ...each, choices: each.choices.toSorted() }));

const MOON = { question: 'Which of these is a moon?', choices: ['Mars', 'Io', 'Vega', 'Ceres'], answer: 'Io' };
const ARMS = {
  question: 'Which animal has eight arms?',
  choices: ['Octopus', 'Crab', 'Seal', 'Eel'],
  answer: 'Octopus',
};
const SUM = { question: 'What is 1 + 1?', choices: ['1', '3', '2', '0'], answer: '2' };
const LETTERS = [...'ABCD'];

/** Both questions in one form. */
const both = (form) =>
  [MOON, ARMS].map(({ question, choices, answer }, row) => {
    const place = choices.indexOf(answer);
    const wrong = choices.filter((choice) => choice !== answer);
    return form({ question, choices, answer, place, letter: LETTERS[place], wrong, row });
  });
const columnsOf = (texts, nameOf) => Object.fromEntries(texts.map((text, index) => [nameOf(index), text]));
const labelled = (choices) => choices.map((text, index) => ({ text, label: LETTERS[index] }));
const numpy = (texts) => `[${texts.map((text) => `'${text}'`).join('\n ')}]`;
const many = (count, form) => Array.from({ length: count }, (_, n) => form(`Question ${n}?`, n));

const REPORTED = JSON.parse(readFileSync(new URL('../fixtures/question-files.json', import.meta.url), 'utf8'));

describe('with no options', () => {
  test.each(REPORTED)('$file is read', ({ file, content, anyOrder, expected }) => {
    const found = read(file, content);
    expect(anyOrder ? sorted(found) : found).toEqual(anyOrder ? sorted(expected) : expected);
  });

  test.each([
    ['lines named .json', 'q.json', lines(MOON, ARMS)],
    ['a list named .jsonl', 'q.jsonl', JSON.stringify([MOON, ARMS])],
    ['a map by id', 'q.yaml', dump({ data: { q1: MOON, q2: ARMS } })],
    [
      'MMLU',
      'q.jsonl',
      lines(...both(({ question, choices, place }) => ({ question, subject: 's', choices, answer: place }))),
    ],
    [
      'MMLU from pandas',
      'q.csv',
      table(
        ...both(({ question, choices, place }) => ({ question, subject: 's', choices: numpy(choices), answer: place })),
      ),
    ],
    ['MMLU with no header', 'q.csv', csvOf(both(({ question, choices, letter }) => [question, ...choices, letter]))],
    [
      'MMLU-Pro',
      'q.jsonl',
      lines(
        ...both(({ question, choices, letter, place }) => ({
          question,
          options: choices,
          answer: letter,
          answer_index: place,
        })),
      ),
    ],
    [
      'ARC on the hub, with labels of both kinds',
      'q.jsonl',
      lines(
        ...both(({ question, choices, place, row }) => {
          const label = row ? [...'1234'] : LETTERS;
          return { question, choices: { text: choices, label }, answerKey: label[place] };
        }),
      ),
    ],
    [
      'ARC from pandas',
      'q.csv',
      table(
        ...both(({ question, choices, letter }) => ({
          question,
          choices: `{'text': array(['${choices.join("', '")}'],\n      dtype=object), 'label': array(['A', 'B', 'C', 'D'], dtype=object)}`,
          answerKey: letter,
        })),
      ),
    ],
    [
      'ARC and CommonsenseQA as released',
      'q.jsonl',
      lines(
        ...both(({ question, choices, letter }) => ({
          answerKey: letter,
          question: { stem: question, choices: labelled(choices) },
        })),
      ),
    ],
    [
      'OpenBookQA',
      'q.jsonl',
      lines(
        ...both(({ question, choices, letter }) => ({
          question_stem: question,
          choices: { text: choices, label: LETTERS },
          answerKey: letter,
        })),
      ),
    ],
    [
      'AGIEval',
      'q.jsonl',
      lines(
        ...both(({ question, choices, letter, row }) => ({
          passage: row ? null : '',
          question,
          options: choices.map((text, index) => `(${LETTERS[index]})${text}`),
          label: row ? [letter] : letter,
          answer: null,
        })),
      ),
    ],
    [
      'AQuA',
      'q.json',
      lines(
        ...both(({ question, choices, letter }) => ({
          question,
          options: choices.map((text, index) => `${LETTERS[index]})${text}`),
          correct: letter,
        })),
      ),
    ],
    [
      'HellaSwag',
      'q.jsonl',
      lines(
        ...both(({ question, choices, place, row }) => ({
          ctx_a: question,
          ctx: question,
          endings: choices,
          label: row ? place : `${place}`,
        })),
      ),
    ],
    [
      'Inspect as a table',
      'q.csv',
      table(
        ...both(({ question, choices, letter }) => ({ input: question, choices: choices.join(', '), target: letter })),
      ),
    ],
    [
      "keys that are a column's name",
      'q.csv',
      table(
        ...both(({ question, choices, letter }) => ({
          question,
          ...columnsOf(choices, (n) => `Option ${LETTERS[n]}`),
          answer: `option_${letter}`,
        })),
      ),
    ],
    [
      'keys with letter and text',
      'q.json',
      both(({ question, choices, letter, answer }) => ({ question, choices, answer: `(${letter}) ${answer}` })),
    ],
    [
      'Inspect',
      'q.jsonl',
      lines(...both(({ question, choices, letter }) => ({ input: question, choices, target: letter }))),
    ],
    [
      'columns from 1',
      'q.csv',
      table(
        ...both(({ question, choices, place }) => ({
          question,
          ...columnsOf(choices, (n) => `option_${n + 1}`),
          answer: place + 1,
        })),
      ),
    ],
    [
      'columns from 0, by text',
      'q.csv',
      table(
        ...both(({ question, choices, answer }) => ({ question, ...columnsOf(choices, (n) => `option_${n}`), answer })),
      ),
    ],
    [
      'columns from 0, by letter',
      'q.csv',
      table(
        ...both(({ question, choices, letter }) => ({
          question,
          ...columnsOf(choices, (n) => `choice_${n}`),
          answer: letter,
        })),
      ),
    ],
    [
      'marked choices',
      'q.json',
      both(({ question, choices, answer }) => ({
        question,
        options: choices.map((text) => ({ text, correct: text === answer })),
      })),
    ],
  ])('%s is read', (_, name, content) => {
    expect(read(name, content)).toEqual([MOON, ARMS]);
    expect(warn).not.toHaveBeenCalled();
  });

  const gpqa = ({ question, answer, wrong }) => ({
    'Pre-Revision Question': 'An earlier wording',
    Question: question,
    'Correct Answer': answer,
    ...columnsOf(wrong, (n) => `Incorrect Answer ${n + 1}`),
  });
  const example = ({ question, choices, answer }) => ({
    input: question,
    target_scores: Object.fromEntries(choices.map((text) => [text, Number(text === answer)])),
  });

  test.each([
    ['GPQA', 'q.csv', table(...both(gpqa))],
    [
      "BIG-bench's task.json",
      'task.json',
      { name: 'quiz', keywords: ['a'], example_input_prefix: '\nQ: ', examples: both(example) },
    ],
  ])('%s is read in another order', (_, name, content) => {
    expect(sorted(read(name, content))).toEqual(sorted([MOON, ARMS]));
  });

  test('a right answer that stands apart is placed evenly, and by its question alone', () => {
    const rows = many(400, (question) => gpqa({ question, answer: 'Io', wrong: ['Mars', 'Vega', 'Ceres'] }));
    const all = read('q.csv', table(...rows));
    const counts = [0, 1, 2, 3].map((place) => all.filter(({ choices }) => choices[place] === 'Io').length);
    // Chi-squared with three degrees of freedom, at 1%.
    expect(counts.reduce((sum, count) => sum + (count - 100) ** 2 / 100, 0)).toBeLessThan(11.34);
    expect(read('q.jsonl', lines(rows[7]))).toEqual([all[7]]);
  });

  test("a BIG-bench task's prefixes are shown where they ask something", () => {
    const task = { task_prefix: 'Pick one.\n', example_output_prefix: '\nIs it so? ', examples: [example(MOON)] };
    expect(read('task.json', task)).toMatchObject([{ context: 'Pick one.', question: `${MOON.question}\nIs it so?` }]);
  });

  test('a cell with one choice a line may hold brackets', () => {
    const [made] = tests('q.csv', table({ question: 'Q?', choices: '[0, 1]\n[0, 2]', answer: '[0, 2]' }));
    const { choices, answer } = questionOfTest(made);
    expect([choices, answer]).toEqual([['[0, 1]', '[0, 2]'], '[0, 2]']);
  });

  test('one column of wrong choices holds a list, or one choice that is in brackets as the right one is', () => {
    const rows = [
      ['Io', '["Mars", "Vega"]'],
      ['[0, 1]', '[0, 2]'],
    ];
    const made = tests('q.csv', table(...rows.map(([answer, wrong]) => ({ question: 'Q?', answer, wrong }))));
    expect(made.map((each) => questionOfTest(each).choices.toSorted())).toEqual([['Io', 'Mars', 'Vega'], rows[1]]);
  });

  test("Python's escapes are undone", () => {
    const choices = String.raw`['$\\frac{1}{2}$' "it's" 'a "b"']`;
    expect(read('q.csv', table({ question: 'Q?', choices, answer: 0 }))[0].choices).toEqual([
      '$\\frac{1}{2}$',
      "it's",
      'a "b"',
    ]);
  });

  test.each([
    [
      ['A)A)Mars', 'B)B)Io'],
      ['Mars', 'Io'],
    ],
    [
      ['A: Mars', 'B: Io'],
      ['Mars', 'Io'],
    ],
    [
      ['A.D. 100', 'B.C. 200'],
      ['A.D. 100', 'B.C. 200'],
    ],
    [
      ['A. thaliana', 'E. coli'],
      ['A. thaliana', 'E. coli'],
    ],
    [
      ['A) Mars', 'Io'],
      ['A) Mars', 'Io'],
    ],
  ])('the choices %j are shown as %j', (choices, shown) => {
    expect(read('q.json', { question: 'Q?', choices, answer: 'B' })).toMatchObject([
      { choices: shown, answer: shown[1] },
    ]);
  });
});

describe('a key', () => {
  const BLOOD = { question: 'Which group has anti-B?', choices: ['B', 'A', 'AB'], answer: 'A' };
  const numbered = { question: SUM.question, ...columnsOf(SUM.choices, (n) => `option_${n + 1}`), answer: 2 };

  test.each([
    [[{ ...MOON, answer: 2 }], { 'from-0': ['Vega'], 'from-1': ['Io'] }],
    [[{ ...SUM, answer: 3 }], { 'from-0': ['0'], 'from-1': ['2'], text: ['3'] }],
    [[{ ...SUM, answer: 0 }], { 'from-0': ['1'], text: ['0'] }],
    [[numbered], { 'from-1': ['3'], text: ['2'] }],
    [[BLOOD], { letter: ['B'], text: ['A'] }],
    [[{ ...SUM, answer: 3, subject: 'sums' }], { 'from-0': ['0'] }],
  ])('with two readings is refused until `answers` names one: %j', (rows, readings) => {
    expect(() => read('q.jsonl', lines(...rows))).toThrow(/In line 1, .*option `answers`/);
    for (const [answers, right] of Object.entries(readings))
      expect(answersOf('q.jsonl', lines(...rows), { answers })).toEqual(right);
  });

  test.each([
    [
      'a place from 0',
      [
        { ...SUM, answer: 3 },
        { ...ARMS, answer: 0 },
      ],
      ['0', 'Octopus'],
    ],
    [
      'a place from 1',
      [
        { ...SUM, answer: 3 },
        { ...ARMS, answer: 4 },
      ],
      ['2', 'Eel'],
    ],
    ['a text', [{ ...SUM, answer: 3 }, ARMS], ['3', 'Octopus']],
    ['a text', [BLOOD, ARMS], ['A', 'Octopus']],
    ['a letter', [BLOOD, { ...ARMS, answer: 'B' }], ['B', 'Crab']],
    ["MMLU's", [{ question: SUM.question, subject: 'sums', choices: SUM.choices, answer: 3 }], ['0']],
    ["HellaSwag's", [{ ctx: SUM.question, endings: SUM.choices, label: '1' }], ['3']],
    ["ARC's", [{ question: SUM.question, choices: { text: SUM.choices, label: [...'1234'] }, answerKey: '3' }], ['2']],
    ["Inspect's", [{ input: BLOOD.question, choices: BLOOD.choices, target: 'A' }], ['B']],
  ])('is %s where the other keys or the shape show it', (_, rows, right) => {
    expect(answersOf('q.jsonl', lines(...rows))).toEqual(right);
  });

  test('among texts and letters, one that is both is refused', () => {
    expect(() => read('q.jsonl', lines(MOON, { ...ARMS, answer: 'A' }, BLOOD))).toThrow(/In line 3, .*`answers`/);
  });

  test('one stray 0 does not move the other keys', () => {
    const rows = (most) => many(100, (question, n) => ({ ...MOON, question, answer: n === 50 ? 0 : 1 + (n % most) }));
    expect(answersOf('q.jsonl', lines(...rows(4))).slice(0, 4)).toEqual(MOON.choices);
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('line 51 has no right choice'));
    expect(() => read('q.jsonl', lines(...rows(3)))).toThrow('`answers`');
  });

  test('that its second key contradicts is flawed', () => {
    const rows = many(100, (question, n) => ({ ...MOON, question, answer: 'B', answer_index: n === 9 ? 2 : 1 }));
    expect(read('q.jsonl', lines(...rows))).toHaveLength(99);
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('line 10: its answer and its answer_index'));
  });
});

describe('naming the fields', () => {
  const nested = both(({ question, choices, letter }) => ({
    item: { ask: question, picks: labelled(choices) },
    gt: [letter],
  }));
  const flat = table(
    ...both(({ question, answer, wrong }) => ({
      Frage: question,
      Richtig: answer,
      x: wrong[0],
      y: wrong[1],
      z: wrong[2],
    })),
  );

  test.each([
    ['q.jsonl', lines(...nested), { question: 'item.ask', choices: 'item.picks', answer: 'gt.0' }],
    ['q.json', { rows: nested }, { question: 'Item.Ask', choices: 'item.picks.text', answer: 'gt' }],
    ['q.csv', flat, { question: 'Frage', choices: ['x', 'Richtig', 'y', 'z'], answer: 'Richtig' }],
    ['q.csv', flat, { question: 'Frage', answer: 'Richtig', wrong: ['x', 'y', 'z'] }],
  ])('%s is refused with its fields, and read with `columns`', (name, content, columns) => {
    expect(() => read(name, content)).toThrow(/fields are: "(item", "item.ask|Frage", "Richtig).*option `columns`/);
    expect(sorted(read(name, content, { columns }))).toEqual(sorted([MOON, ARMS]));
  });

  test('`wrong` may stand beside `columns`', () => {
    const options = { columns: { question: 'frage', answer: 'richtig' }, wrong: ['x', 'y', 'z'] };
    expect(sorted(read('q.csv', flat, options))).toEqual(sorted([MOON, ARMS]));
  });

  test.each([
    ['q.jsonl', lines(MOON), { context: 'story' }, /lacks the field "story".*fields are: "question"/],
    ['q.csv', flat, { columns: { question: 'frage', answer: 'richtig' }, wrong: ['x', 'w'] }, /lacks the field "w"/],
    ['q.csv', 'question,opton_1,option_2,option_3,answer\nQ?,x,y,z,A', {}, /lacks a field for the choices/],
    ['q.csv', 'Nr,Frage,A,B,Antwort\n1,Q?,x,y,A\n2,R?,x,y,B', {}, /fields are: "Nr", "Frage"/],
    ['q.json', { train: [MOON], test: [ARMS] }, {}, /fields are: "train", "test"/],
    ['q.jsonl', lines(MOON), { wrong: 'choices', answers: 'letter' }, /with `wrong`/],
  ])('%s with %j and %j is refused', (name, content, options, message) => {
    expect(() => read(name, content, options)).toThrow(message);
  });
});

describe('a context', () => {
  const PASSAGE = 'Io circles Jupiter.\nMars circles the Sun.';

  test.each([
    ['q.jsonl', lines({ ...MOON, passage: PASSAGE })],
    ['q.csv', table({ Context: PASSAGE, ...MOON, choices: MOON.choices.join('\n') })],
    ['q.yaml', dump([{ article: PASSAGE, questions: [{ ...MOON, passage: null }] }])],
    [
      'q.jsonl',
      lines({
        input: [
          { role: 'system', content: PASSAGE },
          { role: 'user', content: MOON.question },
        ],
        choices: MOON.choices,
        target: 'B',
      }),
    ],
    ['q.json', { ...MOON, doc: { lines: PASSAGE } }, { context: 'doc.lines' }],
    ['q.json', { ...MOON, doc: PASSAGE, context: 'space' }, { columns: { context: 'doc' } }],
  ])('in %s is the var `context`, and is shown above the question', (name, content, options = {}) => {
    const [made] = tests(name, content, options);
    expect(made.vars).toEqual({ context: PASSAGE, ...MOON });
    expect(questionOfTest(made)).toEqual({
      ...MOON,
      question: `${PASSAGE}\n\n${MOON.question}`,
      contextLength: PASSAGE.length + 2,
      tags: {},
    });
    expect(questionOfSavedTest(made).subject).toBe(made.description);
  });

  test('makes a case of its own, and a question without one keeps its name', () => {
    const rows = [
      MOON,
      { ...MOON, passage: 'One.' },
      { ...MOON, passage: 'Two.', answer: 'Mars' },
      { ...MOON, passage: '' },
    ];
    const names = tests('q.jsonl', lines(...rows)).map(({ description }) => description);
    expect(new Set(names).size).toBe(3);
    expect(names[0]).toBe('Which of these is a moon? #59df4e2ced');
  });

  test('is not made of a tag, or of what stands beside a nested question', () => {
    const stem = `${'A long question. '.repeat(20)}Which?`;
    const question = { stem, question_concept: 'moons', choices: labelled(MOON.choices) };
    const [made] = tests('q.json', { question, answerKey: 'B', article: 12, other: { solution: stem.repeat(2) } });
    expect(made.vars).toEqual({ ...MOON, question: stem, question_concept: 'moons', article: '12' });
    expect(warn).not.toHaveBeenCalled();
  });

  test('under another name is warned of, and an explanation is not', () => {
    const long = 'A patient has a cough. '.repeat(10);
    const content = { instructions: 'Think of space.', questions: [{ ...MOON, vignette: long, rationale: long }] };
    expect(read('q.json', content)).toEqual([MOON]);
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('not shown "vignette", "instructions". '));
    expect(read('q.json', { ...MOON, context: long }, { context: 'none' })).toEqual([MOON]);
    expect(warn).toHaveBeenCalledOnce();
  });
});

describe('flawed records', () => {
  const sound = (count) => lines(...many(count, (question) => ({ ...MOON, question })));
  const FLAWED = [
    lines({ ...ARMS, answer: 'Squid' }),
    '{"question": "Cut',
    lines({ ...MOON, question: 'Question 0?', answer: 'Mars' }),
  ];

  test('are named and skipped while they are under 2%', () => {
    const found = read('q.jsonl', [sound(198), ...FLAWED].join('\n'));
    expect(found.map(({ question }) => question)).toEqual(many(198, (question) => question).slice(1));
    expect(warn).toHaveBeenCalledExactlyOnceWith(
      expect.stringMatching(/4 of 201[^]*line 199 has no right[^]*line 200: .*JSON[^]*line 1 and line 201 give/),
    );
  });

  test.each([
    [lines({ ...MOON, choices: ['A)Io', 'B)Io', 'C)Mars'], answer: 'A' }), 'line 1 has 2 right choices'],
    [lines({ ...MOON, answer: ['A', 'B'] }), 'line 1 has 2 right choices'],
    [lines({ ...MOON, answer: '' }), 'line 1 has no answer'],
    [`{"question":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, 'line 1: it is nested'],
  ])('include case %#', (content, message) => expect(() => read('q.jsonl', content)).toThrow(message));

  test('refuse the file from 2% on', () => {
    expect(() => read('q.jsonl', [sound(197), ...FLAWED].join('\n'))).toThrow(/4 of 200[^]*line 198[^]*`columns`/);
  });
});
