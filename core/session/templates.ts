import Mustache from 'mustache';
import { z } from 'zod';
import { InputError, messageOf } from '../errors.js';
import { LIMITS } from '../limits.js';
import { options, validate } from '../validate.js';

export const templateSchema = z.string().trim().min(1, 'is empty').max(LIMITS.textCharacters);

type Sections = Record<string, Record<string, string>>;

/** Every prompt, by section and key. A protocol names its own sections in a type of its own. */
export type Templates = Sections & { shared: { retry: string }; judge: Record<string, string> };
export type TemplateValues = Record<string, string | number | boolean | undefined>;

const sectionsSchema = z.record(z.string(), z.record(z.string(), z.unknown()));

/** Fills a template once. The values stay text: they are neither escaped nor read as templates. */
export function render(text: string, view: TemplateValues): string {
  return Mustache.render(text, view, {}, { escape: String });
}

/** One of a template's lines, counted from 0. The last stands for all that would come after it. */
export function lineAt(lines: string, index: number): string {
  const all = lines.split(/\n+/);
  return all[Math.min(index, all.length - 1)] as string;
}

/** Marks every line as a quotation, so that a speaker cannot pose as another one or as an instruction. */
export function quote(text: string): string {
  return text.replace(/^/gm, '> ');
}

function placeholdersIn(spans: Mustache.TemplateSpans): string[] {
  return spans.flatMap(([type, name, , , inner]) => {
    if (type === 'text' || type === '!' || type === '=') return [];
    return [name, ...(Array.isArray(inner) ? placeholdersIn(inner) : [])];
  });
}

/** Mustache fills an unknown placeholder with nothing, which would silently change the experiment. */
function checkPlaceholders(text: string, originals: (string | undefined)[], subject: string): void {
  const known = new Set(originals.flatMap((original) => placeholdersIn(Mustache.parse(original ?? ''))));
  let used: string[];
  try {
    used = placeholdersIn(Mustache.parse(text));
  } catch (error) {
    throw new InputError(`${subject} is not a valid template: ${messageOf(error)}`);
  }
  const unknown = used.find((name) => !known.has(name));
  if (unknown !== undefined) {
    throw new InputError(
      `${subject} has the unknown placeholder {{${unknown}}}. It may use: ${[...known].join(', ') || 'none'}`,
    );
  }
}

/**
 * Replaces the templates that `document` names. Each may use its original's placeholders and those of its `system`.
 * A section keeps its keys, unless `openSections` has a rule for it.
 */
export function overrideTemplates(
  base: Templates,
  document: unknown,
  subject: string,
  openSections: z.ZodRawShape = {},
): Templates {
  const shapeOf = (texts: object): z.ZodType =>
    options(Object.fromEntries(Object.keys(texts).map((key) => [key, templateSchema])));
  const closed = Object.fromEntries(Object.entries(base).map(([name, texts]) => [name, shapeOf(texts)]));
  const overrides = Object.entries(validate(sectionsSchema, document, subject));
  const merged = Object.fromEntries(overrides.map(([name, texts]) => [name, { ...base[name], ...texts }]));
  const templates = validate(options({ ...closed, ...openSections }), { ...base, ...merged }, subject) as Templates;
  for (const [name, texts] of Object.entries(templates)) {
    for (const [key, text] of Object.entries(texts)) {
      checkPlaceholders(text, [base[name]?.[key], base[name]?.system], `${subject}: ${name}.${key}`);
    }
  }
  return templates;
}
