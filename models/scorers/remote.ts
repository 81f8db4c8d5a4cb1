import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { Endpoint } from '../chat/endpoint.js';
import { asFailure } from '../chat/failure.js';
import { callOptionsShape } from '../chat/options.js';
import { withRetries, withTimeout } from '../chat/retry.js';
import { variable } from '../../host/environment.js';
import { errorMask } from '../../host/secrets.js';
import { type Passage, scoreInChunks } from '../chunks.js';
import type { Host } from '../spec.js';
import type { Backend, ScorerKind } from './backend.js';
import type { HostedScorer } from './hosted.js';

/** A server cuts a long text without saying so. This much prose fits the smallest common window, 256 tokens. */
const CHUNK_BYTES = 1000;
const CALLS = z.object(callOptionsShape).parse({ timeoutMs: 60_000 });

/** Gives a hosted scorer the queue, timeout and retries that chat models have. */
export function remoteBackend(kind: ScorerKind, name: string, scorer: HostedScorer, host: Host): Backend {
  const endpoint = Endpoint.at(`${scorer.endpoint} for scores`, CALLS.concurrency);
  const attempt = (passage: Passage): Promise<number[]> =>
    withTimeout(CALLS.timeoutMs, (signal) => scorer.send(passage, signal)).catch((error: unknown) => {
      throw error instanceof InputError ? error : asFailure(error);
    });
  const call = (passage: Passage): Promise<number[]> =>
    withRetries(endpoint, CALLS, () => attempt(passage)).catch((error: unknown) => {
      if (error instanceof InputError) throw error;
      throw new Error(`The scorer ${name} failed: ${asFailure(error).describe(errorMask(scorer.settings, host))}`);
    });
  const fits = (passage: Passage): boolean => Buffer.byteLength(passage.join('')) <= CHUNK_BYTES;

  return {
    info: { kind, name },
    // A hosted model names no revision, so like stored calls its scores belong to one run.
    identity: [scorer.identity, variable('SOCIAL_LAB_RUN', host)],
    async score(passages, firstWindowOnly) {
      if (firstWindowOnly) {
        throw new InputError(`As published, texts are cut at a token count that ${name} hides. Use a local: scorer.`);
      }
      return scoreInChunks(passages, fits, (chunks) => Promise.all(chunks.map(call)));
    },
  };
}
