import type { JSX } from 'preact';
import type { ReplyView } from '../../core/view/view.js';
import type { DebateEntry } from '../report/data.js';
import { recordOf } from './embedded.js';

const EXCERPT_REACH = 70;

/** What a keyboard gives, and what models write in its place. */
const ALIKE = [String.raw`[\p{Pd}−]`, "['‘’‚ʼ′`´]", '["“”„″«»]', String.raw`\s+`, String.raw`(?:\.\.\.|…)`];
const PIECE = new RegExp(`${ALIKE.map((alike) => `(${alike})`).join('|')}|.`, 'gsu');
const INVISIBLE = /\p{Cf}/gu;

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
const plain = (text: string): string => text.normalize('NFKC').replace(INVISIBLE, '');

/** Finds any of the texts, whatever their case and typography. Undefined if there is nothing to look for. */
export function searchPattern(...texts: (string | undefined)[]): RegExp | undefined {
  const sources = texts.map((text = '') =>
    [...plain(text.slice(0, 1000)).trim().matchAll(PIECE)]
      .map(([piece, ...groups]) => ALIKE[groups.findIndex(Boolean)] ?? literal(piece))
      .join(String.raw`\p{Cf}*`),
  );
  return sources.some(Boolean) ? new RegExp(`(${sources.filter(Boolean).join('|')})`, 'iu') : undefined;
}

/** Each word, and each phrase in quotation marks, which need not be closed yet. A transcript must have them all. */
export function termsOf(search = ''): string[] {
  const pieces = [...search.matchAll(/["“”„«»]([^"“”„«»]*)["“”„«»]?|\S+/gu)];
  return pieces.map(([whole, phrase]) => (phrase ?? whole).trim()).filter(Boolean);
}

const patternsOf = (terms: string[]): RegExp[] => terms.flatMap((term) => searchPattern(term) ?? []);

export function searchFor(search: string | undefined): (debate: DebateEntry) => boolean {
  const patterns = patternsOf(termsOf(search));
  return (debate) => patterns.every((pattern) => pattern.test(searchedWords(debate)));
}

function linesOf({ speaker, decision, text, folded = [], missing }: ReplyView): string[] {
  const said = [speaker, decision, text ?? missing?.detail].filter(Boolean).join(': ');
  return [said, ...folded.map((each) => `${speaker}: ${each.text}`)];
}

const wordsById = new Map<string, string>();

/** All that the search reads of a debate. */
function searchedWords({ id, subject, model, condition, run, tags = {}, error }: DebateEntry): string {
  let words = wordsById.get(id);
  if (words === undefined) {
    const view = recordOf(id)?.view;
    const said = view?.turns.flatMap(({ rows }) => rows.flatMap(({ replies }) => replies.flatMap(linesOf))) ?? [];
    words = plain(
      [
        ...said,
        view?.title,
        subject,
        model,
        condition,
        run,
        ...Object.entries(tags).map((tag) => tag.join('=')),
        error,
      ].join('\0'),
    );
    wordsById.set(id, words);
  }
  return words;
}

/** The first match in the reply that has most of the terms, with what stands around it. */
export function matchExcerpt(debate: DebateEntry, terms: string[]): string {
  const patterns = patternsOf(terms);
  const countIn = (text: string): number => patterns.filter((each) => each.test(text)).length;
  const [line = ''] = searchedWords(debate)
    .split('\0')
    .sort((a, b) => countIn(b) - countIn(a));
  const { index = 0, 0: match = '' } = searchPattern(...terms)?.exec(line) ?? {};
  const [start, end] = [Math.max(0, index - EXCERPT_REACH), index + match.length + EXCERPT_REACH];
  return `${start > 0 ? '…' : ''}${line.slice(start, end)}${end < line.length ? '…' : ''}`.replace(/\p{Cs}/gu, '');
}

export function Highlighted({ text, pattern }: { text: string; pattern: RegExp | undefined }): JSX.Element {
  const pieces = pattern ? text.normalize().split(pattern) : [text];
  return <>{pieces.map((piece, index) => (index % 2 === 1 ? <mark>{piece}</mark> : piece))}</>;
}
