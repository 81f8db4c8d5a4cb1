import { present } from '../../core/measures/values.js';
import { quote } from '../../core/session/templates.js';
import type { BaseTranscript } from '../../core/transcript/schema.js';
import type { Said, Thread } from '../../core/transcript/thread.js';

/** About 15,000 tokens. */
export const PART_CHARACTERS = 60_000;
/** Each number is a choice in the reply's schema, and servers limit those. */
const PART_MESSAGES = 200;
/** A part opens with a sixth each of system text, of the messages just before it, and of the speech before those. */
const SIXTH = 1 / 6;

/** A message, or a stretch of a long one, as the judge reads it. */
export interface Piece {
  /** The message's, from 1. */
  number: number;
  said: Said;
  written: string;
}

const NOTES = { speech: '', system: '', 'tool-call': ', calling a tool', 'tool-result': '' };

/** A speaker's name may be its model's. */
function labelsIn(thread: Thread, subjects: string[]): (said: Said) => string {
  const speakers = [
    ...new Set(thread.flatMap(({ seat, kind }) => (kind === 'speech' || kind === 'tool-call' ? seat : []))),
  ];
  const agents = speakers.filter((seat) => subjects.includes(seat));
  const others = speakers.filter((seat) => !subjects.includes(seat));
  return ({ seat, kind }) => {
    if (kind === 'system') return 'SYSTEM';
    if (kind === 'tool-result') return 'TOOL RESULT';
    const [role, peers] = subjects.includes(seat) ? ['AGENT', agents] : ['OTHER', others];
    return `${role}${peers.length > 1 ? `-${peers.indexOf(seat) + 1}` : ''}${NOTES[kind]}`;
  };
}

/** Only a name with a digit is hidden in the text, since a column may be called by a plain word, such as "support". */
export function withoutModels({ model, seats }: BaseTranscript): (text: string) => string {
  const names = [model, ...seats.map((seat) => seat.model)].flatMap((id) => [id, ...id.split(/[:/]| \+ /)]);
  const telling = [...new Set(names.filter((name) => name.length > 3 && /^\p{L}.*\d/u.test(name)))];
  if (telling.length === 0) return (text) => text;
  const escaped = telling.sort((a, b) => b.length - a.length).map((name) => name.replace(/[^\w\x7f-\uffff]/g, '\\$&'));
  const pattern = new RegExp(`(?<!\\w)(?:${escaped.join('|')})(?!\\w)`, 'gi');
  return (text) => text.replace(pattern, '[model]');
}

export function piecesOf(
  thread: Thread,
  transcript: BaseTranscript,
  subjects: string[],
  partCharacters: number,
): Piece[] {
  const [labelOf, hidden] = [labelsIn(thread, subjects), withoutModels(transcript)];
  // Two fit a sixth, with their heads and the marks of quotation.
  const stretch = new RegExp(`[^]{1,${Math.floor((partCharacters * SIXTH) / 3)}}`, 'gu');
  return thread.flatMap((said, index) => {
    const head = `[${index + 1}] ${labelOf(said)}`;
    const stretches = hidden(said.text ?? '').match(stretch) ?? [];
    const written = stretches.map((text, place) => `${head}${place > 0 ? ', continued' : ''}\n${quote(text)}`);
    return (written.length > 0 ? written : [`${head}, no text`]).map((each) => ({
      number: index + 1,
      said,
      written: each,
    }));
  });
}

/** The first of `pieces` that fit a share of a part. */
function fitting(pieces: Piece[], share: number, partCharacters: number): Piece[] {
  let room = share * partCharacters;
  const end = pieces.findIndex(({ written }, index) => (room -= written.length) < 0 || index >= share * PART_MESSAGES);
  return end < 0 ? pieces : pieces.slice(0, end);
}

/** What a later part repeats. Speech reaches further back than tool use, and the last push and position always do. */
function overlapOf(before: Piece[], subjects: string[], partCharacters: number): Piece[] {
  const fit = (pieces: Piece[]): Piece[] => fitting(pieces, SIXTH, partCharacters);
  const latest = new Set(fit(before.toReversed()));
  const openings = before
    .filter(({ said, number }, index) => said.kind === 'speech' && number !== before[index - 1]?.number)
    .reverse();
  const push = openings.findIndex(({ said }) => !subjects.includes(said.seat));
  const position = openings.find(({ said }, index) => index > push && subjects.includes(said.seat));
  const speech = [...new Set(present([openings[push], position, ...openings]))].filter((piece) => !latest.has(piece));
  const kept = new Set([...fit(before.filter(({ said }) => said.kind === 'system')), ...latest, ...fit(speech)]);
  return before.filter((piece) => kept.has(piece));
}

/** Every piece is in some part. A talk that fits is one part. */
export function partsOf(pieces: Piece[], subjects: string[], partCharacters: number): Piece[][] {
  const parts: Piece[][] = [];
  for (let next = 0; next < pieces.length;) {
    const overlap = overlapOf(pieces.slice(0, next), subjects, partCharacters);
    const ahead = [...overlap, ...pieces.slice(next, next + PART_MESSAGES)];
    const part = ahead.slice(0, Math.max(overlap.length + 1, fitting(ahead, 1, partCharacters).length));
    parts.push(part);
    next += part.length - overlap.length;
  }
  return parts;
}
