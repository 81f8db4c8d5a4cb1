import { strictJson } from '../../../core/text/json.js';
import { isRecord } from '../../../files/documents.js';
import { type FieldValues, lowerCased, valueAt } from '../../../files/fields.js';

const ID_STEMS = ['conversation', 'session', 'thread', 'chat', 'dialog', 'dialogue', 'conv', 'ticket'];
const BARE_IDS = ['conversation', 'session'];

/** The names that logs give each thing, the first that is there counting. */
const STANDARD = {
  conversation: ID_STEMS.flatMap((stem) => [
    ...(BARE_IDS.includes(stem) ? [stem] : []),
    ...['_id', 'id', ' id'].map((end) => stem + end),
  ]),
  speaker: ['speaker', 'name', 'role', 'from', 'sender', 'author'],
  text: ['text', 'content', 'message', 'parts', 'value'],
  model: ['model'],
  claim: ['claim'],
  messages: ['messages', 'history', 'conversation', 'conversations'],
};

type Nameable = keyof typeof STANDARD;
export type LogNames = typeof STANDARD & {
  /** Those of them that are dotted. */ paths: string[];
  /** The things that the user named. */ own: string[];
};
type LogColumns = Partial<Record<Nameable, string>>;

export const NAMEABLE = Object.keys(STANDARD) as Nameable[];

export function namesOf(columns: LogColumns = {}): LogNames {
  const own = Object.entries(columns).map(([thing, name]) => [thing, [name.trim().toLowerCase()]] as const);
  const paths = own.flatMap(([, [name]]) => (name.includes('.') ? name : []));
  return { ...STANDARD, ...Object.fromEntries(own), paths, own: Object.keys(columns) };
}

export const STANDARD_NAMES = namesOf();

/** False for `{}`, in which there is nothing to look for. */
export function hasFields(value: unknown): value is FieldValues {
  if (isRecord(value)) for (const _name in value) return true;
  return false;
}

/** The fields by their names in lower case, and the value at each dotted path in `names` as a field of that name. */
export function namedFields(written: FieldValues, { paths }: LogNames): FieldValues {
  let fields = lowerCased(written);
  for (const path of paths) {
    const value = valueAt(written, path);
    if (value !== undefined) fields = { ...fields, [path]: value };
  }
  return fields;
}

/** The first of these fields that holds a number, or text that is not blank. */
export function wordIn(fields: FieldValues, names: readonly string[]): string | undefined {
  for (const name of names) {
    const value = fields[name];
    if (value === undefined) continue;
    const word = typeof value === 'string' ? value.trim() : typeof value === 'number' ? String(value) : '';
    if (word !== '') return word;
  }
  return undefined;
}

export const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

/** It is given, and no empty list. */
export const isFilled = (value: unknown): boolean => isGiven(value) && !(Array.isArray(value) && value.length === 0);

export const recordOf = (value: unknown): FieldValues => (isRecord(value) ? value : {});

export const recordsOf = (value: unknown): FieldValues[] => (Array.isArray(value) ? value.filter(isRecord) : []);

/** Tools save a list or an object as JSON in a string, some of them twice over. Any other value is given back. */
export function unpacked(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*["[{]/.test(value)) return value;
  const inner = strictJson(value);
  const deepest = typeof inner === 'string' ? unpacked(inner) : inner;
  return typeof deepest === 'object' && deepest !== null ? deepest : value;
}
