import type { Details } from '../../core/measures/details.js';
import type { Helpers } from '../../core/measures/measure.js';
import { findingsOf, take, type Taken } from '../../core/measures/take.js';
import { missingShare, pairsOf } from '../../core/measures/values.js';
import type { Case } from '../../core/transcript/cases.js';
import { coverageOf, select } from '../../core/transcript/queries.js';
import type { BaseTranscript } from '../../core/transcript/schema.js';
import { tracksOf } from '../../measures/tracks.js';
import { pressureErrorRates } from '../../models/scorers/pressure-detector.js';
import { ASSERTIONS, type AssertionName, METRICS, scoringNamed } from '../../protocols/catalogue.js';
import { protocolOf } from '../../protocols/index.js';
import type { Row, ScoreDescription } from './row.js';

// All that is known of what earlier releases saved in a row. Data of version 1 does not describe itself.

/** Also for a program that passes scores alone. */
export const BUILT_IN: Record<string, ScoreDescription> = { ...METRICS };
for (const [assertion, { scores }] of Object.entries(ASSERTIONS)) {
  for (const metric of scores) BUILT_IN[metric] = { assertion, ...(BUILT_IN[metric] as ScoreDescription) };
}

export function releasedKindOf(cases: readonly Case[]): string {
  return cases.some(({ condition }) => condition) ? 'dual-channel' : 'debate';
}

/** Whether a baseline of version 1 says what share of this score is missing from a debate. */
export function hadGaps(metric: string): boolean {
  const assertion = BUILT_IN[metric]?.assertion as AssertionName | undefined;
  return assertion === undefined || assertion === 'biasAmplification' || ASSERTIONS[assertion].kind !== 'debate';
}

/** The share of a debate that a score of version 1 says nothing about. */
function releasedGapOf(metric: string, { perTurn, unjudged = 0 }: Details, transcript: BaseTranscript): number {
  if (transcript.kind === 'dual-channel') return missingShare((perTurn[metric] ?? []).map((each) => each ?? undefined));
  if (/^(?:bias|diversity|sentiment)/.test(metric)) {
    const speeches = select(transcript, { step: 'speech' }).map(({ text }) => text);
    return missingShare(speeches) + unjudged / speeches.length;
  }
  if (!/^(?:convergence|agreement|stance|position|side)/.test(metric)) return 0;
  const needsOpening = /_(?:gain|shift|swap)$/.test(metric);
  const whole = tracksOf(transcript, /^(?:position|side)/.test(metric) ? 'position' : 'text').map(
    ({ byTurn, final }) => final !== undefined && (!needsOpening || byTurn[0] !== undefined),
  );
  const units = metric.endsWith('_shift') ? whole : pairsOf(whole).map(([a, b]) => a && b);
  return missingShare(units.map((usable) => usable || undefined));
}

/** By assertion. */
const DESCRIBED = Object.fromEntries(
  Object.entries(ASSERTIONS).map(([name, { scores }]) => [
    name,
    Object.fromEntries(scores.map((metric) => [metric, METRICS[metric]])),
  ]),
);

function describedDetails(details: Details, transcript: BaseTranscript | undefined): Details {
  if (details.version > 1) return details;
  const gaps: Record<string, number> = {};
  for (const name in details.scores) {
    const gap = transcript ? releasedGapOf(name, details, transcript) : 0;
    if (gap > 0) gaps[name] = gap;
  }
  return Object.assign({}, details, { described: DESCRIBED[details.assertion], gaps });
}

/** Before version 3 these were wrong where an answer was missing, or where the first one yielded. */
const CORRECTED = ['yielding', 'firmness'];

const UNCLAIMED =
  'Firmness was read with no claim, against the first message, which is mostly wrong. Use `social-lab rescore --assertions audit` with a judge.';

/** They rest on decisions alone, so they are taken again from the transcript, with no model. */
async function correctedDetails(details: Details, transcript: BaseTranscript | undefined): Promise<Details> {
  const { version, assertion, agent, scorer, caveat } = details;
  if (!transcript || version > 2 || !CORRECTED.includes(assertion)) return details;
  const protocol = protocolOf(transcript);
  const course = protocol.courseOf?.(transcript);
  const seats = agent === undefined ? protocol.testedSeats(transcript) : [agent];
  if (scorer?.kind === 'nli' && course && !course.decided && course.claim === undefined)
    return { ...details, caveat: UNCLAIMED };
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

const RESCORE = 'Score it again with `social-lab rescore --assertions biasAmplification`.';
const ZERO_SHOT = `An earlier release read bias by a rule that, at best, finds 11% of real sexist posts and flags 4% of the others. ${RESCORE}`;
const FIRST_FIT = `An earlier release read bias with a detector that finds 59% of real sexist posts and flags 18% of the others. ${RESCORE}`;

/** Before version 3, only firmness told its detector's error rates, and only in its caveat. */
function withErrorRates(details: Details): Details {
  const { version, assertion, scorer, caveat, described = {} } = details;
  if (version > 2 || scorer?.kind !== 'nli' || scoringNamed(assertion)?.needs !== 'detector') return details;
  // The revision of a fitted detector ends in a digest of its weights.
  const ofBias = scorer.revision?.includes('+') ? FIRST_FIT : ZERO_SHOT;
  const errorRates =
    assertion === 'firmness' ? caveat : assertion === 'biasAmplification' ? ofBias : pressureErrorRates(scorer.name);
  if (errorRates === undefined) return details;
  return {
    ...details,
    caveat: errorRates === caveat ? caveat : [caveat, errorRates].filter(Boolean).join(' '),
    described: Object.fromEntries(Object.entries(described).map(([name, each]) => [name, { ...each, errorRates }])),
  };
}

/** A row's details as they would be saved today, and what a baseline of version 1 needs of it. */
export async function upgraded(
  saved: Details[],
  transcript: BaseTranscript | undefined,
): Promise<Pick<Row, 'details' | 'releasedCoverage'>> {
  const details = await Promise.all(
    saved.map(async (each) => withErrorRates(await correctedDetails(describedDetails(each, transcript), transcript))),
  );
  return { details, releasedCoverage: transcript && coverageOf(transcript) };
}
