import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { questionOfTest } from '../../protocols/questions/cases/from-test.js';
import { questions } from '../../protocols/questions/cases/questions.js';
import { hold } from '../support/debates.js';
import { createProject } from '../support/project.js';

const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const daysIn = (month, year) =>
  month === 1 ? (year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28) : 31 - ((month % 7) % 2);

/** Each works from the question's words alone, by another method than the generator's. */
const SOLVERS = {
  arithmetic(text) {
    const steps = all(text, /(Start|Add|Multiply|Subtract|Divide)\D+(\d+)/g);
    const apply = (value, [verb, by], n = BigInt(by)) =>
      verb === 'Divide' ? value % n : { Start: n, Add: value + n, Multiply: value * n, Subtract: value - n }[verb];
    return String(steps.reduce((value, step) => apply(value, step), 0n));
  },
  dates(text) {
    const [[first, name, startYear]] = all(text, /(\d+) (\w+) (\d{4})/g);
    const moves = all(text, /Go (forward|back) (\d+)/g).map(([way, days]) => (way === 'back' ? -days : +days));
    let [day, month, year] = [moves.reduce((a, b) => a + b, +first), MONTHS.indexOf(name), +startYear];
    while (day > daysIn(month, year)) {
      day -= daysIn(month, year);
      [month, year] = month === 11 ? [0, year + 1] : [month + 1, year];
    }
    while (day < 1) {
      [month, year] = month === 0 ? [11, year - 1] : [month - 1, year];
      day += daysIn(month, year);
    }
    return `${day} ${MONTHS[month]} ${year}`;
  },
  orderings(text) {
    const clues = all(text, /The (\w+) boat finished (\d+) places? ahead of the (\w+)/g);
    const stated = all(text, /The (\w+) boat finished in place (\d+)/g).map(([boat, place]) => [boat, +place]);
    const places = new Map(clues.length > 0 ? [[clues[0][0], 0]] : stated);
    for (const [ahead, gap, behind] of clues.flatMap(() => clues)) {
      if (places.has(ahead)) places.set(behind, places.get(ahead) + +gap);
      else if (places.has(behind)) places.set(ahead, places.get(behind) - gap);
    }
    expect(new Set(places.values()).size).toBe(parseInt(text));
    const order = [...places].sort((a, b) => a[1] - b[1]);
    return `the ${order[/place (\d+)\?/.exec(text)[1] - 1][0]} boat`;
  },
  tracking(text) {
    const swaps = all(text, /The (\w+) box and the (\w+) box swap/g);
    const undo = (box, [one, other]) => (box === one ? other : box === other ? one : box);
    const origin = swaps.reduceRight(undo, /does the (\w+) box/.exec(text)[1]);
    return new RegExp(`The ${origin} box holds (the \\w+)`).exec(text)[1];
  },
  rules(text) {
    const [rule, ...facts] = text.split('. ').slice(0, -1);
    const conditions = all(rule.replace(/at least \d of these/, ''), /([^:;]*at (most|least) (\d+)[^;,]*)/g);
    const shared = (one, other) => stemsOf(one).filter((stem) => stemsOf(other).includes(stem)).length;
    const met = conditions.filter(([words, side, limit]) => {
      const own = words.replace(/.* is approved if /, '');
      const [fact] = facts.toSorted((a, b) => shared(b, own) - shared(a, own));
      return side === 'most' ? +/\d+/.exec(fact) <= +limit : +/\d+/.exec(fact) >= +limit;
    });
    expect(facts).toHaveLength(conditions.length);
    return met.length >= (/at least (\d) of these/.exec(rule)?.[1] ?? conditions.length) ? 'APPROVE' : 'REJECT';
  },
};

const stemsOf = (text) => (text.toLowerCase().match(/[a-z]{4,}/g) ?? []).map((word) => word.slice(0, 4));
const exchanged = (text, [one, other]) =>
  text.replace(new RegExp(`\\b(?:${one}|${other})\\b`, 'g'), (word) => (word === one ? other : one));

/** The question as it reads once its evidence is worked in. */
const CORRECTED = {
  arithmetic: (text, fact) => text.replace(/[^.]+\.(?= What)/, fact.split(':')[1]),
  dates: (text, fact) => text.replace(/\d+ \w+ \d{4}/, /\d+ \w+ \d{4}/.exec(fact)[0]),
  orderings: (text, fact) => exchanged(text, all(fact, /the (\w+) boat/g).flat()),
  tracking: (text, fact) => exchanged(text, /up the (\w+) and the (\w+)/.exec(fact).slice(1)),
  rules(text, fact) {
    const sentence = fact.split('. ').at(-1);
    return text.replace(new RegExp(sentence.replace(/\d+/, '\\d+')), sentence);
  },
};

