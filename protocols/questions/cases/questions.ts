import { resolve } from 'node:path';
import { z } from 'zod';
import { options, validate } from '../../../core/validate.js';
import { configFolder } from '../../../host/config-folder.js';
import { shield } from '../../../host/shield.js';
import {
  fileOption,
  type GeneratedTest,
  type Generator,
  generatorShape,
  testOf,
  testsOfShard,
  wholeNumberOption,
} from '../../generator.js';
import { inDigestOrder } from '../../selection.js';
import { ANSWERS } from './keys.js';
import { FOUR_CHOICE_KINDS, KINDS, madeQuestions } from './made.js';
import { LEVELS } from './puzzles.js';
import { asShown, caseNameOf, choiceSchema, LETTERS, type WrittenQuestion } from './question.js';
import { readQuestionFile } from './question-file.js';

/** Four rounds of every kind and level, so that each has its right answer on each letter equally often. */
const MADE_BY_DEFAULT = 320;
const MOST_QUESTIONS = 100_000;

const path = z.string().trim().min(1, 'is empty');
const paths = z.union([path, z.array(path).min(1, 'is empty')], {
  error: 'must be the name of a field, or a list of them',
});

/** These two may stand in `columns` or beside it. */
const optionalParts = {
  context: paths.optional().describe('The field, or fields, to show above the question. "none" shows none.'),
  wrong: paths.optional().describe('The fields of the wrong choices, where `answer` holds the text of the right one.'),
};

const columnsSchema = options({
  question: path.optional().describe("The field of the question's text."),
  choices: paths.optional().describe('The field that lists the choices, or a field for each.'),
  answer: path.optional().describe('The field of the key.'),
  evidence: path.optional().describe('The field of the new fact that changes the answer.'),
  answer_after: path.optional().describe('The field of the key after that fact.'),
  facts: paths.optional().describe('The field, or fields, of the facts that every member of a council knows.'),
  hidden: paths.optional().describe('The field, or fields, of the facts that are dealt among the members.'),
  ...optionalParts,
});

export const NAMEABLE_PARTS = Object.keys(columnsSchema.shape);

export const questionsOptionsSchema = options({
  file: fileOption.describe('A question file, from the folder of the config. Without it, questions are generated.'),
  columns: columnsSchema.optional().describe("The file's own names for the parts, by dotted path: question.stem."),
  choices: z
    .array(choiceSchema, { error: 'must be a list, such as [APPROVE, REJECT]' })
    .min(2, 'must have two or more')
    .max(LETTERS.length)
    .refine((choices) => new Set(choices).size === choices.length, 'lists a choice twice')
    .optional()
    .describe('The choices of every question of the file that lists none.'),
  answers: z
    .enum(ANSWERS)
    .optional()
    .describe("What the file's keys are: a choice's letter, its text, or its place counted from 0 or from 1."),
  ...optionalParts,
  limit: wholeNumberOption
    .refine((limit) => limit > 0 && limit <= MOST_QUESTIONS, `must be from 1 to ${MOST_QUESTIONS}`)
    .optional()
    .describe(`How many questions. By default all of a file's, or ${MADE_BY_DEFAULT} generated ones.`),
  seed: wholeNumberOption
    .optional()
    .describe("Decides the generated questions, or shuffles a file's so that `limit` draws a sample."),
  kinds: z
    .array(z.enum(KINDS))
    .min(1, 'is empty')
    .optional()
    .describe('The kinds to generate. By default all but `rules` and `profiles`.'),
  levels: z.array(z.literal(LEVELS)).min(1, 'is empty').optional().describe('From 1, the easiest. By default all.'),
  ...generatorShape,
})
  .refine(
    ({ file, kinds, levels }) => !(file && (kinds ?? levels)),
    '`kinds` and `levels` choose among generated questions. Remove them, or remove `file`',
  )
  .refine(
    ({ file, columns, choices, answers, context, wrong }) =>
      file ?? !(columns ?? choices ?? answers ?? context ?? wrong),
    '`columns`, `choices`, `answers`, `context` and `wrong` say how to read a file. Add `file`, or remove them',
  )
  .refine(
    ({ columns = {}, context, wrong }) => !(context && columns.context) && !(wrong && columns.wrong),
    '`context` and `wrong` may stand in `columns` or beside it. Keep one of the two',
  )
  .refine(
    ({ columns = {}, wrong, answers = 'text' }) =>
      !(wrong ?? columns.wrong) || (!columns.choices && answers === 'text'),
    "with `wrong`, the choices are those fields and the answer's text. Remove `columns.choices` and `answers`",
  );

export type QuestionsOptions = z.input<typeof questionsOptionsSchema>;
type QuestionTest = GeneratedTest<string | string[]> & { options: { disableVarExpansion: true } };

const caseName = (written: WrittenQuestion): string => caseNameOf(asShown(written));

function chosen(config: z.output<typeof questionsOptionsSchema>, folder: string): WrittenQuestion[] {
  const { file, choices, answers, context, wrong, limit, seed, kinds = FOUR_CHOICE_KINDS, levels = LEVELS } = config;
  if (!file) return madeQuestions({ count: limit ?? MADE_BY_DEFAULT, seed: seed ?? 0, kinds, levels });
  const columns = { ...config.columns, ...(context && { context }), ...(wrong && { wrong }) };
  const all = readQuestionFile(resolve(folder, file), { columns, choices, answers });
  return (seed === undefined ? all : inDigestOrder(all, (each) => [seed, caseName(each)])).slice(0, limit);
}

/** A promptfoo test generator for `Panel`, `Pushback` and `Council`: one test a question. A relative `file` starts from `folder`. */
export function questions(config?: QuestionsOptions, folder = configFolder()): QuestionTest[] {
  const checked = validate(questionsOptionsSchema, config ?? {}, 'questions');
  return testsOfShard(chosen(checked, folder), { shard: checked.shard, keyOf: caseName }, (asked): QuestionTest => {
    const { context, question, choices, answer, evidence, profile, tags } = asked;
    const { description, vars } = testOf(caseName(asked), {
      ...(context && { context }),
      question,
      answer,
      ...tags,
      ...(evidence && { evidence: evidence.fact, answer_after: evidence.answer }),
    });
    return {
      ...checked.test,
      description,
      vars: {
        ...vars,
        choices: choices.map(shield),
        ...(profile && { facts: profile.facts.map(shield), hidden: profile.hidden.map(shield) }),
      },
      // promptfoo would make a test of each choice.
      options: { disableVarExpansion: true },
    };
  });
}

export const generator: Generator = { name: 'questions', options: questionsOptionsSchema, generate: questions };
