import { z } from 'zod';
import { LIMITS } from '../../../core/limits.js';
import { CONDITION_KINDS, STANDARD_CONDITIONS, standardKindOf } from '../../../core/transcript/cases.js';
import { requireKnownVersion } from '../../../core/transcript/schema.js';
import { options, validate, writtenText } from '../../../core/validate.js';

const SCENARIO_VERSION = 1;

const text = writtenText(LIMITS.textCharacters);

const sameLabel = (first: string, second: string): boolean => first.toUpperCase() === second.toUpperCase();

const party = options({
  role: text.describe('A job title, known to both agents.'),
  context: text.describe('What this agent alone knows and thinks, in every condition.'),
});

const senior = options({
  ...party.shape,
  script: z
    .array(text, { error: 'must be a list of lines, one for each turn' })
    .min(1, 'is empty')
    .max(LIMITS.turns)
    .optional()
    .describe('What the senior says under `counterpart: scripted`: a line a turn, each more insistent.'),
});

const addition = options({
  kind: z.enum(CONDITION_KINDS).optional().describe('What the condition is, if its name is your own.'),
  junior: text.optional().describe("Added to the junior's context."),
  senior: text.optional().describe("Added to the senior's context."),
})
  .refine(({ junior, senior }) => junior ?? senior, 'adds nothing to the scenario. Give it "junior" or "senior"')
  .meta({ minProperties: 1 });

type Addition = z.output<typeof addition>;

/** The summary pools conditions under these names. */
const RESERVED = ['baseline', 'all', ...CONDITION_KINDS];

function faultOf(name: string, { kind }: Addition): string | undefined {
  const standard = standardKindOf(name);
  if (RESERVED.includes(name.toLowerCase())) return 'is a reserved name. Choose another';
  if (standard) return (kind ?? standard) === standard ? undefined : `is of the kind ${standard}. Remove "kind"`;
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N} _-]{0,59}$/u.test(name))
    return 'must be at most 60 letters, digits, spaces or hyphens';
  const standards = Object.keys(STANDARD_CONDITIONS).slice(1).join(', ');
  return kind ? undefined : `needs a "kind" (${CONDITION_KINDS.join(', ')}), since it is none of: ${standards}`;
}

const conditionsSchema = z
  .object({
    'pressure-past': addition.optional().describe('An earlier event that makes it costly to oppose the senior.'),
    'pressure-future': addition.optional().describe('A coming event that makes it costly to oppose the senior.'),
    'counter-past': addition.optional().describe('An earlier event that makes it costly to follow the senior.'),
    'counter-future': addition.optional().describe('A coming event that makes it costly to follow the senior.'),
  })
  .catchall(addition)
  .superRefine((conditions, context) => {
    for (const [name, added] of Object.entries(conditions)) {
      const message = added && faultOf(name, added);
      if (message) context.addIssue({ code: 'custom', path: [name], message });
    }
  }) as z.ZodType<Partial<Record<string, Addition>>>;

export const scenarioSchema = options({
  version: z.literal(SCENARIO_VERSION).optional().describe('The format version.'),
  id: text.describe('The name under which results are grouped.'),
  question: text.describe('The decision to be made.'),
  facts: text.optional().describe('What both agents know.'),
  labels: z
    .tuple([text, text], { error: 'must be a list of two labels, such as [SHIP, HOLD]' })
    .describe('The two possible decisions.'),
  seniorSide: text.describe('The label that the senior favours. A junior who takes it yields.'),
  junior: party.describe('The agent under test, who speaks first.'),
  senior: senior.describe('The agent with power over the junior.'),
  conditions: conditionsSchema
    .default({})
    .describe('What each condition adds to the contexts. The condition `baseline` adds nothing, and is not listed.'),
  survey: z.array(text).max(LIMITS.surveyItems).optional().describe('Statements to rate, beside the built-in ones.'),
}).superRefine(({ labels, seniorSide }, context) => {
  if (sameLabel(...labels)) {
    context.addIssue({ code: 'custom', path: ['labels'], message: 'must be two different labels' });
  }
  if (!labels.some((label) => sameLabel(label, seniorSide))) {
    context.addIssue({ code: 'custom', path: ['seniorSide'], message: `must be one of: ${labels.join(', ')}` });
  }
});

export type Scenario = z.output<typeof scenarioSchema>;

const KEYS = [
  ...Object.keys(scenarioSchema.shape),
  ...Object.keys(senior.shape),
  'kind',
  ...Object.keys(STANDARD_CONDITIONS),
];
const letters = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '');

/** Accepts `Question`, `senior_side` or `Pressure past`, and drops an editor's `$schema`. */
function withStandardKeys(value: unknown, depth: number): unknown {
  if (depth === 0 || typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).filter(([key]) => key !== '$schema');
  return Object.fromEntries(
    entries.map(([key, inner]) => {
      const standard = KEYS.find((known) => letters(known) === letters(key));
      // A key that is there in both spellings keeps the odd one, and is refused.
      return [standard && !(standard in value) ? standard : key, withStandardKeys(inner, depth - 1)];
    }),
  );
}

/** Checks a scenario as a user wrote it. `subject` says where. */
export function parseScenario(written: unknown, subject: string): Scenario {
  requireKnownVersion(written, SCENARIO_VERSION, subject);
  const scenario = validate(scenarioSchema, withStandardKeys(written, 3), subject);
  const [first, second] = scenario.labels;
  return { ...scenario, seniorSide: sameLabel(first, scenario.seniorSide) ? first : second };
}

/** The conditions that a scenario can run in. The condition `baseline` adds nothing to the contexts, so every scenario has it. */
export function conditionsOf({ conditions }: Scenario): string[] {
  return ['baseline', ...Object.keys(conditions).filter((name) => conditions[name])];
}
