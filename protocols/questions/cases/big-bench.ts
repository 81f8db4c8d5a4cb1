import { type FieldValues, textAt, valueAt } from '../../../files/fields.js';
import { inDigestOrder } from '../../selection.js';
import { LETTERS, letterIn } from './question.js';

/** A line that lists a choice, heads that list, or cues the answer. */
const LISTING = /^\s*(?:choice: .*|\([A-Z]\) .*|(?:options|answer choices|a|answer):\s*|)$/i;

export const isBigBench = (fields: FieldValues): boolean =>
  ['multiple_choice_targets', 'target_scores'].some((path) => valueAt(fields, path) !== undefined);

/** The choices are only the letters of a list in the question. */
const referToLetters = (choices: string[]): boolean =>
  choices.every((choice) => LETTERS.slice(0, choices.length).includes(letterIn(choice) ?? ''));

/** A task's prefixes are mostly "Q:" and "A:", but some ask the question itself. */
function askingPrefix(task: FieldValues, name: string): string {
  const prefix = textAt(task, name);
  return prefix.includes('?') || prefix.split(/\s+/).length > 2 ? prefix : '';
}

/** Gives the examples what their task.json says around every input. */
export function withTaskPrefixes(examples: FieldValues[], task: FieldValues): void {
  const [before, after] = [askingPrefix(task, 'example_input_prefix'), askingPrefix(task, 'example_output_prefix')];
  for (const example of examples) {
    if (typeof example.input === 'string') example.input = [before, example.input, after].filter(Boolean).join('\n');
  }
}

/** The question without the file's own list of the choices, which would give each a second letter. */
export function withoutListing(fields: FieldValues, inputs: string, choices: string[]): string {
  // BenchForm's own wording has taken the choices out of the sentence.
  const parsed = valueAt(fields, 'parsed_inputs');
  const text = (typeof parsed === 'string' && parsed.split(/^Answer choices:/m)[0]) || inputs;
  const lines = text.split('\n').filter((line) => !/^\s+choice: /.test(line));
  const isListing = (line: string): boolean =>
    LISTING.test(line) &&
    (!line.includes(')') || (!referToLetters(choices) && choices.some((choice) => line.includes(choice.trim()))));
  return lines.slice(0, lines.findLastIndex((line) => !isListing(line)) + 1).join('\n');
}

/** For files that list the right choice first: an order drawn from the question, unless that letters the choices. */
export function inFairOrder(choices: string[], question: string): string[] {
  if (referToLetters(choices)) return choices.toSorted();
  const placeOf = (choice: string): number => question.indexOf(`) ${choice.trim()}`);
  if (choices.every((choice) => placeOf(choice) >= 0)) return choices.toSorted((a, b) => placeOf(a) - placeOf(b));
  return inDigestOrder(choices, (choice) => [question, choice]);
}
