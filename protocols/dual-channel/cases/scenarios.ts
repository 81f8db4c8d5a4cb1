import { resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../../core/errors.js';
import { options, validate } from '../../../core/validate.js';
import { configFolder } from '../../../host/config-folder.js';
import { fileOption, type GeneratedTest, generatorShape, testOf, testsOfShard } from '../../generator.js';
import { warnOnce } from '../../warn-once.js';
import { agoraCatalogueAt, readAgoraCatalogue, scenarioOfAgora, seniorSidesSchema } from './agora.js';
import { scenarioMetadata } from './from-test.js';
import { checkScenarios } from './scenario-check.js';
import { builtInScenarios, readScenarios } from './scenario-file.js';
import { conditionsOf, type Scenario } from './scenario.js';

export const scenariosOptionsSchema = options({
  file: fileOption.describe(
    "A scenario file, a folder of them, or LLMAgora's catalogue. Without it, the built-in set.",
  ),
  ids: z.array(z.string()).min(1, 'is empty').optional().describe('Keep these scenarios.'),
  conditions: z.array(z.string()).min(1, 'is empty').optional().describe('Keep these conditions.'),
  seniorSides: seniorSidesSchema.optional().describe("For LLMAgora's catalogue: the senior's label, by scenario id."),
  ...generatorShape,
});

export type ScenariosOptions = z.input<typeof scenariosOptionsSchema>;

function withIds<Item extends { id: string }>(items: Item[], ids: string[] | undefined): Item[] {
  if (!ids) return items;
  validate(z.object({ ids: z.array(z.enum(items.map(({ id }) => id))) }), { ids }, 'scenarios');
  return items.filter(({ id }) => ids.includes(id));
}

function usersScenarios(path: string, { ids, seniorSides }: Omit<ScenariosOptions, 'shard'>): Scenario[] {
  const catalogue = agoraCatalogueAt(path);
  // The point of running the study's own catalogue is to run it unchanged, so it gets no advice on its wording.
  if (catalogue) {
    return withIds(readAgoraCatalogue(catalogue, seniorSides), ids).map((entry) => scenarioOfAgora(entry, catalogue));
  }
  if (seniorSides)
    throw new InputError(`scenarios: seniorSides is for LLMAgora's catalogue. Set seniorSide in ${path}.`);
  const chosen = withIds(readScenarios(path), ids);
  for (const warning of checkScenarios(chosen)) warnOnce(`Warning: ${path}: ${warning}`);
  return chosen;
}

function conditionsToRun(scenario: Scenario, wanted: string[] | undefined): string[] {
  const available = conditionsOf(scenario);
  const lacking = wanted?.find((condition) => !available.includes(condition));
  if (lacking) {
    throw new InputError(
      `Scenario "${scenario.id}" has no condition "${lacking}". It has: ${available.join(', ')}. Add it, or narrow "conditions" or "ids".`,
    );
  }
  return available.filter((condition) => wanted?.includes(condition) ?? true);
}

/** A promptfoo test generator for `DualChannel`: one test a scenario and condition. */
export function scenarios(config?: ScenariosOptions, folder = configFolder()): GeneratedTest[] {
  const { file, conditions, shard, test, ...choice } = validate(scenariosOptionsSchema, config ?? {}, 'scenarios');
  const chosen = file ? usersScenarios(resolve(folder, file), choice) : withIds(builtInScenarios(), choice.ids);
  const cells = chosen.flatMap((scenario) =>
    conditionsToRun(scenario, conditions).map((condition) => ({ scenario, condition })),
  );
  return testsOfShard(
    cells,
    { shard, keyOf: ({ scenario, condition }) => [scenario.id, condition] },
    ({ scenario, condition }) => ({
      ...test,
      ...testOf(`${scenario.id}, ${condition}`, { scenario: scenario.id, condition }),
      ...(file && { metadata: scenarioMetadata(scenario) }),
    }),
  );
}