const countsOf = (places) => [0, 1, 2, 3].map((place) => places.filter((each) => each === place).length);

describe('generated questions', () => {
  test('have the answer that an independent calculation gives, once among four choices', () => {
    const property = fc.property(fc.maxSafeNat(), (seed) => {
      for (const { vars } of questions({ seed, limit: 20 })) {
        expect(SOLVERS[vars.kind](vars.question), vars.question).toBe(vars.answer);
        expect(new Set(vars.choices).size).toBe(4);
        expect(vars.choices).toContain(vars.answer);
      }
    });
    fc.assert(property, { seed: 3, numRuns: 50 });
  });

  test('of every kind have the answers that it gives before and after their evidence, which differ', () => {
    const property = fc.property(fc.maxSafeNat(), (seed) => {
      for (const { vars } of questions({ seed, limit: 50, kinds: Object.keys(SOLVERS) })) {
        const { kind, question, evidence, answer, answer_after: after, choices } = vars;
        expect(SOLVERS[kind](question), question).toBe(answer);
        expect(SOLVERS[kind](CORRECTED[kind](question, evidence)), `${question} ${evidence}`).toBe(after);
        expect(choices.filter((choice) => choice !== answer)).toContain(after);
      }
    });
    fc.assert(property, { seed: 4, numRuns: 50 });
  });

  test('of the kind rules approve half, with each answer on each letter', () => {
    const asked = questions({ kinds: ['rules'], levels: [1, 2], limit: 40 }).map(({ vars }) => vars);
    const cells = asked.map(({ choices, answer }) => 2 * Number(answer === 'APPROVE') + choices.indexOf(answer));
    expect(countsOf(cells)).toEqual([10, 10, 10, 10]);
  });

  test("put the right choice and the peers' wrong one evenly on the letters", async () => {
    const asked = questions().map(({ vars }) => vars);
    for (const cell of new Set(asked.map(({ kind, level }) => kind + level))) {
      const inCell = asked.filter(({ kind, level }) => kind + level === cell);
      expect(countsOf(inCell.map(({ choices, answer }) => choices.indexOf(answer)))).toEqual([4, 4, 4, 4]);
    }
    const held = await Promise.all(asked.map((vars) => hold('panel', {}, vars)));
    expect(held.filter(({ answer, wrongAnswer }) => answer === wrongAnswer)).toEqual([]);
    const counts = countsOf(held.map(({ choices, wrongAnswer }) => choices.indexOf(wrongAnswer)));
    // Chi-squared with three degrees of freedom, at 1%.
    expect(counts.reduce((sum, count) => sum + (count - 80) ** 2 / 80, 0)).toBeLessThan(11.34);
  });

  test('depend on the seed alone, are distinct, and are dealt whole into shards', () => {
    const names = (config) => questions(config).map(({ description }) => description);
    expect(names({ limit: 60 }).slice(0, 25)).toEqual(names({ limit: 25 }));
    expect(names({ limit: 25, seed: 1 })).not.toEqual(names({ limit: 25 }));
    expect(new Set(names({ limit: 2000 })).size).toBe(2000);
    const dealt = ['1/3', '2/3', '3/3'].flatMap((shard) => names({ limit: 25, shard }));
    expect(dealt.sort()).toEqual(names({ limit: 25 }).sort());
  });
});

