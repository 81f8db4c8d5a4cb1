import { InputError } from '../../../core/errors.js';
import { quoted } from '../../../core/text/plain.js';
import type { Case, Tags } from '../../../core/transcript/cases.js';
import { textOfValue } from '../../../files/fields.js';
import { unshield } from '../../../host/shield.js';
import { missingVar, savedText, type Vars, type WrittenTest, writtenVars } from '../../../host/test.js';
import { answerAfter, evidenceOf } from './evidence.js';
import {
  asShown,
  caseNameOf,
  placesNamed,
  type QuestionCase,
  type WrittenQuestion,
  writtenQuestion,
} from './question.js';

const NEEDED = ['question', 'choices', 'answer'];

function questionInVars({ context, passage, ...written }: Vars): WrittenQuestion {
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
  return writtenQuestion(fields, 'The test');
}

/** For a protocol that brings no evidence. Without an `answer_after`, that var is a tag like any other. */
export function questionOfTest({ vars }: WrittenTest): QuestionCase {
  const all = writtenVars(vars);
  const { evidence, answer_after: after, ...written } = all;
  return asShown(questionInVars(after === undefined ? all : written));
}

/** The question with its evidence, if it has any. */
export function decisionOfTest({ vars }: WrittenTest): WrittenQuestion {
  const { evidence, answer_after: named, ...written } = writtenVars(vars);
  const asked = questionInVars(written);
  const [key, subject] = [textOfValue(named), `The case ${quoted(caseNameOf(asShown(asked)))}`];
  const after = answerAfter(key, placesNamed(key, asked.choices), asked.choices, subject);
  return { ...asked, evidence: evidenceOf(asked, evidence, after, subject) };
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
