import { shortDigest } from './digest.js';

// A guess at which settings are credentials, so that a new key keeps the old replies and the old baseline.
// What is shown does not rest on the guess.

const SECRET_NAME = /(?:key|keyid|token|secret|password|authorization|credentials?|cookie|signature)$|^(?:sig|auth)$/i;
/** Names that end like a credential's, and are settings. */
const SETTING_NAME = /(?:prompt|cache|template|stop|eos|bos|eot|pad|unk|sep|start|end).?(?:key|token)$/i;
/** Names that may be either. */
const DOUBTFUL_NAME = /.(?:key|token)$/i;
const CREDENTIAL_NAME =
  /(?:api|access|secret|private|subscription|auth|bearer|refresh|security|licen[cs]e|functions|hf).?(?:key|token)$|(?:session|id).?token$/i;
export const RANDOM = /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}|^[\da-f]{8}(?:-[\da-f]{4}){3}-/i;

type IsSecret = (name: string, value: string) => boolean;

export const mayBeSecret = (name: string): boolean => SECRET_NAME.test(name) && !SETTING_NAME.test(name);

/** In doubt a value is a setting: a new key then costs a rerun, where a setting left out would mix two models' replies. */
export const isCredential: IsSecret = (name, value) =>
  mayBeSecret(name) && (!DOUBTFUL_NAME.test(name) || CREDENTIAL_NAME.test(name) || RANDOM.test(value));

const wasSecretInFirstVersion: IsSecret = (name) => SECRET_NAME.test(name);

function addressWithout(isSecret: IsSecret, text: string): string {
  if (!/^https?:/.test(text) || !URL.canParse(text)) return text;
  const { origin, pathname, searchParams } = new URL(text);
  const query = new URLSearchParams([...searchParams].filter((entry) => !isSecret(...entry))).toString();
  return `${origin}${pathname.replace(/\/+$/, '')}${query && `?${query}`}`;
}

function configWithout(isSecret: IsSecret, config: object): unknown {
  return JSON.parse(
    JSON.stringify(config, (name, value: unknown) => {
      if (typeof value !== 'string') return value;
      return isSecret(name, value) ? undefined : addressWithout(isSecret, value);
    }),
  );
}

/** An address as a digest takes it. Any other text is left as it is. It may keep an odd key, so never show it. */
export const keylessAddress = (text: string): string => addressWithout(isCredential, text);

/** A config without its keys, so that a new key finds the old replies. It may keep an odd one, so save only its digest. */
export const withoutSecrets = (config: object): unknown => configWithout(isCredential, config);

/** As version 1 of the store had them in its keys. */
export const firstVersionAddress = (text: string): string => addressWithout(wasSecretInFirstVersion, text);
export const firstVersionSettings = (config: object): unknown => configWithout(wasSecretInFirstVersion, config);

/** Up to the next space, but for those in a template that is yet to be filled in. */
export const ADDRESS = /\b(?!file:)[a-z][a-z\d+]{0,30}:\/\/(?:\{\{[^{}]*\}\}|[^\s"<>`])+/gi;
const MARK = /^~[\da-f]{6}$/;

function shownAddress(address: string): string {
  const [, place = '', query = ''] = /^([^?#]*)\??([^#]*)/.exec(address.replace(/(?<=^[^/]*\/\/)[^/]*@/, '')) ?? [];
  const settings = [...new URLSearchParams(query)].filter((entry) => !isCredential(...entry));
  const mark = MARK.test(query) ? query : settings.length > 0 && `~${shortDigest(settings).slice(0, 6)}`;
  return place.replace(/\/+$/, '') + (mark ? `?${mark}` : '');
}

/** A name or label whose addresses have no user info and no query. A short mark tells one query from another. */
export function shownName(name: string): string {
  if (!name.includes('://')) return name;
  return name.replace(ADDRESS, (address) => {
    // A fingerprint follows a name with its revision.
    const [revision = ''] = /@[\da-f]{16}$/.exec(address) ?? [];
    return shownAddress(address.slice(0, address.length - revision.length)) + revision;
  });
}
