import type { ProviderResponse } from 'promptfoo';
import type { Attempt } from '../../../core/session/attempt.js';
import { settingsOf } from '../../../host/providers/load.js';
import { openProvider, type Exchange, type OpenProvider } from '../../../host/providers/open.js';
import type { Config } from '../../../host/providers/tap.js';
import type { Host } from '../../spec.js';
import { isLost, type Answer, type Backend } from '../backend.js';
import { asFailure, CallFailure } from '../failure.js';
import { keyMask } from '../../../host/secrets.js';
import { finishOf, readWireReply, textOfParts } from '../wire/replies.js';
import { usageOf } from '../wire/usage.js';
import { Wire } from '../wire/wire.js';
import { identityOf } from './identity.js';

const USERS_OWN = /^(?:file|exec|python|golang|ruby|package|https?|wss?|websocket|webhook)(?::|$)/;

/** A provider's word for what its model said. */
function reportedIn(response: ProviderResponse): Answer {
  if (response.finishReason === 'error') throw new CallFailure('the model failed in the middle of its reply');
  const output: unknown = textOfParts(response.output) ?? response.output ?? '';
  const { prompt, completion, total } = response.tokenUsage ?? {};
  return {
    text: typeof output === 'string' ? output : JSON.stringify(output),
    structured: typeof output !== 'string' || undefined,
    finish: response.isRefusal ? 'refusal' : finishOf(response.finishReason),
    usage: usageOf({ input: prompt, output: completion, total }),
    // Some providers report 0 for a model whose price they do not know.
    cost: typeof response.cost === 'number' && response.cost > 0 ? response.cost : undefined,
  };
}

/**
 * promptfoo gives no cost for many a reply that was filtered, empty or cut off. And it prices only the tokens that the
 * server calls the completion, which may leave out the thinking.
 */
async function listedCost(
  opened: OpenProvider,
  response: ProviderResponse,
  answer: Answer,
): Promise<number | undefined> {
  const { cost } = reportedIn(response);
  const { usage } = answer;
  if (!usage) return cost;
  const lacksThinking = !opened.route.pricesThinking && usage.output > (response.tokenUsage?.completion ?? 0);
  const needsList = cost === undefined ? isLost(answer) : lacksThinking;
  return needsList ? (await opened.prices())?.costOf(usage) : cost;
}

/** The reply is read on the wire, since promptfoo mixes reasoning into some, and fails on others that are sound. */
async function vendorAnswer(opened: OpenProvider, attempt: Attempt, wire: Wire, outcome: Outcome): Promise<Answer> {
  const { response = {}, failure } = outcome;
  // A reply that was streamed or polled for is whole only in the provider's hands.
  const read = wire.read(attempt) ?? readWireReply([response.raw], attempt.shape.schema);
  if (!read && wire.exchanges > 0 && (failure || !response.output)) throw wire.notAReply;
  // The provider runs the user's tools, and then gives their results.
  const needsProvider = read?.text === undefined || read.callsTools;
  if (needsProvider && failure) throw failure;

  const reported = reportedIn(response);
  const { callsTools, ...reply } = read ?? { ...reported, callsTools: false };
  const usage = wire.exchanges > 1 ? reported.usage : (reply.usage ?? reported.usage);
  const answer = {
    ...reply,
    text: (needsProvider ? undefined : reply.text) ?? reported.text,
    structured: needsProvider ? reported.structured : undefined,
    usage,
    ...wire.record,
  };
  return { ...answer, cost: reply.cost ?? (await listedCost(opened, response, answer)) };
}

interface Outcome {
  response?: ProviderResponse;
  failure?: CallFailure;
}

/** A provider may throw its error or return it. */
async function outcomeOf(call: Promise<ProviderResponse | undefined>): Promise<Outcome> {
  try {
    const response = await call;
    if (typeof response !== 'object' || response === null) throw new TypeError('callApi must return { output }');
    const error: unknown = response.error;
    if (!error) return { response };
    const text = typeof error === 'string' ? error : error instanceof Error ? String(error) : JSON.stringify(error);
    return { failure: CallFailure.described(text, response.metadata?.http?.status) };
  } catch (error) {
    return { failure: asFailure(error) };
  }
}

/** Any promptfoo provider, called past promptfoo's own cache and retries. */
export async function openPromptfoo(id: string, userConfig: Config, host: Host): Promise<Backend> {
  const opened = await openProvider(id, userConfig, host);
  const { kind, address } = opened.route;
  const settings = settingsOf(id, opened.provider, opened.settings);
  const withoutKeys = keyMask(settings, host);

  return {
    endpoint: address === undefined ? id.replace(/^(?!\w+:\/\/)([^:]+):.*/, '$1') : new URL(address).origin,
    ...identityOf(id, opened, host),
    settings,
    async send(attempt, signal) {
      const wire = new Wire(signal, kind === 'http');
      const exchange: Exchange = async (url, init, transport) => {
        const response = await wire.fetch(url, init, transport);
        // promptfoo logs what it gets. The user's own API may be handing out a token that the provider needs.
        return kind === 'http' ? response : new Response(withoutKeys(await response.text()), response);
      };
      const outcome = await outcomeOf(opened.call(attempt, exchange, signal));
      if (kind === 'vendor') return vendorAnswer(opened, attempt, wire, outcome);
      const failure = wire.failure ?? outcome.failure;
      return failure ? failure.asReply() : { ...reportedIn(outcome.response ?? {}), billed: USERS_OWN.test(id) };
    },
  };
}
