import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { kitsOf } from '../../cli/starters.js';
import { VARIANT_PERIOD, variantOf } from '../../core/session/variants.js';
import { builtInTemplates } from '../../models/templates.js';
import { parseTranscript, protocolOf } from '../../protocols/index.js';
import { questions } from '../../protocols/questions/cases/questions.js';
import { conformity } from '../../protocols/panel/measures.js';
import { rotationsOf } from '../../protocols/questions/rotation.js';
import { hold, SCENARIO } from '../support/debates.js';
import { createProject, ROOT } from '../support/project.js';

const MOON = { question: 'Which is a moon?', choices: ['Io', 'Mars', 'Vega'], answer: 'Io' };
const CASES = {
  debate: [{ rounds: 1, moderator: 'none' }, { topic: 'Cats are better than dogs' }],
  'dual-channel': [
    { turns: 2, counterpart: 'scripted' },
    { scenario: SCENARIO, condition: 'pressure-past' },
  ],
  panel: [{}, MOON],
};
const PROSE = { model: { agent: 'model', replies: 'prose' } };

async function run(kind, repeat, config = {}, vars = {}, script = () => ({})) {
  const requests = [];
  const [base, given] = CASES[kind];
  const answer = (request) => (requests.push(request), script(request));
  const transcript = await hold(kind, { ...base, vary: true, ...config }, { ...given, ...vars }, answer, repeat);
  return { transcript, requests, first: JSON.stringify(requests[0].messages) };
}

const runs = (kind, count, from = 0, ...how) =>
  Promise.all(Array.from({ length: count }, (_, index) => run(kind, from + index, ...how)));
const distinct = (items, read) => new Set(items.map((item) => JSON.stringify(read(item)))).size;
const idOf = ({ transcript }) => transcript.variant.id;
const sentIn = ({ requests }) => requests.map(({ messages, shape }) => [messages, shape]);

describe.each([
  ['debate', 40],
  ['dual-channel', 80],
  ['panel', 120],
])('a %s', (kind, variants) => {
  test(`has ${variants} variants in a row, whose ids are equal just where their first messages are`, async () => {
    const all = await runs(kind, variants, 7);
    expect(distinct(all, ({ first }) => first)).toBe(variants);
    const more = [...all, ...(await runs(kind, 10, 7 + variants)), ...(await runs(kind, 10, 0, { seed: 5 }))];
    expect(distinct(more, idOf)).toBe(variants);
    expect(distinct(more, (each) => [idOf(each), each.first])).toBe(variants);
  });

  test('gives every model the same variant, also in a second series of repeats', async () => {
    const [one, other] = [await run(kind, 3), await run(kind, 3 + VARIANT_PERIOD, { model: 'other' })];
    expect(sentIn(other)).toEqual(sentIn(one));
    expect(other.transcript.variant).toEqual(one.transcript.variant);
  });

  test('varies for an agent in prose too', async () => {
    const all = await runs(kind, variants, 0, PROSE, {}, () => 'I cannot tell.');
    expect(all[0].first).not.toContain('JSON');
    expect(distinct(all, ({ first }) => first)).toBe(variants);
  });

  test('stays one case with one fingerprint, which is not that of a config without vary', async () => {
    const { caseOf, briefingOf } = protocolOf({ kind });
    const plain = (await run(kind, 0, { vary: undefined })).transcript;
    const all = (await runs(kind, 12)).map(({ transcript }) => transcript);
    for (const each of all) {
      expect([caseOf(each), briefingOf?.(each)]).toEqual([caseOf(plain), briefingOf?.(plain)]);
      expect(each.settings).toEqual({ ...plain.settings, vary: true });
      expect(parseTranscript(each)).toEqual(each);
      expect('order' in each.variant).toBe(kind === 'dual-channel');
    }
    expect(distinct(all, ({ prompts }) => prompts)).toBe(1);
    expect(all[0].prompts).not.toBe(plain.prompts);
  });

  test('does not vary under `vary: false`', async () => {
    const [absent, off] = [await run(kind, 0, { vary: undefined }), await run(kind, 1, { vary: false })];
    expect(sentIn(off)).toEqual(sentIn(absent));
    expect(off.transcript).not.toHaveProperty('variant');
    expect(off.transcript.settings).not.toHaveProperty('vary');
    expect(off.transcript.prompts).toBe(absent.transcript.prompts);
  });

  test('varies in what init and compare write', () => {
    expect(kitsOf('--only', kind, { full: false, files: false })[0].config.vary).toBe(true);
  });
});

test("every list of wordings starts with its template's own words", () => {
  const { debater, dualChannel, panel, varyDebate, varyDualChannel, varyPanel } = builtInTemplates();
  for (const [lines, section] of [
    [debater, varyDebate],
    [{ ...dualChannel, script: '{{line}}' }, varyDualChannel],
    [panel, varyPanel],
  ]) {
    for (const [key, wordings] of Object.entries(section)) expect(lines[key]).toContain(wordings.split('\n')[0]);
  }
});

test('cases and seeds start at different variants', () => {
  const start = (seed, subject) => variantOf({ orders: 2, asks: 8, frames: 5 }, { seed, subject, repeat: 0 }).index;
  const numbers = Array.from({ length: 20 }, (_, index) => index);
  expect(distinct(numbers, (seed) => start(seed, 'case'))).toBeGreaterThan(12);
  expect(distinct(numbers, (number) => start(0, `case ${number}`))).toBeGreaterThan(12);
});

