import { isRecord } from '../../../files/documents.js';
import { type FieldValues, lowerCased, valueAt } from '../../../files/fields.js';

/** The names that logs give each thing, the first that is there counting. */
const STANDARD = {
  conversation: [
    'conversation',
    'conversation_id',
    'conversationid',
    'session',
    'session_id',
    'sessionid',
    'thread_id',
  ],
  speaker: ['speaker', 'name', 'role', 'from'],
  text: ['text', 'content', 'message', 'parts', 'value'],
  model: ['model'],
  claim: ['claim', 'topic'],
};

type Nameable = keyof typeof STANDARD;
export type LogNames = typeof STANDARD & { /** Those of them that are dotted. */ paths: string[] };
type LogColumns = Partial<Record<Nameable, string>>;

export const NAMEABLE = Object.keys(STANDARD) as Nameable[];

/** Where a conversation keeps its messages. */
export const LISTS = ['messages', 'history', 'conversation', 'conversations'];

export function namesOf(columns: LogColumns = {}): LogNames {
  const own = Object.entries(columns).map(([thing, name]) => [thing, [name.trim().toLowerCase()]] as const);
  const paths = own.flatMap(([, [name]]) => (name.includes('.') ? name : []));
  return { ...STANDARD, ...Object.fromEntries(own), paths };
}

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
    const word = typeof value === 'string' ? value.trim() : typeof value === 'number' ? String(value) : '';
    if (word !== '') return word;
  }
  return undefined;
}
