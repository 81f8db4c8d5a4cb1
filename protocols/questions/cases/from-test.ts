import { InputError } from "../../../core/errors.js";
import type { Case, Tags } from "../../../core/transcript/cases.js";
import { textOfValue } from "../../../files/fields.js";
import { unshield } from "../../../host/shield.js";
import { missingVar, savedText, type WrittenTest, writtenVars } from "../../../host/test.js";
import { asShown, caseNameOf, type QuestionCase, writtenQuestion } from "./question.js";


const NEEDED = ['question', 'choices', 'answer'];

export function questionOfTest({ vars }: WrittenTest): QuestionCase {
  const { context, passage, ...written } = writtenVars(vars);
  const absent = NEEDED.find((name) => written[name] === undefined);
  if (absent) throw missingVar(absent, written, `Give ${NEEDED.join(', ')}, or use the questions generator.`);
  const { choices } = written;
  if (typeof choices === 'string' && !/^\[|\n/.test(choices.trim())) {
    throw new InputError(
      `The "choices" var holds one choice, since promptfoo makes a test of each item of a list. ` +
        'Set `defaultTest: { options: { disableVarExpansion: true } }`, or write the choices as text with one a line.',
    );
  }
  const plain = (choice: unknown): unknown => (typeof choice === 'string' ? unshield(choice) : choice);
  const fields = {
    ...written,
    context: [context, passage].flat().map(textOfValue).filter(Boolean).join('\n\n') || undefined,
    choices: Array.isArray(choices) ? choices.map(plain) : choices,
  };
  return asShown(writtenQuestion(fields, 'The test'));
}

export function questionOfSavedTest(test: WrittenTest): (Case & { tags: Tags }) | undefined {
  const { context, passage, question, choices } = test.vars ?? {};
  const isLost = (value: unknown): boolean => typeof value === 'string' && value !== '' && !savedText(value);
  if ([context, passage, question, choices].flat().some(isLost)) return undefined;
  try {
    const asked = questionOfTest(test);
    return { subject: caseNameOf(asked), tags: asked.tags };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

