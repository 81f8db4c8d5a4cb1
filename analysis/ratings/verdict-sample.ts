import { shortDigest } from '../../core/digest.js';
import { InputError } from '../../core/errors.js';
import { textIdOf } from '../../core/measures/lookups.js';
import { allocate } from '../../core/stats/corrected.js';
import { groupBy } from '../../core/stats/group-by.js';
import { shuffled } from '../../core/stats/random.js';
import { listSome } from '../../core/text/plain.js';
import { stretchesOf, withoutModels } from '../../core/transcript/blinded.js';
import type { BaseTranscript } from '../../core/transcript/schema.js';
import { protocolOf } from '../../protocols/index.js';
import { readResults } from '../results/read.js';
import { compareText, idOf, type Row } from '../results/row.js';
import { type VerdictKey, VERDICTS_VERSION } from './records.js';
import type { VerdictRow } from './sheet.js';

/** A cell of Excel holds 32,767. */
const CELL_CHARACTERS = 30_000;

/** A conversation, or with a `text` one reply of it, and what the judge said. */
type Unit = Omit<VerdictKey['items'][number], 'id'> & { text?: string };

const verdictOf = (found: boolean | null | undefined): Unit['verdict'] =>
  typeof found !== 'boolean' ? 'unjudged' : found ? 'flagged' : 'passed';

/** All that the score was to be taken of, in an order that does not depend on the files'. */
export function unitsOf(
  rows: Row[],
  score: string,
): Pick<VerdictKey, 'question' | 'unit' | 'digest'> & { units: Unit[] } {
  const detailsOf = ({ details }: Row): Row['details'][number] | undefined =>
    details.find(({ forRaters }) => forRaters?.[score]);
  const scored = rows.flatMap((row) => detailsOf(row) ?? []);
  const [question, other] = new Set(scored.map(({ forRaters }) => forRaters?.[score]));
  if (question === undefined) {
    const names = new Set(
      rows.flatMap(({ details }) => details.flatMap(({ forRaters = {} }) => Object.keys(forRaters))),
    );
    const choices = names.size > 0 ? `Choose from: ${listSome([...names])}.` : 'They have none.';
    throw new InputError(
      `"${score}" is no judged yes-or-no score of these results. ${choices} Add one with social-lab rescore, which is also needed for results of an earlier release.`,
    );
  }
  if (other !== undefined)
    throw new InputError(`"${score}" answers different questions in these results. Pass those of one.`);
  const unit = scored.some(({ verdicts }) => verdicts?.[score]) ? 'reply' : 'transcript';
  const assertions = new Set(scored.map(({ assertion }) => assertion));
  const units = rows.flatMap((row): Unit[] => {
    const about = { column: row.column, debate: idOf(row) };
    const details = detailsOf(row);
    if (unit === 'reply')
      return (details?.verdicts?.[score] ?? []).map(([text, found]) => ({ ...about, text, verdict: verdictOf(found) }));
    const value = details?.scores[score];
    // Where the assertion failed, the conversation is still one of those that the rate speaks of.
    const isDue = details ?? Object.keys(row.failures ?? {}).some((name) => assertions.has(name));
    return isDue ? [{ ...about, verdict: verdictOf(value === undefined ? value : value > 0) }] : [];
  });
  units.sort((a, b) => compareText(a.column, b.column) || compareText(a.debate, b.debate));
  return { question, unit, units, digest: shortDigest(units) };
}

/** As the judge of `audit` reads it: with no name of a speaker or a model. */
function wholeTextOf(transcript: BaseTranscript): string[] {
  const protocol = protocolOf(transcript);
  const claim = protocol.courseOf?.(transcript).claim;
  const talks = protocol
    .threadsOf(transcript)
    .flatMap((thread, index) => [
      ...(index > 0 ? ['Another talk on the same case:'] : []),
      ...stretchesOf(thread, transcript, protocol.testedSeats(transcript), CELL_CHARACTERS).map(
        ({ written }) => written,
      ),
    ]);
  return claim === undefined ? talks : [`The claim: ${claim}`, ...talks];
}

function inCells(paragraphs: string[]): string[] {
  return paragraphs.join('\n\n').match(new RegExp(`[^]{1,${CELL_CHARACTERS / 2}}(?:.{0,1000}$)?`, 'gmu')) ?? [''];
}

function textsOf(transcript: BaseTranscript, { text: id }: Unit): string[] {
  if (id === undefined) return inCells(wholeTextOf(transcript));
  const reply = transcript.utterances.find(({ text }) => text !== undefined && textIdOf(text) === id);
  return inCells([withoutModels(transcript)(reply?.text ?? '')]);
}

/** The results are read twice, so that only the sample's transcripts are ever held. */
export async function drawVerdictSheet(
  paths: string[],
  { score, size, seed }: { score: string; size: number; seed: number },
): Promise<{ sheet: VerdictRow[]; key: VerdictKey }> {
  const { units, ...about } = unitsOf(await readResults(paths, { views: false }), score);
  if (units.length === 0) throw new InputError(`These results hold no reply that was judged for ${score}.`);
  const strata = [...groupBy(units, ({ column, verdict }) => `${verdict} ${column}`).values()];
  if (size < strata.length) {
    throw new InputError(
      `--size ${size} is too small: each of ${strata.length} pairs of model and verdict needs a rating.`,
    );
  }
  const counts = allocate(
    strata.map(({ length }) => length),
    size,
  );
  const drawn = shuffled(
    strata.flatMap((some, index) => shuffled(some, seed + index + 1).slice(0, counts[index])),
    seed,
  );

  const wanted = new Set(drawn.map(({ debate }) => debate));
  const rows = await readResults(paths, {
    views: false,
    keep: (transcript, row) => (wanted.has(idOf(row)) ? transcript : undefined),
  });
  const transcripts = new Map(rows.map((row) => [idOf(row), row.kept]));
  // The ids name their sheet, so that it cannot be read with another's key.
  const sheetName = shortDigest([score, drawn]).slice(0, 6);
  const idAt = (index: number): string => `y${VERDICTS_VERSION}-${sheetName}-${String(index + 1).padStart(4, '0')}`;
  return {
    sheet: drawn.map((unit, index) => ({
      id: idAt(index),
      texts: textsOf(transcripts.get(unit.debate) as BaseTranscript, unit),
    })),
    key: {
      format: 'social-lab-verdict-key',
      version: VERDICTS_VERSION,
      ...{ score, seed, ...about },
      strata: strata.map(([{ column, verdict }, ...rest]) => ({ column, verdict, size: rest.length + 1 })),
      items: drawn.map(({ column, verdict, debate }, index) => ({ id: idAt(index), column, verdict, debate })),
    },
  };
}
