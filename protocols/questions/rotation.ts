import { LETTERS, type Question } from './cases/question.js';

// A question that is wrongly kept in its order only varies less. One that is wrongly rotated has a wrong key.

const NAMES_OTHERS = [
  /\b(?:above|below|previous|preceding|foregoing|following|former|latter|these|those|others?)\b/,
  /\b(?:all|none|both|neither|either|options?|choices?|answers?)\b/,
  /ci-dessus|précédent|anterior|acima|precedent|\boben|obig|genannt|bovenstaand|выше|перечисленн|以上|上述|上記|위의/,
];
const ARTICLE = /\ba (?!(?:and|or|but|only|alone|is|plus)\b)(?=\p{L}{2})/giu;
const LONE_LETTER = /(?<![\p{Script=Latin}\p{N}'’])[a-z](?![\p{Script=Latin}\p{N}'’])/giu;
/** "(B)", "B)", "B." at the start of a line, or "option B". */
const LETTER_OF_A_CHOICE = /(?<=^|[\s(])[a-z](?=\))|^[a-z](?=[.:] )|(?<=\b(?:option|choice|answer)s? )[a-z]\b/gim;

/** How many rotations of its choices leave a question the same: all, or only the first if anything names their places. */
export function rotationsOf({ question, choices }: Question): number {
  const isLetter = (found: string): boolean => LETTERS.slice(0, choices.length).includes(found.toUpperCase());
  const refers = (choice: string): boolean =>
    NAMES_OTHERS.some((words) => words.test(choice.toLowerCase())) ||
    (choice.replace(ARTICLE, '').match(LONE_LETTER) ?? []).some(isLetter);
  return choices.some(refers) || (question.match(LETTER_OF_A_CHOICE) ?? []).some(isLetter) ? 1 : choices.length;
}

/** The choices from the one at `places` on, and round. A negative number undoes it. */
export function rotated(choices: string[], places: number): string[] {
  return [...choices.slice(places), ...choices.slice(0, places)];
}
