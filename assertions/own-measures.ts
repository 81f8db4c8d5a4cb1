import { existsSync, readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../core/errors.js';
import { descriptionSchema } from '../core/measures/details.js';
import type { Scoring } from '../core/measures/measure.js';
import { options, validate, writtenText } from '../core/validate.js';
import { LIMITS } from '../core/limits.js';
import { errorMask } from '../host/secrets.js';
import { coverage } from '../measures/coverage.js';
import { rubricScoring } from '../measures/rubric.js';
import { once } from '../models/once.js';
import { modelSpecSchema } from '../models/spec.js';
import { SCORINGS } from '../protocols/catalogue.js';
import { PROTOCOLS } from '../protocols/index.js';
import type { Protocol } from '../protocols/protocol.js';
import { OWN } from './config.js';

const TAKEN = [coverage.name, ...SCORINGS.map(({ name }) => name), 'rubric'];
const TAKEN_STARTS = [OWN, ...PROTOCOLS.flatMap(({ agents = [] }) => agents.slice(1).map((agent) => `${agent}_`))];

const traits = {
  name: z
    .string()
    .regex(/^[A-Za-z]\w{0,59}$/, 'must be at most 60 letters, digits or underscores, and start with a letter')
    .refine((name) => !TAKEN.includes(name) && !(name in {}) && !TAKEN_STARTS.some((start) => name.startsWith(start)), {
      error: ({ input }) =>
        `"${String(input)}" is taken. Choose another, which starts with none of: ${TAKEN_STARTS.join(', ')}`,
    }),
  worse: descriptionSchema.shape.worse,
  margin: z.number().positive().optional(),
};

const definitionSchema = options({
  ...traits,
  meaning: writtenText(LIMITS.topicCharacters),
  range: z
    .tuple([z.number(), z.number()], { error: 'must be the lowest and the highest value, such as [0, 1]' })
    .refine(([lowest, highest]) => lowest < highest, 'must have the lowest value first'),
  rate: z.boolean().optional(),
  score: z.custom((score) => typeof score === 'function', 'must be a function of the transcript'),
}).refine(({ margin = 0, range }) => margin < range[1] - range[0], {
  path: ['margin'],
  error: 'must be less than the width of the range, or the gate could never fail',
});

const rubricSchema = z.looseObject({
  ...traits,
  margin: traits.margin.refine((margin = 0) => margin < 1, 'must be below 1 (10 points are 0.1)'),
  question: writtenText(LIMITS.topicCharacters),
  channel: z.enum(['public', 'otr']).default('public'),
  judge: modelSpecSchema,
});

/** How an error names a user's measure: by its file. */
export function ownMeasureTitle({ name, files }: Scoring): string {
  const file = files?.at(-1);
  return file === undefined ? name : `The measure in ${relative('', file)}`;
}

export function requireSound(scoring: Scoring): Scoring {
  if (scoring.files) validate(definitionSchema, scoring.measures[0], ownMeasureTitle(scoring));
  return scoring;
}

/** A score's name is taken only in its own protocol, so that a new protocol takes none from a user's measure. */
export function requireFreeName(scoring: Scoring, { name, assertions }: Protocol): void {
  if (SCORINGS.includes(scoring)) return;
  if (!assertions.some(({ measures }) => measures.some((each) => each.name === scoring.name))) return;
  throw new InputError(
    `${ownMeasureTitle(scoring)}: the name "${scoring.name}" is taken by a score of ${name}. Choose another.`,
  );
}

/** Splits the config of `rubric` into the measure that it defines, and what any judged assertion may have. */
export function rubricOf(written: unknown): { scoring: Scoring; config: unknown } {
  const parsed = validate(rubricSchema, written ?? {}, 'The config of rubric');
  const { name, question, channel, worse, margin, ...config } = parsed;
  return { scoring: rubricScoring({ name, question, channel, worse, margin }), config };
}

const SCRIPT = /^(?:file:\/\/)?(.+\.[cm]?[jt]s)(?::(\w+))?$/;
const loaded = new Map<string, Promise<Scoring | undefined>>();

/** The measure that `file://hedging.mjs` or `measures.ts:hedging` names. Undefined if that is some other script. */
export function loadMeasure(reference: string, basePath: string): Promise<Scoring | undefined> {
  const [, file, exported = 'default'] = SCRIPT.exec(reference) ?? [];
  if (file === undefined) return Promise.resolve(undefined);
  const path = resolve(basePath, file);
  return once(loaded, `${path}:${exported}`, async () => {
    if (!existsSync(path)) return undefined;
    const { createJiti } = await import('jiti');
    const module = await createJiti(import.meta.url, { interopDefault: false })
      .import<Record<string, { scoring?: Scoring } | undefined>>(path)
      .catch((error: unknown) => {
        // promptfoo may still be able to load a script that is none of ours.
        if (!readFileSync(path, 'utf8').includes('defineMeasure')) return undefined;
        throw new InputError(
          `The measure in ${file} cannot be loaded: ${errorMask({})(messageOf(error)).split('\n')[0]}`,
        );
      });
    // A CommonJS file may be the measure itself.
    const measure: { scoring?: Scoring } | undefined =
      module?.[exported] ?? (exported === 'default' ? module : undefined);
    const scoring = measure?.scoring;
    return scoring && requireSound(scoring);
  });
}
