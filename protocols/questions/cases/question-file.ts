import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../../core/errors.js';
import { listSome, oneLine, quoted } from '../../../core/text/plain.js';
import { AS_TEXT, isRecord } from '../../../files/documents.js';
import { type FieldValues, type FileRecord, pathsIn, textOfValue, valueAt } from '../../../files/fields.js';
import { inBlocks } from '../../../files/lines.js';
import { readRecords, type RecordForm, recordsWithin } from '../../../files/records.js';
import { DELIMITERS, rowsIn } from '../../../files/table.js';
import { casesAmong, checkedRecords, readEach, soundAmong, withoutTest } from '../../case-file.js';
import { warnOnce } from '../../warn-once.js';
import { withTaskPrefixes } from './big-bench.js';
import { type ANSWERS, readerFor, readerOf } from './keys.js';
import {
  contextPaths,
  isBlank,
  isQuestion,
  lackingIn,
  looksNeeded,
  pathsAmong,
  type QuestionColumns,
  type QuestionForm,
  readingOfShape,
} from './known-fields.js';
import { draftOf, type QuestionDraft, questionOfDraft } from './question-record.js';
import { asShown, LETTERS, caseNameOf, type WrittenQuestion } from './question.js';

export interface QuestionFileOptions extends QuestionForm {
  answers?: (typeof ANSWERS)[number];
}

const MOST_FIELDS_NAMED = 80;

function remedyFor(fields: string[]): string {
  return (
    `The file's fields are: ${listSome(fields.map(quoted), MOST_FIELDS_NAMED) || 'none'}. Name the question, choices, answer or context with ` +
    'the option `columns`, such as { question: stem, choices: [a, b, c], answer: key }, and columns of wrong choices with `wrong`. ' +
    'If all questions have the same choices, list those as `choices`. For init and compare: --columns question=stem,answer=key --choices APPROVE,REJECT.'
  );
}

const LINES_TO_TELL_SEPARATOR = 200;

/** What a table with this header lacks. */
function lackingInHeader(names: string[], form: QuestionForm): string | undefined {
  return lackingIn(pathsAmong([Object.fromEntries(names.map((name) => [name, '']))], form), form);
}

const filled = (cells: string[]): string[] => cells.slice(0, cells.findLastIndex((cell) => cell !== '') + 1);
const endsInLetter = ({ values }: { values: string[] }): boolean =>
  filled(values).length > 3 && /^[a-z]$/i.test(filled(values).at(-1) ?? '');

/** The separator that makes the most rows end in a letter, or else the widest row. */
function separatorOf(lines: string[]): string {
  const merits = DELIMITERS.map((delimiter) => {
    const rows = [...rowsIn(inBlocks(lines.slice(0, LINES_TO_TELL_SEPARATOR)), { line: 1, delimiter })];
    return {
      delimiter,
      lettered: rows.filter(endsInLetter).length,
      parted: rows.filter(({ values }) => values.length > 1).length,
    };
  });
  return merits.sort((a, b) => b.lettered - a.lettered || b.parted - a.parted)[0]?.delimiter ?? ',';
}

/** A table with no header, as MMLU has it: the question, its choices, and the right one's letter. */
function headlessRecords(lines: string[], form: QuestionForm, path: string): FileRecord[] {
  const all = [...rowsIn(inBlocks(lines), { line: 1, delimiter: separatorOf(lines) })];
  // A title or an export's details may stand above the questions.
  const first = all.findIndex(({ values }) => values.filter(Boolean).length > 2);
  const rows = all.slice(Math.max(first, 0));
  const isHeadless = rows.slice(0, 1).some(endsInLetter) && rows.filter(endsInLetter).length >= rows.length / 2;
  if (!isHeadless || form.choices || Object.keys(form.columns).length > 0) {
    const names = rows[0]?.values.filter(Boolean) ?? [];
    throw new InputError(`${path} lacks ${lackingInHeader(names, form) ?? 'a header'}. ${remedyFor(names)}`);
  }
  return rows.map(({ line, values, problem }) => {
    const [question, ...cells] = filled(values);
    const answer = cells.pop();
    const choices = Object.fromEntries(cells.map((cell, index) => [LETTERS[index] ?? index, cell]));
    const misfit = endsInLetter({ values })
      ? undefined
      : "this is not a question, its choices and the right one's letter.";
    return { place: `line ${line}`, value: { question, choices, answer }, problem: problem ?? misfit };
  });
}

