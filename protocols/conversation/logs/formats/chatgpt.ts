import { isRecord } from '../../../../files/documents.js';
import type { FieldValues } from '../../../../files/fields.js';
import { recordOf, wordIn } from '../fields.js';
import type { Format } from './format.js';

/** The nodes from the root to the one that the user saw last. */
function branchOf({ mapping, current_node: current }: FieldValues): FieldValues[] {
  const nodes = new Map(Object.entries(recordOf(mapping)).map(([id, node]) => [id as unknown, recordOf(node)]));
  const leaves = [...nodes.values()].filter(({ children }) => !Array.isArray(children) || children.length === 0);
  const timeOf = (node: FieldValues): number => Number(recordOf(node.message).create_time ?? 0);
  const branch = new Set([nodes.get(current) ?? leaves.sort((a, b) => timeOf(a) - timeOf(b)).at(-1)]);
  for (const node of branch) branch.add(nodes.get(node?.parent));
  return [...branch].filter(isRecord).reverse();
}

function messageOf({ author, content, recipient = 'all', metadata, channel }: FieldValues): FieldValues {
  const { role } = recordOf(author);
  const { is_visually_hidden_from_conversation: hidden, is_error } = recordOf(metadata);
  if (role === 'assistant' && recipient !== 'all' && recipient !== null)
    return { role, tool_calls: [{ recipient, content }] };
  if (role === 'assistant' && channel === 'analysis') return { role, content: [{ type: 'reasoning', content }] };
  const isContext = hidden === true || /_editable_context$/.test(wordIn(recordOf(content), ['content_type']) ?? '');
  return { role: isContext && role !== 'tool' ? 'system' : role, content, is_error };
}

/** `conversations.json` of ChatGPT's data export. */
export const chatGpt: Format = {
  names: ['chatgpt'],
  fits: ({ mapping }) => isRecord(mapping) && Object.values(mapping).some((node) => 'message' in recordOf(node)),
  read(value) {
    const written = branchOf(value)
      .map(({ message }) => message)
      .filter(isRecord);
    const model =
      written.map(({ metadata }) => recordOf(metadata).model_slug).findLast(Boolean) ?? value.default_model_slug;
    return [{ messages: written.map(messageOf), fields: { conversation: value.conversation_id ?? value.id, model } }];
  },
};
