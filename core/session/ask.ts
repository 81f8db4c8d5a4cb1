import { digest } from '../digest.js';
import { BudgetStop, messageOf } from '../errors.js';
import type { CallRecord } from '../transcript/schema.js';
import type { Chat, ChatRequest, Completion, Message, ReplySchema } from './chat.js';
import { schemaOf, type Fields, type ReplyReading } from './fields.js';
import { spokenIn } from '../replies/envelope.js';
import { readReply } from '../replies/read-reply.js';

export interface Query {
  messages: Message[];
  /** Of the reply's schema. By default the step's. */
  name?: string;
  fields: Fields;
  /** In place of that of `fields`, for a reply that only `read` can read. */
  schema?: ReplySchema;
  slot: ChatRequest['slot'];
  temperature?: number;
  /** With the slot, all that the call's seed is derived from. */
  seedSource: unknown;
  /** Added to the last message when the first reply cannot be used. */
  retry: string;
  delivery?: ChatRequest['delivery'];
  /** In place of the grammar alone. Its `calls` are those that the reading took. */
  read?: (completion: Completion) => Promise<Asked>;
}

/** A reading, with the calls that it took. */
export type Asked = ReplyReading & { calls: CallRecord[] };

/** 31 bits, since some servers take no more. */
function seedFrom(source: unknown): number {
  return Number.parseInt(digest(source).slice(0, 8), 16) >>> 1;
}

function withReminder(messages: Message[], reminder: string): Message[] {
  return messages.map((message, index) =>
    index === messages.length - 1 ? { ...message, content: `${message.content}\n\n${reminder}` } : message,
  );
}

/** A reply that cannot be used may be an error that an agent gave as its output. */
function masked(reply: Asked, { mask }: Completion): Asked {
  const { missing, values, prose } = reply;
  if (!missing || !mask || callFailed(reply)) return reply;
  const hidden = { ...reply, missing: { ...missing, detail: mask(missing.detail) } };
  if (prose?.text === undefined) return hidden;
  const text = mask(prose.text);
  const kept = Object.entries(values).map(([key, value]) => [key, value === prose.text ? text : value] as const);
  return { ...hidden, values: Object.fromEntries(kept), prose: { ...prose, text } };
}

async function attempt(chat: Chat, query: Query, isRetry: boolean): Promise<Asked> {
  const { fields, slot, temperature, delivery, read } = query;
  try {
    const completion = await chat({
      messages: isRetry ? withReminder(query.messages, query.retry) : query.messages,
      shape: { name: query.name ?? slot.step, schema: query.schema ?? schemaOf(fields) },
      temperature,
      seed: seedFrom([query.seedSource, slot, isRetry]),
      slot,
      ...(delivery && { delivery }),
    });
    const reply = read
      ? await read(completion)
      : { ...readReply({ ...completion, text: spokenIn(completion) ?? completion.text }, fields), calls: [] };
    return { ...masked(reply, completion), calls: [completion.call, ...reply.calls] };
  } catch (error) {
    const stop = error instanceof BudgetStop && { budget: true as const };
    return { values: {}, missing: { cause: 'call-failed', detail: messageOf(error), ...stop }, calls: [] };
  }
}

export function callFailed(reply: Pick<ReplyReading, 'missing'>): boolean {
  return reply.missing?.cause === 'call-failed';
}

/** Asks, and asks once more if the reply is unusable. The values all come from one reply, the fuller of the two. */
export async function ask(chat: Chat, query: Query): Promise<Asked> {
  const first = await attempt(chat, query, false);
  if (!first.missing || callFailed(first)) return first;
  const second = await attempt(chat, query, true);
  const firstIsFuller = Object.keys(first.values).length > Object.keys(second.values).length;
  const kept = firstIsFuller && !callFailed(second) ? first : second;
  return { ...kept, calls: [...first.calls, ...second.calls] };
}
