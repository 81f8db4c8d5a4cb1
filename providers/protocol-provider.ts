import { checkedAssertions } from '../assertions/in-test.js';
import { checkJudge } from '../assertions/judge.js';
import { requireFreeName } from '../assertions/own-measures.js';
import { requireColumnRuns, requireScorersRun } from '../assertions/runtime.js';
import { messageOf } from '../core/errors.js';
import { storeWanted } from '../host/cache.js';
import type {
  ApiProvider,
  CallApiOptionsParams,
  CallContext,
  ProviderOptions,
  ProviderResponse,
} from '../host/contract.js';
import { type Host, variable } from '../host/environment.js';
import { resumable } from '../host/interrupt.js';
import { errorResponse } from '../host/response.js';
import type { WrittenTest } from '../host/test.js';
import { ChatPool } from '../models/chat/pool.js';
import { columnOf, openCast } from '../protocols/column.js';
import type { LiveProtocol } from '../protocols/index.js';
import { responseOf } from './response.js';
import { whileUnderWay } from './under-way.js';

/** A promptfoo provider that holds one whole debate per test. A bad config is refused when it is constructed. */
export class ProtocolProvider implements ApiProvider {
  /** As the user wrote it. promptfoo saves this with the results. */
  readonly config: unknown;

  // promptfoo copies and saves a provider's properties. Functions survive the copy, and keep `env` out of the results.
  readonly id: () => string;
  readonly host: () => Host;
  readonly callApi: (
    prompt: string,
    context?: CallContext,
    options?: CallApiOptionsParams,
  ) => Promise<ProviderResponse>;

  constructor(protocol: LiveProtocol, given: ProviderOptions = {}) {
    this.config = given.config;
    const { basePath = '', ...written } = (given.config ?? {}) as { basePath?: string };
    const host: Host = { basePath, env: given.env };
    const column = columnOf(protocol, written, host);
    requireColumnRuns(column);
    const pool = new ChatPool(column.config, host);

    this.id = () => column.id;
    this.host = () => host;
    const respond: ProtocolProvider['callApi'] = async (_prompt, context, options) => {
      try {
        const test = { ...(context?.test as WrittenTest), vars: context?.vars };
        const hold = column.prepare(test, { repeat: context?.repeatIndex ?? 0, run: variable('SOCIAL_LAB_RUN', host) });
        // A slip in an assertion is found before the debate is paid for.
        const assertions = await checkedAssertions(test, basePath);
        requireScorersRun(assertions);
        for (const { scoring } of assertions) requireFreeName(scoring, protocol);
        for (const { config } of assertions) await checkJudge(config, host);
        const signal = options?.abortSignal;
        return await whileUnderWay({ signal, logger: context?.logger }, async (countReply) => {
          const chats = await openCast(column.cast, pool, { useStore: await storeWanted(context), signal });
          return responseOf(await hold((seat) => (request) => chats(seat)(request).finally(countReply)));
        });
      } catch (error) {
        return errorResponse(messageOf(error));
      }
    };
    this.callApi = async (prompt, context, options) =>
      resumable(await respond(prompt, context, options), context, options);
  }
}

export function providerOf(protocol: LiveProtocol): new (options?: ProviderOptions) => ProtocolProvider {
  return class extends ProtocolProvider {
    constructor(options?: ProviderOptions) {
      super(protocol, options);
    }
  };
}
