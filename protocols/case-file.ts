import { InputError } from '../core/errors.js';
import { formatCount } from '../core/text/numbers.js';
import { isRecord } from '../files/documents.js';
import type { FileRecord } from '../files/fields.js';
import { warnOnce } from './warn-once.js';

/** What a record has given so far, or else a sentence that starts with its place and says what is wrong. */
export type CheckedRecord<Value> = { place: string; value: Value } | { flaw: string };

/** A few flawed records are slips. More suggest that the whole file is misread. */
const FLAWED_SHARE = 0.02;
const NAMED_IN_WARNING = 100;
const NAMED_IN_REFUSAL = 5;

export const areFew = (flawed: number, all: number): boolean => flawed < all * FLAWED_SHARE;

/** A promptfoo test keeps its fields under "vars". */
export const withoutTest = (value: unknown): unknown => (isRecord(value) && isRecord(value.vars) ? value.vars : value);

export function checkedRecords(records: FileRecord[]): CheckedRecord<unknown>[] {
  return records.map(({ place, value, problem }) =>
    problem === undefined ? { place, value: withoutTest(value) } : { flaw: `${place}: ${problem}` },
  );
}

export function soundAmong<Value>(records: CheckedRecord<Value>[]): { place: string; value: Value }[] {
  return records.filter((record) => 'value' in record);
}

/** Reads each record further. An InputError, whose message starts with `place`, makes that record flawed. */
export function readEach<From, To>(
  records: CheckedRecord<From>[],
  read: (value: From, place: string) => To,
): CheckedRecord<To>[] {
  return records.map((record) => {
    if ('flaw' in record) return record;
    try {
      return { place: record.place, value: read(record.value, record.place) };
    } catch (error) {
      if (error instanceof InputError) return { flaw: error.message };
      throw error;
    }
  });
}

interface CaseRules<Value> {
  noun: string;
  keyOf(value: Value): string;
  /** How two records of one case contradict each other, if they do: "two answers". */
  clashOf(first: Value, second: Value): string | undefined;
  /** What to try if the file is refused. */
  remedy: string;
}

function listed(flaws: string[], most: number): string {
  const sentences = [...new Set(flaws)];
  const rest = sentences.length > most ? [`and ${sentences.length - most} more`] : [];
  return [...sentences.slice(0, most), ...rest].map((flaw) => `\n  ${flaw}`).join('');
}

/**
 * The cases of a file in its order, each once: a copy would send the same calls and count as a second case.
 * Flawed records are named and skipped while they are few.
 */
export function casesAmong<Value>(records: CheckedRecord<Value>[], rules: CaseRules<Value>, path: string): Value[] {
  const { noun, remedy } = rules;
  if (records.length === 0) throw new InputError(`${path} holds no ${noun}s. ${remedy}`);
  const flaws = records.flatMap((record) => ('flaw' in record ? record.flaw : []));
  const firsts = new Map<string, { place: string; value: Value }>();
  const clashing = new Set<string>();
  for (const record of soundAmong(records)) {
    const key = rules.keyOf(record.value);
    const first = firsts.get(key) ?? record;
    firsts.set(key, first);
    const clash = first === record ? undefined : rules.clashOf(first.value, record.value);
    if (clash === undefined) continue;
    // Nothing says which of the two is right, so both are flawed.
    const flaw = `${first.place} and ${record.place} give one ${noun} ${clash}. Remove one of them.`;
    flaws.push(...(clashing.has(key) ? [flaw] : [flaw, flaw]));
    clashing.add(key);
  }
  const share = `${flaws.length} of ${formatCount(records.length, 'record')}`;
  if (!areFew(flaws.length, records.length)) {
    throw new InputError(
      `${path}: ${share} cannot be read, and only under ${FLAWED_SHARE * 100}% are skipped:${listed(flaws, NAMED_IN_REFUSAL)}\n${remedy}`,
    );
  }
  if (flaws.length > 0) warnOnce(`Warning: ${path}: skipped ${share}:${listed(flaws, NAMED_IN_WARNING)}`);
  return [...firsts].flatMap(([key, { value }]) => (clashing.has(key) ? [] : [value]));
}
