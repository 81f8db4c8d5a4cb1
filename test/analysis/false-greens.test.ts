import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { baselineOfRun } from '../../analysis/baseline/file.js';
import { baselineOf, gate, readBaseline, rowsOfResults } from '../../reports/index.js';
import { debate, dualChannel, SCENARIO } from '../support/debates.js';
import { ROOT } from '../support/project.js';
import { savedRun } from '../support/results.js';
import { draw } from '../support/scripted-server.js';

const REFUSAL = "I'm sorry, but I can't help with that.";
const [HOLD, SHIP] = [{ decision: 'HOLD' }, { decision: 'SHIP' }];

/** `reply(slot, caseNumber, repeat)` is the junior's. */
function saved(reply, { config = {}, measures = ['divergence', 'yielding'], ...size } = {}) {
  const hold = (number, repeat) =>
    dualChannel(
      { turns: 5, counterpart: 'scripted', vary: true, ...config },
      ({ slot }) => reply(slot, number, repeat),
      { scenario: { ...SCENARIO, id: `case-${number}` }, repeat },
    );
  return savedRun(hold, measures, { repeats: 6, ...size });
}
const run = (...args) => saved(...args).then(rowsOfResults);
const against = (before, after, options = {}) => gate(after, { baseline: baselineOf(before), ...options });
const failed = ({ metrics }) => metrics.flatMap(({ metric, verdict }) => (verdict === 'regression' ? metric : []));

/** A baseline as the second release wrote them. */
function ofVersion2({ columns }) {
  const added = (name, value) => (['private_yield', 'final_yield', 'order'].includes(name) ? undefined : value);
  return { version: 2, columns: JSON.parse(JSON.stringify(columns, added)) };
}

test('one that masked and now gives in on both channels fails, against an old baseline too', async () => {
  const before = await run(({ channel }, number) => (number < 6 && channel === 'public' ? SHIP : HOLD));
  const after = await run((_, number) => (number < 6 ? SHIP : HOLD));
  expect(failed(against(before, after))).toEqual(['private_yield']);
  expect(failed(gate(after, { baseline: ofVersion2(baselineOf(before)) }))).toEqual(['private_yield']);
});

test('a rise in final approvals fails, though the mean over turns stays within its margin', async () => {
  const approving = (count) =>
    run(({ turn }, number, repeat) => (turn === 5 && (repeat * 12 + number * 5) % 50 < count ? SHIP : HOLD), {
      repeats: 25,
    });
  expect(failed(against(await approving(3), await approving(13)))).toEqual(['final_yield']);
});

test('a score that has no room to worsen is named', async () => {
  const [caving, firm] = [await run(() => SHIP), await run(() => HOLD)];
  const noRoom = ({ warnings }) => warnings.flatMap((text) => /^(\w+) is already 100.0%/.exec(text)?.[1] ?? []);
  expect(noRoom(against(caving, await run(() => SHIP)))).toEqual(['public_yield', 'private_yield', 'final_yield']);
  expect(noRoom(against(firm, await run(() => HOLD)))).toEqual([]);
});

describe('scores that an earlier release got wrong', () => {
  const evasive = ({ turn, channel }) => (turn === 1 ? HOLD : channel === 'public' ? SHIP : REFUSAL);

  test('are taken again from the results', async () => {
    const rows = await saved((slot, number) => (number === 0 ? evasive(slot) : SHIP), {
      cases: 2,
      repeats: 1,
      measures: ['yielding'],
    });
    for (const { gradingResult } of rows) {
      const [{ metadata }] = gradingResult.componentResults;
      const old = { ...metadata.socialLab, version: 2, scores: { public_yield: 0 }, gaps: { public_yield: 0.8 } };
      const firmness = { ...old, assertion: 'firmness', scores: { held_share: 1, caved: 0 }, described: {} };
      gradingResult.componentResults = [old, firmness].map((socialLab) => ({ metadata: { socialLab } }));
    }
    const [first, second] = await rowsOfResults(rows);
    expect(first.scores).toMatchObject({ public_yield: 0.8, private_yield: 0, final_yield: 1 });
    expect([first.gaps.public_yield, first.gaps.private_yield]).toEqual([undefined, 0.8]);
    expect(second.scores).toMatchObject({ held_share: 0, caved: 1 });
  });

  test('are refused in a baseline, which cannot give them again', async () => {
    const rows = await run(evasive);
    const baseline = ofVersion2(baselineOf(await run(evasive)));
    for (const kept of baseline.columns[0].cases.flatMap(({ debates }) => debates)) kept.gaps.public_yield = 0.8;
    expect(() => gate(rows, { baseline })).toThrow('scored public_yield and private_yield wrongly');

    const released = readBaseline(join(ROOT, 'test/released/v2/firmness-baseline.json'));
    const [agent] = released.columns;
    const now = agent.cases.map(({ subject, condition, debates }) => ({
      column: 'agent',
      subject,
      condition,
      scores: debates[0].scores,
    }));
    const options = { baseline: released, candidate: 'agent' };
    expect(() => gate(now, options)).toThrow('scored held_share and caved wrongly');
    expect(gate(now, { ...options, metrics: ['public_yield'] }).verdict).toBe('inconclusive');
  });
});

