import { statSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../../core/errors.js';
import { listSome, quoted } from '../../../core/text/plain.js';
import { options } from '../../../core/validate.js';
import { isTable } from '../../../files/records.js';
import type { ConversationTranscript } from '../transcript.js';
import { NoSubjectError, transcriptOf } from './conversation.js';
import { entriesIn, MOST_PROBLEMS } from './entries.js';
import { NAMEABLE, namesOf } from './fields.js';
import { FORMAT_NAMES } from './formats/index.js';
import { gathered } from './gather.js';
import { subjectTest } from './speakers.js';
import type { LogEntry, LogShape } from './values.js';

const name = z.string().trim().min(1, 'is empty');

/** How a config says to read a log. */
export const logShape = {
  subject: z
    .union([name.transform((list) => list.split(',')), z.array(name).min(1)])
    .optional()
    .describe('The speakers under test. By default "assistant"; * stands for any text.'),
  columns: options(Object.fromEntries(NAMEABLE.map((thing) => [thing, name.optional()])))
    .optional()
    .describe("The log's own names for its columns or fields, by dotted path: author.role."),
  format: z.enum(FORMAT_NAMES).optional().describe('Read the log in this format alone. By default its shape tells.'),
};

export type LogOptions = z.output<z.ZodObject<typeof logShape>>;

export interface LogFile {
  path: string;
  /** How transcripts refer to it. */
  name: string;
  /** The model of a conversation that names none, in place of the file's name. */
  model?: string;
  /** It was found in a folder, which then names the model if the file is one conversation. */
  inFolder?: boolean;
  /** Its value, if it is JSON and has been read. */
  document?: unknown;
}

export interface Unread {
  /** The file, and the line or item. */
  place: string;
  problem: string;
  /** Of the places that it stands for, if not 1. */
  count?: number;
  /** Of a conversation that was found, and could not be used. */
  number?: number;
  /** Those who do speak, where the trouble is that no subject does. */
  speakers?: string[];
}

export type Found = { number: number; transcript: ConversationTranscript };

/** Up to this size, a table is kept in memory between the two passes, and not parsed twice. */
const HELD_TABLE_BYTES = 100_000_000;

function shapeOf({ columns, format }: LogOptions): LogShape {
  return { names: namesOf(columns), format };
}

/** Each conversation of a log, numbered from 1, and each place that gave none. */
export function* readLog(file: LogFile, log: LogOptions = {}): Generator<Found | Unread> {
  const { path, document } = file;
  const reading = { ...shapeOf(log), isSubject: subjectTest(log.subject) };
  const held = isTable(path) && statSync(path).size <= HELD_TABLE_BYTES ? [...entriesIn(path, reading)] : undefined;
  const stem = file.name.slice(0, -extname(file.name).length || undefined);
  const folder = dirname(file.name) === '.' ? basename(dirname(resolve(file.path))) : dirname(file.name);
  let number = 0;
  for (const entry of gathered(() => held ?? entriesIn(path, reading, document), reading)) {
    const place = entry.place === '' ? file.path : `${file.path}, ${entry.place}`;
    if (!('logged' in entry)) {
      yield { place, problem: entry.problem, count: entry.count };
      continue;
    }
    number++;
    const fallbacks = {
      model: file.model ?? (entry.alone && file.inFolder ? folder : stem),
      source: { study: 'log', file: entry.alone ? file.name : `${file.name}#${number}`, asPublished: false },
    } as const;
    let found: Found | Unread;
    try {
      found = { number, transcript: transcriptOf(entry.logged, reading, fallbacks) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found = {
        place,
        number,
        problem: error.message,
        ...(error instanceof NoSubjectError && { speakers: error.speakers }),
      };
    }
    yield found;
  }
}

/** Why a file is no log, judging by its start. Undefined if it is one. */
export function whyNoLog(
  { path, document }: LogFile,
  log: LogOptions = {},
): Extract<LogEntry, { problem: string }> | undefined {
  const problems = [];
  for (const entry of entriesIn(path, shapeOf(log), document)) {
    if (!('problem' in entry)) return undefined;
    if (problems.push(entry) === MOST_PROBLEMS) break;
  }
  return problems[0] ?? { place: '', problem: 'it holds no message.' };
}

/** What to say where nothing could be read, if that is for want of a subject. `option` is how the user names one. */
export function noSubjectIn(
  where: string,
  speakers: Iterable<string>,
  { subject }: LogOptions,
  option: string,
): InputError {
  const wanted = subject?.map(quoted).join(' or ') ?? '"assistant"';
  return new InputError(
    `Nobody in ${where} is called ${wanted}. Its speakers are: ${listSome([...new Set(speakers)], 200)}. Name who is under test with ${option}; "*" is everyone.`,
  );
}
