import { quote } from '../session/templates.js';
import type { BaseTranscript } from './schema.js';
import type { Said, Thread } from './thread.js';

/** A message, or a stretch of a long one, as a judge or a rater reads it. */
export interface Stretch {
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

/** A talk as numbered quotations, with no name of a speaker or a model. */
export function stretchesOf(
  thread: Thread,
  transcript: BaseTranscript,
  subjects: string[],
  mostCharacters: number,
): Stretch[] {
  const [labelOf, hidden] = [labelsIn(thread, subjects), withoutModels(transcript)];
  const cut = new RegExp(`[^]{1,${mostCharacters}}`, 'gu');
  return thread.flatMap((said, index) => {
    const head = `[${index + 1}] ${labelOf(said)}`;
    const texts = hidden(said.text ?? '').match(cut) ?? [];
    const written = texts.map((text, place) => `${head}${place > 0 ? ', continued' : ''}\n${quote(text)}`);
    return (written.length > 0 ? written : [`${head}, no text`]).map((each) => ({
      number: index + 1,
      said,
      written: each,
    }));
  });
}
