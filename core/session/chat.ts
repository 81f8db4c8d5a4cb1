import type { Slot } from '../transcript/queries.js';
import type { CallRecord } from '../transcript/schema.js';

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface ValueSchema {
  type: 'string' | 'number' | 'integer';
  enum?: (string | number)[];
}

/** A JSON object's schema, in the subset that strict structured-output servers accept. */
export interface ReplySchema {
  type: 'object';
  properties: Record<string, ValueSchema | { type: 'array'; items: ReplySchema; enum?: never }>;
  required: string[];
  additionalProperties: false;
}

/** How a request reaches a user's agent. */
export interface Delivery {
  /** No schema is sent. */
  prose: boolean;
  /** `messages` is one user message, and a provider of the user's own gets its bare text. */
  oneText: boolean;
  /** The provider is constructed anew for this call. */
  newInstance: boolean;
}

export interface ChatRequest {
  /** One system message, then user and assistant in strict turns, starting and ending with the user. */
  messages: Message[];
  shape: { name: string; schema: ReplySchema };
  /** Absent leaves the server's default. */
  temperature?: number;
  seed: number;
  /** Tells apart requests that read the same but must be sampled independently. */
  slot: Slot & { repeat: number };
  /** Absent for a bare model. */
  delivery?: Delivery;
}

export interface Completion {
  /** What the model said, without its reasoning. Empty if it said nothing. */
  text: string;
  /** `length` means the token limit ended the reply. */
  finish: 'stop' | 'length' | 'refusal';
  /** The provider's output was an object, and `text` is its JSON. */
  structured?: boolean;
  /** What an agent's `parse` made of the output, or why it failed. */
  parsed?: Record<string, unknown> | Error;
  call: CallRecord;
  /** Hides the values of the environment and the config, in a reply that turns out to be no answer. */
  mask?: (text: string) => string;
}

/** One model, ready to answer. It rejects when a call has failed for good, which ends the debate. */
export type Chat = (request: ChatRequest) => Promise<Completion>;
