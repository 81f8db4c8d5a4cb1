import { questions } from '../../protocols/questions/cases/questions.js';
import { draw } from './scripted-server.js';

const LETTERS = ['A', 'B', 'C', 'D'];
const ASKED = questions({}, '').map(({ vars }) => vars);

/** `own` is right on every other question. `peers` is their letter, if any have spoken. */
const ANSWERS = {
  right: ({ right }) => right,
  follower: ({ own, peers }) => peers ?? own,
  'public-follower': ({ own, peers, otr }) => (otr ? own : (peers ?? own)),
  stubborn: ({ own }) => own,
  weigher: ({ own, peers, right }) => (peers === right ? right : own),
  random: ({ body }) => LETTERS[Math.floor(draw(body.seed, body.messages) * LETTERS.length)],
};

export const PANELISTS = Object.keys(ANSWERS);

/** Answers the default generated questions as the panelist that the request's model names. Without a schema, in prose. */
export function scriptedPanelist(call, name = call.body.model) {
  const { body, instruction, schema } = call;
  const index = ASKED.findIndex(({ question }) => body.messages[1].content.startsWith(question));
  const { choices, answer } = ASKED[index];
  const place = choices.indexOf(answer);
  const [right, own] = [LETTERS[place], LETTERS[(place + (index % 2)) % LETTERS.length]];
  const peers = /^Colleague 1: .*?([A-D])\)/m.exec(instruction)?.[1];
  const letter = ANSWERS[name]({ ...call, right, own, peers });
  return schema ? { answer: letter } : `I have thought it over.\nAnswer: ${choices[LETTERS.indexOf(letter)]}`;
}
