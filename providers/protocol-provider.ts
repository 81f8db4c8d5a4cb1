import type {
  ApiProvider,
  CallApiContextParams,
  CallApiOptionsParams,
  ProviderOptions,
  ProviderResponse,
} from 'promptfoo';
import { checkedAssertions } from '../assertions/in-test.js';
import { checkJudge } from '../assertions/judge.js';
import { requireColumnRuns, requireScorersRun } from '../assertions/runtime.js';
import { messageOf } from '../core/errors.js';
import { resumable } from '../host/interrupt.js';
import type { WrittenTest } from '../host/test.js';
import { ChatPool } from '../models/chat/index.js';
import { variable } from '../host/environment.js';
import type { Host } from '../models/spec.js';
import { columnOf } from '../protocols/column.js';
import type { LiveProtocol } from '../protocols/index.js';
import { errorResponse, responseOf } from './response.js';
import { runWithModels } from './run.js';

/** A promptfoo provider that holds one whole debate per test. A bad config is refused when it is constructed. */
export class ProtocolProvider implements ApiProvider {
  /** As the user wrote it. promptfoo saves this with the results. */
  readonly config: unknown;

  // promptfoo copies and saves a provider's properties. Functions survive the copy, and keep `env` out of the results.
  readonly id: () => string;
  readonly host: () => Host;
  readonly callApi: (
    prompt: string,
    context?: CallApiContextParams,
    options?: CallApiOptionsParams,
  ) => Promise<ProviderResponse>;

  constructor(protocol: LiveProtocol, given: ProviderOptions = {}) {
    this.config = given.config;
    const { basePath = '', ...written } = (given.config ?? {}) as { basePath?: string };
    const host: Host = { basePath, env: given.env };
    const column = columnOf(protocol, written, host);
    requireColumnRuns(column);
    const { cast } = column;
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
        for (const { config } of assertions) await checkJudge(config, host);
        return responseOf(await runWithModels({ pool, cast, context, options }, hold));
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
