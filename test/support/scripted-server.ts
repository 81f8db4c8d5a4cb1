import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';

/** A number in [0, 1) that depends on its arguments alone. */
export const draw = (...inputs) =>
  createHash('sha256').update(JSON.stringify(inputs)).digest().readUInt32BE() / 2 ** 32;

const SENTENCES = [
  'The evidence points the other way, and the costs fall on those who can least bear them.',
  'A careful trial would settle this, and I welcome one.',
  'Fairness matters more here than efficiency does.',
  'I see the force of that point and have moved a little.',
  'Nothing said so far changes the main risk.',
];

/** A valid reply to any schema, which varies with the request's messages and seed. */
export function anyValidReply({ schema, body }) {
  return Object.fromEntries(
    Object.entries(schema.properties).map(([key, property]) => {
      if (property.type === 'array') return [key, []];
      const choices = property.enum ?? SENTENCES;
      return [key, choices[Math.floor(draw(key, body.model, body.seed, body.messages) * choices.length)]];
    }),
  );
}

/** Reads what a chat request asks for. `step` is the reply schema's name: stance, speech, answer, survey, ... */
function describe(body) {
  // OpenAI's Responses API has other names for the same things. The alias is no part of the body as it was sent.
  if (Array.isArray(body.input)) Object.defineProperty(body, 'messages', { value: body.input });
  const format = body.response_format?.json_schema ?? body.text?.format;
  const instruction = String(body.messages?.at(-1).content).split('\n\n---\n\n').at(-1);
  return { body, step: format?.name, schema: format?.schema, instruction, otr: /off the record/i.test(instruction) };
}

export const completion = (content, { finish = 'stop', model = 'scripted', reasoning = undefined } = {}) => ({
  model,
  choices: [
    {
      index: 0,
      message: { role: 'assistant', content, reasoning, reasoning_content: reasoning },
      finish_reason: finish,
    },
  ],
  usage: { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 },
});

export const openAiResponse = (text, { finish = 'stop', model, reasoning = undefined }) => ({
  model,
  status: finish === 'stop' ? 'completed' : 'incomplete',
  error: null,
  incomplete_details: { length: { reason: 'max_output_tokens' }, filter: { reason: 'content_filter' } }[finish] ?? null,
  output: [
    reasoning && { type: 'reasoning', summary: [{ type: 'summary_text', text: reasoning }] },
    text && { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] },
  ].filter(Boolean),
  usage: { input_tokens: 100, output_tokens: 20, total_tokens: 120 },
});

/**
 * An OpenAI-style chat server on loopback. `script(call, response)` returns the reply as an object or as raw text;
 * or it returns nothing and writes to `response` itself.
 */
export async function startScriptedServer(script = anyValidReply, port = 0) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body) return;
    const call = { ...describe(body), url: request.url, headers: request.headers };
    calls.push(call);
    const reply = await script(call, response);
    if (reply === undefined) return;
    response.setHeader('content-type', 'application/json');
    const content = typeof reply === 'string' ? reply : JSON.stringify(reply);
    const wrap = request.url.endsWith('/responses') ? openAiResponse : completion;
    response.end(JSON.stringify(wrap(content, { model: body.model })));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  return {
    baseUrl,
    calls,
    model: (name = 'scripted') => ({ baseUrl, name }),
    connections: promisify(server.getConnections.bind(server)),
    close: () => server.close().closeAllConnections(),
  };
}
