import { statSync } from 'node:fs';
import { tokensIn } from '../../../host/providers/dialects.js';
import { keptTemperature, silentWindow } from '../../../host/providers/first-version.js';
import type { OpenProvider } from '../../../host/providers/open.js';
import { fileDigest, settingFilesOf, sourceFilesOf } from '../../source.js';
import type { Host } from '../../spec.js';
import type { Backend } from '../backend.js';
import {
  firstVersionAddress,
  firstVersionSettings,
  keylessAddress,
  withoutSecrets,
} from '../../../core/credentials.js';

/** With these settings, a stored reply of version 1 has the model's reasoning mixed into it. */
const SHOWS_REASONING = /"include_?thoughts":true|"reasoning":\{[^}]*"summary":"/i;

/** What tells one of promptfoo's providers from another in the store. */
export function identityOf(
  id: string,
  { provider, route, settings }: OpenProvider,
  host: Host,
): Pick<Backend, 'identity' | 'firstVersion'> {
  const folder = /^(?:file|exec|python|golang|ruby):/.test(id) ? host.basePath : undefined;
  // A provider's YAML file may name a script, which is then the provider's own id.
  const code = (/\.(?:ya?ml|json)$/.test(id) ? [id, provider.id()] : [id]).flatMap((each) =>
    sourceFilesOf(each, host.basePath),
  );
  const files = [...code, ...settingFilesOf(settings, host.basePath)];
  const identity = {
    // The provider's own id has `{{ env.X }}` filled in.
    id: keylessAddress(id.includes('{{') ? `${id} ${provider.id()}` : id),
    address: route.address && keylessAddress(route.address),
    folder,
    settings: withoutSecrets(settings),
    files: files.map(fileDigest),
  };
  if (SHOWS_REASONING.test(JSON.stringify(settings))) return { identity };

  const address = route.seenInFirstVersion ? route.address : undefined;
  return {
    identity,
    firstVersion: {
      identity: {
        id: firstVersionAddress(id),
        address: address && firstVersionAddress(address),
        folder,
        settings: firstVersionSettings(settings),
      },
      notBefore: Math.max(0, ...files.map((file) => statSync(file).mtimeMs)),
      sentUnseen: !route.seenInFirstVersion,
      wasFaithful: ({ messages, temperature }, { usage }) =>
        keptTemperature(provider, settings, temperature) &&
        tokensIn(messages) + (usage?.output ?? 0) <= silentWindow(provider, settings),
    },
  };
}
