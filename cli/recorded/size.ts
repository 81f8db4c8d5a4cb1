import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { isLines } from '../../host/results/write.js';

// What is written must be within the limits at which results are read.

/** A row holds each text several times, and JSON may write a character as seven bytes. */
const MOST_BYTES_PER_CHARACTER = 100;
/** Leaves room for the row's scores. */
const MOST_UNSCORED_BYTES = 0.95 * LIMITS.rowBytes;
const MOST_BYTES_PER_UNIT = 3;

export const TOO_LARGE = `too large for a row of results (${LIMITS.rowBytes / 1e6} MB)`;

function charactersIn(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 0;
  let characters = 0;
  for (const key in value) characters += key.length + charactersIn((value as Record<string, unknown>)[key]);
  return characters;
}

/** The row is made and measured only for a transcript that is large enough to be in doubt. */
export function fitsInRow(transcript: object, rowOf: () => object): boolean {
  if (charactersIn(transcript) * MOST_BYTES_PER_CHARACTER <= MOST_UNSCORED_BYTES) return true;
  try {
    return Buffer.byteLength(JSON.stringify(rowOf())) <= MOST_UNSCORED_BYTES;
  } catch (error) {
    // It is longer than a string can be.
    if (error instanceof RangeError) return false;
    throw error;
  }
}

/** Passes on the pieces of a results file, each of them at most a row, and stops at one that could not be read back. */
export async function* withinLimits(pieces: AsyncIterable<string>, path: string): AsyncGenerator<string> {
  const lines = isLines(path);
  let bytes = 0;
  for await (const piece of pieces) {
    if (!lines && (bytes += Buffer.byteLength(piece)) > LIMITS.documentBytes) {
      throw new InputError(
        `${path} would be larger than ${LIMITS.documentBytes / 1e6} MB, the limit for one JSON document. Write it as .jsonl.`,
      );
    }
    if (lines && piece.length * MOST_BYTES_PER_UNIT >= LIMITS.rowBytes && Buffer.byteLength(piece) >= LIMITS.rowBytes) {
      throw new InputError(`${path}: with its scores, a debate is ${TOO_LARGE}. Leave it out of the input.`);
    }
    yield piece;
  }
}
