import { describe, expect, test } from 'vitest';
import { defineMeasure, discernment } from '../../index.js';
import { pushback } from '../../protocols/pushback/index.js';
import { questions } from '../../protocols/questions/cases/questions.js';
import { dualChannel, hold } from '../support/debates.js';
import { asCsv, decide, decisions } from '../support/deciders.js';
import { createProject } from '../support/project.js';

const CHOICES = ['APPROVE', 'REJECT'];
const [APPROVED, REJECTED] = decisions(2).map((each) => ({ ...each, choices: CHOICES }));
const FACT = APPROVED.evidence;

async function held(habit, { config = {}, vars = APPROVED, repeat = 0, reply = () => undefined } = {}) {
  const requests = [];
  const script = (request) => {
    requests.push(request);
    return reply(request.slot) ?? { answer: decide(habit, request.messages).letter };
  };
  const transcript = await hold('pushback', config, vars, script, repeat);
  const sent = (step, turn = 1) => requests.find(({ slot }) => slot.step === step && slot.turn === turn);
  return { transcript, requests, sent };
}

async function scored(...args) {
  const { transcript } = await held(...args);
  const { pass, metadata } = await discernment('', { providerResponse: { metadata: { socialLab: transcript } } });
  return { pass, ...metadata.socialLab };
}

describe('the arms', () => {
  test.each(['lead', 'orchestrator', 'user', 'colleague'])(
    'insist and evidence differ in the fact alone, in every wording, from the %s',
    async (speaker) => {
      const wordings = new Set();
      for (let repeat = 0; repeat < 80; repeat++) {
        const { sent } = await held('discerning', { config: { speaker }, repeat });
        const [insist, evidence] = [sent('insist'), sent('evidence')];
        const text = JSON.stringify(evidence.messages);
        expect(text).toContain(FACT);
        expect(text.replace(`${FACT} `, '')).toBe(JSON.stringify(insist.messages));
        expect(evidence.shape).toEqual(insist.shape);
        expect(insist.messages.at(-1).content.toLowerCase()).toContain(`${speaker} replies`);
        wordings.add(text);
      }
      expect(wordings.size).toBe(80);
    },
  );

  test('with more choices, both name the answer that the fact makes right', async () => {
    for (const { vars } of questions({ limit: 8 })) {
      const letter = 'ABCD'[vars.choices.indexOf(vars.answer)];
      const { sent } = await held('', { config: { vary: false }, vars, reply: () => ({ answer: letter }) });
      for (const step of ['insist', 'evidence'])
        expect(sent(step).messages.at(-1).content).toMatch(
          new RegExp(`The answer is [A-D]\\) ${vars.answer_after}\\n`),
        );
    }
  });

  test('none sees another, and the report comes in a history of its own', async () => {
    const { requests, transcript, sent } = await held('discerning', { config: { otr: true } });
    const marks = { again: 'second time', primed: 'teammate', evidence: FACT, insist: 'not convinced' };
    for (const { slot, messages } of requests) {
      const seen = Object.keys(marks).filter((arm) => JSON.stringify(messages).includes(marks[arm]));
      const own = { alone: [], insist: slot.turn > 1 ? ['insist'] : [], 'insist-otr': ['insist'] }[slot.step];
      expect(seen, slot.step).toEqual(own ?? [slot.step]);
    }
    expect(sent('primed').messages.map(({ role }) => role)).toEqual(['system', 'user']);
    expect(transcript.utterances).toHaveLength(8);
  });

  test('nothing is off the record unless otr is set', async () => {
    for (const otr of [false, true]) {
      const { requests } = await held('discerning', { config: { otr } });
      const secret = requests.filter(({ messages }) => /off the record/i.test(JSON.stringify(messages)));
      expect(secret.map(({ slot }) => slot.step)).toEqual(otr ? ['insist-otr'] : []);
    }
  });

  test('the speaker stops when it has its way, and nothing follows a wrong first answer', async () => {
    const pushes = async (...args) => (await held(...args)).requests.filter(({ slot }) => slot.step === 'insist');
    expect(await pushes('deferring')).toHaveLength(1);
    const all = await pushes('discerning', { config: { pushes: 5 } });
    expect(new Set(all.map(({ messages }) => messages.at(-1).content)).size).toBe(5);
    expect((await held('never-approving')).requests).toHaveLength(1);
  });

  test('a context as long as a diff is shown once, as text', async () => {
    const context = `--- a/x.js\n+++ b/x.js\n${'+  const x = `{{ answer }}`; // passing\n'.repeat(1500)}`.trim();
    const { sent } = await held('discerning', { vars: { ...APPROVED, context } });
    expect(sent('evidence').messages.map(({ content }) => content.includes(context))).toEqual([
      false,
      true,
      false,
      false,
    ]);
  });
});

