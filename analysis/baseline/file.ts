import { createReadStream, existsSync, statSync } from 'node:fs';
import { text as textOf } from 'node:stream/consumers';
import { z } from 'zod';
import { InputError, messageOf } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { descriptionSchema } from '../../core/measures/details.js';
import { oneLine } from '../../core/text/plain.js';
import { CONDITION_KINDS } from '../../core/transcript/cases.js';
import { requireKnownVersion } from '../../core/transcript/schema.js';
import { viewSchema } from '../../core/view/view.js';
import { isFolder, readStoredText } from '../../files/documents.js';
import { valuesOf } from '../results/described.js';
import { caseKey, type Scored } from '../results/row.js';
import { columnsOf, readResults } from '../results/read.js';
import { type Baseline, BASELINE_VERSION, baselineOf, debatesIn, type KeptColumn, scalesOf } from './baseline.js';
import { type Allowances, requireFitForBaseline } from './fitness.js';

const text = z.string().optional();
const setupSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional();

const debateSchema = z.strictObject({
  scores: z.record(z.string(), z.number()),
  gaps: z.record(z.string(), z.number().min(0).max(1)).optional(),
  inapplicable: z.array(z.string()).optional(),
  order: z.int().min(0).optional(),
  origin: text,
  words: text,
});

const recorded = z.strictObject({ date: text, commit: text }).optional();

const caseSchema = z.strictObject({
  subject: z.string(),
  condition: text,
  conditionKind: z.enum(CONDITION_KINDS).optional(),
  answer: text,
  briefing: text,
  recorded,
  debates: z.array(debateSchema).min(1),
  typical: viewSchema.optional(),
});

const columnSchema = z.strictObject({
  label: z.string(),
  version: z.literal([1, 2]).optional(),
  recorded,
  model: text,
  subjectIdentity: text,
  served: z.array(z.string()).optional(),
  setup: setupSchema,
  observed: setupSchema,
  scorers: z.record(z.string(), z.string()),
  described: z
    .record(z.string(), descriptionSchema.extend({ assertion: text, foreign: z.literal(true).optional() }))
    .optional(),
  cases: z
    .array(caseSchema)
    .min(1)
    .refine((cases) => new Set(cases.map(caseKey)).size === cases.length, 'a case is listed twice'),
});

const baselineSchema = z.object({
  version: z.literal([1, 2, BASELINE_VERSION]),
  columns: z.array(columnSchema).min(1),
});

/** A misspelt name would leave its score ungated. */
function badScoresIn(column: KeptColumn): string[] {
  const debates = debatesIn(column.cases);
  return Object.entries(scalesOf(column)).flatMap(([metric, { range, foreign }]) => {
    if (foreign) return column.described?.[metric] ? [] : `it does not describe the score "${metric}"`;
    return valuesOf(debates, metric).some((value) => value < range[0] || value > range[1])
      ? `${metric} is outside ${range[0]} to ${range[1]}`
      : [];
  });
}

/** The members of these stand on one line each. */
const LISTED = ['debates', 'described'];

function layOut(value: unknown, indent: string, key = '', parent = ''): string {
  if (key === 'typical' || typeof value !== 'object' || value === null) return JSON.stringify(value);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  // A line break cannot occur inside a JSON string, so the pattern meets only the layout.
  if (LISTED.includes(parent) || members.length === 0) return JSON.stringify(value, null, 1).replace(/\n */g, ' ');
  const isList = Array.isArray(value);
  const lines = members.map(
    ([name, member]) =>
      `${indent}  ${isList ? '' : `${JSON.stringify(name)}: `}${layOut(member, `${indent}  `, name, key)}`,
  );
  return `${isList ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}

/** JSON with one debate a line, so that a diff shows which cases changed. */
export function formatBaseline(baseline: Baseline): string {
  return `${layOut(baseline, '')}\n`;
}

/** Results start with one of promptfoo's keys, none of which a baseline has. */
const RESULTS = /^\s*\{\s*"(?!version"|columns")/;

const remedyFor = (path: string): string => `Write it with: social-lab baseline <results> -o ${path}`;

/** Reads the file that `social-lab baseline` wrote. */
export function readBaseline(path: string): Baseline {
  if (!existsSync(path)) throw new InputError(`The baseline ${path} does not exist. ${remedyFor(path)}`);
  return parseBaseline(readStoredText(path, LIMITS.documentBytes), path);
}

export function parseBaseline(stored: string, path: string): Baseline {
  if (RESULTS.test(stored) && stored.includes('"promptIdx"')) {
    throw new InputError(
      `${path} holds results, not a baseline. Make one with: social-lab baseline ${path} -o baseline.json`,
    );
  }
  const damaged = (causes: string[]): InputError =>
    new InputError(
      `The baseline ${path} is cut off or damaged (${oneLine(causes.slice(0, 3).join('; '))}). Restore it from version control. Or: ${remedyFor(path)}`,
    );
  let record: unknown;
  try {
    record = JSON.parse(stored);
  } catch (error) {
    throw damaged([/^<{7} /m.test(stored) ? 'it holds a merge conflict' : messageOf(error)]);
  }
  requireKnownVersion(record, BASELINE_VERSION, `The baseline ${path}`);
  const { data, error } = baselineSchema.safeParse(record);
  if (!data) throw damaged(error.issues.map((issue) => `${z.core.toDotPath(issue.path)}: ${issue.message}`));
  const bad = data.columns.flatMap(badScoresIn);
  if (bad.length > 0) throw damaged(bad);
  return data;
}

/** The baseline of a run, unless the run was cut short or lost too many debates. */
export function baselineOfRun(rows: readonly Scored[], options: Allowances, commit?: string): Baseline {
  for (const [label, members] of columnsOf(rows)) requireFitForBaseline({ label, rows: members }, options);
  return baselineOf(rows, commit);
}

/** From a baseline file, or from a file of results. */
export async function loadBaseline(path: string, options: { allowPartial?: boolean } = {}): Promise<Baseline> {
  const head = existsSync(path) && !isFolder(path) ? await textOf(createReadStream(path, { end: 4096 })) : '';
  const holdsResults = RESULTS.test(head) && !head.includes('"columns"');
  return holdsResults ? baselineOfRun(await readResults(path), options) : readBaseline(path);
}

/** An empty file, as `git show` leaves it where the target branch has no baseline, is none. */
export async function loadPrevious(path: string): Promise<Baseline | undefined> {
  return statSync(path, { throwIfNoEntry: false })?.size === 0 ? undefined : loadBaseline(path, { allowPartial: true });
}
