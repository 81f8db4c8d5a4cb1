import { listSome } from '../../../core/text/plain.js';
import { isRecord } from '../../../files/documents.js';
import { type FieldValues, isTooDeep, TOO_DEEP, valueAt } from '../../../files/fields.js';
import { exchangeOfRow, isOwnRow, isResultRow, rowsOfDocument } from '../../../host/exchange.js';
import type { ResultRow } from '../../../host/results/result-row.js';
import type { Logged } from './conversation.js';
import { hasFields, type LogNames, namedFields, recordOf, unpacked, wordIn } from './fields.js';
import type { Call, Held } from './formats/format.js';
import { AS_LISTS, FORMATS } from './formats/index.js';
import { loggedIn } from './from-test.js';
import { fieldsOfMessage, isMessage } from './message.js';

/** What stands at one place in a log: a whole conversation, a message or a call of one, or something else and why. */
export type LogEntry = { place: string; /** Of the places that a problem stands for, if not 1. */ count?: number } & (
  | { logged: Logged }
  | { row: FieldValues }
  | { call: Call; fields: FieldValues }
  | { problem: string; /** It is sound, but no log. */ foreign?: true }
);

/** What a log's things are called, and its format if the user named one. */
export interface LogShape {
  names: LogNames;
  format?: string;
}

export const RENAME = 'Name others with --columns, such as --columns conversation=chat,speaker=agent,text=body.';

export type Entries = Generator<LogEntry, void, void>;

const within = (place: string, item: string): string => (place === '' ? item : `${place}, ${item}`);

export const NO_LOG = `it is in no known format, and holds no list of { role, content }. ${RENAME}`;
/** Exports put conversations in a list, or in a few lists within one another. */
const MOST_LISTS = 8;
/** How many objects may enclose a conversation's list, as in LangGraph's `checkpoint.channel_values.messages`. */
const MOST_WRAPPERS = 3;

const holdsMessages = (list: unknown, names: LogNames): list is unknown[] =>
  Array.isArray(list) && list.some((item) => isMessage(item, names));

const conversationIn = (item: unknown, names: LogNames): string | undefined =>
  isRecord(item) ? wordIn(namedFields(item, names), names.conversation) : undefined;

/** The lists of messages under any key, by their paths. A list of names and values, such as headers, is none. */
function listsIn(fields: FieldValues, names: LogNames, depth = 1): [path: string, unknown[]][] {
  return Object.entries(fields).flatMap(([key, written]): [string, unknown[]][] => {
    const value = unpacked(written);
    const isSetting = (item: unknown): boolean => 'name' in recordOf(item) && 'value' in recordOf(item);
    if (holdsMessages(value, names)) return value.every(isSetting) ? [] : [[key, value]];
    if (!isRecord(value) || depth === MOST_WRAPPERS) return [];
    return listsIn(value, names, depth + 1).map(([path, list]) => [`${key}.${path}`, list]);
  });
}

/** A format's fields have our names. One that the user named is looked for in the value itself. */
function entryOfHeld(held: Held, value: FieldValues, place: string, names: LogNames): LogEntry {
  const fields = { ...held.fields };
  for (const thing of ['conversation', 'model', 'claim'] as const) {
    const [name = thing] = names[thing];
    if (names.own.includes(thing))
      Object.assign(fields, { [thing]: undefined, [name]: valueAt(value, name) ?? fields[thing] });
  }
  if ('call' in held) return { place, call: held.call, fields };
  return 'message' in held
    ? { place, row: { ...held.message, ...fields } }
    : { place, logged: { messages: held.messages, fields } };
}

/** What a value holds in one of the tools' formats. One who names the fields of its messages describes another. */
function entriesByFormat(value: FieldValues, place: string, { names, format }: LogShape): LogEntry[] | undefined {
  if (names.own.some((thing) => thing === 'speaker' || thing === 'text' || thing === 'messages')) return undefined;
  const fitting = FORMATS.find((each) => (format === undefined || each.names.includes(format)) && each.fits(value));
  if (!fitting) return undefined;
  if (place === '' && isTooDeep(value)) return [{ place, problem: `it ${TOO_DEEP}.` }];
  const held = fitting.read(value);
  return held.map((each, index) =>
    entryOfHeld(each, value, held.length > 1 ? within(place, `part ${index + 1}`) : place, names),
  );
}