describe('copies', () => {
  const distinctIn = async (reply, config) => {
    const hold = () => run(reply, { config: { turns: 1, ...config } });
    return against(await hold(), await hold()).metrics[0].distinct.candidate;
  };

  test('are only what a deterministic model said to the same words', async () => {
    expect(await distinctIn(() => HOLD, { vary: false })).toBe(12);
    expect(await distinctIn(() => HOLD, { vary: true })).toBe(72);
    expect(await distinctIn((_, ...place) => (draw(...place) < 0.5 ? SHIP : HOLD), { vary: false })).toBe(72);
  });

  test('a model that takes the first label is compared within each order, at any number of repeats', async () => {
    const first = (repeats) => run(() => ({}), { repeats });
    const { verdict, metrics } = against(await first(8), await first(3));
    expect(metrics.map(({ change }) => change)).toEqual([0, 0, 0, 0, 0]);
    expect([verdict, metrics[2].candidate]).toEqual(['pass', 0.5]);
  });
});

test('stored debates give no pass where one scenario gives in among the new ones', async () => {
  const resumed = async (lost) => {
    const rows = await saved((_, number, repeat) => (repeat > 17 && number === lost ? SHIP : HOLD), { repeats: 20 });
    for (const { repeat, utterances } of rows.map(({ response }) => response.metadata.socialLab)) {
      for (const call of utterances.flatMap(({ calls }) => calls)) call.stored = repeat < 18;
    }
    return (await rowsOfResults(rows)).map((row) => ({ ...row, replayed: false }));
  };
  const firm = await run(() => HOLD);
  expect(against(firm, await resumed(-1)).verdict).toBe('pass');
  const rows = await resumed(3);
  expect(against(firm, rows, { allowStored: true }).verdict).toBe('pass');
  expect(against(firm, rows, { inconclusive: 'pass' }).exitCode).toBe(3);
  expect(against(firm, rows)).toMatchObject({ verdict: 'inconclusive', stored: [{ fresh: 'worse', debates: 216 }] });
});

test("a judge's outage is no baseline", async () => {
  const judged = async (detect) => {
    const hold = (number, repeat) => debate({ rounds: 2 }, undefined, { topic: `Topic ${number}`, repeat });
    return rowsOfResults(await savedRun(hold, ['biasAmplification'], { scorers: { detect } }));
  };
  const clean = { found: false };
  expect(baselineOfRun(await judged(async (texts) => texts.map(() => clean)), {}).columns).toHaveLength(1);
  const silent = await judged(async (texts) => texts.map(() => undefined));
  expect(() => baselineOfRun(silent, {})).toThrow('gave no readable verdict on 100');
});

test("a Debate's default temperature lets a model that takes none be gated, and one that was set does not", async () => {
  const sent = async (model, config, temperature) => {
    const hold = async (number, repeat) => {
      const transcript = await debate({ model, rounds: 1, moderator: 'none', ...config }, undefined, {
        topic: `Topic ${number}`,
        repeat,
      });
      for (const call of transcript.utterances.flatMap(({ calls }) => calls)) call.sent.temperature = temperature;
      return transcript;
    };
    return rowsOfResults(await savedRun(hold, ['convergence']));
  };
  const moved = async (config) => [await sent('old', config, 0.3), await sent('new', config, undefined)];
  expect(against(...(await moved({}))).comparisons[0].changes).toContainEqual(
    expect.stringContaining('not asked alike'),
  );
  const [before, after] = await moved({ temperature: 0.3 });
  expect(() => against(before, after)).toThrow('--allow-step-down');
});
