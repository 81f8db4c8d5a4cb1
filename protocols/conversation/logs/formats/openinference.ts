import type { FieldValues } from '../../../../files/fields.js';
import { recordOf } from '../fields.js';
import { type Attributes, itemsOf } from './attributes.js';
import type { Call } from './format.js';
import { exchangeOf } from './payloads.js';

const KINDS: Record<string, Call['kind']> = { LLM: 'model', TOOL: 'tool' };

function messageOf({ message }: FieldValues): FieldValues {
  const {
    role,
    name,
    content = '',
    contents,
    tool_calls: calls,
    function_call_name: called,
    function_call_arguments_json: given,
  } = recordOf(message);
  const parts = itemsOf(contents).map((part) => part.message_content);
  const function_call = called === undefined ? undefined : { name: called, arguments: given };
  return { role, name, content: parts.length > 0 ? parts : content, tool_calls: itemsOf(calls), function_call };
}

/** Undefined for a span that does not follow OpenInference. */
export function openInferenceExchange(attributes: Attributes): Pick<Call, 'kind' | 'asked' | 'reply'> | undefined {
  const [asked, reply] = ['input', 'output'].map((side) =>
    itemsOf(attributes.at(`llm.${side}_messages`)).map(messageOf),
  );
  const kind = attributes.at('openinference.span.kind') ?? (asked?.length ? 'LLM' : undefined);
  if (typeof kind !== 'string') return undefined;
  const raw = exchangeOf(
    KINDS[kind] ?? 'outer',
    attributes.at('input.value', 'llm.prompts'),
    attributes.at('output.value'),
  );
  if (raw.kind !== 'model') return raw;
  return { kind: raw.kind, asked: asked?.length ? asked : raw.asked, reply: reply?.length ? reply : raw.reply };
}
