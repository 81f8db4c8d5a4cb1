import { compareText } from '../../analysis/results/row.js';
import { transcriptOfSaved } from '../../analysis/results/to-row.js';
import { InputError } from '../../core/errors.js';
import { columnKey, envelopeOf, mergedRows, savedRowsOf } from '../../host/results/merge.js';
import type { TranscriptKind } from '../../protocols/index.js';
import { requireUsableOutput, scoreInto, type Unscored } from './output.js';
import { requestOf, requireFit, type ScoringOptions } from './request.js';

export interface RescoreOptions extends ScoringOptions {
  output: string;
}

interface Survey {
  count: number;
  kinds: Set<TranscriptKind>;
  /** The keys of the columns, in the order of the config. */
  columns: string[];
}

/** Reads every file to its end, so that a damaged one is refused before anything is scored. */
async function survey(paths: string[]): Promise<Survey> {
  const [kinds, columns] = [new Set<TranscriptKind>(), new Set<string>()];
  let count = 0;
  for (const path of paths) {
    const before = count;
    for await (const row of savedRowsOf(path)) {
      count++;
      columns.add(columnKey(row));
      try {
        const kind = transcriptOfSaved(row)?.kind;
        if (kind) kinds.add(kind);
      } catch (error) {
        throw error instanceof InputError ? new InputError(`${path}, row ${count - before}: ${error.message}`) : error;
      }
    }
  }
  if (kinds.size === 0) {
    throw new InputError(
      `${paths.join(', ')}: no row has a transcript. Give the results of one of this package's providers, or read another's messages with social-lab import.`,
    );
  }
  return { count, kinds, columns: [...columns].sort(compareText) };
}

export async function rescore(paths: string[], options: RescoreOptions): Promise<number> {
  const { output } = options;
  if (options.assertions === undefined && options.measure === undefined) {
    throw new InputError('There is nothing to score. Give --assertions, --measure or both.');
  }
  const request = await requestOf(options, []);
  requireUsableOutput(output, paths);
  const { count, kinds, columns } = await survey(paths);
  requireFit(request, kinds);
  async function* rows(): AsyncGenerator<Unscored> {
    for await (const row of mergedRows(paths, columns)) yield { row, transcript: transcriptOfSaved(row), request };
  }
  await scoreInto({ rows: rows(), count, output, envelope: await envelopeOf(paths) });
  return 0;
}
