import { createHash } from 'node:crypto';

function withSortedKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** SHA-256 of a JSON value, whatever the order of its keys. */
export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value, withSortedKeys)).digest('hex');
}

/** For long texts, where writing them as JSON would cost more than hashing them. */
export function digestOfTexts(texts: string[]): string {
  return createHash('sha256')
    .update(texts.map((text) => `${text.length}:${text}`).join(''))
    .digest('hex');
}

/** For digests that are saved in results, where promptfoo redacts 64 hex digits as if they were a secret. */
export function shortDigest(value: unknown): string {
  return digest(value).slice(0, 16);
}

const MOST_RECURRING = 1000;
const recurring = new Map<string, string>();

/** The same for a large value that many rows repeat, whose keys need then be sorted only once. */
export function recurringDigest(value: unknown): string {
  const json = JSON.stringify(value);
  const found = recurring.get(json) ?? shortDigest(value);
  if (recurring.size < MOST_RECURRING) recurring.set(json, found);
  return found;
}

/** A value that is a short digest, or a name with one after an @, without it. */
export const withoutDigest = (text: string): string => text.replace(/(?:^|@)[\da-f]{16}$/, '');
