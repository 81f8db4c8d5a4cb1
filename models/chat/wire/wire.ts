import { z } from 'zod';
import { LIMITS } from '../../../core/limits.js';
import type { Attempt } from '../../../core/session/attempt.js';
import { proxiedFetch } from '../../proxy.js';
import type { Answer } from '../backend.js';
import { asFailure, CallFailure } from '../failure.js';
import { wasCut } from '../history.js';
import { errorInside, failureOf } from './complaints.js';
import { parseJson, text, valuesIn } from './json.js';
import { readWireReply, type WireReply } from './replies.js';
import { sentIn } from './sent.js';

const servedSchema = z.object({ provider: text, system_fingerprint: text });

/** Stops reading at the limit, since a body may have no end. */
function bodyOf({ body }: Response): Promise<string> {
  let bytes = 0;
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > LIMITS.replyBytes) throw CallFailure.tooLong(`a body of over ${LIMITS.replyBytes / 1e6} MB`);
      controller.enqueue(chunk);
    },
  });
  return new Response(body?.pipeThrough(counting)).text();
}

/**
 * One call's HTTP exchange, seen from below the client library. Each library hides something: what it really sent, who
 * answered, Retry-After, or an error inside a 200. This gives all of them one behaviour.
 */
export class Wire {
  /** Set once the exchange has failed, whatever the library makes of that. */
  failure?: CallFailure;
  /** More than one if the library runs tools for the model. */
  exchanges = 0;
  private request: unknown;
  private values: unknown[] = [];
  private headers?: Headers;

  /** With `statusOnly`, the body is of an API that we do not know, in which `error` may mean anything. */
  constructor(
    private readonly signal: AbortSignal,
    private readonly statusOnly = false,
  ) {}

  readonly fetch = async (
    input: string | URL | Request,
    init?: RequestInit,
    transport: typeof fetch = proxiedFetch,
  ): Promise<Response> => {
    try {
      this.request = typeof init?.body === 'string' ? parseJson(init.body) : undefined;
      const response = await transport(input, { ...init, signal: this.signal });
      const body = await bodyOf(response);
      const values = valuesIn(body);
      if (!response.ok) throw failureOf(response, values, body);
      const error = !this.statusOnly && errorInside(values);
      if (error) throw failureOf(response, error, body);
      [this.values, this.headers] = [values, response.headers];
      this.exchanges += 1;
      return new Response(body || null, response);
    } catch (error) {
      this.failure = asFailure(error, 'network');
      throw this.failure;
    }
  };

  /** Waits for an SDK's request. Its complaints about a reply that did arrive are ignored: the SDKs disagree on what is valid. */
  async settle(request: Promise<unknown>): Promise<void> {
    await request.catch((error: unknown) => {
      if (this.failure || this.exchanges === 0) throw this.failure ?? error;
    });
  }

  /** The body of the reply, once one has arrived. */
  get reply(): unknown {
    return this.values.at(-1);
  }

  /** The settings in the request that went out, and who served it. */
  get record(): Pick<Answer, 'sent' | 'provider'> {
    const provider = this.headers?.get('x-inference-provider') ?? servedSchema.safeParse(this.reply).data?.provider;
    return { sent: sentIn(this.request), provider };
  }

  /** The model's reply, if one has arrived. Throws if the exchange failed, unless the server only withheld this reply. */
  read({ shape, messages }: Attempt): WireReply | undefined {
    if (this.failure) return this.failure.asReply();
    const reply = readWireReply(this.values, shape.schema);
    const read = reply?.usage?.input;
    const isOllama = servedSchema.safeParse(this.reply).data?.system_fingerprint === 'fp_ollama';
    if (isOllama && wasCut(messages, read)) {
      const message = `Ollama read only ${read} tokens of the history, and dropped the rest`;
      throw new CallFailure(message, undefined, { codes: ['history_dropped'] });
    }
    return reply;
  }

  /** For a body in which `read` found no reply. */
  get notAReply(): CallFailure {
    const message = `the server answered with no chat completion: ${JSON.stringify(this.reply) ?? 'not JSON'}`;
    return new CallFailure(message, undefined, { codes: ['network'] });
  }
}
