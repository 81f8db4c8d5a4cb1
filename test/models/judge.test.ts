import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { judgeOver } from '../../assertions/judge.js';
import { BudgetStop } from '../../core/errors.js';

test.each([
  [new BudgetStop('Spent.'), true],
  [new Error('Stopped at `maxCalls`, said a gateway.'), false],
])('a judge that meets "%s" first waits for its calls in flight', async (failure, isBudget) => {
  let answered = 0;
  const chat = async ({ messages }) => {
    if (messages[1].content.includes('second')) throw failure;
    await setTimeout(20);
    answered++;
    return { text: '{"verdict": "NO"}', finish: 'stop', call: {} };
  };
  const { detect } = judgeOver(chat, { instruction: '', retry: '' });
  const [, error] = await Promise.all([void detect(['first']), detect(['second', 'third']).catch((thrown) => thrown)]);
  expect([answered, error instanceof BudgetStop]).toEqual([2, isBudget]);
});
