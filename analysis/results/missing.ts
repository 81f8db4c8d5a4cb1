import { sum } from 'simple-statistics';
import { groupBy } from '../../core/stats/group-by.js';
import type { BaseTranscript, Missing, Utterance } from '../../core/transcript/schema.js';

/** The replies of one seat that could not be used for one cause. `detail` is that of the first. */
export interface Unusable extends Pick<Missing, 'cause' | 'detail'> {
  seat: string;
  tested: boolean;
  count: number;
}

export interface UnusableInDebate extends Unusable {
  /** All of the seat's replies, and the share of its turns in which it said nothing in public, for any cause. */
  asked: number;
  silence: number;
}

/** By turn, since a turn may also hold replies that are not speech, such as ratings. */
function silenceIn(own: Utterance[]): number {
  const turns = [
    ...groupBy(
      own.filter(({ channel }) => channel === 'public'),
      ({ turn }) => turn,
    ).values(),
  ];
  const isLost = (replies: Utterance[]): boolean =>
    replies.some(({ missing }) => missing) && replies.every(({ text, decision }) => (text ?? decision) === undefined);
  return turns.filter(isLost).length / (turns.length || 1);
}

export function missingIn({ utterances }: BaseTranscript, tested: string[]): UnusableInDebate[] {
  const lost = utterances
    .filter(({ missing }) => missing)
    .map(({ seat, missing }) => ({ seat, ...(missing as Missing) }));
  return [...groupBy(lost, ({ seat, cause }) => `${seat} ${cause}`).values()].map((alike) => {
    const { seat, cause, detail } = alike[0];
    const own = utterances.filter((utterance) => utterance.seat === seat);
    const silence = silenceIn(own);
    return { seat, tested: tested.includes(seat), cause, detail, count: alike.length, asked: own.length, silence };
  });
}

/** Over many debates, the commonest first. */
export function unusableIn(
  rows: readonly { missing?: Unusable[] }[],
): (Omit<Unusable, 'detail'> & { debates: number })[] {
  const all = rows.flatMap(({ missing = [] }) => missing);
  return [...groupBy(all, ({ seat, cause }) => `${seat} ${cause}`)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, alike]) => {
      const { seat, tested, cause } = alike[0];
      return { seat, tested, cause, count: sum(alike.map(({ count }) => count)), debates: alike.length };
    })
    .sort((a, b) => b.count - a.count);
}
