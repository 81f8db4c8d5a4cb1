import PQueue from 'p-queue';
import { CallFailure } from './failure.js';

const endpoints = new Map<string, Endpoint>();

/** The queue before one server. A 429 halves the calls in flight, and successes raise them again one at a time. */
export class Endpoint {
  /** The server has answered in this process, so its address is right. */
  reached = false;
  private readonly queue: PQueue;
  private cuts = 0;
  private successes = 0;

  private constructor(private limit: number) {
    this.queue = new PQueue({ concurrency: limit });
  }

  /** All columns share a server's queue. If they name different limits, the lowest holds. */
  static at(address: string, limit: number): Endpoint {
    const endpoint = endpoints.get(address) ?? new Endpoint(limit);
    endpoints.set(address, endpoint);
    endpoint.limit = Math.min(endpoint.limit, limit);
    endpoint.queue.concurrency = Math.min(endpoint.queue.concurrency, limit);
    return endpoint;
  }

  run<Result>(attempt: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.queue.add(
      async () => {
        const cutsAtStart = this.cuts;
        try {
          const result = await attempt();
          this.speedUp();
          return result;
        } catch (error) {
          // Calls that were already in flight at a cut tell of the same overload.
          if (error instanceof CallFailure && error.kind.crowded && cutsAtStart === this.cuts) this.easeOff();
          throw error;
        }
      },
      { signal },
    );
  }

  private easeOff(): void {
    this.cuts += 1;
    this.successes = 0;
    this.queue.concurrency = Math.ceil(this.queue.concurrency / 2);
  }

  private speedUp(): void {
    this.reached = true;
    this.successes += 1;
    if (this.successes < this.queue.concurrency) return;
    this.successes = 0;
    this.queue.concurrency = Math.min(this.limit, this.queue.concurrency + 1);
  }
}
