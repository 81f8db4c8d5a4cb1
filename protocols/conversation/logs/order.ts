import { groupBy } from '../../../core/stats/group-by.js';
import { type FieldValues, plainName } from '../../../files/fields.js';
import { type LogNames, wordIn } from './fields.js';
import { fieldsOfMessage } from './message.js';

const TIME_FIELDS = [
  'timestamp',
  'createdat',
  'created',
  'createtime',
  'sentat',
  'datetime',
  'starttime',
  'ts',
  'time',
  'date',
];
const ID_FIELDS = ['uuid', 'message_id', 'messageid', 'id'];
const PARENT_FIELDS = [
  'parent',
  'parent_id',
  'parentid',
  'parent_message_id',
  'parentmessageid',
  'parent_message_uuid',
];
const LEAF_FIELDS = ['current_node', 'current_leaf_message_uuid', 'currentid'];
/** As spreadsheets write a date, with the day or the month first. */
const LOCAL_DATE = /^(\d{1,2})[./-](\d{1,2})[./-](\d{4}|\d\d)\b,?/;

export const isTimeField = (name: string): boolean => TIME_FIELDS.includes(plainName(name));

/** Such a field is no tag. */
export const isAboutOrder = (name: string): boolean => PARENT_FIELDS.includes(name) || LEAF_FIELDS.includes(name);

/** NaN if it is no time. Numbers are compared as they are, whatever their unit. */
export function timeOf(written: unknown, dayFirst = false): number {
  if (typeof written !== 'string') return typeof written === 'number' ? written : NaN;
  if (/^\d+(?:\.\d+)?$/.test(written)) return Number(written);
  const time = Date.parse(written.replace(LOCAL_DATE, dayFirst ? '$2/$1/$3' : '$1/$2/$3'));
  // A date keeps only milliseconds, and calls may be closer than that.
  return time + Number(`0.${/:\d\d\.\d{3}(\d+)/.exec(written)?.[1] ?? 0}`);
}

/** A message with no time has that of the one before. Undefined unless all that are written can be read. */
function timesOf(messages: FieldValues[]): number[] | undefined {
  const keys = [...new Set([messages[0], messages.at(-1)].flatMap((fields) => Object.keys(fields ?? {})))];
  const found = TIME_FIELDS.flatMap((name) => keys.filter((key) => plainName(key) === name));
  const choices = [
    ...(found.includes('date') && found.includes('time') ? [['date', 'time']] : []),
    ...found.map((key) => [key]),
  ];
  const spanOf = (times: number[]): number =>
    times.reduce((a, b) => Math.max(a, b)) - times.reduce((a, b) => Math.min(a, b));
  for (const choice of choices) {
    const written = messages.map((fields) =>
      choice
        .map((key) => wordIn(fields, [key]) ?? '')
        .join(' ')
        .trim(),
    );
    let last = written.find(Boolean) ?? '';
    const filled = written.map((each) => (last = each || last));
    const readings = (LOCAL_DATE.test(last) ? [false, true] : [false]).map((dayFirst) =>
      filled.map((each) => timeOf(each, dayFirst)),
    );
    // Of two readings of its dates, the right one keeps a conversation short.
    const [times] = readings.filter((each) => !each.some(Number.isNaN)).sort((a, b) => spanOf(a) - spanOf(b));
    if (times) return times;
  }
  return undefined;
}

/** Rows may come in any order. A list has an order of its own, and is only turned round if it is newest first. */
function inTime(messages: FieldValues[], areRows: boolean): FieldValues[] {
  const times = timesOf(messages);
  if (!times) return messages;
  const timed = messages.map((fields, index) => ({ fields, time: times[index] as number }));
  const isNewestFirst =
    (times[0] as number) > (times.at(-1) as number) && times.every((time, index) => time <= (times[index - 1] ?? time));
  if (isNewestFirst) timed.reverse();
  if (areRows) timed.sort((a, b) => a.time - b.time);
  return timed.map(({ fields }) => fields);
}

const idOf = (fields: FieldValues): string | undefined => wordIn(fields, ID_FIELDS);
const parentOf = (fields: FieldValues): string | undefined => wordIn(fields, PARENT_FIELDS);

/**
 * Leaves out what an edit or a regeneration replaced: the other branches of a fork on the way to the last message.
 * Where different speakers answer one message, as in a forum, it is no fork.
 */
function onCurrentBranch(messages: FieldValues[], leafId: string | undefined, names: LogNames): FieldValues[] {
  const children = groupBy(messages, parentOf);
  children.delete(undefined);
  const byId = new Map(messages.map((fields) => [idOf(fields), fields]));
  byId.delete(undefined);
  if (![...children.keys()].some((id) => byId.has(id))) return messages;
  const voiceOf = (start: FieldValues): string | undefined => {
    const chain = new Set([start]);
    for (const fields of chain) {
      if (fields.role !== 'system') return wordIn(fields, names.speaker);
      for (const next of children.get(idOf(fields))?.slice(0, 1) ?? []) chain.add(next);
    }
    return undefined;
  };
  const path = new Set([byId.get(leafId) ?? (messages.findLast(({ role }) => role !== 'system') as FieldValues)]);
  const replaced = new Set<FieldValues>();
  for (const fields of path) {
    if (!fields) break;
    const siblings = children.get(parentOf(fields)) ?? [];
    const isFork = siblings.length > 1 && new Set(siblings.flatMap((each) => voiceOf(each) ?? [])).size === 1;
    for (const sibling of isFork ? siblings : []) if (sibling !== fields) replaced.add(sibling);
    path.add(byId.get(parentOf(fields)) as FieldValues);
  }
  for (const fields of replaced)
    for (const child of children.get(idOf(fields)) ?? []) if (!path.has(child)) replaced.add(child);
  return messages.filter((fields) => !replaced.has(fields));
}

/** The messages that stand in the conversation, in the order in which they were said. */
export function inOrder(messages: unknown[], about: FieldValues, names: LogNames, areRows = false): unknown[] {
  const isBare = (message: unknown): boolean => Object.keys(fieldsOfMessage(message, names) ?? {}).length <= 2;
  if (messages.length < 2 || (isBare(messages[0]) && isBare(messages.at(-1)))) return messages;
  const written = new Map<FieldValues, unknown>();
  for (const message of messages) {
    const fields = fieldsOfMessage(message, names);
    if (!fields) return messages;
    written.set({ ...fields }, message);
  }
  const kept = onCurrentBranch(inTime([...written.keys()], areRows), wordIn(about, LEAF_FIELDS), names);
  return kept.map((fields) => written.get(fields));
}
