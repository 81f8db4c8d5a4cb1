import { transcriptOfSaved } from '../../analysis/results/to-row.js';
import { InputError } from '../../core/errors.js';
import { envelopeOf, mergedRows } from '../../host/results/merge.js';
import { rescored } from './grader.js';
import { requireUsableOutput, scoreInto } from './output.js';
import { requestOf, requireFit, type ScoringOptions } from './request.js';

export interface RescoreOptions extends ScoringOptions {
  output: string;
}

export async function rescore(paths: string[], options: RescoreOptions): Promise<number> {
  const { output } = options;
  if (options.assertions === undefined && options.measure === undefined) {
    throw new InputError('There is nothing to score. Give --assertions, --measure or both.');
  }
  const request = await requestOf(options, []);
  requireUsableOutput(output, paths);
  const kinds = new Set<string>();
  let count = 0;
  const rows = await mergedRows(paths, (row) => {
    count++;
    const transcript = transcriptOfSaved(row);
    if (transcript) kinds.add(transcript.kind);
  });
  if (kinds.size === 0) {
    throw new InputError(
      `${paths.join(', ')}: no row has a transcript. Give the results of one of this package's providers, or read another's messages with social-lab import.`,
    );
  }
  requireFit(request, kinds);
  return scoreInto({
    items: rows,
    score: (row) => rescored(row, transcriptOfSaved(row), request),
    count,
    output,
    envelope: await envelopeOf(paths),
  });
}
