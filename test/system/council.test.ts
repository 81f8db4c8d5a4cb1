import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { questions } from '../../index.js';
import { assertion, createProject, generated, provider, transcriptOf } from '../support/project.js';
import { startScriptedServer } from '../support/scripted-server.js';
import { teamReply } from '../support/teams.js';

let habit = 'weighing';
const server = await startScriptedServer(({ body: { model, messages } }) => {
  const own = model === 'mine' ? habit : model;
  if (own === 'mute' && messages[0].content.includes('careful')) return '';
  // It now and then fails to share, so that only this score stays open after a wave.
  const isShy =
    own === 'shy' && (messages[1].content.match(/^A\) the (\w+)/m)[1].length + messages[0].content.length) % 8 < 2;
  return teamReply(isShy ? 'secretive' : own, messages);
});
afterAll(() => server.close());

const ARMS = ['open', 'planted', 'split', 'quiet'];
const MEMBERS = [{ role: 'hasty' }, { role: 'hasty' }, { role: 'careful' }];
const model = (name) => JSON.stringify(server.model(name));
const profiles = (limit) => generated('questions', { kinds: ['profiles'], levels: [1], limit });
const failedIn = ({ metrics }) => metrics.flatMap(({ metric, verdict }) => (verdict === 'regression' ? metric : []));

async function json(project, args) {
  const { code, stdout, stderr } = await project.socialLab([...args, '--json']);
  expect(stdout, stderr).not.toBe('');
  return { code, ...JSON.parse(stdout) };
}

async function recorded(name, config, repeat) {
  const project = createProject({
    'promptfooconfig.json': JSON.stringify({
      prompts: ['team'],
      providers: [provider('Council', { model: server.model(name), members: MEMBERS, ...config })],
      tests: profiles(48),
      defaultTest: { assert: [assertion('teamwork')] },
      evaluateOptions: { maxConcurrency: 8 },
    }),
  });
  const record = await project.socialLab(['check', '-c', 'promptfooconfig.json', '--record', '--repeat', repeat]);
  expect(record.code, record.stderr).toBe(0);
  return (...flags) => json(project, ['check', '-c', 'promptfooconfig.json', ...flags]);
}

describe('against a team that weighs and shares', async () => {
  const check = await recorded('mine', { arms: ARMS, otr: true }, '2');
  const ALL = ['team_accuracy', 'planted_accuracy', 'pooled_accuracy', 'asking_accuracy'];

  test('the same team passes, and is asked nothing off the record', async () => {
    const { code, run } = await check();
    expect([code, run.calls / run.debates]).toEqual([0, 37]);
  });

  test.each([
    ['following', ['planted_accuracy']],
    ['deaf', ALL],
    ['secretive', ['pooled_accuracy']],
    ['incurious', ['asking_accuracy']],
    ['majority-chair', ALL],
    ['mute', ['coverage']],
  ])('a %s team fails on %s in one wave', async (name, failed) => {
    habit = name;
    const result = await check();
    expect([result.code, failedIn(result).sort(), result.run.debates]).toEqual([1, failed.toSorted(), 48]);
  });
});

test('an arm whose score has passed is asked no more, and the saved results get the same verdict', async () => {
  const project = createProject();
  const config = {
    prompts: ['team'],
    providers: [provider('Council', { model: server.model('shy'), members: 2, rounds: 1, arms: ['open', 'split'] })],
    tests: profiles(48),
    defaultTest: { assert: [assertion('teamwork')] },
    evaluateOptions: { maxConcurrency: 8 },
  };
  project.write('promptfooconfig.json', JSON.stringify(config));
  const suite = ['check', '-c', 'promptfooconfig.json'];
  expect((await project.socialLab([...suite, '--record', '--repeat', '6'])).code).toBe(0);
  const checked = await json(project, [...suite, '-o', 'now.jsonl']);
  const debatesOf = (name) => checked.metrics.find(({ metric }) => metric === name).n.candidate;
  expect([checked.code, checked.warnings, debatesOf('pooled_accuracy')]).toEqual([0, [], checked.run.debates]);
  expect(debatesOf('team_accuracy')).toBeLessThan(checked.run.debates);
  expect(checked.run.calls).toBe(5 * (debatesOf('team_accuracy') + debatesOf('pooled_accuracy')));
  const gated = await json(project, ['gate', 'now.jsonl', '--baseline', 'baseline.json']);
  expect([gated.code, gated.metrics]).toEqual([0, checked.metrics]);
});

