import type { Missing, Utterance } from '../transcript/schema.js';
import type { ReplySchema, ValueSchema } from './chat.js';

export interface LabelField {
  kind: 'label';
  labels: readonly string[];
  /** Where the labels are the letters of choices, what each stands for. A reply may give that instead. */
  texts?: readonly string[];
}

/** Any number in the range is read, but a server is asked for multiples of `step`. Step 1 takes whole numbers only. */
export interface NumberField {
  kind: 'number';
  min: number;
  max: number;
  step: number;
  /** A `position` shows in a text, so a reader may tell it. A `self-report` is private, and is not asked for in prose. */
  role?: 'position' | 'self-report';
}

/** Whom a reply addresses. It is read as it is written, and a reply may leave it out. */
export interface AddresseeField {
  kind: 'addressee';
  names: readonly string[];
}

export type Field = { kind: 'text' } | LabelField | NumberField | AddresseeField;

/** The fields of a reply, by the key the model writes. */
export type Fields = Record<string, Field>;

export type Values = Record<string, string | number>;

/** What was read from a reply. `missing` is present unless every field was. */
export interface ReplyReading {
  values: Values;
  missing?: Missing;
  readBy?: Utterance['readBy'];
  /** A reply in prose: as it stands in the agent's own history, and without the lines that state its values. */
  prose?: { whole: string; text?: string };
}

export const isSelfReport = (field: Field): boolean => field.kind === 'number' && field.role === 'self-report';

/** The fields that a reply in prose must state apart from its text. */
export function statedFields(fields: Fields): [string, LabelField | NumberField][] {
  return Object.entries(fields).filter(
    (entry): entry is [string, LabelField | NumberField] =>
      entry[1].kind === 'label' || (entry[1].kind === 'number' && !isSelfReport(entry[1])),
  );
}

export const textKeyOf = (fields: Fields): string | undefined =>
  Object.keys(fields).find((key) => fields[key]?.kind === 'text');

function propertyOf(field: Field): ValueSchema {
  if (field.kind === 'text') return { type: 'string' };
  if (field.kind === 'label') return { type: 'string', enum: [...field.labels] };
  if (field.kind === 'addressee') return { type: 'string', enum: [...field.names] };
  // Servers enforce an enum, while many ignore `minimum` and `maximum`.
  const length = Math.round((field.max - field.min) / field.step) + 1;
  const choices = Array.from({ length }, (_, index) => Number((field.min + index * field.step).toFixed(6)));
  return { type: choices.every(Number.isInteger) ? 'integer' : 'number', enum: choices };
}

export function objectSchema(properties: ReplySchema['properties']): ReplySchema {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

export function schemaOf(fields: Fields): ReplySchema {
  return objectSchema(Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, propertyOf(field)])));
}
