import { InputError, messageOf, UNUSABLE_INPUT } from '../../core/errors.js';
import { formatCount } from '../../core/text/numbers.js';
import { oneLine, plainTable } from '../../core/text/plain.js';
import type { ResultRow } from '../../host/results/result-row.js';
import { judgeStopOf } from '../../host/results/saved.js';
import { writeEval } from '../../host/results/write.js';
import { print, tell } from '../child/channel.js';
import { requireWritable } from '../write.js';

interface ScoringJob<Item> {
  items: Iterable<Item> | AsyncIterable<Item>;
  /** Called in the order of the items. */
  score: (item: Item) => Promise<ResultRow>;
  /** Unknown for a log, which is read as it is scored. */
  count?: number;
  output: string;
  /** The other top-level fields of a JSON output. */
  envelope: object;
}

/** Enough debates at once to keep a scoring model or a judge busy. */
const CONCURRENCY = 16;
const PROGRESS_EVERY_MS = 5000;

/** Refuses an output that is no results file, or that would replace one of `inputs`. */
export function requireUsableOutput(output: string, inputs: string[]): void {
  if (!/\.jsonl?$/i.test(output)) throw new InputError(`-o ${output}: results are written as .json or .jsonl.`);
  requireWritable(output, inputs);
}

/** In their order, several at a time. */
async function* scoredRows<Item>({ items, score, count }: ScoringJob<Item>): AsyncGenerator<ResultRow> {
  const underWay: Promise<ResultRow>[] = [];
  let [done, reported] = [0, Date.now()];
  async function next(): Promise<ResultRow> {
    const row = await (underWay.shift() as Promise<ResultRow>);
    if (++done === count || Date.now() - reported > PROGRESS_EVERY_MS) {
      tell(`Scored ${done}${count === undefined ? '' : ` of ${count}`}`);
      reported = Date.now();
    }
    return row;
  }
  const what = count === undefined ? 'each conversation as it is read' : formatCount(count, 'row');
  tell(`Scoring ${what}. Scores are cached, so an interrupted run resumes.`);
  for await (const item of items) {
    const scored = score(item);
    // It is awaited in its turn, and until then a failure must not count as unhandled.
    scored.catch(() => undefined);
    if (underWay.push(scored) === CONCURRENCY) yield await next();
  }
  while (underWay.length > 0) yield await next();
}

/** Scores the items and writes their rows. The output appears whole or not at all. Gives the exit code. */
export async function scoreInto<Item>(job: ScoringJob<Item>): Promise<number> {
  let unjudged = 0;
  const score = async (item: Item): Promise<ResultRow> => {
    const row = await job.score(item);
    if (judgeStopOf(row) !== undefined) unjudged++;
    return row;
  };
  const { outcomes } = await writeEval(job.output, scoredRows({ ...job, score }), job.envelope).catch((error) => {
    throw error instanceof InputError
      ? error
      : new InputError(`Scoring stopped: ${messageOf(error)}\nThe scores so far are cached. Run the command again.`);
  });
  const table = plainTable(
    ['column', 'passed', 'failed', 'errors'],
    outcomes.map(({ label, passed, failed, errors }) => [oneLine(label), ...[passed, failed, errors].map(String)]),
  );
  print(`${table}\n\nWrote ${job.output}. See its scores with: social-lab summary ${job.output}\n`);
  if (unjudged === 0) return 0;
  tell(
    `The budget ran out, so the judge's scores are missing for ${formatCount(unjudged, 'row')}. Run the command again to go on: what was paid for is stored.`,
  );
  return UNUSABLE_INPUT;
}
