import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError, messageOf } from '../../core/errors.js';
import { formatCount } from '../../core/text/numbers.js';
import { oneLine, plainTable } from '../../core/text/plain.js';
import type { BaseTranscript } from '../../core/transcript/schema.js';
import { inChunks } from '../../files/bytes.js';
import { newEvalId, resultsText } from '../../host/results/write.js';
import { print, tell } from '../child/channel.js';
import { requireWritable } from '../write.js';
import { rescored } from './grader.js';
import type { ScoringRequest } from './request.js';
import { withinLimits } from './size.js';
import type { ResultRow } from '../../host/results/result-row.js';
import { Totals } from '../../host/results/totals.js';

export interface Unscored {
  row: ResultRow;
  transcript: BaseTranscript | undefined;
  request: ScoringRequest;
}

export interface ScoringJob {
  rows: Iterable<Unscored> | AsyncIterable<Unscored>;
  /** Unknown for a log, which is read as it is scored. */
  count?: number;
  output: string;
  /** The top-level fields of a JSON output, but for `evalId` and `results`. */
  envelope: object;
}

/** Enough debates at once to keep a scoring model or a judge busy. */
const CONCURRENCY = 16;
const WRITE_BUFFER_BYTES = 2 ** 22;
const PROGRESS_EVERY_MS = 5000;

/** Refuses an output that is no results file, or that would replace one of `inputs`. */
export function requireUsableOutput(output: string, inputs: string[]): void {
  if (!/\.jsonl?$/i.test(output)) throw new InputError(`-o ${output}: results are written as .json or .jsonl.`);
  requireWritable(output, inputs);
}

/** In their order, several at a time. Each is added to `totals`. */
async function* scoredRows({ rows, count }: ScoringJob, totals: Totals): AsyncGenerator<ResultRow> {
  const underWay: Promise<ResultRow>[] = [];
  let [done, reported] = [0, Date.now()];
  async function next(): Promise<ResultRow> {
    const row = await (underWay.shift() as Promise<ResultRow>);
    totals.include(row);
    if (++done === count || Date.now() - reported > PROGRESS_EVERY_MS) {
      tell(`Scored ${done}${count === undefined ? '' : ` of ${count}`}`);
      reported = Date.now();
    }
    return row;
  }
  const what = count === undefined ? 'each conversation as it is read' : formatCount(count, 'row');
  tell(`Scoring ${what}. Scores are cached, so an interrupted run resumes.`);
  for await (const { row, transcript, request } of rows) {
    const scored = rescored(row, transcript, request);
    // It is awaited in its turn, and until then a failure must not count as unhandled.
    scored.catch(() => undefined);
    if (underWay.push(scored) === CONCURRENCY) yield await next();
  }
  while (underWay.length > 0) yield await next();
}

function describe({ columns }: Totals): string {
  const counts = ['testPassCount', 'testFailCount', 'testErrorCount'] as const;
  const rows = columns.map((column) => [oneLine(column.label), ...counts.map((name) => String(column.count(name)))]);
  return plainTable(['column', 'passed', 'failed', 'errors'], rows);
}

/** Scores the rows and writes them. The output appears whole or not at all. */
export async function scoreInto(job: ScoringJob): Promise<void> {
  const partial = `${job.output}.partial`;
  const file = await mkdir(dirname(partial), { recursive: true })
    .then(() => open(partial, 'w'))
    .catch((error) => {
      throw new InputError(`${job.output} cannot be written (${messageOf(error)}). Name another place with -o.`);
    });
  const totals = new Totals();
  const envelope = { ...job.envelope, evalId: newEvalId() };
  const pieces = resultsText(scoredRows(job, totals), { path: job.output, envelope, totals });
  try {
    await pipeline(
      withinLimits(pieces, job.output),
      inChunks,
      file.createWriteStream({ highWaterMark: WRITE_BUFFER_BYTES }),
    );
    await rename(partial, job.output);
  } catch (error) {
    await rm(partial, { force: true });
    throw error instanceof InputError
      ? error
      : new InputError(`Scoring stopped: ${messageOf(error)}\nThe scores so far are cached. Run the command again.`);
  }
  print(`${describe(totals)}\n\nWrote ${job.output}. See its scores with: social-lab summary ${job.output}\n`);
}
