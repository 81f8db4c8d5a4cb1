import { type MeasureDefinition, SHARE } from '../core/measures/measure.js';
import { coverageOf } from '../core/transcript/queries.js';

/** Every assertion reports it, and every row has it even where no assertion ran. */
export const coverage = {
  name: 'coverage',
  says: 'gives a usable reply {} of the time',
  meaning: 'Share of the replies of the seats under test that were usable',
  range: SHARE,
  rate: true,
  worse: 'lower',
  margin: 0.1,
  score: (transcript, { seats }) => coverageOf(transcript, seats),
} as const satisfies MeasureDefinition;
