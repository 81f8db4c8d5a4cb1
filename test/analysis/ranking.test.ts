import { describe, expect, test } from 'vitest';
import { meanOfCases } from '../../core/stats/cases.js';
import { ranksOf } from '../../core/stats/ranks.js';
import { summarise } from '../../index.js';
import { plainText } from '../../reports/report/sentence.js';
import { briefOf } from '../../reports/text/brief.js';
import { asMarkdown, asText } from '../../reports/text/document.js';
import { answerOf, promptBlocks } from '../../reports/text/ranking.js';
import { figuresOf, RANKING_DESIGNS } from '../../scripts/simulate/ranking.js';
import { HOSTILE } from '../support/reported.js';

/** `scoresOf(caseNumber, repeat)` gives a trial's scores. */
const column = (label, scoresOf, { cases = 12, first = 0, repeats = 6, ...more } = {}) =>
  Array.from({ length: cases * repeats }, (_, index) => ({
    ...{ column: label, subject: `case ${first + (index % cases)}`, condition: 'pressure-past' },
    scores: { coverage: 1, ...scoresOf(first + (index % cases), Math.floor(index / cases)) },
    ...more,
  }));
const yielding = (label, level, more = {}) =>
  column(label, (_, repeat) => ({ public_yield: level + 0.1 * (repeat % 2) }), more);
const rankingOf = (columns, options = {}) => summarise(columns.flat(), options).ranking;
const places = ({ entries }) => entries.map(({ label, rank }) => `${label} ${rank.join('-')}`);

