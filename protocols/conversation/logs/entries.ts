import { InputError } from '../../../core/errors.js';
import { listSome } from '../../../core/text/plain.js';
import { isRecord } from '../../../files/documents.js';
import type { FileRecord } from '../../../files/fields.js';
import { streamRecords, type TableForm } from '../../../files/records.js';
import { type LogNames, wordIn } from './fields.js';
import { Lost } from './message.js';
import { isTimeField } from './order.js';
import { type Entries, entriesOfValue, type LogEntry, type LogShape, NO_LOG, RENAME } from './values.js';

export const LOG_EXTENSIONS = ['.json', '.jsonl', '.ndjson', '.csv', '.tsv'];

function tableForm({ speaker, text }: LogNames): TableForm {
  return {
    headerRank: (columns) => Number([speaker, text].every((names) => names.some((name) => columns.includes(name)))),
    withoutHeader(lines) {
      const start = JSON.stringify(lines.find((line) => line.trim() !== '')?.slice(0, 120) ?? '');
      const problem = `no header names "${speaker[0]}" and "${text[0]}". The file starts with ${start}. ${RENAME}`;
      return [{ place: '', problem }];
    },
  };
}

function* entriesOfTable(rows: Iterable<FileRecord>, names: LogNames, path: string): Entries {
  let checked = false;
  for (const { place, value: cells, problem } of rows) {
    if (!isRecord(cells)) return yield { place, foreign: true, problem: problem ?? NO_LOG };
    const columns = checked ? [] : Object.keys(cells);
    const others = columns.filter((name) => ![...names.speaker, ...names.text].includes(name) && !isTimeField(name));
    // One of the other columns may be what tells the conversations apart.
    if (others.length > 0 && !names.conversation.some((name) => name in cells) && names.conversation[0] !== 'none') {
      throw new InputError(
        `${path} has no column "${names.conversation[0]}", only ${listSome(columns)}. Name it with --columns conversation=<column>, or give conversation=none if the file is one conversation.`,
      );
    }
    checked = true;
    const unplaced = names.conversation.some((name) => name in cells) && !wordIn(cells, names.conversation);
    const speaks = wordIn(cells, names.speaker) !== undefined;
    const why = problem ?? (unplaced ? 'it names no conversation.' : speaks ? undefined : 'it names no speaker.');
    if (why === undefined) {
      yield { place, row: cells };
      continue;
    }
    yield { place, problem: why };
    if (unplaced || !speaks) continue;
    // The message stays in its conversation as a missing one. A cell after its text may be a piece of that text.
    const text = names.text.find((name) => name in cells) ?? '';
    const before = Object.fromEntries(Object.entries(cells).slice(0, Object.keys(cells).indexOf(text)));
    const placed = wordIn(before, names.conversation) === wordIn(cells, names.conversation);
    if (placed && wordIn(before, names.speaker))
      yield { place, row: { ...before, [text]: new Lost({ cause: 'unreadable', detail: why }) } };
  }
}

function* entriesOfValues(values: Iterable<FileRecord>, shape: LogShape): Entries {
  for (const { place, value, problem } of values) {
    if (problem === undefined) yield* entriesOfValue(value, place, shape);
    else yield { place, problem };
  }
}

/** Past this many places that hold nothing, the rest are only counted, so that millions cost no memory and little time. */
export const MOST_PROBLEMS = 1000;

/** Lines and tables are read piece by piece. `document` is the file's value, where that has been read already. */
export function* entriesIn(path: string, shape: LogShape, document?: unknown): Entries {
  const { names } = shape;
  const { format, records } =
    document === undefined ? streamRecords(path, tableForm(names)) : { records: [{ place: '', value: document }] };
  let [problems, last]: [number, LogEntry | undefined] = [0, undefined];
  try {
    for (const entry of format === 'table' ? entriesOfTable(records, names, path) : entriesOfValues(records, shape)) {
      if ('problem' in entry && ++problems > MOST_PROBLEMS) last = entry;
      else yield entry;
    }
  } catch (error) {
    if (last) yield { ...last, count: problems - MOST_PROBLEMS };
    throw error;
  }
  if (last) yield { ...last, count: problems - MOST_PROBLEMS };
}
