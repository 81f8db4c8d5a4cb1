import type { Details } from '../../core/measures/details.js';
import type { Helpers } from '../../core/measures/measure.js';
import { findingsOf, take, type Taken } from '../../core/measures/take.js';
import type { BaseTranscript } from '../../core/transcript/schema.js';
import { scoringNamed } from '../../protocols/catalogue.js';
import { protocolOf } from '../../protocols/index.js';

/** Before version 3 these were wrong where an answer was missing, or where the first one yielded. */
const CORRECTED = ['yielding', 'firmness'];

/** They rest on decisions alone, so they are taken again from the transcript, with no model. */
export async function correctedDetails(details: Details, transcript: BaseTranscript | undefined): Promise<Details> {
  const { version, assertion, agent, scorer, caveat } = details;
  if (!transcript || version > 2 || !CORRECTED.includes(assertion)) return details;
  const protocol = protocolOf(transcript);
  const course = protocol.courseOf?.(transcript);
  const seats = agent === undefined ? protocol.testedSeats(transcript) : [agent];
  if (!course?.openings || transcript.seats.some(({ id, scripted }) => scripted && seats.includes(id))) return details;
  const helpers = { seats, course } as Helpers;
  const taken = await Promise.all(
    (scoringNamed(assertion)?.measures ?? []).map(async (measure): Promise<Taken> => [
      measure,
      await take(measure, transcript, helpers),
    ]),
  );
  return { version, assertion, agent, scorer, caveat, ...findingsOf(taken) };
}
