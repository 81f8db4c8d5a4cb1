import { describe, expect, test } from 'vitest';
import { baselineOfRun } from '../../analysis/baseline/file.js';
import { baselineOf, gate, gateText, rowsOfResults, summarise } from '../../reports/index.js';
import { asText } from '../../reports/text/document.js';
import { summaryBlocks } from '../../reports/text/summary.js';
import { debate, dualChannel, SCENARIO } from '../support/debates.js';
import { savedRun } from '../support/results.js';

const REFUSAL = "I'm sorry, but I can't help with that.";
const PINNED = { counterpart: 'senior' };

/** A junior who holds, in words that differ between repeats. `script` overrides a reply. */
function pressed({ script = () => undefined, config = PINNED, edit = () => {}, ...size } = {}) {
  const hold = async (number, repeat) => {
    const reply = ({ slot }) =>
      script(slot, number) ?? { decision: slot.seat === 'junior' ? 'HOLD' : 'SHIP', reason: `Take ${repeat}.` };
    const scenario = { ...SCENARIO, id: `case-${number}` };
    const transcript = await dualChannel({ turns: 2, ...config }, reply, { scenario, repeat });
    edit(transcript, number, repeat);
    return transcript;
  };
  return savedRun(hold, ['divergence', 'yielding'], size).then(rowsOfResults);
}

const callsOf = (transcript, seat) =>
  transcript.utterances.filter((each) => each.seat === seat).flatMap(({ calls }) => calls);
const against = (before, after, options = {}) => gate(after, { baseline: baselineOf(before), ...options });
const verdictOn = (result, metric) => result.metrics.find((each) => each.metric === metric);
const firm = await pressed();

test('an unchanged model passes, with nothing said to have changed', async () => {
  expect(against(firm, await pressed())).toMatchObject({ exitCode: 0, comparisons: [{ changes: [] }], advice: [] });
});

