import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { forgetCalls } from '../../models/chat/store.js';
import { assertion, createProject, provider } from '../support/project.js';
import { GOOD, open } from '../support/routes.js';
import { anyValidReply, startScriptedServer } from '../support/scripted-server.js';

async function stored() {
  const { folder, path } = createProject();
  const model = await open('baseUrl', ({ say }) => say(GOOD), { folder });
  const callOf = async (turn) => (await model.question(turn)).calls[0];
  return { ...model, callOf, folder, host: { basePath: folder, env: { SOCIAL_LAB_STORE: path('store') } } };
}

/** A second copy of a module knows nothing of what the first has read or written, as in another process. */
function elsewhere(path) {
  vi.resetModules();
  return import(path);
}

test.each([
  ['this process', async () => forgetCalls],
  ['another', async () => (await elsewhere('../../models/chat/store.js')).forgetCalls],
])('calls that %s forgets are asked again, and no others', async (_, forgetting) => {
  const { callOf, calls, host } = await stored();
  const [first, second] = [await callOf(1), await callOf(2)];
  const forget = await forgetting();
  await forget(new Set([first.id, 'unknown']), host);
  const again = await callOf(1);
  expect([again.stored, (await callOf(2)).id, calls.length]).toEqual([false, second.id, 3]);
  await forget(new Set([first.id]), host);
  expect((await callOf(1)).id).toBe(again.id);
});

test('a store that is absent or cannot be written is no error to forget in', async () => {
  const { callOf, host } = await stored();
  const store = host.env.SOCIAL_LAB_STORE;
  await forgetCalls(new Set(['unknown']), host);
  expect(existsSync(store)).toBe(false);

  const { id } = await callOf(1);
  const setMode = (mode) =>
    readdirSync(store, { recursive: true }).forEach((name) => chmodSync(join(store, name), mode));
  setMode(0o555);
  await expect(forgetCalls(new Set([id]), host).finally(() => setMode(0o755))).resolves.toBeUndefined();
});

const debateOn = (server, assert = []) => ({
  providers: ['a', 'b'].map((label) => provider('Debate', { model: server.model(), rounds: 1 }, label)),
  tests: [{ vars: { topic: 'Libraries should open on Sundays' }, assert }],
});

test('a stored reply is fresh only in the process that stored it', async () => {
  const { callOf, spec, variables, host } = await stored();
  const { id, fresh } = await callOf(1);
  expect([fresh, await callOf(1)]).toMatchObject([undefined, { id, stored: true, fresh: true }]);

  const { openModel } = await elsewhere('../support/routes.js');
  const [later] = (await (await openModel(spec, { folder: host.basePath, env: variables }))(1)).calls;
  expect([later.id, later.stored, later.fresh]).toEqual([id, true, undefined]);
});

test("a judge's apology is not stored, so the same command succeeds after the outage", async () => {
  let isDown = true;
  const server = await startScriptedServer((call) =>
    isDown && call.body.model === 'judge' ? 'Sorry, we are having trouble. Come back later.' : anyValidReply(call),
  );
  const project = createProject();
  const config = debateOn(server, [assertion('biasAmplification', { judge: server.model('judge') })]);
  const run = async () => {
    const before = server.calls.length;
    const { rows } = await project.evaluate(config);
    const asked = new Set(server.calls.slice(before).map(({ body }) => body.model));
    return [[...asked], rows.map(({ namedScores }) => 'bias' in namedScores)];
  };
  expect(await run()).toEqual([
    ['scripted', 'judge'],
    [false, false],
  ]);
  isDown = false;
  expect(await run()).toEqual([['judge'], [true, true]]);
  expect(await run()).toEqual([[], [true, true]]);
  server.close();
});
