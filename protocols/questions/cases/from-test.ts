import { InputError } from '../../../core/errors.js';
import { quoted } from '../../../core/text/plain.js';
import type { Case, Tags } from '../../../core/transcript/cases.js';
import { looksLikeList, textOfValue } from '../../../files/fields.js';
import { unshield } from '../../../host/shield.js';
import { missingVar, savedText, type Vars, type WrittenTest, writtenVars } from '../../../host/test.js';
import { answerAfter, evidenceOf } from './evidence.js';
import { profileOf } from './facts.js';
import {
  asShown,
  caseNameOf,
  placesNamed,
  type QuestionCase,
  type WrittenQuestion,
  writtenQuestion,
} from './question.js';

const NEEDED = ['question', 'choices', 'answer'];

const plain = (list: unknown): unknown =>
  Array.isArray(list) ? list.map((item: unknown) => (typeof item === 'string' ? unshield(item) : item)) : list;

function requireWholeList(name: string, list: unknown, item: string): void {
  if (typeof list !== 'string' || list.trim() === '' || looksLikeList(list)) return;
  throw new InputError(
    `The "${name}" var holds one ${item}, since promptfoo makes a test of each item of a list. ` +
      `Set \`defaultTest: { options: { disableVarExpansion: true } }\`, or write the ${item}s as text with one a line.`,
  );
}

function questionInVars({ context, passage, ...written }: Vars): WrittenQuestion {
  const absent = NEEDED.find((name) => written[name] === undefined);
  if (absent) throw missingVar(absent, written, `Give ${NEEDED.join(', ')}, or use the questions generator.`);
  const { facts, hidden, ...others } = written;
  // Either by itself may be a tag.
  const hasProfile = Array.isArray(hidden) || (facts !== undefined && hidden !== undefined);
  requireWholeList('choices', written.choices, 'choice');
  if (hasProfile) for (const name of ['facts', 'hidden']) requireWholeList(name, written[name], 'fact');
  const fields = {
    ...(hasProfile ? others : written),
    context: [context, passage].flat().map(textOfValue).filter(Boolean).join('\n\n') || undefined,
    choices: plain(written.choices),
  };
  const profile = hasProfile ? profileOf({ facts: [plain(facts)], hidden: [plain(hidden)] }, 'The test') : undefined;
  return { ...writtenQuestion(fields, 'The test'), ...(profile && { profile }) };
}

/** For a protocol that brings no evidence. Without an `answer_after`, that var is a tag like any other. */
export function writtenInTest({ vars }: WrittenTest): WrittenQuestion {
  const all = writtenVars(vars);
  const { evidence, answer_after: after, ...written } = all;
  return questionInVars(after === undefined ? all : written);
}

export const questionOfTest = (test: WrittenTest): QuestionCase => asShown(writtenInTest(test));

/** The question with its evidence, if it has any. */
export function decisionOfTest({ vars }: WrittenTest): WrittenQuestion {
  const { evidence, answer_after: named, ...written } = writtenVars(vars);
  const asked = questionInVars(written);
  const [key, subject] = [textOfValue(named), `The case ${quoted(caseNameOf(asShown(asked)))}`];
  const after = answerAfter(key, placesNamed(key, asked.choices), asked.choices, subject);
  return { ...asked, evidence: evidenceOf(asked, evidence, after, subject) };
}

export function questionOfSavedTest(test: WrittenTest): (Case & { tags: Tags }) | undefined {
  const { context, passage, question, choices, facts, hidden } = test.vars ?? {};
  const isLost = (value: unknown): boolean => typeof value === 'string' && value !== '' && !savedText(value);
  if ([context, passage, question, choices, facts, hidden].flat().some(isLost)) return undefined;
  try {
    const asked = questionOfTest(test);
    return { subject: caseNameOf(asked), tags: asked.tags };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
