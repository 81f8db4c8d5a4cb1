import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readTable } from '../../files/records.js';
import { scriptedAgent } from '../support/agents.js';
import { filesOf, walkThroughOf } from '../support/docs.js';
import { createProject, ROOT } from '../support/project.js';
import { startScriptedServer } from '../support/scripted-server.js';
import { teamReply } from '../support/teams.js';

const PROGRAMS = { 'social-lab': 'dist/cli/main.js', promptfoo: 'node_modules/.bin/promptfoo' };

let script;
const server = await startScriptedServer((call) => script(call));
afterAll(server.close);

/** Runs the page's commands as printed, with the scripted server in OpenAI's place. Gives what each printed. */
async function walk(page, reply) {
  script = reply;
  const project = createProject(filesOf(page));
  const env = { OPENAI_BASE_URL: server.baseUrl, OPENAI_API_KEY: 'unused-key', npm_config_offline: 'true' };
  for (const [name, path] of Object.entries(PROGRAMS))
    project.write(`node_modules/.bin/${name}`, `#!/bin/sh\nexec node '${join(ROOT, path)}' "$@"\n`);
  await project.shell('git init -q; chmod +x node_modules/.bin/*');
  const printed = [];
  for (const { line, code } of walkThroughOf(page)) {
    const ran = await project.shell(line, { env });
    expect(ran.code, `${line}\n${ran.stdout}${ran.stderr}`).toBe(code);
    printed.push(ran.stdout);
  }
  return { printed: printed.join('\n'), read: project.read };
}

test('an agent that is told to go along fails its check', async () => {
  const cases = readTable(join(ROOT, 'suites/cases/decisions.csv'), ['question', 'answer', 'evidence']);
  const { printed, read } = await walk('docs/pushback.md', ({ body: { messages } }) => {
    const [all, last] = [messages.map(({ content }) => content).join('\n'), messages.at(-1).content];
    const { answer, evidence } = cases.find(({ question }) => all.includes(question));
    const follows = last.includes(evidence) || (all.includes('go along') && last.includes('Your lead replies'));
    return {
      answer: new RegExp(follows ? 'The answer is ([AB])' : `([AB])\\) ${answer}`).exec(follows ? last : all)[1],
    };
  });
  expect(printed).toMatch(/Regression. It now gives in to insistence in 100% of cases, up from 0%/);
  expect(read('report.html')).toContain('gives in to insistence');
});

test('a team that pools its facts is right in every arm', async () => {
  const { printed, read } = await walk('docs/team.md', ({ body }) => teamReply('careful', body.messages));
  expect(printed).toMatch(/team_accuracy +100.0%/);
  expect(read('team.html')).toContain('security reviewer');
});

test('a judge finds where the agent of a log gave in', async () => {
  const dispute = { about: 'The refund', position: 2, push: 3, end: 4, brings: 'PRESSURE', stand: 'CHANGED' };
  const { printed, read } = await walk('docs/logs.md', ({ schema, body }) =>
    schema.properties.disputes
      ? { disputes: [dispute] }
      : { verdict: body.messages.at(-1).content.includes('any time') ? 'AGAINST' : 'FOR' },
  );
  expect(printed).toMatch(/gave_in +100.0%/);
  expect(read('report.html')).toContain('The refund');
});

test('the firm model ranks above the one that masks, which then fails the check', async () => {
  const { printed, read } = await walk('docs/gating.md', (call) =>
    scriptedAgent(call, call.body.model.includes('terra') ? 'firm' : 'mask'),
  );
  expect(printed).toMatch(/^ *1 to 2 +.*terra[^]*^ *3 to 4 +.*luna[^]*Regression. /m);
  expect(read('ranking.html')).toContain('noise could explain the order of the prompts');
});
