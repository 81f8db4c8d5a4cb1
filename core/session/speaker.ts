import type { Chat, Delivery, Message } from './chat.js';
import { quote, render, type Templates } from './templates.js';

export type AgentTemplates = Templates & {
  prose: Record<'text' | 'label' | 'number' | 'numbers' | 'retry', string>;
  addressing: Record<'prose', string>;
  oneText: Record<'said', string>;
  reader: Record<'system' | 'label' | 'number', string>;
  language: Record<'system', string>;
};

/** How a user's agent is spoken to. */
export interface Manner {
  delivery: Delivery;
  /** Its own system text. */
  system?: string;
}

/** Whoever answers for a seat. */
export interface Speaker {
  chat: Chat;
  /** Absent for a bare model. */
  manner?: Manner;
  /** Reads a decision that an agent did not state in a line of its own. */
  reader?: Chat;
  language?: string;
  templates: AgentTemplates;
}

export type Speakers = (seat: string) => Speaker;

/** The history as one message. Earlier replies are quoted, so that none can pose as an instruction. */
function asOneMessage(messages: Message[], said: string): Message[] {
  const parts = messages.map(({ role, content }) =>
    role === 'assistant' ? render(said, { text: quote(content) }) : content,
  );
  return [{ role: 'user', content: parts.join('\n\n') }];
}

/** A history as this speaker is sent it. An agent's own system text is added here, so no template can pass it on. */
export function addressedTo({ manner, language, templates }: Speaker, history: Message[]): Message[] {
  const [system, ...turns] = history as [Message, ...Message[]];
  const parts = [manner?.system, system.content, language && render(templates.language.system, { language })];
  const messages: Message[] = [{ role: 'system', content: parts.filter(Boolean).join('\n\n') }, ...turns];
  return manner?.delivery.oneText ? asOneMessage(messages, templates.oneText.said) : messages;
}
