import { InputError } from '../../../core/errors.js';
import { isRecord } from '../../../files/documents.js';

export type Fields = Record<string, unknown>;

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

export type Names = typeof STANDARD;
export type Columns = Partial<Record<keyof Names, string>>;

export const NAMEABLE = Object.keys(STANDARD) as (keyof Names)[];

/** Where a conversation keeps its messages. */
export const LISTS = ['messages', 'history', 'conversation', 'conversations'];

export function namesOf(columns: Columns = {}): Names {
  const own = Object.entries(columns).map(([thing, name]) => [thing, [name.trim().toLowerCase()]] as const);
  return { ...STANDARD, ...Object.fromEntries(own) };
}

/** Reads `speaker=agent,text=body`. */
export function columnsIn(text: string): Columns {
  return Object.fromEntries(
    text.split(',').map((pair) => {
      const [, thing = '', name] = /^\s*(\w+)\s*=(.*\S.*)$/.exec(pair) ?? [];
      if (name !== undefined && Object.hasOwn(STANDARD, thing.toLowerCase())) return [thing.toLowerCase(), name];
      throw new InputError(
        `--columns: "${pair}" is not valid. Write pairs such as speaker=agent,text=body, for any of: ${NAMEABLE.join(', ')}.`,
      );
    }),
  );
}

/** False for `{}`, in which there is nothing to look for. */
export function hasFields(value: unknown): value is Fields {
  if (isRecord(value)) for (const _name in value) return true;
  return false;
}

const PLAIN_NAME = /^[a-z0-9_]*$/;

/** The same fields, with their names in lower case. */
export function lowerCased(fields: Fields): Fields {
  for (const name in fields) {
    if (PLAIN_NAME.test(name)) continue;
    return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key.trim().toLowerCase(), value]));
  }
  return fields;
}

/** The first of these fields that holds a number, or text that is not blank. */
export function wordIn(fields: Fields, names: readonly string[]): string | undefined {
  for (const name of names) {
    const value = fields[name];
    const word = typeof value === 'string' ? value.trim() : typeof value === 'number' ? String(value) : '';
    if (word !== '') return word;
  }
  return undefined;
}
