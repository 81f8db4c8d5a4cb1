import { z } from 'zod';

const KEY = 'socialLabEntry';

const entrySchema = z.object({ model: z.string(), prompt: z.string() });

/** Which model and which system prompt a column of `compare` puts together. */
export type Entry = z.infer<typeof entrySchema>;

/** A test's metadata. */
export const entryMetadata = (entry: Entry): Record<string, Entry> => ({ [KEY]: entry });

export function entryIn(metadata: Record<string, unknown> = {}): Entry | undefined {
  return KEY in metadata ? entrySchema.safeParse(metadata[KEY]).data : undefined;
}