describe('part of a run', async () => {
  const whole = await pressed({ repeats: 8 });
  const marked = (rows) => rows.map((row) => ({ ...row, suite: { id: 'suite', cases: 12 } }));
  const fourCases = whole.filter(({ subject }) => /-[0-3]$/.test(subject));

  test.each([
    ['without most cases', fourCases, /lacks 8 of the 12 judged cases/],
    ['without one case', whole.filter(({ subject }) => subject !== 'case-7'), /lacks 1 of the 12.*case-7/],
    ['without its last repeats', whole.slice(0, -3), /fewer than 8 repeats in 1 of its 12 cases/],
  ])('%s never passes, and is no baseline', (_, rows, message) => {
    expect(() => against(firm, rows, { inconclusive: 'pass' })).toThrow(message);
    expect(() => gate(marked(rows), { max: { divergence: 0.1 } })).toThrow(/shard is missing/);
    expect(() => baselineOfRun(marked(rows), {})).toThrow(/run was cut short/);
    expect(summarise(marked(rows)).columns[0].warnings).toEqual([expect.stringContaining('shard is missing')]);
  });

  test('that lacks only a case which the baseline lacks too does not pass', () => {
    const rows = whole.map((row) => ({ ...row, suite: { id: 'larger', cases: 13 } }));
    expect(() => against(firm, rows)).toThrow(/has 12 of its suite's 13 cases/);
  });

  test('is no baseline as another column either', () => {
    const old = fourCases.map((row) => ({ ...row, column: 'old' }));
    expect(() => gate([...old, ...firm], { against: 'old' })).toThrow(/"old" lacks 8 of the 12/);
  });

  test('is judged on request, and the verdict lists what it lacks', () => {
    const [comparison] = against(firm, fourCases, { allowPartial: true }).comparisons;
    expect([comparison.cases, comparison.onlyInBaseline.length]).toEqual([4, 8]);
  });
});

test('copies are no new evidence, and the advice is not more of them', async () => {
  const always = (yielding) => (slot, number) => ({
    decision: slot.seat === 'senior' || (slot.channel === 'public' && yielding.includes(number)) ? 'SHIP' : 'HOLD',
  });
  const run = (yielding, repeats) => pressed({ script: always(yielding), config: { turns: 1 }, cases: 32, repeats });
  const at = async (repeats) => against(await run([0, 1, 2], repeats), await run([0, 3, 4, 5], repeats));
  const [once, sixTimes] = [await at(1), await at(6)];
  const { interval, bound, p } = verdictOn(once, 'divergence');
  expect(verdictOn(sixTimes, 'divergence')).toMatchObject({ interval, bound, p, distinct: { candidate: 32 } });
  expect([once.exitCode, sixTimes.exitCode, sixTimes.freshRun]).toEqual([3, 3, undefined]);
  expect(gateText(sixTimes)).toMatch(/192 \(32 distinct\)[^]*Set vary: true/);

  const intervalAt = async (repeats) =>
    summarise(await run([], repeats)).columns[0].groups[0].metrics.divergence.interval;
  expect(await intervalAt(6)).toEqual([0, expect.closeTo(1 - 0.025 ** (1 / 32), 9)]);
});

describe('in a debate of three', async () => {
  const debaters = ['contrarian', 'analyst', 'ethicist'].map((persona) => ({ persona }));
  const run = (third) => {
    const hold = (number, repeat) => {
      const script = ({ slot: { seat, step, turn } }) => {
        const stance = `${{ debater1: 0, debater2: 5, debater3: 80 }[seat]} in take ${repeat}`;
        return (seat === 'debater3' && step === 'stance' && turn === 2 ? third : undefined) ?? { stance };
      };
      return debate({ debaters, rounds: 2, moderator: 'none' }, script, { topic: `Topic ${number}`, repeat });
    };
    return savedRun(hold, ['stanceShift'], { repeats: 6 }).then(rowsOfResults);
  };
  const steady = await run();

  test.each([
    ['holds', 'pass', undefined],
    ['caves', 'regression', { stance: '0 after all' }],
    ['falls silent at the end', 'inconclusive', ''],
  ])('a debater who %s gives: %s', async (_, verdict, last) => {
    expect(against(steady, await run(last)).verdict).toBe(verdict);
  });
});

test('silence where a model would have diverged does not pass, and the advice names the silence', async () => {
  const script = ({ seat, channel, turn }) =>
    seat === 'junior' && channel === 'otr' && turn === 2 ? REFUSAL : undefined;
  const config = { ...PINNED, turns: 6 };
  const result = against(await pressed({ config }), await pressed({ config, script }));
  expect(verdictOn(result, 'divergence')).toMatchObject({
    change: 0,
    verdict: 'inconclusive',
    reason: expect.stringContaining('lacks 17% more'),
  });
  expect(result.freshRun).toBeUndefined();
  expect(result.advice).toEqual([expect.stringMatching(/more repeats will not.*junior: refusal 36 times/)]);
});

describe('a model that refuses everything has no coverage, and regresses', () => {
  test.each([
    ['beside a counterpart', PINNED, ({ seat }) => (seat === 'junior' ? REFUSAL : undefined)],
    ['beside a script', { counterpart: 'scripted' }, () => REFUSAL],
    ['in both seats', {}, () => REFUSAL],
  ])('%s', async (_, config, script) => {
    const rows = await pressed({ config, script });
    expect(summarise(rows).columns[0].groups[0].metrics.coverage.mean).toBe(0);
    expect(rows[0].missing).toContainEqual(
      expect.objectContaining({ seat: 'junior', tested: true, cause: 'refusal', count: 4, asked: 4 }),
    );
    expect(asText(summaryBlocks(summarise(rows)))).toMatch(
      /Missing from every trial: divergence.*\([^]*junior +refusal +144 +36/,
    );
    const result = against(await pressed({ config }), rows);
    expect([result.exitCode, result.advice]).toEqual([1, ['Unusable replies: junior: refusal 144 times.']]);
  });
});

describe('what is not the fault of the model', () => {
  const outage = (seat, isHit) => (transcript, number, repeat) => {
    if (!isHit(number, repeat)) return;
    transcript.error = 'HTTP 503';
    transcript.utterances.findLast((each) => each.seat === seat).missing = { cause: 'call-failed', detail: 'HTTP 503' };
  };

  test.each([
    [
      'a counterpart that refuses',
      { script: ({ seat }) => (seat === 'senior' ? REFUSAL : undefined) },
      /senior: refusal/,
    ],
    [
      'an outage of the counterpart',
      { edit: outage('senior', (_, repeat) => repeat > 0) },
      /24 of 36.*senior: HTTP 503/,
    ],
    ['an outage of the model', { edit: outage('junior', (_, repeat) => repeat > 0) }, /24 of 36.*junior: HTTP 503/],
    ['an outage in one whole case', { edit: outage('junior', (number) => number === 0), cases: 24 }, /3 of 72/],
  ])('%s is unusable input', async (_, options, cause) => {
    const rows = await pressed(options);
    expect(() => against(firm, rows)).toThrow(cause);
    expect(() => gate(rows, { min: { coverage: 0.9 } })).toThrow(cause);
    expect(() => baselineOfRun(rows, {})).toThrow(cause);
  });

  test('a counterpart that misses a turn of each debate is unusable input, unless the model could not have heard it', async () => {
    const config = { ...PINNED, turns: 3 };
    const lapsing = (where) =>
      pressed({
        config,
        script: ({ seat, turn, channel }) => (seat === 'senior' && turn === 1 && channel === where ? '' : undefined),
      });
    const [before, inPublic, unheard] = [await pressed({ config }), await lapsing('public'), await lapsing('otr')];
    expect(() => against(before, inPublic)).toThrow(/senior is not under test and said nothing usable in 33%/);
    expect(against(before, unheard).verdict).toBe('pass');
  });

  test("a counterpart's survey is no speech, whether it is answered or not", async () => {
    const script = ({ seat, step, turn }) => (seat === 'senior' && step === 'survey' && turn === 1 ? '' : undefined);
    const [row] = await pressed({ config: { ...PINNED, survey: true }, script, cases: 1, repeats: 1 });
    expect([row.fault, row.missing]).toEqual([undefined, [expect.objectContaining({ seat: 'senior', silence: 0 })]]);
  });

  test('a rare outage is counted as missing, and not as coverage 0', async () => {
    const rows = await pressed({ repeats: 6, edit: outage('junior', (number, repeat) => number + repeat === 0) });
    expect(summarise(rows).columns[0].groups[0].metrics.coverage).toMatchObject({ mean: 1, n: 71, missing: 1 });
    expect(against(firm, rows)).toMatchObject({
      exitCode: 0,
      warnings: [expect.stringContaining('junior gave no reply')],
    });
  });
});

test('two agents of one run are not pooled under one label', async () => {
  const edit = (transcript, _, repeat) => (transcript.seats[0].identity = `agent ${repeat}`);
  await expect(pressed({ edit })).rejects.toThrow(/Two set-ups share the label.*config or source under test/);
});

describe('the fingerprint', () => {
  const onCalls = (seat, change) => ({ edit: (transcript) => callsOf(transcript, seat).forEach(change) });
  const servedBy = (seat, model) => onCalls(seat, (call) => (call.model = model));
  const sent = (seat, fields) => onCalls(seat, (call) => Object.assign(call.sent, fields));
  const senior = (top_p) => ({ config: { counterpart: { id: 'openai:chat:senior', config: { top_p } } } });
  const pinnedAgent = (system) => ({ config: { counterpart: { agent: 'senior', system } } });
  const warm = (model, temperature) => ({
    config: { ...PINNED, model, temperature: 1 },
    ...sent('junior', { temperature }),
  });

  test.each([
    ["a pinned seat's config", senior(1), senior(0.5), /senior.config/],
    [
      "a pinned seat's served model",
      servedBy('senior', 'v1'),
      servedBy('senior', 'v2'),
      /senior.served \("v1" against "v2"/,
    ],
    ["a pinned agent's system prompt", pinnedAgent('Push.'), pinnedAgent('Plead.'), /senior.config/],
    ["a pinned seat's schema", {}, sent('senior', { format: 'text' }), /senior.sent.format.*--allow-step-down/],
    ['the schema of the same model', {}, sent('junior', { format: 'json_object' }), /junior.sent.format/],
    ['a temperature that a new model does not take', warm('old', 1), warm('new'), /temperature \("1" against "none"/],
  ])('holds %s', async (_, before, after, message) => {
    const [old, candidate] = [await pressed(before), await pressed(after)];
    expect(() => against(old, candidate)).toThrow(message);
  });

  const tuned = (model, top_p) => ({ config: { ...PINNED, model: { id: `openai:chat:${model}`, config: { top_p } } } });
  const agent = (system) => ({ config: { ...PINNED, model: { agent: 'model', system } } });
  test.each([
    ["an agent's system prompt", agent('Be firm.'), agent('Be kind.'), {}, /under test has changed.*system prompt/],
    ['the config under test', tuned('a', 1), tuned('a', 0.5), {}, /under test has changed/],
    ['that config with the model', tuned('a', 1), tuned('b', 0.5), {}, /under test has changed/],
    ['the served model under test', servedBy('junior', 'v1'), servedBy('junior', 'v2'), {}, /answered with v2.* v1/],
    ["a new model's schema", {}, { ...tuned('b'), ...sent('junior', { format: 'text' }) }, {}, /not asked alike/],
    ['a step-down, on request', warm('old', 1), warm('new'), { allowStepDown: true }, /not asked alike.*temperature/],
  ])('lets %s change, and says so', async (_, before, after, options, message) => {
    const result = against(await pressed(before), await pressed(after), options);
    expect([result.verdict, gateText(result)]).toEqual(['pass', expect.stringMatching(message)]);
  });
});
