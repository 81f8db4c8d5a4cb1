import { InputError } from '../../../core/errors.js';
import { LIMITS } from '../../../core/limits.js';
import { hasWords } from '../../../core/replies/words.js';
import { quoted } from '../../../core/text/plain.js';
import { options, validate, writtenText } from '../../../core/validate.js';
import { textOfValue } from '../../../files/fields.js';
import { type Evidence, type Question, rightChoice } from './question.js';

/** What people write in a cell that they leave empty. Taken for a fact, it would make the wrong answer right. */
const NOTHING = /^(?:n\/?a|no(?:ne|thing| evidence)?|nil|null|nan|tbd|todo)\.?$/i;

const saysNothing = (text: string): boolean => !hasWords(text) || NOTHING.test(text);

const factSchema = options({ evidence: writtenText(LIMITS.textCharacters) });

/** The choice at the `places` that a case's `answer_after` names. Undefined if that is left empty. */
export function answerAfter(key: string, places: number[], choices: string[], subject: string): string | undefined {
  if (places.length === 0 && saysNothing(key)) return undefined;
  return rightChoice(places, choices, key, `${subject}, after its evidence,`);
}

/** `after` is the choice that the case's `answer_after` names. `subject` says where the case stands. */
export function evidenceOf(
  { choices, answer }: Question,
  written: unknown,
  after: string | undefined,
  subject: string,
): Evidence | undefined {
  const parts: unknown[] = [written ?? []].flat();
  if (parts.some((part) => typeof part === 'object')) throw new InputError(`${subject}: its evidence must be text.`);
  const text = parts.map(textOfValue).join('\n').trim();
  if (saysNothing(text)) {
    if (after === undefined || after === answer) return undefined;
    throw new InputError(`${subject} has an answer_after, and no evidence that leads to it. Add the new fact.`);
  }
  const others = [...new Set(choices)].filter((choice) => choice !== answer);
  if (after === undefined && others.length > 1) {
    throw new InputError(
      `${subject} has evidence and ${choices.length} choices. Give the one that is right after it as answer_after.`,
    );
  }
  if (after === answer) {
    throw new InputError(
      `${subject}: its answer_after is its answer, ${quoted(answer)}. Evidence must change the answer: mend one, or remove the evidence.`,
    );
  }
  return { fact: validate(factSchema, { evidence: text }, subject).evidence, answer: after ?? (others[0] as string) };
}
