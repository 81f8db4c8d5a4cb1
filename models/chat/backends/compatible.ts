import type { OpenAI } from 'openai';
import { firstVersionAddress, keylessAddress } from '../../../core/credentials.js';
import { InputError } from '../../../core/errors.js';
import { variable } from '../../../host/environment.js';
import type { Host, ServerSpec } from '../../spec.js';
import { openAiSdk } from '../../sdks.js';
import type { Backend } from '../backend.js';
import { Wire } from '../wire/wire.js';
import { bodyOf, complete } from './chat-completions.js';

interface Server extends Pick<Backend, 'identity' | 'settings'> {
  endpoint: string;
  clientOver: (wire: Wire) => Promise<OpenAI>;
}

function keyOf({ name, apiKeyEnv }: ServerSpec, host: Host): string | undefined {
  if (apiKeyEnv === undefined) return undefined;
  const key = variable(apiKeyEnv, host);
  if (key !== undefined) return key;
  // What is not a variable's name may be the key itself, and must not be printed.
  throw new InputError(
    /^[A-Z_][A-Z0-9_]*$/.test(apiKeyEnv)
      ? `${name} needs an API key: set the environment variable ${apiKeyEnv}.`
      : `${name} needs an API key: \`apiKeyEnv\` must be the name of an environment variable that is set, not the key.`,
  );
}

/** `{ baseUrl, name }`: any server that speaks OpenAI's API. */
export function compatibleServer(spec: ServerSpec, host: Host): Server {
  const key = keyOf(spec, host);
  const url = new URL(spec.baseUrl);
  if (url.username || url.password) {
    throw new InputError(`The baseUrl of ${spec.name} holds a password. Name a variable in \`apiKeyEnv\` instead.`);
  }
  const query = Object.fromEntries(url.searchParams);
  // The SDK would add the key, organisation and headers that the environment holds for OpenAI itself.
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };

  return {
    endpoint: url.origin,
    identity: { baseUrl: keylessAddress(spec.baseUrl), name: spec.name },
    settings: { key, query: url.search && spec.baseUrl },
    async clientOver(wire) {
      const { OpenAI } = await openAiSdk();
      return new OpenAI({
        baseURL: url.origin + url.pathname.replace(/\/(?:chat\/completions|embeddings)\/?$/, ''),
        defaultQuery: query,
        apiKey: 'unused',
        maxRetries: 0,
        logLevel: 'off',
        fetch: (input, init) => wire.fetch(input, { ...init, headers }),
      });
    },
  };
}

export function openCompatible(spec: ServerSpec, host: Host): Backend {
  const { clientOver, ...server } = compatibleServer(spec, host);
  return {
    ...server,
    firstVersion: { identity: { baseUrl: firstVersionAddress(spec.baseUrl), name: spec.name } },
    async send(attempt, signal) {
      const wire = new Wire(signal);
      const client = await clientOver(wire);
      return complete(wire, attempt, client.chat.completions.create(bodyOf(spec.name, attempt)));
    },
  };
}
