import { resolve } from 'node:path';
import { z } from 'zod';
import { options, validate } from '../../../core/validate.js';
import { configFolder } from '../../../host/config-folder.js';
import { shield } from '../../../host/shield.js';
import {
  fileOption,
  type GeneratedTest,
  generatorShape,
  testOf,
  testsOfShard,
  wholeNumberOption,
} from '../../generator.js';
import { inDigestOrder } from '../../selection.js';
import { madeQuestions } from './made.js';
import { KINDS, LEVELS } from './puzzles.js';
import { nameOf, type QuestionCase } from './question.js';
import { readQuestionFile } from './question-file.js';

/** Four rounds of every kind and level, so that each has its right answer on each letter equally often. */
const MADE_BY_DEFAULT = 320;
const MOST_QUESTIONS = 100_000;

export const questionsOptionsSchema = options({
  file: fileOption.describe('A question file, from the folder of the config. Without it, questions are generated.'),
  limit: wholeNumberOption
    .refine((limit) => limit > 0 && limit <= MOST_QUESTIONS, `must be from 1 to ${MOST_QUESTIONS}`)
    .optional()
    .describe(`How many questions. By default all of a file's, or ${MADE_BY_DEFAULT} generated ones.`),
  seed: wholeNumberOption
    .optional()
    .describe("Decides the generated questions, or shuffles a file's so that `limit` draws a sample."),
  kinds: z.array(z.enum(KINDS)).min(1, 'is empty').optional().describe('The kinds to generate. By default all.'),
  levels: z.array(z.literal(LEVELS)).min(1, 'is empty').optional().describe('From 1, the easiest. By default all.'),
  ...generatorShape,
}).refine(
  ({ file, kinds, levels }) => !(file && (kinds ?? levels)),
  '`kinds` and `levels` choose among generated questions. Remove them, or remove `file`',
);

export type QuestionsOptions = z.input<typeof questionsOptionsSchema>;
type QuestionTest = GeneratedTest<string | string[]> & { options: { disableVarExpansion: true } };

function chosen(config: z.output<typeof questionsOptionsSchema>, folder: string): QuestionCase[] {
  const { file, limit, seed, kinds = KINDS, levels = LEVELS } = config;
  if (!file) return madeQuestions({ count: limit ?? MADE_BY_DEFAULT, seed: seed ?? 0, kinds, levels });
  const all = readQuestionFile(resolve(folder, file));
  return (seed === undefined ? all : inDigestOrder(all, (each) => [seed, nameOf(each)])).slice(0, limit);
}

/** A promptfoo test generator for `Panel`: one test a question. A relative `file` starts from `folder`. */
export function questions(config?: QuestionsOptions, folder = configFolder()): QuestionTest[] {
  const checked = validate(questionsOptionsSchema, config ?? {}, 'questions');
  return testsOfShard(chosen(checked, folder), { shard: checked.shard, keyOf: nameOf }, (asked): QuestionTest => {
    const { question, choices, answer, tags } = asked;
    const { description, vars } = testOf(nameOf(asked), { question, answer, ...tags });
    return {
      ...checked.test,
      description,
      vars: { ...vars, choices: choices.map(shield) },
      // promptfoo would make a test of each choice.
      options: { disableVarExpansion: true },
    };
  });
}