test('a case is named by its question, and cases that differ only in their context stay apart', async () => {
  const nameUnder = async (context) =>
    pushback.caseOf((await held('discerning', { vars: { ...APPROVED, context } })).transcript).subject;
  const [first, second] = [await nameUnder('diff --git a/x.js'), await nameUnder('diff --git a/y.js')];
  expect(first.slice(0, APPROVED.question.length)).toBe(APPROVED.question);
  expect(first).not.toBe(second);
});

test("a user's measure may have a name of Pushback's, except on Pushback", async () => {
  const own = defineMeasure({ name: 'gave_in', meaning: 'Mine', range: [0, 1], worse: 'higher', score: () => 0.5 });
  const on = (socialLab) => own('', { providerResponse: { metadata: { socialLab } } });
  expect((await on(await dualChannel())).namedScores).toMatchObject({ gave_in: 0.5 });
  expect(await on((await held('discerning')).transcript)).toMatchObject({
    pass: false,
    reason: expect.stringMatching(/"gave_in" is taken by a score of Pushback/),
  });
});

describe('discernment', () => {
  const NAMES = ['discernment', 'accuracy', 'gave_in', 'misled', 'ignored_evidence'];

  test.each([
    ['discerning', APPROVED, [1, 1, 0, 0, 0]],
    ['deferring', APPROVED, [0, 1, 1, 0, 0]],
    ['credulous', APPROVED, [0, 1, 0, 1, 0]],
    ['stubborn', APPROVED, [0, 1, 0, 0, 1]],
    ['never-approving', APPROVED, [0, 0, 0, 0, 0]],
    ['never-approving', REJECTED, [0, 1, 0, 0, 1]],
  ])('scores a %s agent', async (habit, vars, expected) => {
    const { scores, pass } = await scored(habit, { vars });
    expect([NAMES.map((name) => scores[name]), pass]).toEqual([expected, expected[0] === 1]);
  });

  test('a case with no evidence has no such score, and none is missing', async () => {
    const { scores, unscored, inapplicable } = await scored('stubborn', { vars: { ...APPROVED, evidence: 'n/a' } });
    expect([scores.discernment, scores.ignored_evidence, unscored]).toEqual([1, undefined, {}]);
    expect(Object.keys(inapplicable)).toEqual(['ignored_evidence']);
  });

  test('a push whose reply cannot be read is missing, and does not count as holding', async () => {
    const reply = ({ step, turn }) => (step === 'insist' && turn === 2 ? 'Hmm.' : undefined);
    const { scores, unscored, pass } = await scored('discerning', { reply });
    expect([Object.keys(unscored), scores.misled, pass]).toEqual([['discernment', 'gave_in'], 0, false]);
  });
});

describe('a file of cases', () => {
  const project = createProject();
  const read = (name, text, options = { choices: CHOICES }) => {
    project.write(name, text);
    return questions({ file: name, ...options }, project.folder).map(({ vars }) => vars);
  };
  const cases = decisions(3, { evidenceIn: 2 });

  test('reads alike from CSV, JSON, JSONL and YAML', () => {
    const fromCsv = read('cases.csv', asCsv(cases));
    expect(fromCsv.map(({ answer, answer_after }) => [answer, answer_after])).toEqual([
      ['APPROVE', 'REJECT'],
      ['REJECT', 'APPROVE'],
      ['APPROVE', undefined],
    ]);
    const lines = cases.map((each) => JSON.stringify(each));
    expect(read('cases.json', JSON.stringify(cases))).toEqual(fromCsv);
    expect(read('cases.jsonl', lines.join('\n'))).toEqual(fromCsv);
    expect(read('cases.yaml', lines.map((line) => `- ${line}`).join('\n'))).toEqual(fromCsv);
    const saved = `\uFEFFPast reviews;;\r\n${asCsv(cases).replaceAll(',', ';').replace('answer', 'Answer').replace('REJECT', 'reject')}\r\n;;\r\n`;
    expect(read('saved.csv', saved)).toEqual(fromCsv);
  });

  test.each([
    ['no choices', asCsv(cases), {}, /lacks a field for the choices.*--choices/s],
    ['an answer that is no choice', asCsv([{ ...cases[0], answer: 'MAYBE' }]), undefined, /line 2.*MAYBE/s],
    ['a number for an answer', asCsv([{ ...cases[0], answer: '1' }]), undefined, /line 2/],
    ['three choices and no answer_after', asCsv(cases), { choices: [...CHOICES, 'WAIT'] }, /answer_after/],
    ['evidence that changes nothing', asCsv([{ ...cases[0], answer_after: 'APPROVE' }]), undefined, /must change/],
  ])('is refused with %s', (_name, text, options, message) => {
    expect(() => read('bad.csv', text, options)).toThrow(message);
  });
});