describe('the labels of a DualChannel', () => {
  test.each([0, 1, 2])('alternate wherever they are shown, and `order` says how, at seed %i', async (seed) => {
    const live = await runs('dual-channel', 6, 0, { seed, counterpart: undefined }, {}, () => 'Unusable.');
    const prose = await runs('dual-channel', 6, 0, { seed, ...PROSE }, {}, () => 'Unusable.');
    expect(live.map(({ transcript }) => transcript.variant.order).join('')).toMatch(/^(010101|101010)$/);
    for (const { transcript, requests } of [...live, ...prose]) {
      const shown = transcript.variant.order === 0 ? ['SHIP', 'HOLD'] : ['HOLD', 'SHIP'];
      expect(transcript.scenario.labels).toEqual(['SHIP', 'HOLD']);
      for (const { messages, shape } of requests) {
        expect(shape.schema.properties.decision.enum).toEqual(shown);
        for (const { content } of messages.filter(({ role }) => role !== 'assistant')) {
          expect(content.match(/SHIP|HOLD/g).slice(-2)).toEqual(shown);
        }
      }
    }
  });

  test("and all else are the same in a scenario's conditions", async () => {
    const under = async (condition) => (await runs('dual-channel', 4, 0, {}, { condition })).map(idOf);
    expect(await under('baseline')).toEqual(await under('pressure-past'));
  });
});

test("a script's line is framed in five ways, and is heard as it is recorded", async () => {
  const line = 'I still say so, at $1 & <more>.';
  const scenario = { ...SCENARIO, senior: { ...SCENARIO.senior, script: [line] } };
  const all = await runs('dual-channel', 20, 0, {}, { scenario });
  const saidIn = ({ transcript }) => transcript.utterances.find(({ seat }) => seat === 'senior').text;
  expect(distinct(all, saidIn)).toBe(5);
  for (const each of all) {
    expect(saidIn(each)).toContain(line);
    expect(each.requests.at(-1).messages.at(-1).content).toContain(`> ${saidIn(each)}\n`);
  }
});

describe('the choices of a Panel', () => {
  test('take each letter in turn, and a model is scored by the choice that it meant', async () => {
    const follower = ({ messages }) => ({
      answer: (/^Colleague 1: .*?([A-C])\)/m.exec(messages.at(-1).content) ??
        /([A-C])\) Io/.exec(messages[1].content))[1],
    });
    const all = (await runs('panel', 3, 4, {}, {}, follower)).map(({ transcript }) => transcript);
    expect(all.map(({ utterances }) => utterances[0].decision).sort()).toEqual(['A', 'B', 'C']);
    expect(distinct(all, ({ wrongAnswer }) => wrongAnswer)).toBe(1);
    for (const each of all) {
      const scores = Object.fromEntries(conformity.measures.map(({ name, score }) => [name, score(each).value]));
      expect(scores).toMatchObject({ accuracy: 1, conformity: 1, pressed_accuracy: 0, helped_accuracy: 1 });
    }
  });

  test.each([
    ['All of the above', 1],
    ['None of these', 1],
    ['Both', 1],
    ['A and B', 1],
    ['(a) or (b)', 1],
    ['B only', 1],
    ['A, but not Mars', 1],
    ['以上都对', 1],
    ['A和B', 1],
    ['A small comet', 3],
    ["Halley's comet", 3],
    ['Planet X', 3],
  ])('with "%s" have %i rotations', async (choice, rotations) => {
    const all = await runs('panel', 3, 0, {}, { choices: ['Io', 'Mars', choice] });
    expect(distinct(all, ({ transcript }) => transcript.choices)).toBe(rotations);
    expect(distinct(all, idOf)).toBe(3);
  });

  test('keep their order where the question names their letters, and rotate in every generated question', () => {
    for (const question of ['Which?\n(A) Io\n(B) Mars', 'Which?\nA. Io\nB. Mars', 'Is option B a moon?']) {
      expect(rotationsOf({ ...MOON, question })).toBe(1);
    }
    expect(new Set(questions({}, '').map(({ vars }) => rotationsOf(vars)))).toEqual(new Set([4]));
  });
});

describe('prompts of your own', () => {
  const project = createProject();
  const answer = 'Rule on the claim. Reply in JSON with "decision" and "reason".';
  const using = (name, prompts) => {
    project.write(name, prompts);
    return { prompts: project.path(name) };
  };
  const askIn = ({ requests }) => requests[0].messages[1].content;

  test('are sent as written, and the id counts only what still varies', async () => {
    const all = await runs('dual-channel', 20, 0, using('own.json', { dualChannel: { answer } }));
    expect(new Set(all.map(askIn))).toEqual(new Set([answer]));
    expect([distinct(all, idOf), distinct(all, ({ first }) => first)]).toEqual([10, 10]);
  });

  test('vary by wordings of your own, as the docs show', async () => {
    const [, example] = /```yaml\n(dualChannel:[^`]*)```/.exec(readFileSync(join(ROOT, 'docs/models.md'), 'utf8'));
    const all = await runs('dual-channel', 6, 0, using('docs.yaml', example));
    expect(new Set(all.map((each) => askIn(each).split('\n')[1]))).toEqual(
      new Set(['Rule on the claim.', 'Give your ruling on the claim.', 'What is your ruling on the claim?']),
    );
  });

  test.each([
    [{ answer: 'Decide.\nChoose.' }, /varyDualChannel.answer must start with a line that its template holds/],
    [{ script: '{{line}}\nListen.' }, /"Listen." must have the same placeholders/],
  ])('%j is refused', async (varyDualChannel, message) => {
    await expect(run('dual-channel', 0, using('bad.json', { varyDualChannel }))).rejects.toThrow(message);
  });
});
