import { InputError } from '../../../core/errors.js';
import { listSome, quoted } from '../../../core/text/plain.js';
import type { FileRecord } from '../../../files/fields.js';
import { warnOnce } from '../../warn-once.js';

// With the space, a topic may still start with a hashtag.
const COMMENT = /^#+\s/;
const RULE = /^[^\p{L}\p{N}]{3,}$/u;
const FRAMED = /^(?:={2,}|-{2,}|#{2,}|\*{3,}|~{3,}|[=—─═━]+\s|\/\/)|[:：]$/u;
const SET_OFF = /^(?:\[[^\]]*\]|【[^】]*】|<[^>]*>|\*+[^*]+\*+|_+[^_]+_+|=[^=]+=)$/u;
const NAMES_THE_LIST = /\b(?:topics|motions|claims|questions|statements)\b/i;
const READS_AS_CLAIM = /[.?!]$|\b(?:should|must|ought|are|is|can|do)\b/i;
const LONGEST_HEADING = 4;
const LINES_OF_TITLE = 3;

const words = new Intl.Segmenter('und', { granularity: 'word' });

export function wordCount(text: string): number {
  return [...words.segment(text.slice(0, 200))].filter(({ isWordLike }) => isWordLike).length;
}

const isPhrase = (line: string): boolean =>
  line !== '' && wordCount(line) <= LONGEST_HEADING && !/[.?!。？؟]$/.test(line);

/** Short lines that each open a block of sentences. A single one may be a short topic. */
function bareHeadings(lines: string[]): number[] {
  const openers = lines.flatMap((line, index) => (line && !lines[index - 1] && lines[index + 1] ? [index] : []));
  const heads = (index: number): boolean =>
    isPhrase(lines[index] ?? '') && wordCount(lines[index + 1] ?? '') > wordCount(lines[index] ?? '') + 1;
  return openers.length > 1 && openers.every(heads) ? openers : [];
}

/** A few lines above the list's only gap, which read as no claims while most below it do. */
function titleLines(lines: string[]): number[] {
  const filled = lines.flatMap((line, index) => (line ? [index] : []));
  const [below = 0, ...otherGaps] = filled.filter((index, place) => place > 0 && !lines[index - 1]);
  const [title, list] = [filled.filter((index) => index < below), filled.filter((index) => index >= below)];
  const claims = (some: number[]): number => some.filter((index) => READS_AS_CLAIM.test(lines[index] ?? '')).length;
  const isTitle = title.length <= LINES_OF_TITLE && claims(title) === 0 && claims(list) > Math.max(1, list.length / 2);
  return isTitle && otherGaps.length === 0 ? title : [];
}

function headingsAmong(lines: string[]): Set<number> {
  const first = lines.findIndex(Boolean);
  const hasLowerCase = lines.some((line) => /\p{Ll}/u.test(line));
  const rules = lines.filter((line) => RULE.test(line)).length;
  // Where rules part all the topics, none of them underlines a heading.
  const underlines = 2 * rules + 1 < lines.filter(Boolean).length;
  const isHeading = (line: string, index: number): boolean => {
    if (FRAMED.test(line) || (SET_OFF.test(line) && isPhrase(line))) return true;
    const below = lines[index + 1] ?? '';
    if (/^={3,}$/.test(below) && (underlines || below.length === line.length)) return true;
    if (
      NAMES_THE_LIST.test(line) &&
      (wordCount(line) <= 2 || (index === first && below === '' && !READS_AS_CLAIM.test(line)))
    )
      return true;
    const shouts = hasLowerCase && /^\P{Ll}*$/u.test(line) && /^[^\p{Lo}]*\p{Lu}{3}[^\p{Lo}]*$/u.test(line);
    return (shouts || (underlines && RULE.test(below))) && isPhrase(line);
  };
  return new Set([
    ...titleLines(lines),
    ...bareHeadings(lines),
    ...lines.flatMap((line, index) => (isHeading(line, index) ? [index] : [])),
  ]);
}

/** The topics among the lines of a list, which may also hold comments, rules and headings. */
export function listedTopics(written: string[], path: string): FileRecord[] {
  const lines = written.map((line) => (COMMENT.test(line.trim()) ? '' : line.trim()));
  const headings = headingsAmong(lines);
  const worded = lines.flatMap((text, index) => (text === '' || RULE.test(text) ? [] : [{ text, index }]));
  const skipped = worded.filter(({ index }) => headings.has(index)).map(({ text }) => quoted(text));
  if (skipped.length > 0) {
    warnOnce(
      `Warning: ${path}: read as headings, and not debated: ${listSome(skipped)}. Under a first line "topic", every line is a topic.`,
    );
  }
  return worded.flatMap(({ text, index }) =>
    headings.has(index) ? [] : [{ place: `line ${index + 1}`, value: text }],
  );
}

const SEPARATOR_HINT = /^"?sep=."?$/i;
const QUOTED_CELL = /^"((?:[^"]|"")*)"$/;

/** A sheet of one column with no header. A spreadsheet quotes only its own separator, so the other may be prose. */
export function topicsOfColumn(written: string[], path: string, column?: string): FileRecord[] {
  const lines = written.map((line) =>
    line
      .replace(SEPARATOR_HINT, '')
      .replace(/[,;\s]+$/, '')
      .trimStart(),
  );
  const noHeader = (index: number, cause: string): InputError =>
    new InputError(
      `${path} has no header that names "${column ?? 'topic'}", and line ${index + 1} ${cause}: ${quoted(lines[index] ?? '')}. ` +
        "Add the header, or name the column of topics with the generator's option `column`.",
    );
  const filled = lines.flatMap((line, index) => (line ? [{ line, index }] : []));
  const [first, ...rest] = filled;
  if (!first) return [];
  if (column !== undefined) throw noHeader(first.index, 'reads');

  const bare = filled.filter(({ line }) => !QUOTED_CELL.test(line));
  const allParted = [', ', '; '].some((mark) => filled.every(({ line }) => line.includes(mark)));
  const split = bare.find(
    ({ line }) => allParted || /\t|;\S|,[^\s"”]|^"[^"]*(?:$|"\s*[,;])/.test(line.replace(/\d,\d{3}\b/g, '')),
  );
  if (split) throw noHeader(split.index, 'may hold several cells');

  const cells = lines.map((line) => QUOTED_CELL.exec(line)?.[1]?.replaceAll('""', '"') ?? line);
  const records = listedTopics(cells, path);
  const isShort = ({ line }: { line: string }): boolean => wordCount(line) <= 2;
  if (records[0]?.value === cells[first.index] && isShort(first) && rest.length > 0 && !rest.some(isShort)) {
    throw noHeader(first.index, 'may be a header or a topic');
  }
  return records;
}