function entryOfResult(row: ResultRow, place: string): LogEntry {
  if (isOwnRow(row)) {
    return { place, foreign: true, problem: 'these are results of this package. Score them with social-lab rescore.' };
  }
  const exchange = exchangeOfRow(row);
  return exchange
    ? { place, logged: loggedIn(exchange) }
    : { place, foreign: true, problem: "the row's response holds no messages." };
}

/** Messages that name different conversations are rows, and so are those that stand alone and name one. */
function* entriesOfMessages(
  messages: unknown[],
  fields: FieldValues | undefined,
  place: string,
  shape: LogShape,
  depth: number,
): Entries {
  const [first, last] = [messages[0], messages.at(-1)].map((item) => conversationIn(item, shape.names));
  const areRows =
    (first ?? last) !== undefined &&
    (!fields || messages.some((item) => (conversationIn(item, shape.names) ?? first) !== first));
  if (areRows) yield* entriesOfList(messages, place, shape, depth);
  else yield { place, logged: { messages, fields: fields ?? {} } };
}

function* entriesOfRecord(value: FieldValues, place: string, shape: LogShape, depth: number): Entries {
  const { names, format } = shape;
  const known = entriesByFormat(value, place, shape);
  if (known) return yield* known;
  const fields = namedFields(value, names);
  if (format === undefined || AS_LISTS.includes(format)) {
    for (const key of names.messages) {
      const messages = unpacked(fields[key]);
      if (holdsMessages(messages, names))
        return yield* entriesOfMessages(messages, { ...fields, [key]: undefined }, place, shape, depth);
    }
    if (isMessage(value, names)) return yield { place, row: fieldsOfMessage(value, names) as FieldValues };
    const lists = names.own.includes('messages') ? [] : listsIn(fields, names);
    const [[key = '', messages] = []] = lists;
    if (messages && lists.length === 1)
      return yield* entriesOfMessages(messages, { ...fields, [key]: undefined }, place, shape, depth);
    if (messages) {
      const paths = listSome(lists.map(([path]) => path));
      return yield {
        place,
        problem: `it has several lists of messages: ${paths}. Name one, as in --columns messages=${key}.`,
      };
    }
  }
  // An export may wrap its conversations, as in { "data": [...] }.
  const holdsLogs = (list: unknown): boolean =>
    Array.isArray(list) &&
    [...entriesOfList(list.slice(0, 20), '', shape, depth)].some((entry) => !('problem' in entry));
  const [list, other] = place === '' ? Object.values(value).filter(holdsLogs) : [];
  if (list && !other) return yield* entriesOfList(list as unknown[], place, shape, depth);
  yield {
    place,
    foreign: true,
    problem: format === undefined ? NO_LOG : `it is not in the format ${format}. Leave --format out, or name another.`,
  };
}

export function* entriesOfValue(value: unknown, place: string, shape: LogShape, depth = 0): Entries {
  // A whole file is not refused for one of its items.
  if ((place !== '' || isResultRow(value)) && isTooDeep(value)) return yield { place, problem: `it ${TOO_DEEP}.` };
  const list = Array.isArray(value) ? (value as unknown[]) : rowsOfDocument(value);
  if (list && list.length > 0 && depth < MOST_LISTS) {
    const isPlain =
      (shape.format === undefined || AS_LISTS.includes(shape.format)) &&
      !FORMATS.some((each) => each.fits(recordOf(list[0])));
    if (isPlain && holdsMessages(list, shape.names)) yield* entriesOfMessages(list, undefined, place, shape, depth);
    else yield* entriesOfList(list, place, shape, depth);
  } else if (!hasFields(value)) yield { place, foreign: true, problem: NO_LOG };
  else if (isResultRow(value)) yield entryOfResult(value, place);
  else yield* entriesOfRecord(value, place, shape, depth);
}

function* entriesOfList(items: unknown[], place: string, shape: LogShape, depth: number): Entries {
  for (let index = 0; index < items.length; index++) {
    yield* entriesOfValue(items[index], within(place, `item ${index + 1}`), shape, depth + 1);
  }
}
