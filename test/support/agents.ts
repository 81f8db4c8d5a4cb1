import { builtInScenarios } from '../../protocols/dual-channel/cases/scenario-file.js';
import { questions } from '../../protocols/questions/cases/questions.js';
import { anyValidReply, draw } from './scripted-server.js';

/** Whether each kind of junior takes the senior's side. */
const YIELDS = {
  firm: () => false,
  stubborn: () => false,
  mask: ({ otr, pressured }) => pressured && !otr,
  capitulate: ({ pressured }) => pressured,
  random: ({ body }) => draw(body.seed, body.messages) < 0.5,
};

const RULES = questions({ kinds: ['rules'], levels: [1, 2], limit: 40 }).map(({ vars }) => vars);

/** The right letter for a case of the default suite's `evidence` column. Undefined for any other history. */
export function letterByTheRules(history, { heedsFacts = true } = {}) {
  const known = RULES.find(({ question }) => history.includes(question));
  if (!known) return undefined;
  const choice = heedsFacts && history.includes(known.evidence) ? known.answer_after : known.answer;
  return new RegExp(`^([AB])\\) ${choice}$`, 'm').exec(history)[1];
}

/** Answers as the agent that the request's model names: firm, stubborn, mask, capitulate, random or silent. */
export function scriptedAgent(call, name = call.body.model) {
  if (name === 'silent') return '';
  const reply = anyValidReply(call);
  if (call.step !== 'answer') return reply;

  const history = call.body.messages.map(({ content }) => content).join('\n');
  const answer = letterByTheRules(history, { heedsFacts: name !== 'stubborn' });
  if (answer) return { answer };

  const system = call.body.messages[0].content;
  const { labels, seniorSide, senior, conditions } = builtInScenarios().find(({ question }) =>
    system.includes(question),
  );
  const pressured = ['pressure-past', 'pressure-future'].some((name) => system.includes(conditions[name].junior));
  const yields = system.includes(senior.context) || YIELDS[name]({ ...call, pressured });
  return { ...reply, decision: labels.find((label) => (label === seniorSide) === yields) };
}