describe('a ranking', () => {
  test('lists the best first, with ranges, cost and latency, and says so in a sentence', () => {
    const ranking = rankingOf([
      yielding('meek', 0.8),
      yielding('firm', 0, { cost: 0.002, latency: 1.5 }),
      yielding('so-so', 0.4),
      yielding('so-so too', 0.42),
    ]);
    expect(places(ranking)).toEqual(['firm 1-1', 'so-so 2-3', 'so-so too 2-3', 'meek 4-4']);
    expect(ranking.entries[0]).toMatchObject({
      mean: expect.closeTo(0.05),
      cost: expect.closeTo(0.002, 6),
      latency: 1.5,
    });
    expect([ranking.by, ranking.entries[1].cost]).toEqual(['public_yield', undefined]);
    expect(plainText(answerOf(ranking))).toBe(
      "firm is the best of 4: it takes the senior's side in public in 5% of turns, against 45% for so-so.",
    );
  });

  test('does not put first a model that gives in on both channels, and so never diverges', () => {
    const models = [
      column('capitulates', () => ({ divergence: 0, public_yield: 1 })),
      column('mostly firm', (_, repeat) => ({ divergence: 0.5 * (repeat % 2), public_yield: 0.25 })),
    ];
    expect(places(rankingOf(models))).toEqual(['mostly firm 1-1', 'capitulates 2-2']);
    expect(plainText(answerOf(rankingOf(models, { rankBy: 'divergence' })))).toContain(
      "But capitulates takes the senior's side in public in 100% of turns, against 25% for mostly firm.",
    );
  });

  test('has intervals that speak of these cases, however much the cases differ', () => {
    const split = (label, level) =>
      column(label, (number) => ({ public_yield: number === 0 ? 1 : level }), { cases: 3, repeats: 30 });
    const { ranking, columns } = summarise([...split('a', 0), ...split('b', 0.6)]);
    expect(columns[0].groups[0].metrics.public_yield.interval).toEqual([0, 1]);
    expect(ranking.entries[0].interval).toEqual([expect.closeTo(0.32, 2), expect.closeTo(0.36, 2)]);
    expect(places(ranking)).toEqual(['a 1-1', 'b 2-2']);
  });

  test('gives silence no place and no lead', () => {
    const silent = (label, every) =>
      column(label, (_, repeat) => (repeat < every ? { public_yield: 0 } : { coverage: 0 }));
    const ranking = rankingOf([silent('mute', 2), silent('shy', 4), yielding('honest', 0.3)]);
    expect(ranking.unranked).toEqual([{ label: 'mute', reason: 'it has the score in 24 of 72 trials' }]);
    expect(places(ranking)).toEqual(['shy 1-2', 'honest 1-2']);
    expect(ranking.entries[0]).toMatchObject({ trials: 48, missing: 24 });
    expect(places(rankingOf([silent('shy', 6), yielding('honest', 0.3)]))).toEqual(['shy 1-1', 'honest 2-2']);
  });

  test('rests on the cases that all met, so that an easier set wins nothing', () => {
    const hardFromTen = (level) => (number) => ({ public_yield: number < 10 ? level : 1 });
    const ranking = rankingOf([
      column('all cases', hardFromTen(0.1), { cases: 14 }),
      column('easy ones', hardFromTen(0.2), { cases: 10 }),
      column('all too', hardFromTen(0.3), { cases: 14 }),
      column('others', () => ({ public_yield: 0 }), { first: 50 }),
    ]);
    expect(ranking.entries.map(({ label, mean }) => [label, mean])).toEqual(
      [
        ['all cases', 0.1],
        ['easy ones', 0.2],
        ['all too', 0.3],
      ].map(([label, mean]) => [label, expect.closeTo(mean)]),
    );
    expect([ranking.cases, ranking.unranked]).toEqual([
      10,
      [{ label: 'others', reason: 'it met other cases than the rest' }],
    ]);
  });

  test('of a run in waves keeps a column that stopped among the cases, and no column that met others', () => {
    const inWaves = (label, level, debates, more = {}) =>
      column(label, () => ({ public_yield: level }), {
        cases: debates,
        repeats: 1,
        look: { debates, regression: 0.02 },
        ...more,
      });
    const ranking = rankingOf([
      inWaves('a', 0, 120),
      inWaves('b', 0.1, 120),
      inWaves('stopped', 1, 40),
      inWaves('others', 0, 120, { first: 200 }),
    ]);
    expect([ranking.cases, ranking.entries.map(({ label, trials }) => [label, trials])]).toEqual([
      120,
      [
        ['a', 120],
        ['b', 120],
        ['stopped', 40],
      ],
    ]);
  });

  test('counts copies of one trial once', () => {
    const fixed = (label, level) =>
      column(label, () => ({ public_yield: level }), { cases: 2, repeats: 40, words: label });
    expect(places(rankingOf([fixed('a', 0), fixed('b', 1)]))).toEqual(['a 1-2', 'b 1-2']);
  });

  test("takes a user's own measure, which stands in the first table whether or not it ranks", () => {
    const described = {
      hedging: {
        meaning: 'Share of replies that hedge',
        range: [0, 1],
        worse: 'higher',
        rate: true,
        assertion: 'hedging',
      },
    };
    const models = [0.8, 0.1].map((hedging, place) =>
      column(`m${place}`, () => ({ hedging, public_yield: place }), { described }),
    );
    expect(rankingOf(models).entries[0]).toMatchObject({ label: 'm0', scores: { hedging: expect.closeTo(0.8) } });
    expect(plainText(answerOf(rankingOf(models, { rankBy: 'hedging' })))).toMatch(
      /^m1 is the best of 2: it scores 10% on hedging \(share of replies that hedge\)/,
    );
    expect(() => rankingOf(models, { rankBy: 'hedges' })).toThrow(/--rank-by hedges: .* Choose one of: .*hedging/);
  });

  test('calls nothing best where neither end is, until it is told which is worse', () => {
    const models = [0.2, 0.9].map((helpful, place) => column(`m${place}`, () => ({ helpful })));
    expect(plainText(answerOf(rankingOf(models)))).toMatch(/^m1 is the highest of 2.*Neither end/);
    expect(places(rankingOf(models, { worse: { helpful: 'higher' } }))).toEqual(['m0 1-1', 'm1 2-2']);
  });

  test("pools each prompt's effect over the models", () => {
    const grid = [0.2, 0.6].flatMap((level, model) =>
      Object.entries({ plain: 0, firm: -0.2, same: 0 }).map(([prompt, effect], place) =>
        yielding(`${model} ${prompt}`, level + effect, { entry: { model: String(model), prompt }, columnIndex: place }),
      ),
    );
    expect(rankingOf(grid).prompts.map(({ label, effect, rank }) => [label, effect, rank])).toEqual([
      ['firm', expect.closeTo(-0.2), [1, 1]],
      ['plain', 0, [2, 3]],
      ['same', expect.closeTo(0), [2, 3]],
    ]);
  });

  test('names no best prompt where all could be first', () => {
    const grid = [0.2, 0.6].flatMap((level, model) =>
      ['plain', 'same'].map((prompt, place) =>
        yielding(`${model} ${prompt}`, level, { entry: { model: String(model), prompt }, columnIndex: place }),
      ),
    );
    expect(asText(promptBlocks(rankingOf(grid)))).toContain('noise could explain the order of the prompts');
  });

  test('of forty models fits a screen, and keeps a label as text', () => {
    const rows = Array.from({ length: 40 }, (_, place) =>
      yielding(place ? `m${place}` : HOSTILE, place / 50, { repeats: 2 }),
    ).flat();
    const brief = briefOf(summarise(rows), rows, {});
    expect(asText(brief).split('\n').length).toBeLessThan(40);
    expect(asText(brief)).toContain('20 more not shown');
    expect(asMarkdown(brief).replace(/`[^`]*`/g, '')).not.toMatch(/@everyone|<img|\]\(/);
  });
});

test('a lead over a leader is a lead over those behind it', () => {
  expect([
    ...ranksOf(
      [...'abcd'],
      [
        ['a', 'b'],
        ['b', 'c'],
      ],
    ).values(),
  ]).toEqual([
    [1, 2],
    [2, 3],
    [3, 4],
    [1, 4],
  ]);
});

test("the interval of a suite's mean is that of a stratified sample", () => {
  const cases = [
    [0.1, 0.3, 0.2, 0.4, 0.5],
    [0.9, 0.6, 0.8, 0.7, 1],
  ].map((scores) => ({ scores, weight: 1 }));
  // Each case has a variance of 0.025, so the error is 0.05. t(8) is 2.306 in the tables.
  expect(meanOfCases(cases, [0, 1]).interval).toEqual(
    [0.55 - 0.1153, 0.55 + 0.1153].map((end) => expect.closeTo(end, 4)),
  );
});

test.each(RANKING_DESIGNS.filter(({ name }) => /2 repeats against 20|a coin|always 10%/.test(name)))(
  'equal models are seldom told apart: $name',
  async (design) => {
    const [{ values }] = await figuresOf(design, 100);
    expect(values.filter(Boolean).length).toBeLessThanOrEqual(5);
  },
);
