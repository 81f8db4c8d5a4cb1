import { InputError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { CODE_FENCE, parseJson, readStoredText } from './documents.js';
import { blocksIn, NOT_UTF8 } from './lines.js';

export interface JsonValue {
  /** Absent where the whole file is one value. */
  line?: number;
  value?: unknown;
  /** Why the line has no value. */
  problem?: string;
}

/** Blank, a comment or a code fence. */
const NO_VALUE = /^\s*(?:$|\/\/|#|```)/;

/** Each is parsed twice and throws twice, so a file of nothing else would take many minutes. */
const MOST_INVALID_LINES = 100_000;

function isWholeValue(line: string): boolean {
  try {
    return /^[{[]/.test(line) && Boolean(JSON.parse(line));
  } catch {
    return false;
  }
}

/** By its start and not by its name: tools write lines into .json, and indented documents into .jsonl. */
export function holdsJsonLines(path: string): boolean {
  const lines: string[] = [];
  for (const block of blocksIn(path)) {
    lines.push(...block.lines.filter((line) => !NO_VALUE.test(line)).slice(0, 2));
    if (lines.length > 1) break;
  }
  if (/^\s*[{[]\s*$/.test(lines[0] ?? '')) return false;
  return /\.(?:jsonl|ndjson)$/i.test(path) || (lines.length > 1 && isWholeValue(lines[0] ?? ''));
}

/** The one value of a JSON file, which is held in memory whole. */
export function readJsonDocument(path: string): unknown {
  const text = readStoredText(path, LIMITS.logBytes);
  if (text.trim() === '') throw new InputError(`${path} is empty.`);
  return parseJson(text.replace(CODE_FENCE, '$1'), path);
}

/** A file's one value, or that of each line. A bad line does not stop the rest. */
export function* jsonValuesIn(path: string): Generator<JsonValue, void, void> {
  if (!holdsJsonLines(path)) return yield { value: readJsonDocument(path) };
  let invalid = 0;
  for (const { first, lines, damaged } of blocksIn(path)) {
    for (let index = 0; index < lines.length; index++) {
      const [line, text] = [first + index, lines[index] as string];
      if (NO_VALUE.test(text)) continue;
      const found = damaged && text.includes('\uFFFD') ? { line, problem: NOT_UTF8 } : valueOn(line, text);
      if (found.problem !== undefined && ++invalid > MOST_INVALID_LINES) {
        throw new InputError(
          `${path} has more than ${MOST_INVALID_LINES.toLocaleString('en-US')} lines that are not JSON, so it was not read from line ${line} on. Remove those lines.`,
        );
      }
      yield found;
    }
  }
}

function valueOn(line: number, text: string): JsonValue {
  try {
    return { line, value: parseJson(text.endsWith(',') ? text.slice(0, -1) : text, '') };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { line, problem: error.message.replace(/^, line \d+: /, '') };
  }
}
