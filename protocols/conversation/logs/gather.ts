import { InputError } from '../../../core/errors.js';
import { isTooDeep } from '../../../files/fields.js';
import { joinCalls, type ReadCall, readCall } from './calls.js';
import type { Joined, Logged, LogReading } from './conversation.js';
import { type LogNames, wordIn } from './fields.js';
import { fieldsOfMessage, hasAssistantRole } from './message.js';
import { conversationsOfRows, whyNotOne } from './rows.js';
import { sessionsOf, type Ties, tiesOf } from './sessions.js';
import type { LogEntry } from './values.js';

/** A whole conversation, or a problem. `alone` says that its file holds nothing else. */
export type Whole = { alone?: boolean } & (
  Extract<LogEntry, { problem: string }> | { place: string; logged: Logged | Joined }
);

/** A row or a call, which is only some of a conversation. */
type Fragment = Extract<LogEntry, { row: unknown }> | { place: string; read: ReadCall };
type Source = () => Iterable<LogEntry>;

/** How many entries tell whether a log saves each conversation again as it grows. */
const SNIFFED = 200;

/** With ids, one conversation that another goes on from shows it. Without, many must, since two may open alike. */
function holdsSnapshots(start: LogEntry[], names: LogNames): boolean {
  const all = start
    .flatMap((entry) => ('logged' in entry ? entry.logged : []))
    .filter(({ messages }) => !isTooDeep(messages));
  if (all.length < 2) return false;
  const saved = all.map(({ messages, fields }) => ({
    id: wordIn(fields, names.conversation),
    text: `${wordIn(fields, names.model)} ${JSON.stringify(messages).slice(0, -1)},`,
  }));
  const grown = saved.filter((a) =>
    saved.some((b) => a.id === b.id && b.text.length > a.text.length && b.text.startsWith(a.text)),
  );
  const hasOwnIds = all.every(({ fields }) => fields.id !== undefined);
  return grown.some(({ id }) => id !== undefined) || (!hasOwnIds && grown.length >= saved.length / 3);
}

/** A conversation as it stood at some time is a call: its last messages are the reply. */
function asCall({ messages, fields }: Logged, place: string, names: LogNames): LogEntry {
  const end = messages.findLastIndex((message) => !hasAssistantRole(fieldsOfMessage(message, names) ?? {}, names)) + 1;
  return { place, fields, call: { kind: 'model', asked: messages.slice(0, end), reply: messages.slice(end) } };
}

function* withSnapshotsAsCalls(entries: Iterable<LogEntry>, names: LogNames): Generator<LogEntry> {
  let start: LogEntry[] | undefined = [];
  let areSnapshots = false;
  const recast = (entry: LogEntry): LogEntry =>
    areSnapshots && 'logged' in entry ? asCall(entry.logged, entry.place, names) : entry;
  function* release(): Generator<LogEntry> {
    const held = start ?? [];
    [start, areSnapshots] = [undefined, start ? holdsSnapshots(held, names) : areSnapshots];
    yield* held.map(recast);
  }
  try {
    for (const entry of entries) {
      if (!start) yield recast(entry);
      else if (start.push(entry) === SNIFFED) yield* release();
    }
  } catch (error) {
    yield* release();
    throw error;
  }
  yield* release();
}

function* fragmentsIn(source: Source, names: LogNames): Generator<Whole | Fragment> {
  for (const entry of withSnapshotsAsCalls(source(), names)) {
    if (!('call' in entry)) {
      yield entry;
      continue;
    }
    let fragment: Whole | Fragment;
    try {
      fragment = { place: entry.place, read: readCall(entry.call, entry.fields, names) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      fragment = { place: entry.place, problem: error.message };
    }
    yield fragment;
  }
}

const isFragment = (entry: Whole | Fragment): entry is Fragment => 'row' in entry || 'read' in entry;

/** A first pass: the conversation of each call, and how many fragments each conversation has. */
function censusOf(
  source: Source,
  names: LogNames,
): { sessions: number[]; sizes: Map<string | number, number>; wholes: number } {
  const sizes = new Map<string | number, number>();
  const count = (key: string | number): unknown => sizes.set(key, (sizes.get(key) ?? 0) + 1);
  const ties: Ties[] = [];
  let wholes = 0;
  for (const entry of fragmentsIn(source, names)) {
    if ('row' in entry) count(wordIn(entry.row, names.conversation) ?? '');
    else if ('read' in entry) ties.push(tiesOf(entry.read, names));
    else if ('logged' in entry) wholes++;
  }
  const sessions = sessionsOf(ties);
  sessions.forEach(count);
  return { sessions, sizes, wholes };
}

function wholesOf(fragments: Fragment[], place: string, isUnnamed: boolean, reading: LogReading): Whole[] {
  const rows = fragments.flatMap((fragment) => ('row' in fragment ? [fragment.row] : []));
  const problem = isUnnamed ? whyNotOne(rows, reading.names) : undefined;
  if (problem) return [{ place: '', problem }];
  const calls = fragments.flatMap((fragment) => ('read' in fragment ? fragment.read : []));
  const found = rows.length > 0 ? conversationsOfRows(rows, reading) : joinCalls(calls, reading.names);
  return found.length > 0
    ? found.map((logged) => ({ place, logged }))
    : [{ place, problem: 'its trace holds no call of a model.' }];
}

/** Rows and calls may come in any order, so they are counted first, and each conversation is let go with its last. */
export function* gathered(source: Source, reading: LogReading): Generator<Whole> {
  const { names } = reading;
  const open = new Map<string | number, Fragment[]>();
  let census: ReturnType<typeof censusOf> | undefined;
  let calls = 0;
  for (const entry of fragmentsIn(source, names)) {
    if (!isFragment(entry)) {
      const alone = entry.place === '';
      const problem =
        alone && 'logged' in entry && 'messages' in entry.logged && whyNotOne(entry.logged.messages, names);
      yield problem ? { place: '', problem } : { ...entry, alone };
      continue;
    }
    const { sessions, sizes, wholes } = (census ??= censusOf(source, names));
    const key = 'row' in entry ? (wordIn(entry.row, names.conversation) ?? '') : (sessions[calls++] as number);
    const fragments = open.get(key) ?? [];
    open.set(key, fragments);
    if (fragments.push(entry) < (sizes.get(key) ?? 0)) continue;
    open.delete(key);
    const found = wholesOf(fragments, (fragments[0] as Fragment).place, key === '', reading);
    const alone = (key === '' || typeof key === 'number') && sizes.size + wholes === 1 && found.length === 1;
    for (const whole of found) yield { ...whole, alone };
  }
}
