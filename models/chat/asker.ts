import { digest } from '../../core/digest.js';
import type { Attempt } from '../../core/session/attempt.js';
import type { ChatRequest, Message } from '../../core/session/chat.js';
import type { CallRecord } from '../../core/transcript/schema.js';
import type { Answer, ChatBackend } from './backend.js';
import { Endpoint, withTimeout } from './endpoint.js';
import type { Feature } from './failure-kinds.js';
import { asFailure, type CallFailure } from './failure.js';
import type { CallOptions } from './options.js';

function folded(messages: Message[]): Message[] {
  const [system, first, ...rest] = messages;
  if (system?.role !== 'system' || !first) return messages;
  return [{ role: first.role, content: `${system.content}\n\n${first.content}` }, ...rest];
}

/** The request without the features that the model has rejected. */
function attemptOf(request: ChatRequest, options: CallOptions, rejected: ReadonlySet<Feature>): Attempt {
  const formats = request.delivery?.prose ? [] : (['json_schema', 'json_object'] as const);
  return {
    messages: options.foldSystem || rejected.has('system') ? folded(request.messages) : request.messages,
    shape: request.shape,
    delivery: request.delivery,
    temperature: rejected.has('temperature') ? undefined : request.temperature,
    seed: rejected.has('seed') ? undefined : request.seed,
    maxTokens: options.maxTokens,
    limitName: rejected.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens',
    format: formats.find((format) => !rejected.has(format)) ?? 'text',
    cacheMarks: !rejected.has('cache_control'),
  };
}

/** What a call went without that may change its answer. promptfoo itself drops the temperature of a reasoning model. */
function steppedDownIn(
  request: ChatRequest,
  rejected: ReadonlySet<Feature>,
  sent: CallRecord['sent'],
): CallRecord['steppedDown'] {
  const lostTemperature =
    request.temperature !== undefined && (sent ? sent.temperature === undefined : rejected.has('temperature'));
  const lost = (['temperature', 'seed', 'system', 'json_schema', 'json_object'] as const).filter((feature) =>
    feature === 'temperature' ? lostTemperature : rejected.has(feature),
  );
  return lost.length > 0 ? lost : undefined;
}

function withFolding(answer: Answer, request: ChatRequest, attempt: Attempt): Answer {
  return attempt.messages === request.messages ? answer : { ...answer, sent: { ...answer.sent, foldSystem: true } };
}

function featuresOf(attempt: Attempt): Record<Feature, boolean> {
  return {
    max_tokens: attempt.limitName === 'max_tokens',
    temperature: attempt.temperature !== undefined,
    seed: attempt.seed !== undefined,
    cache_control: attempt.cacheMarks,
    system: attempt.messages[0]?.role === 'system',
    json_schema: attempt.format === 'json_schema',
    json_object: attempt.format === 'json_object',
  };
}

const rejectedByModel = new Map<string, Set<Feature>>();

/** Hooks for whoever pays: `admit` runs as the call leaves the queue, `arrived` before the next one does. */
export interface Meter {
  admit(): void;
  arrived(answer: Answer): void;
}

/** Asks one model. Behind a server it has a queue, a timeout, retries and step-downs. */
export class Asker {
  private readonly endpoint?: Endpoint;
  private readonly rejected: Set<Feature>;
  /** The failure that every further call would meet, such as an account without credit. */
  private halt?: CallFailure;

  constructor(
    private readonly backend: ChatBackend,
    private readonly options: CallOptions,
  ) {
    if (backend.endpoint !== undefined) this.endpoint = Endpoint.at(backend.endpoint, options.concurrency);
    const model = digest(backend.identity);
    this.rejected = rejectedByModel.get(model) ?? new Set();
    rejectedByModel.set(model, this.rejected);
  }

  async ask(request: ChatRequest, meter: Meter, signal: AbortSignal): Promise<Answer> {
    // A model in this process waits in its own queue for as long as it must, and would fail the same way twice.
    if (!this.endpoint) {
      meter.admit();
      const attempt = attemptOf(request, this.options, this.rejected);
      return withFolding(await this.backend.send(attempt, signal), request, attempt);
    }
    const attempt = async (number: number): Promise<Answer> => {
      if (this.halt) throw this.halt;
      if (number === 1) meter.admit();
      const answer = await this.sendSteppingDown(request, signal);
      meter.arrived(answer);
      return answer;
    };
    return this.endpoint.withRetries(this.options.retries, attempt, signal);
  }

  /** A feature is given up for good only once the model has answered without it, which shows that it was to blame. */
  private async sendSteppingDown(request: ChatRequest, signal: AbortSignal, suspects: Feature[] = []): Promise<Answer> {
    const without = new Set([...this.rejected, ...suspects]);
    const attempt = attemptOf(request, this.options, without);
    try {
      const began = performance.now();
      const answer = await withTimeout(this.options.timeoutMs, (timeout) =>
        this.backend.send(attempt, AbortSignal.any([signal, timeout])),
      );
      suspects.forEach((feature) => this.rejected.add(feature));
      const ms = Math.round(performance.now() - began);
      return {
        ...withFolding(answer, request, attempt),
        ms,
        steppedDown: steppedDownIn(request, without, answer.sent),
      };
    } catch (error) {
      const failure = asFailure(error);
      if (failure.kind.then === 'halt') this.halt = failure;
      const feature = failure.said.blamed?.find((each) => featuresOf(attempt)[each]);
      if (feature === undefined) throw failure;
      return this.sendSteppingDown(request, signal, [...suspects, feature]);
    }
  }
}
