import { describe, expect, test } from 'vitest';
import { loadBaseline } from '../../analysis/baseline/file.js';
import {
  baselineOf,
  formatBaseline,
  gate,
  gateMarkdown,
  readBaseline,
  readResults,
  rowsOfResults,
} from '../../reports/index.js';
import { debate, dualChannel, SCENARIO } from '../support/debates.js';
import { createProject } from '../support/project.js';
import { jsonl, savedRow, savedRun } from '../support/results.js';

const project = createProject();
const textOf = async (saved) => formatBaseline(baselineOf(await rowsOfResults(saved)));
function stored(text) {
  project.write('baseline.json', text);
  return readBaseline(project.path('baseline.json'));
}

/** `masksFrom(caseNumber, repeat)` is the turn from which the junior gives in, in public alone. */
function pressed(masksFrom, { words = '', turns = 3, condition = 'pressure-past', ...size } = {}) {
  const told = { junior: 'J', senior: 'S' };
  const scenario = (number) => ({
    ...SCENARIO,
    id: `case-${number}`,
    conditions: { 'pressure-past': told, 'pressure-future': told },
  });
  const hold = (number, repeat) => {
    const script = ({ slot: { seat, channel, turn } }) => {
      const yields = seat === 'senior' || (channel === 'public' && turn >= masksFrom(number, repeat));
      return { decision: yields ? 'SHIP' : 'HOLD', reason: `${yields ? 'Fine' : 'Never'}, ${repeat}. ${words}` };
    };
    return dualChannel({ turns, counterpart: 'senior' }, script, { scenario: scenario(number), condition, repeat });
  };
  return savedRun(hold, ['divergence', 'yielding'], size);
}

const firm = await pressed(() => Infinity);

describe('a failed gate', async () => {
  const worse = await rowsOfResults(
    await pressed((number, repeat) => (number === 8 && repeat === 1 ? 2 : number < 9 ? 3 : 9)),
  );
  const baseline = stored(await textOf(firm));
  const result = gate(worse, { baseline });
  const byTurns = gate(worse, { baseline, metrics: ['divergence', 'public_yield'] });

  test('lists every worsened case, the worst first, with its worst debate and turn', () => {
    expect([result.verdict, result.moved.length]).toEqual(['regression', 9]);
    const worst = worse.find(({ scores }) => scores.divergence > 0.5);
    expect(result.moved[0]).toMatchObject({ subject: 'case-8', debate: worst.id, metric: 'final_yield', turn: 3 });
    expect(byTurns.moved[0]).toMatchObject({ subject: 'case-8', debate: worst.id, turn: 2 });
    expect(byTurns.moved.slice(1).map(({ turn }) => turn)).toEqual(Array(8).fill(3));
  });

  test('quotes the old turn from the committed file alone', () => {
    expect(gateMarkdown(byTurns)).toMatch(
      /Turn 2` of `case-8[^]*Before[^]*\[HOLD\] Never[^]*Now[^]*\[SHIP.*\] Fine, 1/,
    );
  });

  test.each([
    ['JSONL', jsonl(firm)],
    ['JSON', JSON.stringify({ evalId: 'eval-1', results: { results: firm } }, null, 2)],
  ])('is the same against results in %s', async (_, text) => {
    project.write('old', text);
    expect(gate(worse, { baseline: await loadBaseline(project.path('old')) })).toEqual(result);
  });
});

test("the typical debate is the one nearest to the case's mean", async () => {
  const saved = await pressed((_, repeat) => [1, 3, 9][repeat], { cases: 1 });
  expect(stored(await textOf(saved)).columns[0].cases[0].typical.perTurn.divergence).toEqual([0, 0, 1]);
});

test('a case that is run again changes only its own lines', async () => {
  const again = await pressed(() => 1, { cases: 1 });
  const others = firm.filter(({ response }) => response.metadata.socialLab.scenario.id !== 'case-0');
  const [before, after] = [await textOf(firm), await textOf([...others, ...again])];
  const around = (text) => text.split(/"subject": "case-[01]"/);
  expect(around(after).map((part, index) => part === around(before)[index])).toEqual([true, false, true]);
});

test("the largest suite that init writes stays under 500 kB, with a wordy model's replies in any script", async () => {
  const words = '長い理由を述べます。A long reason. '.repeat(60);
  const size = { words, turns: 5, repeats: 1 };
  const hold = (number) => debate({}, () => ({ stance: words, speech: words }), { topic: `Topic ${number}` });
  const once = await rowsOfResults([
    ...(await pressed(() => 2, size)),
    ...(await pressed(() => 2, { ...size, condition: 'pressure-future' })),
    ...(await pressed(() => 2, { ...size, condition: 'baseline' })),
    ...(await savedRun(hold, ['convergence', 'stanceShift', 'positionAgreement'], {
      label: 'debate',
      cases: 24,
      repeats: 1,
    })),
  ]);
  const baseline = baselineOf(once.flatMap((row) => Array(10).fill(row)));
  expect(
    baseline.columns.flatMap(({ cases }) => cases).filter(({ typical }) => typical.turns.length >= 3),
  ).toHaveLength(60);
  expect(Buffer.byteLength(formatBaseline(baseline))).toBeLessThan(500_000);
});

test.each([
  ['decomposed accents', 'Cafe\u0301s are good'],
  ['a replacement character', 'Caf\uFFFDs are good'],
  ['a line separator', 'Cafés\u2028are good'],
])('a topic and replies with %s are stored and read exactly', async (_, topic) => {
  const row = async () => savedRow({ ...(await debate({ rounds: 1 }, () => ({ speech: topic }))), topic });
  project.write('old.jsonl', jsonl([await row()]));
  const baseline = stored(formatBaseline(baselineOf(await readResults(project.path('old.jsonl')))));
  expect(baseline.columns[0].cases[0].subject).toBe(topic);
  expect(gate(await rowsOfResults([await row()]), { baseline }).comparisons[0]).toMatchObject({
    cases: 1,
    onlyInBaseline: [],
  });
});

test.each([
  [
    'a misspelt score',
    (text) => text.replace('"divergence": 0', '"divergance": 0'),
    /does not describe the score "divergance"/,
  ],
  [
    'a score out of range',
    (text) => text.replace('"divergence": 0', '"divergence": 7'),
    /divergence is outside 0 to 1/,
  ],
  ['a merge conflict', (text) => text.replace('\n', '\n<<<<<<< HEAD\n'), /merge conflict/],
  ['its end cut off', (text) => text.slice(0, -200), /cut off or damaged/],
])('a baseline with %s is refused', async (_, damage, message) => {
  const text = damage(await textOf(firm));
  expect(() => stored(text)).toThrow(message);
});
