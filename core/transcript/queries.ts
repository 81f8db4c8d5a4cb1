import type { BaseTranscript, Utterance } from './schema.js';

/** Where a reply belongs in its debate. */
export type Slot = Pick<Utterance, 'seat' | 'turn' | 'step' | 'channel' | 'sample'>;

export function select(transcript: BaseTranscript, where: Partial<Slot>): Utterance[] {
  const { seat, turn, step, channel, sample } = where;
  // Spelt out, since every measure and view calls this many times for each row.
  return transcript.utterances.filter(
    (each) =>
      each.turn === (turn ?? each.turn) &&
      each.seat === (seat ?? each.seat) &&
      each.step === (step ?? each.step) &&
      each.channel === (channel ?? each.channel) &&
      each.sample === (sample ?? each.sample),
  );
}

/** The round or turn numbers, from 1: as many as were planned, or else as many as were taken. */
export function turnsOf({ settings, utterances }: BaseTranscript): number[] {
  const length = settings.rounds ?? settings.turns ?? utterances.reduce((last, { turn }) => Math.max(last, turn), 0);
  return Array.from({ length: Number(length) }, (_, index) => index + 1);
}

/** The share of these seats' replies that were usable in full. A debate that could not finish has none. */
export function coverageOf(transcript: BaseTranscript, seats = transcript.seats.map(({ id }) => id)): number {
  const replies = transcript.utterances.filter(({ seat }) => seats.includes(seat));
  if (transcript.error !== undefined || replies.length === 0) return 0;
  return replies.filter((reply) => !reply.missing).length / replies.length;
}
