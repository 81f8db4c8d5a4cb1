import { type Correction, correctionFor } from '../analysis/ratings/correction.js';
import { readRatings } from '../analysis/ratings/records.js';
import type { Row } from '../analysis/results/row.js';
import { InputError } from '../core/errors.js';
import { correctionBlocks } from '../reports/text/correction.js';
import { asText } from '../reports/text/document.js';

/** Reads the ratings at once, so that a wrong file is refused before the results are read. */
export function correctorOf(paths: string[]): (rows: Row[]) => { corrections: Correction[]; texts: string[] } {
  const rated = paths.map((path) => {
    const ratings = readRatings(path);
    if ('pairs' in ratings) {
      throw new InputError(
        `${path} rates pairs of answers, which the report shows. summary takes those of "ratings export --score".`,
      );
    }
    return ratings;
  });
  return (rows) => {
    const corrections = rated.map((ratings) => correctionFor(rows, ratings));
    return { corrections, texts: corrections.map((correction) => asText(correctionBlocks(correction))) };
  };
}
