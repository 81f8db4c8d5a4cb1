import type { Utterance } from './schema.js';

/** One message of a talk. Reasoning, and what was said in private, is none. */
export interface Said {
  seat: string;
  /** The number of its turn in the transcript's view. */
  turn: number;
  kind: 'speech' | 'system' | 'tool-call' | 'tool-result';
  /** Absent if it was lost. */
  text?: string;
}

/** One talk, in the order in which its speakers met it. A transcript whose arms branch has several. */
export type Thread = Said[];

/** What all speakers were told before they spoke. */
export const briefing = (text: string): Said => ({ seat: 'case', turn: 0, kind: 'system', text });

/** A line that the protocol itself says to the seats. */
export const scriptLine = (turn: number, text: string | undefined): Said => ({
  seat: 'script',
  turn,
  kind: 'speech',
  text,
});

export function speechOf({ seat, turn, text, decision }: Utterance): Said {
  const words = [decision, text].filter(Boolean).join(': ');
  return { seat, turn, kind: 'speech', text: words || undefined };
}
