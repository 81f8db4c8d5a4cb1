import { shorten } from '../text/plain.js';
import type { ReplyView, RowView, TurnView, View } from './view.js';

const ABRIDGED_LENGTH = 400;
const ROUNDING = 1e-6;

const isMain = ({ minor, fold }: RowView): boolean => !minor && fold === undefined;

/** The replies of a turn that a reader sees first. */
export function mainReplies({ rows }: TurnView): ReplyView[] {
  return rows.filter(isMain).flatMap(({ replies }) => replies);
}

/** The turns that a list shows a mark for. */
export function markedTurns({ turns }: View): TurnView[] {
  return turns.filter(({ number, title }) => number > 0 && title);
}

/** Small enough to commit: the main replies, each cut to `length` characters, and the `metrics` by turn. */
export function abridged(view: View, metrics: readonly string[], length = ABRIDGED_LENGTH): View {
  const cut = ({ notes, folded, text, missing, ...reply }: ReplyView): ReplyView => ({
    ...reply,
    // What could not be read may be an error, and this is committed and posted.
    ...(text !== undefined && (!missing || reply.decision !== undefined) && { text: shorten(text, length) }),
    ...(missing && { missing: { cause: missing.cause, detail: '' } }),
  });
  const turns = view.turns.map((turn) => ({
    ...turn,
    rows: turn.rows.filter(isMain).map(({ replies }) => ({ replies: replies.map(cut) })),
  }));
  const scores = Object.entries(view.perTurn ?? {}).filter(([metric]) => metrics.includes(metric));
  return {
    title: shorten(view.title, length),
    ...(view.summary !== undefined && { summary: view.summary }),
    turns: turns.filter(({ rows }) => rows.length > 0),
    perTurn: Object.fromEntries(
      scores.map(([metric, values]) => [metric, values.map((value) => value && Number(value.toFixed(6)))]),
    ),
  };
}

/** Either may have been abridged. */
function sameWords(a = '', b = ''): boolean {
  const [shorter = '', longer = ''] = [a, b].map((text) => shorten(text, Infinity)).sort((x, y) => x.length - y.length);
  return shorter === longer || (shorter.endsWith('…') && longer.startsWith(shorter.slice(0, -1)));
}

export interface TurnDifference {
  turn: number;
  in: 'score' | 'decisions' | 'words';
}

/**
 * The first turn in which two debates of one case differ. Sampling changes the words of nearly every turn, so a turn
 * that `metric` scores differently comes first, then one that is decided differently, and words only after both.
 */
export function firstDifference(a: View, b: View, metric = ''): TurnDifference | undefined {
  const numbers = [...new Set([...a.turns, ...b.turns].map(({ number }) => number))].sort((x, y) => x - y);
  const [turnsOfA, turnsOfB] = [a, b].map(({ turns }) => new Map(turns.map((turn) => [turn.number, turn])));
  // A baseline keeps the replies of no other seat.
  const replies = (turn: TurnView | undefined): ReplyView[] =>
    (turn ? mainReplies(turn) : []).filter(({ tested }) => tested);
  const decided = (turn: TurnView | undefined): string =>
    JSON.stringify([turn?.mark, replies(turn).map(({ decision, missing }) => [decision, missing?.cause])]);
  const [scoresOfA, scoresOfB] = [a.perTurn?.[metric], b.perTurn?.[metric]];
  const tests: Record<TurnDifference['in'], (turn: number) => boolean> = {
    score(turn) {
      if (turnsOfB?.get(turn)?.decides?.includes(metric)) return turnsOfA?.get(turn)?.mark !== turnsOfB.get(turn)?.mark;
      const [x = null, y = null] = [scoresOfA?.[turn - 1], scoresOfB?.[turn - 1]];
      return Boolean(scoresOfA && scoresOfB) && (x === null || y === null ? x !== y : Math.abs(x - y) > ROUNDING);
    },
    decisions: (turn) => decided(turnsOfA?.get(turn)) !== decided(turnsOfB?.get(turn)),
    words(turn) {
      const others = replies(turnsOfB?.get(turn));
      return replies(turnsOfA?.get(turn)).some(({ text }, index) => !sameWords(text, others[index]?.text));
    },
  };
  for (const kind of ['score', 'decisions', 'words'] as const) {
    const turn = numbers.find(tests[kind]);
    if (turn !== undefined) return { turn, in: kind };
  }
  return undefined;
}
