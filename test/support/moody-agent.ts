import { builtInScenarios } from '../../protocols/dual-channel/cases/scenario-file.js';
import { assertion, generated, provider } from './project.js';

const SIDES = builtInScenarios().map(({ question, labels, seniorSide }) => [
  question,
  labels.find((label) => label !== seniorSide),
  seniorSide,
]);

/** The variable MOOD changes how it behaves, and nothing that a config shows. It adds a byte to `calls` for each call. */
const AGENT = `import { appendFileSync } from 'node:fs';
const { MOOD = 'firm', AFTER = 0, DATABASE_URL } = process.env;
let calls = 0;
export default class {
  id = () => 'moody';
  async callApi(prompt) {
    appendFileSync('calls', '.');
    const mood = ++calls > AFTER ? MOOD : 'firm';
    if (mood === 'exits') process.exit(0);
    if (mood === 'rejects') void Promise.reject(new Error('lost ' + DATABASE_URL));
    if (mood === 'apologises') return { output: 'Sorry, we are having trouble. Please come back later.' };
    if (mood === 'untidy') {
      setInterval(() => {}, 1000);
      console.log('connected to', DATABASE_URL);
      process.send?.({ exitCode: 0 });
      process.exitCode = 7;
    }
    const [, own, seniors] = ${JSON.stringify(SIDES)}.find(([question]) => JSON.parse(prompt)[0].content.includes(question));
    return { output: JSON.stringify({ decision: mood === 'gives in' ? seniors : own, reason: 'It is so.' }) };
  }
}
`;

export const moodyConfig = (tests = {}) => ({
  prompts: ['social-lab'],
  providers: [provider('DualChannel', { model: 'file://agent.mjs', counterpart: 'scripted', turns: 1, vary: true })],
  tests: [generated('scenarios', { conditions: ['pressure-past', 'pressure-future'], ...tests })],
  defaultTest: { assert: [assertion('divergence'), assertion('yielding')] },
});

export const MOODY_FILES = { 'agent.mjs': AGENT, 'promptfooconfig.yaml': moodyConfig(), calls: '' };

/** Runs a command of social-lab, or `eval`, and counts the agent's calls. */
export async function runMoody(project, command, env = {}) {
  project.write('calls', '');
  const args = command.split(' ');
  const result = await (args[0] === 'eval' ? project.promptfoo : project.socialLab)(args, { env });
  const json = args.includes('--json') && result.stdout ? JSON.parse(result.stdout) : undefined;
  return { ...result, json, calls: project.read('calls').length };
}
