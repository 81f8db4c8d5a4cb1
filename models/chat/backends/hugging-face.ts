import { firstVersionAddress, keylessAddress } from '../../../core/credentials.js';
import { InputError } from '../../../core/errors.js';
import { variable } from '../../../host/environment.js';
import { huggingFaceSdk } from '../../sdks.js';
import type { Host } from '../../spec.js';
import type { Backend } from '../backend.js';
import { Wire } from '../wire/wire.js';
import { bodyOf, complete } from './chat-completions.js';

const ROUTER = 'https://router.huggingface.co';

export function huggingFaceRouter(model: string, host: Host): { router: string; accessToken: string } {
  if (!/^[\w.-]+\/[\w.-]+(?::[\w.-]+)?$/.test(model)) {
    throw new InputError(`"hf:${model}" names no model. Write hf:<owner>/<name> or hf:<owner>/<name>:<provider>.`);
  }
  const accessToken = variable('HF_TOKEN', host);
  if (!accessToken?.startsWith('hf_')) {
    throw new InputError(`hf:${model} needs an access token: set HF_TOKEN to one, which starts with "hf_".`);
  }
  const router = (variable('SOCIAL_LAB_HF_ROUTER', host) ?? ROUTER).replace(/\/+$/, '');
  if (!URL.canParse(router)) throw new InputError(`SOCIAL_LAB_HF_ROUTER must be an address such as ${ROUTER}.`);

  return { router, accessToken };
}

/** `hf:<repo>[:<provider>]`. The router reads the provider from the model's name, so nothing is looked up first. */
export function openHuggingFace(model: string, host: Host): Backend {
  const { router, accessToken } = huggingFaceRouter(model, host);
  return {
    endpoint: new URL(router).origin,
    identity: { router: keylessAddress(router), model },
    firstVersion: { identity: { router: firstVersionAddress(router), model } },
    settings: { accessToken },
    async send(attempt, signal) {
      const { chatCompletion } = await huggingFaceSdk();
      const wire = new Wire(signal);
      const request = chatCompletion(
        { ...bodyOf(model, attempt), accessToken },
        {
          retry_on_error: false,
          billTo: variable('HF_BILL_TO', host),
          fetch: (input, init) => wire.fetch(router + new URL(new Request(input).url).pathname, init),
        },
      );
      return complete(wire, attempt, request);
    },
  };
}
