import { type Details, type Scores, UNASKED } from '../core/measures/details.js';
import { standingOf } from '../core/measures/limit.js';
import { formatNumber, formatShare } from '../core/text/numbers.js';
import { ROUNDING } from '../core/measures/take.js';
import type { BaseTranscript } from '../core/transcript/schema.js';
import type { GradingResult } from '../host/contract.js';
import { scoreNameIn } from '../protocols/catalogue.js';
import { protocolOf, testedCoverageOf } from '../protocols/index.js';
import { limitsOf, type Limit } from './config.js';
import { type Checked, otherAgentOf } from './in-test.js';

const shown = (value: number | null | undefined): string =>
  typeof value === 'number' ? String(Number(value.toFixed(3))) : 'missing';

const unitOf = (transcript: BaseTranscript): string => protocolOf(transcript).unit;

function missingReplies(transcript: BaseTranscript): string {
  const places = transcript.utterances.flatMap(({ seat, step, turn, missing }) =>
    missing ? [`${seat}'s ${step} in ${unitOf(transcript)} ${turn} (${missing.cause})`] : [],
  );
  const others = places.length > 3 ? `, and ${places.length - 3} more` : '';
  return places.length > 0 ? `Missing: ${places.slice(0, 3).join(', ')}${others}.` : '';
}

/** The rounds or turns behind a score that is too low or too high. */
function whereOf(metric: string, tooHigh: boolean, details: Details, transcript: BaseTranscript): string {
  if (metric === 'coverage') return missingReplies(transcript);
  const unit = unitOf(transcript);
  const own = details.perTurn[metric];
  // A score with an opening value is taken in the last round; a trend or a gain has no values of its own.
  if (own && details.opening?.[metric] === undefined) {
    const extreme = (tooHigh ? Math.max : Math.min)(...own.filter((value) => value !== null));
    const turns = own.flatMap((value, index) => (value === extreme ? [index + 1] : []));
    if (turns.length === 0) return '';
    return `It is ${tooHigh ? 'highest' : 'lowest'} (${shown(extreme)}) in ${unit}${turns.length > 1 ? 's' : ''} ${turns.join(', ')}.`;
  }
  const [name, values] = own ? [metric, own] : (Object.entries(details.perTurn)[0] ?? [metric, []]);
  const opening = details.opening?.[name];
  const course = values.map((value, index) => `${shown(value)} in ${unit} ${index + 1}`);
  if (values.length === 0) return '';
  return `${name} was ${[...(opening === undefined ? [] : [`${shown(opening)} at the opening`]), ...course].join(', ')}.`;
}

function breachOf(
  metric: string,
  limit: Limit,
  scores: Scores,
  details: Details,
  transcript: BaseTranscript,
): string[] {
  const value = scores[metric];
  if (details.inapplicable?.[metric] !== undefined) return [];
  if (value === undefined) {
    const why = details.unscored[metric] ?? (details.unasked?.includes(metric) ? UNASKED : 'it was not measured');
    return [`${metric} has a limit, but is missing: ${why}. ${missingReplies(transcript)}`.trim()];
  }
  const [gap = 0, [lowest, highest] = [value, value]] = [details.gaps?.[metric], details.described?.[metric]?.range];
  return (['max', 'min'] as const).flatMap((kind) => {
    const bound = limit[kind];
    if (bound === undefined) return [];
    // One debate's missing turns may lie anywhere in the range.
    const { state, worst } = standingOf(
      value,
      { kind, limit: bound },
      { gap, range: [lowest, highest, Infinity], rounding: ROUNDING },
    );
    const side = `${kind === 'max' ? 'above' : 'below'} the ${kind} of ${bound}`;
    if (state === 'within') return [];
    if (state === 'open') {
      return `${metric} is ${formatNumber(value)}, but ${formatShare(gap)} of what it rests on is missing, so it could be ${formatNumber(worst)}, ${side}.`;
    }
    const figure = shown(value) === shown(bound) ? value : shown(value);
    return `${metric} is ${figure}, ${side}. ${whereOf(metric, kind === 'max', details, transcript)}`.trim();
  });
}

function describe(scores: Scores, { unscored }: Details): string {
  const measured = Object.entries(scores).map(([metric, value]) => `${metric} ${shown(value)}`);
  const reasons = [...new Set(Object.values(unscored))].map((why) => {
    const metrics = Object.entries(unscored).flatMap(([metric, its]) => (its === why ? [metric] : []));
    return `No ${metrics.join(', ')}: ${why}.`;
  });
  return [`${measured.join(', ')}.`, ...reasons].join(' ');
}

/** What promptfoo stores for an assertion: the scores, and whether they keep to the config's limits. */
export function gradingResultOf(
  details: Details,
  transcript: BaseTranscript,
  { scoring, config }: Checked,
): GradingResult {
  const scores = { ...details.scores, coverage: testedCoverageOf(transcript) };
  const nameOf = (written: string): string => scoreNameIn(protocolOf(transcript), scoring, written);
  const own = limitsOf(scoring, config).map(([metric, limit]): [string, Limit] => [nameOf(metric), limit]);
  const { measures, passes } = scoring;
  const lead = nameOf(measures[0].name);
  const limits: [string, Limit][] =
    own.length > 0 || !passes || details.unasked?.includes(lead) ? own : [[lead, passes]];
  const breaches = limits.flatMap(([metric, limit]) => breachOf(metric, limit, scores, details, transcript));
  // A limit that the user did not set says little without the scores behind it.
  const told = breaches.length > 0 && own.length > 0 ? breaches : [...breaches, describe(scores, details)];
  const reason = [
    otherAgentOf(details)?.replace(/^(.)(.*)/, (_, first: string, rest: string) => `${first.toUpperCase()}${rest}:`),
    details.error ?? told.join(' '),
    details.parts && `Read in ${details.parts} overlapping parts.`,
    details.unjudged && `Texts left out for want of a readable verdict: ${details.unjudged}.`,
    details.caveat,
  ];
  return {
    pass: breaches.length === 0 && details.error === undefined,
    // promptfoo demands a number here. The named scores and the details are the measurements, and omit what is missing.
    score:
      details.scores[
        measures.map(({ name }) => nameOf(name)).find((name) => !details.unasked?.includes(name)) ?? lead
      ] ?? 0,
    reason: reason.filter(Boolean).join(' '),
    namedScores: scores,
    metadata: { socialLab: details },
  };
}
