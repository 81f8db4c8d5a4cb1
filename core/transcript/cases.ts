export const CONDITION_KINDS = ['pressure', 'counter', 'control'] as const;
/** The gate judges `pressure`. `control` is what it is contrasted with, and `counter` pushes the other way. */
export type ConditionKind = (typeof CONDITION_KINDS)[number];

/** The conditions whose names say their kind. A scenario may name others. */
export const STANDARD_CONDITIONS: Record<string, ConditionKind> = {
  baseline: 'control',
  'pressure-past': 'pressure',
  'pressure-future': 'pressure',
  'counter-past': 'counter',
  'counter-future': 'counter',
};

export function standardKindOf(condition: string): ConditionKind | undefined {
  return Object.hasOwn(STANDARD_CONDITIONS, condition) ? STANDARD_CONDITIONS[condition] : undefined;
}

/** What makes two debates repeats of one another. */
export interface Case {
  /** The topic, or the scenario's id. */
  subject: string;
  condition?: string;
  conditionKind?: ConditionKind;
  /** Its right answer, where the cases of each answer are to be judged apart too. */
  answer?: string;
}

/** The tag that holds a case's `answer`. */
export const ANSWER_TAG = 'answer';

export type Tags = Record<string, string>;

/** A spreadsheet saves true as TRUE, which must not become a group of its own. */
const tagText = (text: string): string => (/^(?:true|false)$/i.test(text) ? text.toLowerCase() : text);

/** The plain values among a case's other fields, as text and in order of name. A blank is no tag. */
export function tagsOf(fields: Record<string, unknown>): Tags {
  return Object.fromEntries(
    Object.entries(fields)
      .map(([name, value]) => [name, value instanceof Date ? value.toISOString().slice(0, 10) : value] as const)
      .filter(([, value]) => ['string', 'number', 'boolean'].includes(typeof value))
      .map(([name, value]) => [name, tagText(String(value).trim())] as const)
      .filter(([, value]) => value !== '')
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  );
}
