import { z } from 'zod';
import { messageOf } from '../../core/errors.js';
import type { Mask } from '../../host/secrets.js';
import type { Answer } from './backend.js';
import { kindOf, type FailureKind } from './failure-kinds.js';

const LONGEST_MESSAGE = 500;
/** Of an error's text, before any pattern is run over it. */
const LONGEST_READ = 100_000;

/** Waiting longer than this for one call would look like a hang, and a rerun resumes anyway. */
const LONGEST_RETRY_AFTER_MS = 300_000;

interface Details {
  /** The server's names for the error, or where it came from: `network` or `provider`. */
  codes?: string[];
  /** The field of the request that the server blames. */
  param?: string;
  retryAfterMs?: number;
}

/** Ends between words, since half a key would escape the masks. */
function startOf(message: string): string {
  return message.length > LONGEST_READ ? message.slice(0, LONGEST_READ).replace(/[\s",][^\s",]*$/, '') : message;
}

/** One failed attempt. Without a status, no HTTP error came back: the connection broke, or the reply made no sense. */
export class CallFailure extends Error {
  override name = 'CallFailure';
  readonly kind: FailureKind;

  constructor(
    message: string,
    readonly status?: number,
    readonly details: Details = {},
  ) {
    super(startOf(message));
    const kind = kindOf(this.message, status, details.codes ?? []);
    const wait = details.retryAfterMs ?? 0;
    this.kind =
      kind.then === 'retry' && wait > LONGEST_RETRY_AFTER_MS
        ? { then: 'halt', remedy: `The server asks for a wait of ${Math.ceil(wait / 60_000)} minutes.` }
        : kind;
  }

  /** From a provider's error text, which may name its status. */
  static described(error: string, status?: number, codes: string[] = []): CallFailure {
    const named = /\b(?:status|HTTP|error|code)\W{1,3}([45]\d\d)\b/i.exec(error)?.[1];
    const known = [status, Number(named)].find((code) => code !== undefined && code >= 400);
    return new CallFailure(error, known, { codes: [...codes, 'provider'] });
  }

  static tooLong(size: string): CallFailure {
    return new CallFailure(`the reply has ${size}`, undefined, { codes: ['reply_too_long'] });
  }

  /** The reply that a filter or a check of the JSON amounts to. Any other failure is thrown. */
  asReply(): Pick<Answer, 'text' | 'finish' | 'withheld'> {
    if (this.kind.then === 'refusal') return { text: this.message, finish: 'refusal', withheld: true };
    // Not the server's own words, which quote the reply and its allowed values.
    if (this.kind.then === 'ask-again')
      return { text: 'The server discarded a reply that was not valid JSON.', finish: 'stop', withheld: true };
    throw this;
  }

  /** For the user. Shorten only after keys are removed, or half a key would stay. */
  describe(mask: Mask): string {
    const said = mask(this.message).replace(/\s+/g, ' ').trim().slice(0, LONGEST_MESSAGE).replace(/\.$/, '');
    return `${this.status === undefined ? '' : `HTTP ${this.status}: `}${said || 'no message'}. ${this.kind.remedy}`;
  }
}

/** Node's fetch says only "fetch failed", and keeps the reason in `cause`. */
function reasonsOf(error: unknown): string[] {
  if (!(error instanceof Error)) return [messageOf(error)];
  const reason = error.message || ('code' in error ? String(error.code) : error.name);
  return error.cause === undefined ? [reason] : [reason, ...reasonsOf(error.cause)];
}

/** What the errors of the vendors' SDKs carry, which a user's provider may let through. */
const thrownSchema = z.object({
  name: z.string().catch(''),
  code: z.string().catch(''),
  status: z.int().optional().catch(undefined),
});

export function asFailure(error: unknown, from: 'network' | 'provider' = 'provider'): CallFailure {
  if (error instanceof CallFailure) return error;
  const message = reasonsOf(error).join(': ');
  if (from === 'network') return new CallFailure(message, undefined, { codes: [from] });
  const { name = '', code = '', status } = thrownSchema.safeParse(error).data ?? {};
  return CallFailure.described(message, status, [name, code]);
}
