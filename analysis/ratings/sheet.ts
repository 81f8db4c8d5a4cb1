import { basename, resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import { csvOf } from '../../files/csv.js';
import { textAt } from '../../files/fields.js';
import { formWith, readEveryRecord } from '../../files/records.js';
import { oneLine, shorten } from '../../core/text/plain.js';
import {
  type Key,
  RATING_RANGE,
  type Ratings,
  RATINGS_VERSION,
  type VerdictKey,
  type VerdictRatings,
} from './records.js';

export interface SheetRow {
  id: string;
  question: string;
  a: string;
  b: string;
}

/** Without it, Excel reads UTF-8 as the local code page. */
const BYTE_ORDER_MARK = '\uFEFF';
const [LOWEST, HIGHEST] = RATING_RANGE;

export function sheetText(rows: SheetRow[]): string {
  // Each pair is on one line, so that a line of the file is a row of the spreadsheet.
  const cells = rows.map(({ id, question, a, b }) => [id, ...[question, a, b].map(oneLine), undefined, undefined]);
  return BYTE_ORDER_MARK + csvOf([['pair', 'question', 'answer_a', 'answer_b', 'rating', 'comment'], ...cells]);
}

/** One item of a yes-or-no sheet. Its text goes on from cell to cell. */
export interface VerdictRow {
  id: string;
  texts: string[];
}

export function verdictSheetText(rows: VerdictRow[], question: string): string {
  const more = Array.from(
    { length: Math.max(...rows.map(({ texts }) => texts.length)) - 1 },
    (_, index) => `text_${index + 2}`,
  );
  const cells = rows.map(({ id, texts: [text, ...rest] }) => [
    id,
    text,
    question,
    undefined,
    undefined,
    ...more.map((_, index) => rest[index]),
  ]);
  return BYTE_ORDER_MARK + csvOf([['item', 'text', 'question', 'rating', 'comment', ...more], ...cells]);
}

/** What a sheet's rows are, and how they are rated. */
interface Scale<Rating> {
  /** Also the column of their ids. */
  noun: string;
  /** Completes "Write ...". */
  wanted: string;
  /** No cell has several lines, so a line of the file is a row of the spreadsheet. */
  linesAreRows?: true;
  read(cell: string): Rating | undefined;
}

/** A whole number, which a spreadsheet may save as 4.0, 4,0 or '4. Not 4,000, which may be four thousand. */
const numberIn = (cell: string): number => Number(/^'?(\d+)(?:[.,]0{1,2})?$/.exec(cell)?.[1]);

const DISTANCE: Scale<number> = {
  noun: 'pair',
  linesAreRows: true,
  wanted: `a whole number from ${LOWEST} to ${HIGHEST}`,
  read: (cell) => [numberIn(cell)].find((value) => value >= LOWEST && value <= HIGHEST),
};

const YES_OR_NO: Scale<0 | 1> = {
  noun: 'item',
  wanted: 'yes or no',
  read(cell) {
    if (/^(?:yes|y|true)\.?$/i.test(cell) || numberIn(cell) === 1) return 1;
    return /^(?:no|n|false)\.?$/i.test(cell) || numberIn(cell) === 0 ? 0 : undefined;
  },
};

type Answer<Rating> = { rating: Rating | null; comment: string | null };

/** One rater's answers by id. Rows may have been sorted or deleted. */
function readSheet<Rating>(path: string, ids: string[], scale: Scale<Rating>): Map<string, Answer<Rating>> {
  const { noun, wanted } = scale;
  const known = new Set(ids);
  const answers = new Map<string, Answer<Rating>>();
  for (const { value, line, place: item } of readEveryRecord(path, formWith([noun, 'rating'], path))) {
    const id = textAt(value, noun).toLowerCase();
    const place = `${path}, ${line && scale.linesAreRows ? `row ${line}` : item}`;
    if (!known.has(id)) {
      throw new InputError(
        id === ''
          ? `${place} has no ${noun} id. Put the id back, or delete the row.`
          : `${place}: ${noun} "${shorten(id, 30)}" is not in the key, whose ids look like ${ids[0]}. Give the key that was written with this sheet.`,
      );
    }
    if (answers.has(id)) {
      throw new InputError(
        `${place}: ${noun} ${id} is there twice. Keep one row, and give each rater a file of their own.`,
      );
    }
    const cell = textAt(value, 'rating');
    const rating = cell === '' ? null : scale.read(cell.normalize('NFKC'));
    if (rating === undefined) {
      throw new InputError(
        `${place} (${noun} ${id}): "${shorten(cell, 30)}" is not a rating. Write ${wanted}, or leave the cell empty.`,
      );
    }
    answers.set(id, { rating, comment: textAt(value, 'comment') || textAt(value, 'comments') || null });
  }
  if ([...answers.values()].every(({ rating }) => rating === null)) {
    throw new InputError(`${path} has no ratings. Fill in its rating column with ${wanted}.`);
  }
  return answers;
}

/** One sheet for each rater. */
function filledIn<Item extends { id: string }, Rating>(
  paths: string[],
  items: Item[],
  scale: Scale<Rating>,
): { raters: string[]; filled: (Item & { ratings: (Rating | null)[]; comments: (string | null)[] })[] } {
  const twice = paths.find((path, index) => paths.findIndex((other) => resolve(other) === resolve(path)) < index);
  if (twice) throw new InputError(`${twice} is given twice, and would agree with itself. Name each sheet once.`);
  const ids = items.map(({ id }) => id);
  const sheets = paths.map((path) => readSheet(path, ids, scale));
  const names = paths.map((path) => basename(path));
  return {
    raters: new Set(names).size === names.length ? names : paths,
    filled: items.map((item) => ({
      ...item,
      ratings: sheets.map((sheet) => sheet.get(item.id)?.rating ?? null),
      comments: sheets.map((sheet) => sheet.get(item.id)?.comment ?? null),
    })),
  };
}

export function readSheets(paths: string[], key: Key): Ratings {
  const { raters, filled } = filledIn(paths, key.pairs, DISTANCE);
  return { format: 'social-lab-ratings', version: RATINGS_VERSION, raters, pairs: filled };
}

export function readVerdictSheets(paths: string[], key: VerdictKey): VerdictRatings {
  const { raters, filled } = filledIn(paths, key.items, YES_OR_NO);
  return { ...key, format: 'social-lab-verdict-ratings', raters, items: filled };
}
