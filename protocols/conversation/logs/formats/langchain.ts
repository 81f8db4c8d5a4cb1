import { isRecord } from '../../../../files/documents.js';
import type { FieldValues } from '../../../../files/fields.js';
import { recordOf, recordsOf } from '../fields.js';

/** A message's `type`, or the name of its class. */
const KIND = /^(human|user|ai|assistant|system|tool|function|chat)(?:Message(?:Chunk)?)?$/i;
const PAIRED = /^(?:human|user|ai|assistant|system)$/;

/** A message as `dumpd`, `messages_to_dict` or `model_dump` saves it, or as a pair of role and text. */
export function fromLangChain(value: unknown): FieldValues | undefined {
  if (Array.isArray(value)) {
    const [role, content] = value as unknown[];
    return value.length === 2 && typeof role === 'string' && PAIRED.test(role) ? { role, content } : undefined;
  }
  if (!isRecord(value)) return undefined;
  const isSerialised = value.lc !== undefined && Array.isArray(value.id);
  const type: unknown = isSerialised ? (value.id as unknown[]).at(-1) : value.type;
  const kind = typeof type === 'string' ? KIND.exec(type)?.[1] : undefined;
  if (kind === undefined) return undefined;
  const fields = recordOf(isSerialised ? value.kwargs : (value.data ?? value));
  return 'content' in fields || 'text' in fields || 'tool_calls' in fields
    ? withKwargs({ role: kind.toLowerCase(), ...fields })
    : undefined;
}

/** What the model's server added stands under `additional_kwargs`. */
export function withKwargs(message: FieldValues): FieldValues {
  if (!isRecord(message.additional_kwargs)) return message;
  const { tool_calls: calls, function_call, reasoning_content, refusal } = message.additional_kwargs;
  const own = recordsOf(message.tool_calls).concat(recordsOf(message.invalid_tool_calls));
  return { function_call, reasoning_content, refusal, ...message, tool_calls: own.length > 0 ? own : calls };
}
