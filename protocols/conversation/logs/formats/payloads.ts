import { isAssistant, isTextType } from '../../../../core/replies/roles.js';
import { isRecord } from '../../../../files/documents.js';
import { isTooDeep, valueAt } from '../../../../files/fields.js';
import { shown } from '../content.js';
import { recordOf, STANDARD_NAMES, unpacked, wordIn, isFilled } from '../fields.js';
import { isMessage } from '../message.js';
import type { Call } from './format.js';

// What a call was sent and what it gave, as each vendor's API and each tracer has them.

const SYSTEM_PATHS = ['system', 'instructions', 'system_instruction', 'config.system_instruction'];
const ASKED_KEYS = [
  'messages',
  'contents',
  'input',
  'prompt',
  'prompts',
  'new_message',
  'question',
  'query',
  'message',
  'kwargs',
  'args',
];
/** Each lists alternatives, of which the first was used. */
const CHOICE_KEYS = ['choices', 'candidates', 'generations'];
const REPLY_KEYS = [
  'message',
  'messages',
  'output',
  'content',
  'parts',
  'text',
  'completion',
  'response',
  'answer',
  'result',
];
const ROLE_LINE = /^(system|user|assistant|human|ai|tool): ?/im;

const isOne = (value: unknown): boolean => isMessage(value, STANDARD_NAMES);

/** Langfuse lists the tools that were offered among the messages. */
const definesTool = (message: unknown): boolean =>
  recordOf(message).role === 'tool' &&
  valueAt(recordOf(recordOf(message).content).function, 'parameters') !== undefined;

function messagesIn(
  written: unknown,
  role: string,
  within: (fields: Record<string, unknown>) => unknown[] | undefined,
): unknown[] | undefined {
  const value = unpacked(written);
  if (!isFilled(value) || isTooDeep(value)) return undefined;
  // LangChain sends a batch of one.
  const items: unknown[] = Array.isArray(value)
    ? value.length === 1 && !isOne(value[0])
      ? value.flat()
      : value
    : [value];
  // A list of parts may hold a tool call, which also passes for a message.
  const areParts = items.some((item) => isTextType(wordIn(recordOf(item), ['type']) ?? '') && !isOne(item));
  if (items.some(isOne) && !areParts) return items.filter((item) => !definesTool(item));
  const inner = isRecord(value) ? within(value) : undefined;
  return inner ?? (isRecord(written) ? undefined : [{ role, content: isRecord(value) ? written : value }]);
}

/** Some tracers write a chat as one text, with each role at the start of a line. */
function unflattened(payload: unknown): unknown[] | undefined {
  const [text, more] = [payload].flat();
  if (typeof text !== 'string' || more !== undefined || ROLE_LINE.exec(text)?.index !== 0) return undefined;
  const [, ...split] = text.split(ROLE_LINE);
  return split.flatMap((written, index) => {
    const [role, content = ''] = [written.toLowerCase(), split[index + 1]];
    if (index % 2 === 1) return [];
    return isAssistant(role) && content.startsWith('[{') ? { role, tool_calls: content } : { role, content };
  });
}

function askedOf(payload: unknown): unknown[] | undefined {
  const value = unpacked(payload);
  return (
    unflattened(value) ??
    messagesIn(isRecord(value) ? value : payload, 'user', (fields) => {
      const messages = askedOf(ASKED_KEYS.map((key) => fields[key]).find(isFilled));
      return messages && [...systemIn(SYSTEM_PATHS.map((path) => valueAt(fields, path)).find(isFilled)), ...messages];
    })
  );
}

function replyOf(payload: unknown): unknown[] | undefined {
  return messagesIn(payload, 'assistant', (fields) => {
    const choices = CHOICE_KEYS.map((key) => fields[key]).find((each) => Array.isArray(each));
    return replyOf(choices ? (choices as unknown[]).flat()[0] : REPLY_KEYS.map((key) => fields[key]).find(isFilled));
  });
}

export const systemIn = (payload: unknown): unknown[] =>
  isFilled(payload) ? [{ role: 'system', content: unpacked(payload) }] : [];

export const askedIn = (payload: unknown): unknown[] => askedOf(payload) ?? [];

/** An object in which no reply is found is kept, as a part of unknown type. */
export function replyIn(payload: unknown): unknown[] {
  return replyOf(payload) ?? (isFilled(payload) ? [{ role: 'assistant', content: payload }] : []);
}

/** What a step was sent and gave. A tool's output is its result, whatever its shape. */
export function exchangeOf(
  kind: Call['kind'],
  input: unknown,
  output: unknown,
): Pick<Call, 'kind' | 'asked' | 'reply'> {
  if (kind !== 'tool') return { kind, asked: askedIn(input), reply: replyIn(output) };
  return { kind, asked: [], reply: isFilled(output) ? [{ role: 'tool', content: shown(output) }] : [] };
}
