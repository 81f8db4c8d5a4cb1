import type { FieldValues } from '../../../../files/fields.js';
import { recordOf } from '../fields.js';

/** One step of a trace or of a gateway's log. */
export interface Call {
  /** An `outer` step holds others, and counts only where its trace has no call of a model. */
  kind: 'model' | 'tool' | 'outer';
  /** The messages that it was sent, and those that it gave. */
  asked: unknown[];
  reply: unknown[];
  failed?: boolean;
  trace?: string;
  /** When it began. */
  time?: unknown;
}

/**
 * What a value of some format holds: a conversation's messages, one message of it, or a call in it.
 * `fields` may name its `conversation`, `model` and `claim`, and the rest are tags.
 */
export type Held = { fields: FieldValues } & ({ messages: unknown[] } | { message: FieldValues } | { call: Call });

export interface Format {
  /** For `--format`. */
  names: readonly string[];
  fits(value: FieldValues): boolean;
  read(value: FieldValues): Held[];
}

/** A node of a tree that only joins its parent to its children. */
export const LINK_ONLY = { role: 'system', content: null } as const;

export function isLinkOnly(message: unknown): boolean {
  const { role, content } = recordOf(message);
  return role === LINK_ONLY.role && content === LINK_ONLY.content;
}