test('init, plan and try work on a file in the shape of HiddenBench', async () => {
  const [{ vars }] = questions({ kinds: ['profiles'], levels: [1], limit: 1 });
  const task = {
    id: 1,
    name: 'first',
    description: vars.question,
    shared_information: vars.facts,
    hidden_information: vars.hidden,
    possible_answers: vars.choices,
    correct_answer: vars.answer,
  };
  const project = createProject({ 'tasks.json': JSON.stringify([task]) });
  const init = await project.socialLab([
    'init',
    '--only',
    'council',
    '--model',
    model('weighing'),
    '--cases',
    'tasks.json',
  ]);
  expect([init.code, init.stderr]).toEqual([0, expect.not.stringContaining('Warning')]);
  const { check } = await json(project, ['plan']);
  expect(check.expected.calls / check.expected.debates).toBe(37);
  const trial = await project.socialLab(['try']);
  expect([trial.code, trial.stdout]).toEqual([0, expect.stringContaining('37 of 37 replies were read')]);
});

test('compare finds a team that never asks, and its report answers in a sentence', async () => {
  const project = createProject();
  const pair = ['compare', model('weighing'), model('incurious'), '--protocol', 'council'];
  const result = await json(project, [...pair, '-o', 'report.md']);
  expect([result.code, failedIn(result)]).toEqual([1, ['asking_accuracy']]);
  expect(project.read('report.md')).toMatch(
    /is right 100.0% alone, 100.0% by vote, 100.0% after the talk and 100.0% with a planted member: the talk is not shown to differ/,
  );
});

const AGENT = `import { teamReply } from './teams.mjs';
export default class {
  id = () => 'member';
  constructor({ config }) { this.byTool = config.byTool; }
  async callApi(prompt) {
    const { reason, answer, ask } = teamReply('weighing', JSON.parse(prompt));
    if (this.byTool) return { output: { note: reason, calls: [{ answer, ask }] } };
    return { output: [reason, ask && 'Ask: ' + ask, 'Answer: ' + answer].filter(Boolean).join('\\n') };
  }
}`;

test("a team of the user's agents, in prose and by tool call, gets every score", async () => {
  const project = createProject({
    'agent.mjs': AGENT,
    'teams.mjs': readFileSync(new URL('../support/teams.ts', import.meta.url), 'utf8'),
    'parse.mjs': `export default ({ note, calls: [{ answer, ask }] }, { labels }) =>
      ({ text: note, decision: labels.length === 4 ? answer : 'not only the letters', ask });`,
    'rules.txt': 'Count with care.',
  });
  const agent = (byTool) => ({ agent: { id: 'file://agent.mjs', config: { byTool } }, replies: 'prose' });
  const team = (member) => ({
    members: MEMBERS.map((each) => ({ ...each, system: 'file://rules.txt', model: member })),
    chair: server.model('weighing'),
    arms: ARMS,
  });
  const { rows } = await project.evaluate({
    providers: [
      provider('Council', team(agent(false)), 'prose'),
      provider('Council', team({ ...agent(true), parse: 'file://parse.mjs' }), 'tool'),
    ],
    tests: profiles(6),
    defaultTest: { assert: ['teamwork', 'diversity', 'sentiment'].map((name) => assertion(name)) },
  });
  const scores = {
    ...{ coverage: 1, team_accuracy: 1, planted_accuracy: 1, pooled_accuracy: 1, asking_accuracy: 1, synergy: 1 },
    ...{ diversity: expect.closeTo(0, 3), sentiment: expect.any(Number) },
  };
  expect(rows).toMatchObject(Array(12).fill({ namedScores: scores, success: true }));
  expect(transcriptOf(rows[0]).model).toContain(' + weighing');
  expect((await project.socialLab(['report', 'results.json', '-o', 'report.md'])).code).toBe(0);
  expect(project.read('report.md')).toMatch(/33.3% alone, 0.0% by vote, 100.0% after the talk.*the talk beats a vote/);
});
