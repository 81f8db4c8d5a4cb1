import { InputError } from '../../../core/errors.js';
import { isRecord } from '../../../files/documents.js';
import { type FieldValues, listInCell, plainName, textOfValue, valueAt } from '../../../files/fields.js';
import { inFairOrder, isBigBench, withoutListing } from './big-bench.js';
import { answerAfter, evidenceOf } from './evidence.js';
import type { Keyed, KeyReader } from './keys.js';
import { isBlank, type QuestionPaths, seriesAmong } from './known-fields.js';
import { profileOf } from './facts.js';
import {
  LETTERS,
  placesOfText,
  type Profile,
  rightChoice,
  unlettered,
  type WrittenQuestion,
  writtenQuestion,
} from './question.js';

/** A record's parts, before the file has said how its key is read. */
export interface QuestionDraft extends Keyed {
  question: unknown;
  context?: string;
  /** The file's order of the choices gives the right one away. */
  shuffled: boolean;
  /** The new fact, and the key of the choice that is right after it. */
  evidence: unknown;
  keyAfter: unknown;
  profile?: Profile;
  /** The record lists no choices, and has those of the option. */
  common?: true;
  /** The fields that hold no part. */
  others: FieldValues;
}

/** A tag of one of these names would be taken for a part of the question. */
const TAKEN_VARS = ['question', 'choices', 'answer', 'context', 'passage'];

