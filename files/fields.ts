import JSON5 from 'json5';
import { InputError } from '../core/errors.js';
import { AS_TEXT, isRecord, parseYamlDocuments } from './documents.js';

/** A record's values, by the names that its file gives them. */
export type FieldValues = Record<string, unknown>;

/** One row, line or item of a file. */
export interface FileRecord {
  /** "line 3"; "item 3" where lines do not tell records apart; "" for a whole file. */
  place: string;
  /** Of a table's row, the trimmed cells by column name in lower case. With a `problem` they are a guess. */
  value?: unknown;
  /** Why it could not be read. */
  problem?: string;
  line?: number;
}

/** Far above real data, and far below where a recursive walk, such as JSON.stringify, overflows the stack. */
const MOST_LEVELS = 200;

export const TOO_DEEP = `is nested more than ${MOST_LEVELS} levels deep`;

/** JSON.parse takes any depth, so this must be asked before a parsed value is walked. */
export function isTooDeep(value: unknown, levels = MOST_LEVELS): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((item) => isTooDeep(item, levels - 1));
  for (const key in value) if (isTooDeep((value as Record<string, unknown>)[key], levels - 1)) return true;
  return false;
}

const LOWER_CASE = /^[a-z0-9_]*$/;

/** The same fields, with their names in lower case. */
export function lowerCased(fields: FieldValues): FieldValues {
  for (const name in fields) {
    if (LOWER_CASE.test(name)) continue;
    return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key.trim().toLowerCase(), value]));
  }
  return fields;
}

/** `Answer key`, `answerKey` and `answer_key` are one name. */
export const plainName = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/**
 * The value at a dotted path, such as `question.stem`. In a list, a number picks an item and a name is looked up in
 * each. A name may hold a dot itself, as a flattened table's columns do.
 */
export function valueAt(value: unknown, path: string): unknown {
  if (Array.isArray(value) && !/^\d+(?:\.|$)/.test(path)) {
    const found = value.map((item) => (isRecord(item) ? valueAt(item, path) : undefined));
    return found.some((each) => each !== undefined) ? found : undefined;
  }
  if (typeof value !== 'object' || value === null) return undefined;
  const fields = value as FieldValues;
  if (Object.hasOwn(fields, path)) return fields[path];
  const wanted = plainName(path);
  for (const key of Object.keys(fields)) {
    const name = plainName(key);
    if (name === wanted) return fields[key];
    const inner = wanted.startsWith(`${name}.`) ? valueAt(fields[key], wanted.slice(name.length + 1)) : undefined;
    if (inner !== undefined) return inner;
  }
  return undefined;
}

/** A value as trimmed text, and "" for none. */
export function textOfValue(value: unknown): string {
  return typeof value === 'string' ? value.trim() : (JSON.stringify(value ?? undefined) ?? '');
}

export const textAt = (value: unknown, path: string): string => textOfValue(valueAt(value, path));

/** The paths of the fields that any of these records has, two levels deep. */
export function pathsIn(records: FieldValues[]): string[] {
  const paths = new Set<string>();
  for (const [name, value] of records.flatMap((fields) => Object.entries(fields))) {
    paths.add(name);
    if (isRecord(value)) for (const inner of Object.keys(value)) paths.add(`${name}.${inner}`);
  }
  return [...paths];
}

/** A quoted text with the gap before the next, or what NumPy writes around a list. */
const PYTHON_TOKEN = /('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(\s+(?=['"]))?|\barray\(|,\s*dtype=[^)]*\)/g;

/** What pandas saves is no YAML: `['a' 'b']` has no commas, and a backslash in it is an escape. */
function savedByPython(cell: string): unknown {
  const json = cell.replace(PYTHON_TOKEN, (_, text: string = '', gap?: string) => (gap ? `${text},` : text));
  if (/^\[[\d\s.]+\]$/.test(cell)) return cell.match(/[\d.]+/g);
  try {
    return json !== cell || /\\[\\']/.test(cell) ? JSON5.parse(json) : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a value is a list, or a text that opens one in brackets or has several lines. */
export const looksLikeList = (value: unknown): boolean => /^\[|\n/.test(textOfValue(value));

/** A cell holds a list in brackets, a map in braces, or one item a line. `subject` starts the message of an error. */
export function listInCell(value: unknown, subject: string): unknown {
  if (typeof value !== 'string') return value;
  const cell = value.trim();
  const lines = cell.split('\n').filter((line) => line.trim() !== '');
  // Items may be in brackets themselves, as intervals are.
  const isList = /^\[.*\]$|^\{.*:.*\}$/s.test(cell) && !lines.slice(1).some((line) => /^[[{]/.test(line));
  if (!isList) return lines;
  return savedByPython(cell) ?? parseYamlDocuments(cell, subject, AS_TEXT)[0];
}

/** Reads a `--columns` flag: pairs of one of `things` and the user's own name for it, as in the `example`. */
export function columnsIn(text: string, things: readonly string[], example: string): Record<string, string> {
  return Object.fromEntries(
    text.split(',').map((pair) => {
      const [, thing = '', name] = /^\s*(\w+)\s*=(.*\S.*)$/.exec(pair) ?? [];
      if (name !== undefined && things.includes(thing.toLowerCase())) return [thing.toLowerCase(), name.trim()];
      throw new InputError(
        `--columns: "${pair}" is not valid. Write pairs such as ${example}, for any of: ${things.join(', ')}.`,
      );
    }),
  );
}
