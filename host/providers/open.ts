import { randomUUID } from 'node:crypto';
import type { ProviderResponse } from 'promptfoo';
import { InputError } from '../../core/errors.js';
import type { Attempt } from '../../core/session/attempt.js';
import type { Host } from '../environment.js';
import { loadProvider, release, requireKey, uncached, type Provider } from './load.js';
import { priceListOf, type PriceList } from './prices.js';
import { callerIn, routeOf, type Route } from './routes.js';
import { withTap, type Config, type Fetch, type Tap } from './tap.js';

const CHAT_PATH =
  /\/(?:completions|responses|messages|api\/(?:chat|generate)|converse|invoke)$|:(?:\w*generateContent|rawPredict)$/i;

/** Makes one request of a provider's. It rejects if the request has failed. */
export type Exchange = (url: string, init?: RequestInit, transport?: Fetch) => Promise<Response>;

/** One of promptfoo's providers, ready to be called. */
export interface OpenProvider {
  provider: Provider;
  route: Route;
  /** The user's config, with `{{ env.X }}` filled in and what a provider file added. */
  settings: Config;
  prices(): Promise<PriceList | undefined>;
  /** One attempt, past promptfoo's own cache and retries. */
  call(attempt: Attempt, exchange: Exchange, abortSignal: AbortSignal): Promise<ProviderResponse>;
}

function isFollowed({ kind }: Route, url: string, init?: RequestInit): boolean {
  // A user's `transformResponse` may make requests of its own, which lack promptfoo's header.
  if (kind === 'http') return new Headers(init?.headers).has('x-promptfoo-version');
  return CHAT_PATH.test(new URL(url).pathname);
}

function tapOf(route: Route, amend: (body: Config) => Config, exchange: Exchange): Tap {
  return {
    amend: (path, body) =>
      route.amend && CHAT_PATH.test(path) ? JSON.stringify(amend(JSON.parse(body) as Config)) : body,
    async send(url, init, transport) {
      if (!isFollowed(route, url, init)) return (transport ?? fetch)(url, init);
      try {
        const response = await exchange(route.redirect?.(url) ?? url, init, transport);
        // With its rate-limit headers, promptfoo would drop a good reply that used up the allowance and ask again.
        const headers = [...response.headers].filter(([name]) => !/^x-ratelimit|^content-(?:length|enc)/.test(name));
        return new Response(response.body, { status: response.status, headers });
      } catch {
        // No layer of promptfoo retries a plain 400.
        const message = 'stand-in for a failed attempt, which social-lab handles';
        return Response.json({ message, error: { type: 'social-lab', message } }, { status: 400 });
      }
    },
  };
}

/** Rejects with an InputError if the provider could never be called. */
export async function openProvider(id: string, userConfig: Config, host: Host): Promise<OpenProvider> {
  const provider = await loadProvider(id, userConfig, host);
  await requireKey(id, provider);
  const route = routeOf(provider, host);
  if (route.address !== undefined && !URL.canParse(route.address)) {
    throw new InputError(`The address of ${id} is not set, or is not a URL. Set \`apiBaseUrl\` in its \`config\`.`);
  }
  await route.prepare?.(provider);
  const own: Config = { ...userConfig, ...(provider.config as Config | undefined), showThinking: false };
  const { basePath, ...settings } = own;

  function callOn(
    called: Provider,
    ...[attempt, exchange, abortSignal]: Parameters<OpenProvider['call']>
  ): Promise<ProviderResponse> {
    const config = route.configure(attempt, own);
    const isVendor = route.kind === 'vendor';
    // Some providers read their own config and some the prompt's. A view of the provider carries this call's.
    const configured = isVendor ? Object.assign(Object.create(callerIn(called)) as Provider, { config }) : called;
    const bareText = attempt.delivery?.oneText && !isVendor ? attempt.messages[0]?.content : undefined;
    const prompt = bareText ?? JSON.stringify(attempt.messages);
    // The prompt holds the whole history. An agent that remembers by session must start each attempt from nothing.
    const vars = { sessionId: randomUUID() };
    const context = { vars, prompt: { raw: prompt, label: attempt.shape.name, config }, bustCache: true };
    const call = (): Promise<ProviderResponse> => uncached(() => configured.callApi(prompt, context, { abortSignal }));
    const amend = (body: Config): Config => route.amend?.(body, attempt, own) ?? body;
    return route.kind === 'unseen' ? call() : withTap(tapOf(route, amend, exchange), call);
  }

  let prices: Promise<PriceList | undefined> | undefined;
  return {
    provider,
    route,
    settings,
    prices: () => (prices ??= priceListOf(id, provider, host)),
    async call(attempt, exchange, abortSignal) {
      if (!attempt.delivery?.newInstance || route.kind === 'vendor')
        return callOn(provider, attempt, exchange, abortSignal);
      const instance = await loadProvider(id, userConfig, host);
      return callOn(instance, attempt, exchange, abortSignal).finally(() => release(instance));
    },
  };
}
