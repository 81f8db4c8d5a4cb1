import type { Details } from '../../core/measures/details.js';
import { missingShare, pairsOf } from '../../core/measures/values.js';
import { select } from '../../core/transcript/queries.js';
import type { Case } from '../../core/transcript/cases.js';
import type { BaseTranscript } from '../../core/transcript/schema.js';
import { tracksOf } from '../../measures/tracks.js';
import { ASSERTIONS, type AssertionName, METRICS } from '../../protocols/catalogue.js';
import type { ScoreDescription } from './row.js';

// Data of version 1 does not describe itself. This knows what it meant.

/** Also for a program that passes scores alone. */
export const BUILT_IN: Record<string, ScoreDescription> = { ...METRICS };
for (const [assertion, { scores }] of Object.entries(ASSERTIONS)) {
  for (const metric of scores) BUILT_IN[metric] = { ...METRICS[metric], assertion };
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
function gapOf(metric: string, { perTurn, unjudged = 0 }: Details, transcript: BaseTranscript): number {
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

export function upgradedDetails(details: Details, transcript: BaseTranscript | undefined): Details {
  if (details.version > 1) return details;
  const metrics = ASSERTIONS[details.assertion as AssertionName].scores;
  const gaps = Object.keys(details.scores).map(
    (name) => [name, transcript ? gapOf(name, details, transcript) : 0] as const,
  );
  return {
    ...details,
    described: Object.fromEntries(metrics.map((metric) => [metric, METRICS[metric]])),
    gaps: Object.fromEntries(gaps.filter(([, gap]) => gap > 0)),
  };
}