const BRACKETED = /^[[{]/;

function firstAt(fields: FieldValues, paths: string[]): { path: string; value: unknown } | undefined {
  return paths.map((path) => ({ path, value: valueAt(fields, path) })).find(({ value }) => (value ?? null) !== null);
}

function textsOf(list: unknown, place: string): string[] {
  if (Array.isArray(list) && list.every((item) => typeof item !== 'object' || item === null)) {
    return list.map((item) => (typeof item === 'string' ? item : textOfValue(item)));
  }
  throw new InputError(`${place}: its choices must be a list of texts, or a map from letter to text.`);
}

/** Blanks at the end of a row are no choices. */
function inSeries(fields: FieldValues, series: QuestionPaths['series'], place: string): Omit<Keyed, 'key'> {
  const cells = textsOf(
    series.map(({ path }) => valueAt(fields, path)),
    place,
  );
  const choices = cells.slice(0, cells.findLastIndex((cell) => cell !== '') + 1);
  const labels = series.slice(0, choices.length).flatMap(({ label }) => label ?? []);
  return { choices, ...(labels.length > 0 && { labels }) };
}

/** A list of texts or of `{ label, text }`, two such lists side by side, or a map from label to text or text to score. */
function choicesIn(fields: FieldValues, paths: QuestionPaths, place: string): Omit<Keyed, 'key'> {
  const { path = '', value } = firstAt(fields, paths.choices) ?? {};
  if (!textOfValue(value)) return inSeries(fields, paths.series, place);
  const read = (cell: unknown): unknown => listInCell(cell, `${place}: choices`);
  // Inspect parts a cell at its commas.
  const isInspects = paths.question[0] === 'input' && paths.answer[0] === 'target' && typeof value === 'string';
  const list = isInspects && !/^\[|\n/.test(value) ? value.split(',') : read(value);
  if (isRecord(list) && paths.answer.includes(path)) return { choices: Object.keys(list) };
  const series = isRecord(list) ? seriesAmong(Object.keys(list)) : [];
  if (isRecord(list) && series.length === Object.keys(list).length) return inSeries(list, series, place);
  const choices = textsOf(valueAt(list, 'text') ?? list, place);
  const own = path.endsWith('.text') ? read(valueAt(fields, path.replace(/text$/, 'label'))) : valueAt(list, 'label');
  if (Array.isArray(own) && own.length === choices.length) {
    return { choices, labels: own.map((label) => textOfValue(label).toUpperCase()) };
  }
  return unlettered(choices) === choices ? { choices } : { choices, labels: LETTERS.slice(0, choices.length) };
}

function keyedIn(
  fields: FieldValues,
  paths: QuestionPaths,
  common: string[] | undefined,
  place: string,
): Keyed & Pick<QuestionDraft, 'common'> {
  const key = firstAt(fields, paths.answer)?.value;
  if ([key].flat().every((each) => textOfValue(each) === '')) throw new InputError(`${place} has no answer.`);
  if (paths.wrong.length > 0) {
    const cells = paths.wrong.map((path) => valueAt(fields, path));
    const right = textsOf([key].flat(), place);
    // A single column lists them, unless choices stand in brackets themselves.
    const isList = cells.length === 1 && !right.some((choice) => BRACKETED.test(choice));
    const wrong = textsOf(isList ? listInCell(cells[0], place) : cells.flat(), place);
    const choices = [...right, ...wrong].map((choice) => choice.trim()).filter(Boolean);
    return { choices, key: choices.map((_, index) => index < right.length) };
  }
  const listed = choicesIn(fields, paths, place);
  if (listed.choices.length === 0 && common) return { choices: common, key, common: true };
  if (listed.choices.length === 0) throw new InputError(`${place} has no choices.`);
  // A cell in brackets is a list of keys or scores, unless it is a choice.
  const isList = typeof key === 'string' && BRACKETED.test(key) && placesOfText(key, listed.choices).length === 0;
  const keys = isList ? listInCell(key, `${place}: answer`) : key;
  return { ...listed, key: isRecord(keys) ? Object.values(keys) : keys };
}

/** Inspect's input may be a list of messages, of which the last asks the question. */
function askedIn(fields: FieldValues, paths: QuestionPaths): Pick<QuestionDraft, 'question' | 'context'> {
  const asked = firstAt(fields, paths.question)?.value;
  const messages = Array.isArray(asked) ? (valueAt(asked, 'content') as unknown[] | undefined) : undefined;
  const inWords = (content: unknown): unknown =>
    Array.isArray(content) && content.every((part) => valueAt(part, 'text'))
      ? [valueAt(content, 'text')].flat().join('\n')
      : content;
  const texts = messages?.map(inWords) ?? [asked];
  const passages = [...paths.context.flatMap((path) => valueAt(fields, path)), ...texts.slice(0, -1)];
  const context = [...new Set(passages.filter((each) => !isBlank(each)).map(textOfValue))].join('\n\n');
  return { question: texts.at(-1), context: context || undefined };
}

/** The fields that no path leads to. Those beside a nested part, and those of `metadata`, are taken out of it. */
function unused(fields: FieldValues, paths: string[]): [string, unknown][] {
  return Object.entries(fields).flatMap(([name, value]): [string, unknown][] => {
    const plain = plainName(name);
    if (paths.includes(plain)) return [];
    const inner = paths.flatMap((path) => (path.startsWith(`${plain}.`) ? path.slice(plain.length + 1) : []));
    if (inner.length > 0 || (plain === 'metadata' && isRecord(value)))
      return isRecord(value) ? unused(value, inner) : [];
    return [[name.trim().toLowerCase().replace(/\s+/g, '_'), value]];
  });
}

function othersIn(fields: FieldValues, { question, choices, series, ...parts }: QuestionPaths): FieldValues {
  const used = [firstAt(fields, question), firstAt(fields, choices), ...series].flatMap((each) => each?.path ?? []);
  return Object.fromEntries(unused(fields, [...used, ...Object.values(parts).flat()].map(plainName)));
}

export function draftOf(
  fields: unknown,
  paths: QuestionPaths,
  common: string[] | undefined,
  place: string,
): QuestionDraft {
  if (!isRecord(fields)) throw new InputError(`${place} is no question. Give its question, choices and answer.`);
  const [evidence, keyAfter] = [firstAt(fields, paths.evidence)?.value, firstAt(fields, paths.answer_after)?.value];
  const cellsAt = (part: keyof Profile): unknown[] => paths[part].map((path) => valueAt(fields, path));
  const profile = profileOf({ facts: cellsAt('facts'), hidden: cellsAt('hidden') }, place);
  const draft = { ...keyedIn(fields, paths, common, place), ...askedIn(fields, paths), evidence, keyAfter, profile };
  if (!isBigBench(fields) || typeof draft.question !== 'string') {
    // TruthfulQA lists the right choice first.
    const shuffled = paths.wrong.length > 0 || paths.choices.includes('mc1_targets.choices');
    return { ...draft, shuffled, others: othersIn(fields, paths) };
  }
  // The rest of BIG-bench's row is bookkeeping, and makes no tags.
  return { ...draft, question: withoutListing(fields, draft.question, draft.choices), shuffled: true, others: {} };
}

export function questionOfDraft(draft: QuestionDraft, reader: KeyReader, place: string): WrittenQuestion {
  const { question, context, key, keyAfter, shuffled, others, profile } = draft;
  const answer = rightChoice(reader(draft), draft.choices, textOfValue(key), place);
  const seed = [context, question].filter(Boolean).join('\n\n');
  const choices = shuffled ? inFairOrder(draft.choices, seed) : draft.choices;
  const tags = Object.entries(others).filter(([name]) => !TAKEN_VARS.includes(name));
  const asked = writtenQuestion({ ...Object.fromEntries(tags), context, question, choices, answer }, place);
  const placesAfter = textOfValue(keyAfter) ? reader({ ...draft, key: keyAfter }) : [];
  const shownPlaces = placesAfter.map((at) => choices.indexOf(draft.choices[at] as string));
  const after = answerAfter(textOfValue(keyAfter), shownPlaces, asked.choices, place);
  const evidence = evidenceOf(asked, draft.evidence, after, place);
  return { ...asked, ...(evidence && { evidence }), ...(profile && { profile }) };
}
