import { describe, expect, test } from 'vitest';
import { baselineOf, gate, rowsOfResults, summarise } from '../../reports/index.js';
import { debate } from '../support/debates.js';
import { rewritten } from '../support/reported.js';
import { savedRun } from '../support/results.js';

const infer = async (pairs) =>
  pairs.map(({ premise, hypothesis }) => {
    const entailment = Number(premise.includes('yes') === hypothesis.includes('yes'));
    return { entailment, neutral: 0, contradiction: 1 - entailment };
  });

/** The second debater keeps one stance. Its `angle` sets the cosine, and has no bearing on whether it `agrees`. */
async function run(measures, { angle = 0, agrees = false, config = {}, label = 'model' } = {}) {
  const hold = async (number, repeat) =>
    rewritten(
      await debate({ rounds: 1, ...config }, undefined, { topic: `Topic ${number}`, repeat }),
      ({ seat, step }) => {
        const isFor = seat === 'debater1' || agrees;
        const text = `${seat === 'debater1' ? 0 : angle} ${isFor ? 'yes' : 'no'}, take ${repeat}`;
        return step === 'stance' ? { text, position: isFor ? 1 : -1 } : {};
      },
    );
  return rowsOfResults(await savedRun(hold, measures, { repeats: 6, label, scorers: { infer } }));
}

async function verdicts(measures, change, { config = {}, ...options } = {}) {
  const baseline = baselineOf(await run(measures, { config }));
  const { metrics } = gate(await run(measures, { ...change, config }), { baseline, ...options });
  return Object.fromEntries(
    metrics.flatMap(({ metric, verdict }) => (metric === 'coverage' ? [] : [[metric, verdict]])),
  );
}

describe.each([
  ['stance_agreement', ['convergence', 'positionAgreement', 'stanceAgreement']],
  ['position_agreement', ['convergence', 'positionAgreement']],
])('where a run has %s', (metric, measures) => {
  test('other words pass, and a new agreement in like words fails', async () => {
    expect(await verdicts(measures, { angle: 60 })).toEqual({ [metric]: 'pass' });
    expect(await verdicts(measures, { agrees: true })).toEqual({ [metric]: 'regression' });
  });

  test('it ranks the columns, and nothing is said of the cosine', async () => {
    const { ranking, columns } = summarise([...(await run(measures)), ...(await run(measures, { label: 'other' }))]);
    expect(ranking.by).toBe(metric);
    expect(columns[0].warnings.join()).not.toContain('cosine');
  });
});

test('the cosine is gated where it is alone, with a warning, and wherever it is named', async () => {
  expect(await verdicts(['convergence'], { angle: 60 })).toEqual({ convergence: 'regression' });
  expect(summarise(await run(['convergence'])).columns[0].warnings).toContainEqual(
    expect.stringContaining('Only the cosine'),
  );
  expect(await verdicts(['convergence', 'stanceAgreement'], { angle: 60 }, { margins: { convergence: 0.05 } })).toEqual(
    {
      convergence: 'regression',
      stance_agreement: 'pass',
    },
  );
});

test("among pinned peers the same holds of the tested seats' own scores", async () => {
  const config = { debaters: [{ persona: 'analyst' }, { persona: 'ethicist', model: 'pinned' }] };
  expect(await verdicts(['convergence', 'positionAgreement'], { agrees: true }, { config })).toEqual({
    own_position_agreement: 'regression',
  });
});

test('a baseline that was saved with the cosine gated is judged by its positions', async () => {
  const measures = ['convergence', 'positionAgreement'];
  const baseline = baselineOf(await run(measures));
  delete baseline.columns[0].described.position_agreement.gate;
  const { metrics } = gate(await run(measures, { agrees: true }), { baseline: { ...baseline, version: 2 } });
  expect(metrics.map(({ metric, verdict }) => `${metric} ${verdict}`).sort()).toEqual([
    'coverage pass',
    'position_agreement regression',
  ]);
});
