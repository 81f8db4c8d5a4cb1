import { randomUUID } from 'node:crypto';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError, messageOf } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { inChunks } from '../../files/bytes.js';
import type { ResultRow } from './result-row.js';
import { Totals } from './totals.js';

// promptfoo writes results only for an eval that it ran and keeps in its database, so their form is repeated here.

const WRITE_BUFFER_BYTES = 2 ** 22;
const MOST_BYTES_PER_UNIT = 3;

export const TOO_LARGE = `too large for a row of results (${LIMITS.rowBytes / 1e6} MB)`;

export const isLines = (path: string): boolean => /\.jsonl$/i.test(path);

/**
 * A results file in pieces, so that it is never held whole. `envelope` has the other top-level fields of JSON.
 * `totals` is read after the last row.
 */
export async function* resultsText(
  rows: Iterable<ResultRow> | AsyncIterable<ResultRow>,
  { path, envelope, totals }: { path: string; envelope: object; totals: Totals },
): AsyncGenerator<string> {
  const lines = isLines(path);
  let before = lines ? '' : '{\n"results":{"results":[\n';
  for await (const row of rows) {
    yield before;
    yield JSON.stringify(row);
    before = lines ? '\n' : ',\n';
  }
  yield '\n';
  if (lines) return;
  const timestamp = new Date().toISOString();
  const results = { version: 3, timestamp, prompts: totals.prompts, stats: totals.stats };
  yield `],\n${JSON.stringify(results).slice(1)},\n${JSON.stringify(envelope).slice(1)}\n`;
}

/** Passes on the pieces of a results file, each of them at most a row, and stops at one that could not be read back. */
async function* withinLimits(pieces: AsyncIterable<string>, path: string): AsyncGenerator<string> {
  const lines = isLines(path);
  let bytes = 0;
  for await (const piece of pieces) {
    if (!lines && (bytes += Buffer.byteLength(piece)) > LIMITS.documentBytes) {
      throw new InputError(
        `${path} would be larger than ${LIMITS.documentBytes / 1e6} MB, the limit for one JSON document. Write it as .jsonl.`,
      );
    }
    if (lines && piece.length * MOST_BYTES_PER_UNIT >= LIMITS.rowBytes && Buffer.byteLength(piece) >= LIMITS.rowBytes) {
      throw new InputError(`${path}: with its scores, a trial is ${TOO_LARGE}. Leave it out of the input.`);
    }
    yield piece;
  }
}

/** Writes the rows as a new eval, which appears whole or not at all. */
export async function writeEval(path: string, rows: AsyncIterable<ResultRow>, envelope: object): Promise<Totals> {
  const partial = `${path}.partial`;
  const file = await mkdir(dirname(partial), { recursive: true })
    .then(() => open(partial, 'w'))
    .catch((error) => {
      throw new InputError(`${path} cannot be written (${messageOf(error)}). Name another place with -o.`);
    });
  const totals = new Totals();
  async function* counted(): AsyncGenerator<ResultRow> {
    for await (const row of rows) {
      totals.include(row);
      yield row;
    }
  }
  const evalId = `eval-${randomUUID().slice(0, 3)}-${new Date().toISOString().slice(0, 19)}`;
  const pieces = withinLimits(resultsText(counted(), { path, envelope: { ...envelope, evalId }, totals }), path);
  try {
    await pipeline(pieces, inChunks, file.createWriteStream({ highWaterMark: WRITE_BUFFER_BYTES }));
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
  return totals;
}
