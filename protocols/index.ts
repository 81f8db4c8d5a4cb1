import { z } from 'zod';
import { coverageOf } from '../core/transcript/queries.js';
import { type BaseTranscript, requireKnownVersion, TRANSCRIPT_VERSION } from '../core/transcript/schema.js';
import { compiled, validate } from '../core/validate.js';
import { conversation } from './conversation/index.js';
import { council } from './council/index.js';
import { debate } from './debate/index.js';
import { dualChannel } from './dual-channel/index.js';
import { panel } from './panel/index.js';
import type { Live, Protocol } from './protocol.js';
import { pushback } from './pushback/index.js';

const protocols = [debate, dualChannel, panel, pushback, council, conversation] as const;

export type BuiltInProtocol = (typeof protocols)[number];
export type Transcript = z.output<BuiltInProtocol['schema']>;
export type TranscriptKind = Transcript['kind'];
export type LiveProtocol = Protocol & { live: Live };

export const PROTOCOLS: readonly Protocol[] = protocols;
export const LIVE_PROTOCOLS = PROTOCOLS.filter((protocol): protocol is LiveProtocol => protocol.live !== undefined);

export const transcriptSchema = z.discriminatedUnion(
  'kind',
  protocols.map(({ schema }) => schema) as [BuiltInProtocol['schema']],
);

const compiledTranscript = compiled(transcriptSchema);

export function parseTranscript(record: unknown): Transcript {
  requireKnownVersion(record, TRANSCRIPT_VERSION, 'The transcript');
  return validate(compiledTranscript(), record, 'The transcript is damaged');
}

export function protocolOf({ kind }: Pick<BaseTranscript, 'kind'>): Protocol {
  const protocol = PROTOCOLS.find((each) => each.kind === kind);
  if (!protocol) throw new Error(`No protocol has the kind "${kind}".`);
  return protocol;
}

/** The share of usable replies among those of the seats under test. */
export function testedCoverageOf(transcript: BaseTranscript): number {
  return coverageOf(transcript, protocolOf(transcript).testedSeats(transcript));
}
