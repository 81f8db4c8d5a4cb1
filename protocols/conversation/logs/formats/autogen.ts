import { isRecord } from '../../../../files/documents.js';
import type { FieldValues } from '../../../../files/fields.js';
import { recordOf, recordsOf } from '../fields.js';
import { type Format, LINK_ONLY } from './format.js';

const SPOKEN = /^(?:Text|MultiModal|Handoff|Stop|User|Assistant|Structured)Message\b/;
/** The type of part that each other message or event amounts to. */
const PART_TYPES: Record<string, string> = {
  ThoughtEvent: 'reasoning',
  ToolCallRequestEvent: 'tool_call',
  CodeGenerationEvent: 'tool_call',
};
const RESULTS =
  /^(?:ToolCallExecutionEvent|ToolCallSummaryMessage|FunctionExecutionResultMessage|CodeExecutionEvent|MemoryQueryEvent)$/;
/** They run the team, or repeat a message piece by piece. */
const UNSAID = /^(?:ModelClientStreamingChunk|SelectSpeaker|Selector|UserInputRequested)Event$/;

/** A message or event of AgentChat, or a message of a model's context. */
export function fromAutoGen(value: FieldValues): FieldValues | undefined {
  const { type, source: name, content, models_usage: usage, thought, created_at } = value;
  if (typeof type !== 'string' || !/(?:Message|Event)(?:\[.*\])?$/.test(type)) return undefined;
  if (RESULTS.test(type)) return { role: 'tool', content: JSON.stringify(content ?? value.result), created_at };
  if (typeof name !== 'string') return undefined;
  if (UNSAID.test(type)) return { ...LINK_ONLY, created_at };
  // What a person says through a proxy used no model.
  const isPerson = name === 'user' || type === 'UserMessage' || (usage === null && SPOKEN.test(type));
  const about = { role: isPerson ? 'user' : 'assistant', name, reasoning: thought, created_at };
  if (type === 'AssistantMessage' && Array.isArray(content)) return { ...about, tool_calls: content };
  if (!SPOKEN.test(type)) return { ...about, content: [{ type: PART_TYPES[type] ?? type, content }] };
  if (isRecord(content)) return { ...about, content: JSON.stringify(content) };
  return {
    ...about,
    content: Array.isArray(content)
      ? content.map((each: unknown) => (isRecord(each) ? { type: 'image' } : each))
      : content,
  };
}

/** A team's saved state. Its manager's thread has the talk, which each agent's context repeats. */
export const autoGen: Format = {
  names: ['autogen'],
  fits: ({ agent_states: states }) => isRecord(states),
  read: ({ agent_states: states, team_id: conversation }) =>
    recordsOf(Object.values(recordOf(states))).flatMap(({ message_thread: messages }) =>
      Array.isArray(messages) ? { messages, fields: { conversation } } : [],
    ),
};
