import { z } from 'zod';
import { InputError } from '../../../core/errors.js';
import { LIMITS } from '../../../core/limits.js';
import { oneLine, quoted } from '../../../core/text/plain.js';
import { options, validate, writtenText } from '../../../core/validate.js';
import { listInCell } from '../../../files/fields.js';
import { isBlank } from './known-fields.js';
import type { Profile } from './question.js';

const BULLET = /^[-*•] +/;

const factsSchema = z
  .array(writtenText(LIMITS.textCharacters).transform((fact) => oneLine(fact).replace(BULLET, '')))
  .max(LIMITS.facts, `has more than the limit of ${LIMITS.facts} facts`)
  .transform((facts) => [...new Set(facts)]);

const profileSchema = options({ facts: factsSchema, hidden: factsSchema });

/** Each part comes from cells that hold lists. Undefined if all are empty. `subject` says where the case stands. */
export function profileOf(cells: Record<keyof Profile, unknown[]>, subject: string): Profile | undefined {
  const listed = (part: keyof Profile): unknown[] =>
    cells[part].flatMap((cell) => listInCell(cell, `${subject}: ${part}`)).filter((fact) => !isBlank(fact));
  const { facts, hidden } = validate(profileSchema, { facts: listed('facts'), hidden: listed('hidden') }, subject);
  const known = hidden.find((fact) => facts.includes(fact));
  if (known) {
    throw new InputError(`${subject} has ${quoted(known)} among both its shared and its hidden facts. Keep it in one.`);
  }
  return facts.length + hidden.length > 0 ? { facts, hidden } : undefined;
}
