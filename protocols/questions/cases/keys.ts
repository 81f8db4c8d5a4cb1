import { InputError } from '../../../core/errors.js';
import { quoted } from '../../../core/text/plain.js';
import { textOfValue } from '../../../files/fields.js';
import { areFew } from '../../case-file.js';
import { LETTERS, letterIn, placesOfText } from './question.js';

/** What a user may say that a file's keys are. */
export const ANSWERS = ['letter', 'text', 'from-0', 'from-1'] as const;

/** A `label` is what the file itself puts on a choice, and `scores` give each choice a 1 or a 0. */
export type KeyReading = (typeof ANSWERS)[number] | 'label' | 'scores';

/** A question's key, and the choices that it points among, as its file has them. */
export interface Keyed {
  choices: string[];
  labels?: string[];
  key: unknown;
}

/** The places of the choices that a key names. */
export type KeyReader = (question: Keyed) => number[];

const SCORE = /^(?:true|false|-?0?\.\d+|[01](?:\.0+)?|-\d+|)$/i;

/** The key, if it gives each choice a score. */
function scoresIn({ key, choices }: Keyed): string[] | undefined {
  const scores = Array.isArray(key) && key.length === choices.length ? key.map(textOfValue) : undefined;
  return scores?.every((score) => SCORE.test(score)) ? scores : undefined;
}

const byScores: KeyReader = (question) =>
  (scoresIn(question) ?? []).flatMap((score, place) => (/^true$/i.test(score) || Number(score) === 1 ? place : []));

/** Any other list of keys names several choices, and a list of one is that key. */
function byEachKey(placesOf: (key: string, question: Keyed) => number[]): KeyReader {
  return (question) => {
    const keys = scoresIn(question) ? [] : [question.key].flat();
    const found = keys.map((key) => placesOf(textOfValue(key), question));
    return found.every((places) => places.some((place) => place in question.choices)) ? found.flat() : [];
  };
}

/** A spreadsheet may save 2 as 2.0. */
const numberIn = (key: string): number => Number(/^(\d+)(?:\.0)?$/.exec(key.normalize('NFKC'))?.[1]);

/** "2", "b", or a column's whole name, such as "option_b". */
function labelIn(key: string): string {
  const bare = key.replace(/^(?:choice|option)[\s_-]*/i, '');
  return letterIn(bare) ?? String(numberIn(bare));
}

const areLetters = (labels?: string[]): labels is string[] =>
  labels?.every((label) => LETTERS.includes(label)) ?? false;

const READINGS: Record<KeyReading, { says: string; read: KeyReader }> = {
  scores: { says: 'a score for each choice', read: byScores },
  label: {
    says: "a choice's label",
    read: byEachKey((key, { labels = [] }) => [
      labels.findIndex((label) => [labelIn(key), key.toUpperCase()].includes(label)),
    ]),
  },
  letter: {
    says: 'a letter',
    read: byEachKey((key, { labels }) => [(areLetters(labels) ? labels : LETTERS).indexOf(letterIn(key) ?? '')]),
  },
  text: { says: "a choice's text", read: byEachKey((key, { choices }) => placesOfText(key, choices)) },
  'from-0': { says: 'a place from 0', read: byEachKey((key) => [numberIn(key)]) },
  'from-1': { says: 'a place from 1', read: byEachKey((key) => [numberIn(key) - 1]) },
};

export const readerOf = (reading: KeyReading): KeyReader => READINGS[reading].read;

type Placed = { place: string; value: Keyed };

/** Throws if two of these readings give any question different right choices. */
function requireAgreement(readings: KeyReading[], questions: Placed[], path: string): void {
  for (const { place, value } of questions) {
    const picks = readings.flatMap((reading) => {
      const [choice] = readerOf(reading)(value).map((index) => value.choices[index]);
      return choice === undefined ? [] : { choice, reading };
    });
    if (new Set(picks.map(({ choice }) => choice)).size < 2) continue;
    const meanings = picks.map(({ choice, reading }) => `${quoted(choice)} as ${READINGS[reading].says}`);
    throw new InputError(
      `${path}: its keys can be read in more than one way. In ${place}, ${quoted(textOfValue(value.key))} is ` +
        `${meanings.join(', and ')}. Say which with the option \`answers\`: ${ANSWERS.join(', ')}.`,
    );
  }
}

/** Takes the first of these readings that names a choice. */
function firstOf(readings: KeyReading[]): KeyReader {
  return (question) => readings.map((each) => readerOf(each)(question)).find((places) => places.length > 0) ?? [];
}

/**
 * How a file's keys are read, which its shape or all its keys together decide: "B" may also be a choice's text, and
 * "2" a place from 0, a place from 1 or a text.
 */
export function readerFor(questions: Placed[], ofShape: KeyReading | undefined, path: string): KeyReader {
  const all = Object.keys(READINGS) as KeyReading[];
  const fitting = questions.map(({ value }) => all.filter((reading) => readerOf(reading)(value).length > 0));
  // A key that names no choice in any reading speaks for none.
  const readable = fitting.filter((readings) => readings.length > 0);
  const possible = all.filter((reading) =>
    areFew(readable.filter((readings) => !readings.includes(reading)).length, readable.length),
  );
  const lettered = questions.every(({ value }) => areLetters(value.labels));
  const known = possible.find((each) => each === ofShape) ?? possible.find((each) => lettered && each === 'letter');
  // Choices that the file numbers itself are not counted in another way.
  const rivals = possible.filter((reading) => !possible.includes('label') || !reading.startsWith('from-'));
  const readings = known ? [known] : rivals;
  // People give one answer by its text and the next by its letter.
  const mixed: KeyReading[] = ['text', 'letter'];
  requireAgreement(readings.length > 0 ? readings : mixed, questions, path);
  const mayMix = readings.length === 0 || readings.some((reading) => mixed.includes(reading));
  return firstOf(mayMix ? [...readings, ...mixed] : readings);
}
