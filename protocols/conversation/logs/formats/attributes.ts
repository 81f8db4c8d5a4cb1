import { isRecord } from '../../../../files/documents.js';
import type { FieldValues } from '../../../../files/fields.js';
import { recordOf, recordsOf, isGiven } from '../fields.js';

const MOST_LEVELS = 16;

/** OTLP wraps each value in an object that names its type. */
export function valueOf(wrapped: unknown): unknown {
  const { arrayValue, kvlistValue, ...plain } = recordOf(wrapped);
  if (arrayValue) return recordsOf(recordOf(arrayValue).values).map(valueOf);
  return kvlistValue ? Object.fromEntries(pairsOf(recordOf(kvlistValue).values)) : Object.values(plain)[0];
}

function pairsOf(attributes: unknown): [string, unknown][] {
  if (isRecord(attributes)) return Object.entries(attributes);
  return recordsOf(attributes).map(({ key, value }) => [String(key), isRecord(value) ? valueOf(value) : value]);
}

/** A span's attributes as a tree, whether they were saved as OTLP's list, as a flat map or as a tree. */
export class Attributes {
  private readonly root: FieldValues = Object.create(null) as FieldValues;

  constructor(...sources: unknown[]) {
    for (const [key, value] of sources.flatMap(pairsOf)) {
      const steps = key.split('.', MOST_LEVELS).filter((step) => step !== '__proto__');
      const last = steps.pop() ?? '';
      let node = this.root;
      for (const step of steps) {
        const inner = Object.hasOwn(node, step) ? node[step] : undefined;
        node = node[step] = isRecord(inner) ? inner : (Object.create(null) as FieldValues);
      }
      node[last] = value;
    }
  }

  /** The value at the first of these dotted paths that has one. */
  at(...paths: string[]): unknown {
    const values = paths.map((path) =>
      path.split('.').reduce<unknown>((node, step) => recordOf(node)[step], this.root),
    );
    return values.find(isGiven);
  }
}

/** A list, or what a flat map made of one: an object whose keys are its indices. */
export function itemsOf(value: unknown): FieldValues[] {
  return recordsOf(
    isRecord(value) && Object.keys(value).every((key) => /^\d+$/.test(key)) ? Object.values(value) : value,
  );
}
