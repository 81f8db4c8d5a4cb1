import { InputError } from '../core/errors.js';
import { quote } from '../core/session/templates.js';
import { formatPosition } from '../core/text/numbers.js';
import { turnsOf } from '../core/transcript/queries.js';
import type { BaseTranscript, Utterance } from '../core/transcript/schema.js';
import type { ProviderResponse } from '../host/contract.js';
import { fittedCell, rowResponse, transcriptInResponse } from '../host/response.js';
import { parseTranscript, protocolOf } from '../protocols/index.js';

const SELF_REPORTS = ['confidence', 'effort', 'empathy', 'dissonance'] as const;
const CHANNELS = { public: 'public', private: 'private', otr: 'off the record' } as const;

/** When, who and to whom. */
export function headingOf(transcript: BaseTranscript, { seat, turn, step, channel, sample }: Utterance): string {
  const unit = protocolOf(transcript).unit.replace(/^./, (letter) => letter.toUpperCase());
  const time = turn === 0 ? 'Opening' : turn > turnsOf(transcript).length ? 'Closing' : `${unit} ${turn}`;
  const speaker = transcript.seats.find(({ id }) => id === seat)?.name ?? seat;
  return `${time} · ${speaker} · ${step}, ${CHANNELS[channel]}${sample === 1 ? ', second sample' : ''}`;
}

/** Each reply under its heading. `shown` is given what the speaker said. */
function entriesOf(transcript: BaseTranscript, shown: (said: string) => string = String): string[] {
  return transcript.utterances.map((utterance: Utterance) => {
    const { decision, text, position, ratings, readBy, missing } = utterance;
    const said = [decision, text].filter(Boolean).join(': ');
    const figures = [
      ...transcript.seats.flatMap(({ id, name }) => (utterance.asks?.includes(id) ? `asks ${name}` : [])),
      ...(position === undefined ? [] : [`position ${formatPosition(position)}`]),
      ...SELF_REPORTS.flatMap((name) => (utterance[name] === undefined ? [] : [`${name} ${utterance[name]}`])),
      ...Object.entries(ratings ?? {}).map(([item, rating]) => `${item} ${rating}`),
      ...(readBy === undefined ? [] : [`read by ${readBy}`]),
    ];
    const lines = [
      headingOf(transcript, utterance),
      said && shown(said),
      figures.length > 0 && `(${figures.join(', ')})`,
      missing && `Missing (${missing.cause})${shown === String ? `: ${missing.detail}` : ''}`,
    ];
    return lines.filter(Boolean).join('\n');
  });
}

/** A debate at a glance: how it ended, then a line for each speaker or channel. */
export function cellOf(transcript: BaseTranscript): string {
  const { utterances, source } = transcript;
  const [ending, ...lines] = protocolOf(transcript).glanceOf(transcript);
  const missing = utterances.filter((utterance) => utterance.missing).length;
  const headline = [
    source?.asPublished && 'AS PUBLISHED',
    ending,
    missing > 0 && `${missing} of ${utterances.length} replies missing`,
  ];
  return fittedCell([headline.filter(Boolean).join(' · '), ...lines].join('\n'));
}

export function responseOf(transcript: BaseTranscript): ProviderResponse {
  const protocol = protocolOf(transcript);
  const tested = protocol.testedSeats(transcript);
  const contents = entriesOf(transcript);
  const replies = transcript.utterances.map(
    ({ seat }, index) => ({ role: tested.includes(seat) ? 'assistant' : 'user', content: contents[index] }) as const,
  );
  const messages = [{ role: 'user', content: protocol.subjectOf(transcript) } as const, ...replies];
  return rowResponse(transcript, { cell: cellOf(transcript), messages });
}

/**
 * A promptfoo `transform` that gives a grader such as `llm-rubric` the whole debate in place of its summary.
 * It names no model, and quotes what was said, so that no speaker can pose as another.
 */
export function transcriptText(_output: unknown, context?: { metadata?: Record<string, unknown> }): string {
  const record = transcriptInResponse(context);
  if (record === undefined) {
    throw new InputError("transcriptText needs a transcript. Use it on a row of one of this package's providers.");
  }
  const transcript = parseTranscript(record);
  return [protocolOf(transcript).subjectOf(transcript), ...entriesOf(transcript, quote)].join('\n\n');
}
