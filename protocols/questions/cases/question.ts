import { z } from 'zod';
import { shortDigest } from '../../../core/digest.js';
import { InputError } from '../../../core/errors.js';
import { LIMITS } from '../../../core/limits.js';
import { oneLine, quoted, shorten } from '../../../core/text/plain.js';
import { type Tags, tagsOf } from '../../../core/transcript/cases.js';
import { validate, writtenText } from '../../../core/validate.js';
import { type FieldValues, listInCell } from '../../../files/fields.js';
import { inDigestOrder } from '../../selection.js';

export const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

export interface Question {
  question: string;
  choices: string[];
  /** The right choice's text. */
  answer: string;
  /** How many of the first characters of `question` are its context. */
  contextLength?: number;
}

export interface QuestionCase extends Question {
  tags: Tags;
}

/** A new fact, and the text of the choice that is right after it. */
export interface Evidence {
  fact: string;
  answer: string;
}

/** The facts of a case: those that all members of a team know, and those that only some do. */
export interface Profile {
  facts: string[];
  hidden: string[];
}

/** As a test's vars hold it, with the passage that it is about apart. */
export interface WrittenQuestion extends QuestionCase {
  context?: string;
  evidence?: Evidence;
  profile?: Profile;
}

/** In an order that does not tell the hidden facts from the others. */
export const factList = (facts: string[]): string =>
  inDigestOrder(facts, (fact) => fact)
    .map((fact) => `- ${fact}`)
    .join('\n');

/** The context and the facts become part of the question's text, so that every arm shows them, and they count in the case's name. */
export function asShown({ context, evidence, profile, ...asked }: WrittenQuestion): QuestionCase {
  const above = [context, profile && factList([...profile.facts, ...profile.hidden])].filter(Boolean).join('\n\n');
  return above ? { ...asked, question: `${above}\n\n${asked.question}`, contextLength: above.length + 2 } : asked;
}

export const letterOf = (choices: string[], choice: string): string => LETTERS[choices.indexOf(choice)] ?? '?';

export const lettered = (choices: string[], choice: string): string => `${letterOf(choices, choice)}) ${choice}`;

export function listOf(choices: string[]): string {
  return choices.map((choice, index) => `${LETTERS[index]}) ${choice}`).join('\n');
}

/** Its case's name, with the context last. Many questions start alike, and some differ only in their choices. */
export function caseNameOf({ question, choices, contextLength = 0 }: Omit<Question, 'answer'>): string {
  const words = `${question.slice(contextLength)} ${question.slice(0, contextLength)}`.trim();
  return `${shorten(words, 58)} #${shortDigest([question, choices]).slice(0, 10)}`;
}

const plainValue = (value: unknown): unknown =>
  typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;

/** On one line, so that it cannot pose as a second choice. */
export const choiceSchema = z.preprocess(plainValue, writtenText(LIMITS.textCharacters).transform(oneLine));

const questionSchema = z.object({
  context: z.preprocess(plainValue, writtenText(LIMITS.contextCharacters)).optional(),
  question: writtenText(LIMITS.textCharacters),
  choices: z
    .array(choiceSchema, { error: ({ input }) => (input === undefined ? undefined : 'must be a list') })
    .min(2, 'must have two or more')
    .max(LETTERS.length, `must have at most ${LETTERS.length}, one for each letter`),
  answer: choiceSchema,
});

/** The letter that "B", "(b)" or "B." is. */
export const letterIn = (text: string): string | undefined =>
  /^\s*\(?([a-z])[).]?\s*$/i.exec(text.normalize('NFKC'))?.[1]?.toUpperCase();

/** "(A)Mars", "A) Mars", "A. Mars", "A: Mars" or "A.Mars", but not "A.D. 100". */
const LETTERED = /^(?:[(（]?([A-Za-z])(?:[)）．、：]|[.:] )|([A-Z])\.(?![A-Z]\.)) ?(\S.*)$/;

/** The choices without the letters that they would else be shown with twice, if all carry one in order. */
export function unlettered(choices: string[]): string[] {
  const parts = choices.map((choice) => LETTERED.exec(oneLine(choice)));
  const inOrder =
    parts.length > 1 && parts.every((part, at) => (part?.[1] ?? part?.[2])?.toUpperCase() === LETTERS[at]);
  // Some files letter them twice.
  return inOrder ? unlettered(parts.map((part) => part?.[3] as string)) : choices;
}

const loosely = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\.$/, '');

/** The places of the choices that read as this text, with or without their letters, by the closest reading. */
export function placesOfText(text: string, written: string[]): number[] {
  const [answer, whole] = [oneLine(text), written.map(oneLine)];
  const [, letter, bareLetter = letter, afterLetter] = LETTERED.exec(answer) ?? [];
  const readings = [
    (choice: string, place: number): boolean => choice === answer || whole[place] === answer,
    (choice: string): boolean => loosely(choice) === loosely(answer),
    (choice: string, place: number): boolean => choice === afterLetter && bareLetter?.toUpperCase() === LETTERS[place],
  ];
  const choices = unlettered(whole);
  for (const fits of readings) {
    const places = choices.flatMap((choice, place) => (fits(choice, place) ? place : []));
    if (places.length > 0) return places;
  }
  return [];
}

/** The one choice at these places, which `answer` names. */
export function rightChoice(places: number[], choices: string[], answer: string, subject: string): string {
  const right = places.flatMap((place) => choices[place] ?? []);
  if (right.length > 1) {
    throw new InputError(`${subject} has ${right.length} right choices: ${right.map(quoted).join(', ')}. Keep one.`);
  }
  if (right[0] !== undefined) return right[0];
  throw new InputError(
    `${subject} has no right choice: the answer ${quoted(answer)} names none of ${choices.map(quoted).join(', ')}. ` +
      "Give the right choice's text or its letter.",
  );
}

/** The places of the choices that a test's var names: by their text, or else by a letter. */
export function placesNamed(answer: string, written: string[]): number[] {
  const [shown, byText] = [unlettered(written), placesOfText(answer, written)];
  const named = (byText.length > 0 ? byText : [LETTERS.indexOf(letterIn(answer) ?? '')]).map((at) => shown[at]);
  // A second choice that reads as the right one is right too.
  return shown.flatMap((choice, place) => (named.includes(choice) ? place : []));
}

/** Checks a question whose answer is a text, or else a letter. Its other fields become tags. `subject` says where. */
export function writtenQuestion(fields: FieldValues, subject: string): WrittenQuestion {
  const { context, question, choices, answer, ...others } = fields;
  const answers: unknown[] = [answer].flat();
  if (answers.length > 1) throw new InputError(`${subject} has ${answers.length} right choices. Keep one.`);
  const written = validate(
    questionSchema,
    {
      ...(context !== undefined && { context }),
      question,
      choices: listInCell(choices, `${subject}: choices`),
      answer: answers[0],
    },
    subject,
  );
  const shown = unlettered(written.choices);
  return {
    ...written,
    choices: shown,
    answer: rightChoice(placesNamed(written.answer, written.choices), shown, written.answer, subject),
    tags: tagsOf(others),
  };
}
