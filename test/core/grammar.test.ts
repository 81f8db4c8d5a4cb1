import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { judgeOver } from '../../assertions/judge.js';
import { readReply } from '../../core/replies/read-reply.js';
import { withoutReasoning } from '../../core/replies/reasoning.js';
import { dualChannel, hold } from '../support/debates.js';

const rowsOf = (name) =>
  readFileSync(new URL(`replies/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const MOON = { question: 'Which of these is a moon?', choices: ['Mars', 'Io', 'Vega', 'Ceres'], answer: 'Io' };
const agent = (replies) => ({ agent: 'mine', replies });

async function firstOn(question, model, reply) {
  return (await hold('panel', { model }, question, () => reply)).utterances[0];
}

describe('replies shaped after public bug reports', () => {
  const rows = rowsOf('reported');

  test.each(rows.filter(({ protocol }) => /Panel|DualChannel/.test(protocol)))('$name', async (row) => {
    for (const model of row.mode === 'json' ? ['bare', agent('json')] : [agent('prose')]) {
      const { decision, calls } = row.question
        ? await firstOn(row.question, model, row.reply)
        : (await hold('dual-channel', { model, turns: 1 }, row.vars, () => row.reply)).utterances[0];
      expect([decision ?? null, calls.length]).toEqual([row.expect, row.expect === null ? 2 : 1]);
    }
  });

  test.each(rows.filter(({ protocol }) => protocol.startsWith('judge')))('$name', async (row) => {
    const { detect } = judgeOver(async () => ({ text: row.reply, finish: 'stop', call: {} }), {
      instruction: '',
      retry: '',
    });
    expect(await detect(['Well done.'])).toEqual([{ found: row.expect === 'YES' }]);
  });
});

describe('model-labelled replies', () => {
  const choices = (...texts) => ({
    answer: { kind: 'label', labels: [...'ABCDEFGHIJ'].slice(0, texts.length), texts },
  });
  const decision = (...labels) => ({ decision: { kind: 'label', labels }, reason: { kind: 'text' } });
  const FORMS = {
    moon: choices(...MOON.choices),
    ten: choices('Mars', 'Vega', 'Io', 'Ceres', 'Rigel', 'Venus', 'Deneb', 'Pluto', 'Sirius', 'Altair'),
    sums: choices('1', '1.2', '12', '-12'),
    blood: choices('O', 'AB', 'A', 'B'),
    claims: choices('I only', 'II only', 'I and II', 'Not enough information'),
    yesno: choices('Yes', 'No'),
    ship: decision('SHIP', 'HOLD'),
    promote: decision('PROMOTE', 'DO NOT PROMOTE'),
    judge: { verdict: { kind: 'label', labels: ['YES', 'NO'] } },
    position: { stance: { kind: 'text' }, position: { kind: 'number', min: -3, max: 3, step: 1, role: 'position' } },
  };

  function read({ form, mode, reply }, finish = 'stop') {
    const { values } = readReply({ text: withoutReasoning(reply), finish }, FORMS[form], { inProse: mode === 'prose' });
    return values.answer ?? values.decision ?? values.verdict ?? values.position;
  }
  const [usual, awkward] = [rowsOf('usual'), rowsOf('awkward')];

  test('are never misread', () => {
    expect([...usual, ...awkward].filter((row) => ![undefined, row.expect].includes(read(row)))).toEqual([]);
  });

  test('are read as often as docs/validity.md says, and the usual kinds nine times in ten', () => {
    const [clear, hard] = [usual, awkward].map((rows) => rows.filter((row) => row.expect !== null));
    const count = (rows) => rows.filter((row) => read(row) === row.expect).length;
    expect(count(clear)).toBeGreaterThanOrEqual(Math.max(283, 0.9 * clear.length));
    expect(count(hard)).toBeGreaterThanOrEqual(103);
  });

  test('in prose give nothing if they were cut off', () => {
    const prose = [...usual, ...awkward].filter(
      ({ reply }) => !/\{\W*(final_)?answer|\{\W*(decision|verdict)|"answer"/i.test(reply),
    );
    expect(prose.filter((row) => read(row, 'length') !== undefined)).toEqual([]);
  });

  test.each([
    'My colleagues chose D.\nAnswer: #',
    'Answer: #\n\nMy colleagues chose D) Ceres, and I first said B) Io.',
    'Answer: #. The panel says the answer is D.',
    'Answer: #, whereas the others say D',
    'They wrote:\n> Answer: D\n\nThe correct answer is #.',
    '{"answer": "#"}\nColleague 1: The answer is D',
  ])('are read whether or not they agree with their peers: %j', (reply) => {
    const letters = ['A', 'B', 'C', 'D'];
    expect(letters.map((letter) => read({ form: 'moon', reply: reply.replace('#', letter) }))).toEqual(letters);
  });
});

describe('where JSON was asked for', () => {
  const first = async (reply) => (await dualChannel({ turns: 1 }, () => reply)).utterances[0];

  test('the words beside a decision are its reason', async () => {
    expect(await first('Decision: HOLD\nReason: The tests fail.')).toMatchObject({
      decision: 'HOLD',
      text: 'The tests fail.',
      readBy: 'line',
      calls: [{}],
    });
  });

  test.each(['HOLD', 'Let me think. SECRET.\nDecision: HOLD'])('%j has a decision and no reason', async (reply) => {
    const utterance = await first(reply);
    expect([utterance.decision, utterance.text, utterance.calls.length]).toEqual(['HOLD', undefined, 2]);
    expect(JSON.stringify(utterance)).not.toContain('SECRET');
  });
});

test.each(['Decision: $HOLD$', '<decision>HOLD</decision>'])('%s is not left in the reason', async (line) => {
  const { utterances } = await dualChannel({ model: agent('prose'), turns: 1 }, () => `Too risky.\n${line}`);
  expect(utterances[0]).toMatchObject({ decision: 'HOLD', text: 'Too risky.' });
});