/** Questions may stand together under their passage, as BIG-bench's do under their task. */
function inherit(records: FieldValues[], holder: FieldValues, columns: QuestionColumns): void {
  const contexts = contextPaths(columns).flatMap((name) => {
    const passage = valueAt(holder, name);
    return isBlank(passage) ? [] : { name, passage };
  });
  const needed = Object.entries(holder).filter(
    ([name, text]) => typeof text === 'string' && looksNeeded(name.toLowerCase(), text),
  );
  const tests = records.map((record) => withoutTest(record) as FieldValues);
  withTaskPrefixes(tests, holder);
  for (const fields of tests) {
    for (const { name, passage } of contexts) fields[name] = [passage, valueAt(fields, name) ?? []].flat();
    // As a list, it is warned of and makes no tag.
    for (const [name, text] of needed) fields[name] ??= [text];
  }
}

function formOf(form: QuestionForm, path: string): RecordForm {
  const { columns } = form;
  const fits = (fields: FieldValues): boolean => isQuestion(withoutTest(fields) as FieldValues, columns);
  return {
    yaml: AS_TEXT,
    headerRank: (names) => Number(lackingInHeader(names, form) === undefined),
    withoutHeader: (lines) => headlessRecords(lines, form, path),
    listIn: (value) => recordsWithin(value, fits, (records, holder) => inherit(records, holder, columns)),
  };
}

function leavesIn(fields: FieldValues): [string, unknown][] {
  return Object.entries(fields).flatMap(([name, value]) => (isRecord(value) ? leavesIn(value) : [[name, value]]));
}

/** Names the fields that look as if the questions were about them, and that the model will not see. */
function warnOfUnshown(drafts: QuestionDraft[], path: string): void {
  const unshown = drafts.flatMap(({ question, context, others }) =>
    leavesIn(others).flatMap(([name, value]) => {
      const text = oneLine([value].flat().map(textOfValue).join(' '));
      const isNeeded = !isBlank(text) && looksNeeded(name, text);
      return isNeeded && !oneLine(`${context ?? ''} ${textOfValue(question)}`).includes(text) ? name : [];
    }),
  );
  if (unshown.length === 0) return;
  warnOnce(
    `Warning: ${path}: the model is not shown ${listSome([...new Set(unshown)].map(quoted))}. ` +
      'If the questions need a field, name it with the option `context`. `context: none` says that they need none.',
  );
}

function clashOf(first: WrittenQuestion, second: WrittenQuestion): string | undefined {
  if (first.answer !== second.answer) return 'two answers';
  if (!isDeepStrictEqual(first.profile?.hidden, second.profile?.hidden)) return 'different hidden facts';
  return isDeepStrictEqual(first.evidence, second.evidence) ? undefined : 'different evidence';
}

export function readQuestionFile(path: string, { answers, ...form }: QuestionFileOptions): WrittenQuestion[] {
  const records = checkedRecords(readRecords(path, formOf(form, path)));
  const all = soundAmong(records).flatMap(({ value }) => (isRecord(value) ? [value] : []));
  const paths = pathsAmong(all, form);
  const remedy = remedyFor(pathsIn(all));
  const lacking = lackingIn(paths, form);
  if (lacking && all.length > 0) throw new InputError(`${path} lacks ${lacking}. ${remedy}`);

  const drafts = readEach(records, (value, place) => draftOf(value, paths, form.choices, place));
  const sound = soundAmong(drafts);
  // The order in which a user lists the choices says nothing of what a 1 or a B in the file means.
  const byText = sound.some(({ value }) => value.common) ? 'text' : undefined;
  const stated = paths.wrong.length > 0 ? 'scores' : (answers ?? byText);
  const reader = stated ? readerOf(stated) : readerFor(sound, readingOfShape(all[0] ?? {}, paths), path);
  // MMLU-Pro gives each key twice, and a few of its rows give two different ones.
  const isTwice = ({ others, ...keyed }: QuestionDraft): boolean => reader(keyed).includes(Number(others.answer_index));
  const givesTwice = sound.filter(({ value }) => isTwice(value)).length > sound.length / 2;
  const read = (draft: QuestionDraft, place: string): WrittenQuestion => {
    const question = questionOfDraft(draft, reader, place);
    if (!givesTwice || isTwice(draft) || isBlank(draft.others.answer_index)) return question;
    throw new InputError(`${place}: its answer and its answer_index name different choices. Mend one.`);
  };
  const questions = casesAmong(
    readEach(drafts, read),
    {
      noun: 'question',
      keyOf: (question) => caseNameOf(asShown(question)),
      clashOf,
      remedy,
    },
    path,
  );
  if (!form.columns.context)
    warnOfUnshown(
      sound.map(({ value }) => value),
      path,
    );
  return questions;
}
