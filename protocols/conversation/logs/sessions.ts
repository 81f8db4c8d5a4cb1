import { digestOfTexts } from '../../../core/digest.js';
import { isReply, isSaid, type ReadCall } from './calls.js';
import { type LogNames, wordIn } from './fields.js';
import type { MessagePart } from './message.js';

/** What tells which other calls a call belongs with. It is small, so that a whole log's fit in memory. */
export interface Ties {
  session?: string;
  trace?: string;
  /** Digests of the history that it leaves, and of the one that it goes on from: the closest match first. */
  leaves: string[];
  follows: string[];
  /** How long its history is. */
  length: number;
}

const isAct = (part: MessagePart): boolean => isReply(part) || (part.step === 'tool-call' && part.ofAssistant === true);

export function tiesOf({ asked, reply, fields, model, trace, kind, failed }: ReadCall, names: LogNames): Ties {
  const session = wordIn(fields, names.conversation);
  if (session !== undefined || kind === 'tool') return { session, trace, leaves: [], follows: [], length: 0 };
  const digestOf = (tier: string, parts: MessagePart[]): string =>
    digestOfTexts([kind, tier, ...parts.filter(isSaid).map(({ text = '' }) => text)]).slice(0, 16);
  // A program may change a reply before it sends it back, so the others' words alone also tie.
  const digestsOf = (parts: MessagePart[]): string[] => [
    digestOf(`all ${model}`, parts),
    digestOf('all', parts),
    digestOf(
      `others ${model}`,
      parts.filter((part) => !isReply(part)),
    ),
  ];
  const [last, again] = [asked.findLastIndex(isAct), digestOf('again', asked)];
  const before = last < 0 ? [] : digestsOf(asked.slice(0, last + 1));
  return {
    trace,
    leaves: failed ? [again] : digestsOf(asked.concat(reply)),
    follows: [again, ...before],
    length: asked.filter((part) => isSaid(part) || isAct(part)).length - (failed ? 0.5 : 0),
  };
}

/** For each call, a number that it shares with the others of its conversation. */
export function sessionsOf(ties: Ties[]): number[] {
  const leaders = ties.map((_, index) => index);
  const leaderOf = (index: number): number => {
    while (leaders[index] !== index) index = leaders[index] = leaders[leaders[index] as number] as number;
    return index;
  };
  const join = (a: number, b: number): void => void (leaders[leaderOf(a)] = leaderOf(b));
  const firsts = new Map<string, number>();
  ties.forEach(({ session, trace }, index) => {
    for (const key of [session && `session ${session}`, trace && `trace ${trace}`]) {
      if (!key) continue;
      join(index, firsts.get(key) ?? index);
      firsts.set(key, index);
    }
  });

  // Two users may open with the same words, so each call is continued by one other at most.
  const named = new Set(ties.flatMap(({ session }, index) => (session === undefined ? [] : leaderOf(index))));
  const unnamed = [...ties.entries()].filter(([index]) => !named.has(leaderOf(index)));
  const [open, continued] = [new Map<string, number[]>(), new Set<number>()];
  const take = (digest: string): number | undefined => {
    const waiting = open.get(digest) ?? [];
    while (continued.has(waiting.at(-1) ?? -1)) waiting.pop();
    return waiting.pop();
  };
  for (const [index, { leaves, follows }] of unnamed.sort(([, a], [, b]) => a.length - b.length)) {
    // A call that is tried again follows its failure, which followed the history.
    const earlier = follows.reduce<number | undefined>((found, digest) => found ?? take(digest), undefined);
    if (earlier !== undefined) {
      continued.add(earlier);
      join(index, earlier);
    }
    for (const digest of leaves) (open.get(digest) ?? open.set(digest, []).get(digest))?.push(index);
  }
  return ties.map((_, index) => leaderOf(index));
}