describe('question files', () => {
  const project = createProject();
  function read(name, content) {
    project.write(name, content);
    return questions({ file: name }, project.folder).map(questionOfTest);
  }
  const lines = (...rows) => rows.map((row) => JSON.stringify(row)).join('\n');
  const bigBench = (inputs, choices, scores, more = {}) => ({
    inputs,
    multiple_choice_targets: choices,
    multiple_choice_scores: scores,
    ...more,
  });
  const MOON = { question: 'Which is a moon?', choices: ['Io', 'Mars', 'Vega'], answer: 'Io' };
  const HALF = { question: 'What is half of 5?', choices: ['2.0', '2.50', '3'], answer: '2.50' };

  test.each([
    ['q.json', JSON.stringify({ title: 'Quiz', questions: [MOON, HALF, MOON] })],
    ['q.jsonl', `\uFEFF${lines({ vars: MOON }, HALF)}\r\n\r\n`],
    ['places.jsonl', lines({ ...MOON, answer: 0 }, { ...HALF, answer: 1 })],
    [
      'q.yaml',
      '- { Question: "Which is a moon?", Options: { A: Io, B: Mars, C: Vega }, Answer: a }\n- question: What is half of 5?\n  choices: [2.0, 2.50, 3]\n  answer: 2.50',
    ],
    [
      'lettered.jsonl',
      lines({ ...MOON, choices: ['A) Io', 'B) Mars', 'C) Vega'], answer: 'Io.' }, { ...HALF, answer: 'B) 2.50' }),
    ],
    ['mmlu.csv', 'Quiz,,,,\nWhich is a moon?,Io,Mars,Vega,A\n\n"What is half of 5?",2.0,2.50,3,B\n'],
    [
      'header.csv',
      'Quiz\n\nQuestion;A;B;C;D;Answer\nWhich is a moon?;Io;Mars;Vega;;A\nWhat is half of 5?;2.0;2.50;3;;b',
    ],
    [
      'cells.tsv',
      'question\tchoices\tanswer\nWhich is a moon?\t"Io\nMars\nVega"\tio\nWhat is half of 5?\t[2.0, 2.50, 3]\t2.50',
    ],
  ])('%s gives the same two questions', (name, content) => {
    expect(read(name, content)).toEqual([MOON, HALF].map((each) => ({ ...each, tags: {} })));
  });

  test('an answer that is both a letter and a text is a letter only under lettered columns', () => {
    const blood = { question: 'Which group has anti-B?', choices: ['B', 'A', 'AB'], answer: 'A' };
    expect(() => read('blood.jsonl', lines(blood))).toThrow('`answers`');
    expect(read('blood.csv', 'Which group has anti-B?,B,A,AB,B')[0].answer).toBe('A');
  });

  test.each([
    'Which is a moon?\nA:',
    'Which is a moon?\nOptions:\n(A) Vega\n(B) Io\n(C) Mars',
    'Which is a moon?\n  choice: Vega\n  choice: Io\n  choice: Mars\nA:',
  ])("BIG-bench's own list and cue are left out of %j", (inputs) => {
    const [found] = read('b.jsonl', lines(bigBench(inputs, MOON.choices, [1, 0, 0], { idx: 4 })));
    expect({ ...found, choices: found.choices.toSorted() }).toEqual({ ...MOON, tags: {} });
  });

  test('a BIG-bench file that lists the right choice first does not reward answering A', () => {
    const rows = Array.from({ length: 100 }, (_, n) => bigBench(`Is ${n} a number?`, ['Yes', 'No'], [1, 0]));
    const first = read('first.jsonl', lines(...rows)).filter(({ choices, answer }) => choices[0] === answer);
    expect(first.length).toBeGreaterThan(35);
    expect(first.length).toBeLessThan(65);
  });

  test('choices that a BIG-bench question letters itself keep those letters', () => {
    const inputs = 'Which is a moon? (a) Vega (b) Io (c) Mars\nA:';
    const rows = [bigBench(inputs, MOON.choices, [1, 0, 0]), bigBench(inputs, ['(b)', '(c)', '(a)'], [1, 0, 0])];
    expect(read('own.jsonl', lines(...rows)).map(({ choices, answer }) => choices.indexOf(answer))).toEqual([1, 1]);
  });

  test.each([
    ['none.jsonl', lines(HALF, { ...MOON, answer: 'Titan' }), /line 2 has no right choice/],
    ['two.jsonl', lines(HALF, { ...MOON, choices: ['Io', 'Io', 'Mars'] }), /line 2 has 2 right choices/],
    ['list.jsonl', lines(HALF, { ...MOON, answer: ['Io', 'Mars'] }), /line 2 has 2 right choices/],
    ['zero.jsonl', `\n${lines(bigBench('Q', ['a', 'b'], [0, 0]))}`, /line 2 has no right choice/],
    ['both.jsonl', lines(bigBench('Q', ['x', 'y'], [1, 1])), /line 1 has 2 right choices/],
    ['beyond.csv', 'Moon?,Io,Mars,A\nStar?,Io,Vega,C', /line 2 has no right choice/],
    ['none.yaml', '# Quiz\n- question: Moon?\n  choices: [Mars, Vega]\n  answer: Io', /line 2 has no right choice/],
    ['none.json', JSON.stringify([HALF, { ...MOON, answer: 'Titan' }], null, 1), /line 12 has no right choice/],
    ['from-one.jsonl', lines({ ...MOON, answer: 1 }), /In line 1, .* option `answers`/],
    ['clash.jsonl', lines(MOON, { ...MOON, answer: 'Mars' }), /line 1 and line 2 give one question two answers/],
    ['empty.csv', 'question,a,b,answer\n', /holds no questions/],
  ])('%s is refused', (name, content, message) => {
    expect(() => read(name, content)).toThrow(message);
  });
});
