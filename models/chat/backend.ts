import type { Attempt } from '../../core/session/attempt.js';
import type { ChatRequest, Completion } from '../../core/session/chat.js';
import type { CallRecord } from '../../core/transcript/schema.js';

/** A reply as it arrived, reasoning and all. */
export interface Answer
  extends Pick<Completion, 'text' | 'finish' | 'structured'>, Omit<CallRecord, 'id' | 'stored' | 'fresh'> {
  /** `cost` is what the server or the user's own provider charged, and not worked out from a price list. */
  billed?: boolean;
  /** The server sent an error in place of this reply, and so no token counts. */
  withheld?: boolean;
}

/** Filtered, empty or cut off. Servers and providers often leave the counts or the cost out of such a reply. */
export function isLost({ withheld, finish, text }: Answer): boolean {
  return withheld === true || finish !== 'stop' || text.trim() === '';
}

/** How to find a model's replies in a store of version 1. */
export interface FirstVersion {
  identity: unknown;
  /** Replies from before this time, in milliseconds, may be those of other code. */
  notBefore?: number;
  /** Its `sent` told what the provider was given, and not what went out. */
  sentUnseen?: boolean;
  /** False where version 1 is known to have sent this route something other than the request. */
  wasFaithful?(request: ChatRequest, call: CallRecord): boolean;
}

/** One of the four ways to reach a model. It makes a single attempt; retries, queues and the store are not its job. */
export interface Backend {
  /** The server whose `concurrency` limit applies. A model in this process has none, and no timeout or retry. */
  endpoint?: string;
  /** All that decides which model answers and how it is set up, and never a key. */
  identity: unknown;
  /** Absent if no reply of version 1 may be used. */
  firstVersion?: FirstVersion;
  /** Its config, with the keys that it sends, which a server might echo. */
  settings: object;
  send(attempt: Attempt, signal: AbortSignal): Promise<Answer>;
}
