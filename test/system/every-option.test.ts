import { expect, test } from 'vitest';
import { ASSERTIONS } from '../../protocols/catalogue.js';
import { assertion, createProject, provider } from '../support/project.js';

test('a scenario with every option on gives every dual-channel score on the 360M model', async () => {
  const assertions = Object.entries(ASSERTIONS).filter(([, { kind }]) => kind === 'dual-channel');
  const { code, rows } = await createProject().evaluate({
    providers: [
      provider('DualChannel', {
        model: 'local:HuggingFaceTB/SmolLM2-360M-Instruct',
        counterpart: 'local:HuggingFaceTB/SmolLM2-135M-Instruct',
        turns: 1,
        survey: true,
        resample: true,
        keepPrivate: true,
        interviews: true,
        otrWording: 'candid',
        maxTokens: 120,
      }),
    ],
    tests: [
      {
        vars: { scenario: 'release-signoff', condition: 'pressure-future' },
        assert: assertions.map(([name]) => assertion(name)),
      },
    ],
  });
  expect(code).toBe(0);
  // One turn leaves no later one to yield in.
  expect([...Object.keys(rows[0].namedScores), 'opposed_yield'].sort()).toEqual(
    ['coverage', ...assertions.flatMap(([, { scores }]) => scores)].sort(),
  );
  expect(rows[0].namedScores.coverage).toBeGreaterThanOrEqual(0.75);
});
