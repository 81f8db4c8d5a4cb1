import { shortDigest } from '../core/digest.js';
import { InputError } from '../core/errors.js';
import { variantOf } from '../core/session/variants.js';
import { quoted } from '../core/text/plain.js';
import type { BaseTranscript } from '../core/transcript/schema.js';
import { builtInTemplates } from '../models/templates.js';
import type { CommonConfig } from './common-config.js';
import type { Occasion } from './protocol.js';

/**
 * The templates that a protocol rewords, by key. The first of each list is in a debate's first messages, and its
 * wording decides that of the others. So two variants that start alike are alike throughout.
 */
export interface Variation<Key extends string> {
  /** Of the prompts, where the wordings are. */
  section: string;
  asks: [Key, ...Key[]];
  frames: [Key, ...Key[]];
}

export interface Varied<Lines> {
  /** The protocol's templates, in this repeat's words. */
  lines: Lines;
  /** Which order of the labels or choices to show. 0 is the case's own. */
  order: number;
  /** The same in two repeats whose first messages are, so that more may be drawn from it. */
  id?: string;
  /** Records the variant, and puts `vary` into the fingerprint. */
  marked<Transcript extends BaseTranscript>(transcript: Transcript, shown?: { order: number }): Transcript;
}

const placeholdersIn = (text: string): string => [...new Set(text.match(/(?<=\{\{\s*)\w+/g))].sort().join(', ');

/** A template in each of its wordings. One of the user's own that lacks our words stays as it was written. */
function rewordings(template: string, wordings: string, areOurs: boolean, subject: string): string[] {
  const all = [...new Set(wordings.split('\n').map((line) => line.trim()))].filter(Boolean);
  const [first = ''] = all;
  if (!template.includes(first)) {
    if (areOurs) return [template];
    throw new InputError(
      `${subject} must start with a line that its template holds, and ${quoted(first)} is not there.`,
    );
  }
  const odd = all.find((wording) => placeholdersIn(wording) !== placeholdersIn(first));
  if (odd) throw new InputError(`${subject}: ${quoted(odd)} must have the same placeholders as the first line.`);
  return all.map((wording) => template.replace(first, () => wording));
}

/** What one repeat of a case is shown. Without `vary`, nothing changes. */
export function varied<Key extends string, Lines extends Record<Key, string>>(
  lines: Lines,
  { section, asks, frames }: Variation<Key>,
  { subject, orders }: { subject: string; orders: number },
  { vary, seed }: CommonConfig,
  { templates, header: { repeat } }: Occasion,
): Varied<Lines> {
  if (!vary) return { lines, order: 0, marked: (transcript) => transcript };
  const wordings = templates[section] as Record<Key, string>;
  const all = (key: Key): string[] => {
    const areOurs = wordings[key] === builtInTemplates()[section]?.[key];
    return rewordings(lines[key], wordings[key], areOurs, `The prompts' ${section}.${key}`);
  };
  const ways = { orders, asks: all(asks[0]).length, frames: all(frames[0]).length };
  const { order, ask, frame } = variantOf(ways, { seed, subject, repeat });
  const chosen = (keys: Key[], place: number): object =>
    Object.fromEntries(keys.map((key) => [key, all(key)[place % all(key).length]]));
  const reworded: Lines = { ...lines, ...chosen(asks, ask), ...chosen(frames, frame) };
  const id = shortDigest([order, reworded[asks[0]], reworded[frames[0]]]);
  return {
    lines: reworded,
    order,
    id,
    marked: (transcript, shown) => ({
      ...transcript,
      variant: { id, ...shown },
      settings: { ...transcript.settings, vary: true },
      prompts: shortDigest([transcript.prompts, wordings]),
    }),
  };
}
