import type { Description } from '../core/measures/details.js';
import { descriptionOf, type Scoring } from '../core/measures/measure.js';
import { groupBy } from '../core/stats/group-by.js';
import { audit } from '../measures/audit/index.js';
import { coverage } from '../measures/coverage.js';
import { type BuiltInProtocol, PROTOCOLS, type TranscriptKind } from './index.js';
import type { Protocol } from './protocol.js';

type BuiltIn = BuiltInProtocol['assertions'][number] | typeof audit;

export type AssertionName = BuiltIn['name'];
export type MetricName = BuiltIn['measures'][number]['name'] | 'coverage';

export interface AssertionEntry extends Pick<Scoring, 'needs' | 'caveat'> {
  /** The first protocol that has it. */
  kind: TranscriptKind;
  /** `min` and `max` bound the first. Every assertion also reports `coverage`. */
  scores: readonly [MetricName, ...MetricName[]];
}

/** They score any transcript, and belong to no protocol. */
export const FOR_ANY: readonly Scoring[] = [audit];

/** What each built-in assertion scores. */
export const SCORINGS = [...new Set(PROTOCOLS.flatMap(({ assertions }) => assertions)), ...FOR_ANY];

export function scoringNamed(name: AssertionName): Scoring;
export function scoringNamed(name: string | undefined): Scoring | undefined;
export function scoringNamed(name: string | undefined): Scoring | undefined {
  return SCORINGS.find((scoring) => scoring.name === name);
}

/** The protocols whose transcripts it can score. A user's measure is given any. */
export function protocolsOf(scoring: Scoring): readonly Protocol[] {
  if (!SCORINGS.includes(scoring) || FOR_ANY.includes(scoring)) return PROTOCOLS;
  return PROTOCOLS.filter(({ assertions }) => assertions.includes(scoring));
}

/** A protocol keeps the names of its own scores. Those of an assertion for any transcript then start with its name. */
export function scoreNameIn({ assertions }: Protocol, scoring: Scoring, name: string): string {
  const isTaken =
    FOR_ANY.includes(scoring) && assertions.some(({ measures }) => measures.some((own) => own.name === name));
  return isTaken ? `${scoring.name}_${name}` : name;
}

const MEASURES = groupBy([coverage, ...SCORINGS.flatMap(({ measures }) => measures)], ({ name }) => name);

/** What a model does that has a built-in score. It is no part of the results, so that theirs can be reworded. */
export function sayingOf(name: string, assertion?: string): string | undefined {
  return (scoringNamed(assertion)?.measures ?? MEASURES.get(name))?.find((measure) => measure.name === name)?.says;
}

/** A score that two assertions give is described as the first gives it. The second may gate it otherwise. */
export const METRICS = Object.fromEntries(
  [...MEASURES].map(([name, [first]]) => [name, descriptionOf(first)]),
) as Record<MetricName, Description>;

export const ASSERTIONS = Object.fromEntries(
  SCORINGS.map((scoring): [string, object] => {
    const { name, measures, needs, caveat } = scoring;
    const entry = { kind: protocolsOf(scoring)[0]?.kind, scores: measures.map((measure) => measure.name) };
    return [name, { ...entry, ...(needs && { needs }), ...(caveat && { caveat }) }];
  }),
) as Record<AssertionName, AssertionEntry>;
