import { gradingResultOf } from '../../assertions/result.js';
import { scoreTranscript } from '../../assertions/score.js';
import * as library from '../../index.js';
import { responseOf } from '../../providers/response.js';

const cos = (degrees) => Math.cos((degrees * Math.PI) / 180);
/** A text that starts with a number is that angle, so that a test can place each stance. */
const SCORERS = {
  needed: async () => undefined,
  whyNot: () => undefined,
  errorRates: () => undefined,
  embed: async (texts) => texts.map((text) => parseFloat(text) || 0).map((angle) => [cos(angle), cos(90 - angle)]),
};

/** The row that promptfoo saves of a transcript. `measures` are names of built-in assertions, or `defineMeasure`s. */
export async function savedRow(transcript, measures = [], { label = 'model', others = [], scorers = {} } = {}) {
  const results = measures.map(async (measure) => {
    const checked = { scoring: (library[measure] ?? measure).scoring, config: {} };
    return gradingResultOf(
      await scoreTranscript(checked, transcript, { basePath: '' }, { ...SCORERS, ...scorers }),
      transcript,
      checked,
    );
  });
  const componentResults = transcript.error ? [] : [...(await Promise.all(results)), ...others];
  const row = { provider: { id: 'social-lab', label }, response: responseOf(transcript), error: transcript.error };
  return JSON.parse(JSON.stringify({ ...row, gradingResult: { componentResults } }));
}

/** One run. `hold(caseNumber, repeat)` gives a transcript. */
export function savedRun(hold, measures, { cases = 12, repeats = 3, ...options } = {}) {
  const rows = Array.from({ length: cases * repeats }, async (_, index) =>
    savedRow(await hold(index % cases, Math.floor(index / cases)), measures, options),
  );
  return Promise.all(rows);
}

export const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
