import type { Details } from '../../core/measures/details.js';
import { groupBy } from '../../core/stats/group-by.js';
import { columnCaseKey, compareText, type Row } from './row.js';

// What lets 100,000 rows fit in memory.

/** Past this many, a value is unlikely to come again. */
const MOST_VALUES = 20_000;
const MOST_VIEWS = 2000;

/** V8 keeps an object that was put together from many parts as a hash table. A copy takes a fifth of the memory. */
export function compact(row: Row): Row {
  const whole = { ...row, runName: undefined, runIndex: undefined };
  return { ...whole };
}

/** For values that JSON can hold. */
function isSame(first: unknown, second: unknown): boolean {
  if (first === second) return true;
  if (!first || !second || typeof first !== 'object' || typeof second !== 'object') return false;
  const [these, those] = [first, second] as [Record<string, unknown>, Record<string, unknown>];
  const keys = Object.keys(these);
  return keys.length === Object.keys(those).length && keys.every((key) => isSame(these[key], those[key]));
}

/** Gives rows one copy of each set-up, description and name that they repeat. */
export class SharedValues {
  private readonly known = new Map<string, unknown>();
  private readonly lastDescribed = new Map<string, Details['described']>();

  private share<Value>(value: Value): Value {
    if (value === undefined) return value;
    const key = JSON.stringify(value);
    const known = this.known.get(key) as Value | undefined;
    if (known === undefined && this.known.size < MOST_VALUES) this.known.set(key, value);
    return known ?? value;
  }

  private shareIn<Holder extends object>(holder: Holder, fields: (keyof Holder)[]): void {
    for (const field of fields) if (holder[field] !== undefined) holder[field] = this.share(holder[field]);
  }

  /** Most of a row's bytes, and nearly always as they were the last time. Comparing is faster than writing JSON. */
  private shareDescribed(holder: Pick<Row | Details, 'described'>, source: string): void {
    const last = this.lastDescribed.get(source);
    holder.described = last && isSame(last, holder.described) ? last : this.share(holder.described);
    this.lastDescribed.set(source, holder.described);
  }

  apply(row: Row): void {
    this.shareIn(row, [
      'column',
      'subject',
      'tags',
      'unscored',
      'inapplicable',
      'setup',
      'observed',
      'personas',
      'suite',
      'look',
      'entry',
      'defaulted',
    ]);
    this.shareDescribed(row, ` ${row.kind}`);
    for (const details of [...row.details, ...row.otherDetails]) {
      this.shareIn(details, ['unscored', 'inapplicable', 'unasked', 'scorer']);
      this.shareDescribed(details, details.assertion);
      // Yes or no in each turn makes few patterns.
      const { perTurn } = details;
      this.shareIn(
        perTurn,
        Object.keys(perTurn).filter((name) => perTurn[name]?.every((value) => !value || value === 1)),
      );
    }
  }
}

/** Bounds how many rows hold their `view`: one of each case, then a second, and so on, whatever order they came in. */
export class ViewSample {
  private rows: Row[] = [];

  add(row: Row): void {
    if (this.rows.push(row) >= 1.5 * MOST_VIEWS) this.trim();
  }

  trim(): void {
    if (this.rows.length <= MOST_VIEWS) return;
    this.rows.sort((a, b) => compareText(a.id, b.id) || compareText(a.column, b.column));
    const ranked = [...groupBy(this.rows, columnCaseKey).values()]
      .flatMap((repeats) => repeats.map((row, rank) => ({ row, rank })))
      .sort((a, b) => a.rank - b.rank || compareText(a.row.id, b.row.id));
    for (const { row } of ranked.slice(MOST_VIEWS)) row.view = undefined;
    this.rows = this.rows.filter(({ view }) => view);
  }
}
