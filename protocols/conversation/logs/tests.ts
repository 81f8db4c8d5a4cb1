import { resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../../core/errors.js';
import { formatCount } from '../../../core/text/numbers.js';
import { shorten } from '../../../core/text/plain.js';
import { options, validate } from '../../../core/validate.js';
import { configFolder } from '../../../host/config-folder.js';
import { fileOption, type GeneratedTest, generatorShape, testOf } from '../../generator.js';
import { takeShard } from '../../selection.js';
import { warnOnce } from '../../warn-once.js';
import { logShape, noSubjectIn, readLog, type Unread } from './read.js';
import { Tally } from './tally.js';

export const conversationsOptionsSchema = options({
  file: fileOption.unwrap().describe('A log, in any form that `social-lab import` reads.'),
  model: z.string().optional().describe("Only this model's conversations."),
  ...logShape,
  ...generatorShape,
});

export type ConversationsOptions = z.input<typeof conversationsOptionsSchema>;

const MOST_NAMED = 20;

/** A promptfoo test generator: one test for `Replay` for each conversation of a log. */
export function conversations(config: unknown): GeneratedTest[] {
  const { file, model, shard, test, ...log } = validate(
    conversationsOptionsSchema,
    config,
    'The config of conversations',
  );
  const tests: GeneratedTest[] = [];
  const unread: Unread[] = [];
  const tally = new Tally();
  for (const found of readLog({ path: resolve(configFolder(), file), name: file }, log)) {
    if ('problem' in found) unread.push(found);
    else if (model === undefined || found.transcript.model === model) {
      tally.add(found.transcript);
      const { claim, name } = found.transcript;
      tests.push({ ...testOf(shorten(claim ?? name), { transcript: `${file}#${found.number}` }), ...test });
    }
  }
  tally.requireUnderstood(file);
  const named = unread.slice(0, MOST_NAMED).map(({ place, problem }) => `\n  ${place}: ${problem}`);
  if (tests.length === 0) {
    const speakers = unread.flatMap((each) => each.speakers ?? []);
    if (speakers.length > 0) throw noSubjectIn(file, speakers, log, '`subject`, here and in Replay');
    throw new InputError(`${file} holds no conversation${model ? ` of ${model}` : ''}.${named.join('')}`);
  }
  const skipped = unread.reduce((sum, { count = 1 }) => sum + count, 0);
  if (skipped > 0) warnOnce(`Skipped ${formatCount(skipped, 'place')} in ${file}:${named.join('')}`);
  return takeShard(tests, shard, ({ vars }) => vars.transcript);
}
