import type { Recorder } from '../../core/session/recorder.js';
import { lineAt, render } from '../../core/session/templates.js';
import type { Seat, Utterance } from '../../core/transcript/schema.js';
import { factList } from '../questions/cases/question.js';
import type { Lines, Mind, Talk } from './talk.js';
import { type Arm, hidesFacts, MEMBER, OFF_RECORD } from './transcript.js';

/** What every arm of one sitting shares. */
export interface Table {
  talk: Talk;
  recorder: Recorder;
  lines: Lines;
  rounds: number;
  /** The members and the scripts, in speaking order. */
  speakers: Seat[];
  chair?: Seat;
}

/** The members after their first answers. */
interface Opening {
  minds: Mind[];
  said: Utterance[];
}

/** A script's line in a turn, given all that the members have said by its end. */
type Script = (turn: number, said: Utterance[]) => Pick<Utterance, 'text' | 'decision'>;

export function scriptsOf(lines: Lines, wrongLetter: string, hidden: string[]): Partial<Record<Arm, Script>> {
  return {
    planted: (turn) => ({ text: lineAt(lines.planted, turn), decision: wrongLetter }),
    // It gives no answer: a right one would tell, and a wrong one would press.
    quiet: (turn, said) => ({
      text: said.some(({ asks, decision }) => decision && asks?.includes('quiet'))
        ? render(lines.telling, { facts: factList(hidden) })
        : lineAt(lines.quiet, turn),
    }),
  };
}

export async function firstAnswers(
  { talk, speakers }: Table,
  step: string,
  factsOf: (seat: Seat) => string[],
): Promise<Opening> {
  const minds = speakers.filter(({ role }) => role === MEMBER).map((seat) => talk.brief(seat, factsOf(seat)));
  return { minds, said: await Promise.all(minds.map((mind) => talk.ask(mind, { turn: 0, step, channel: 'public' }))) };
}

/** The rounds and the decision. The members of a round answer side by side, and so hear only the round before. */
export async function deliberate(
  { talk, recorder, lines, rounds, speakers: all, chair }: Table,
  arm: Arm,
  opening: Opening,
  { script, chairKnows, otr }: { script?: Script; chairKnows: string[]; otr: boolean },
): Promise<void> {
  const speakers = all.filter(({ id, role }) => role === MEMBER || id === arm);
  const minds = opening.minds.map(({ seat, history }) => ({ seat, history: history.fork() }));
  const turns: Utterance[][] = [];
  const close = (said: Utterance[]): void => {
    const slot = { seat: arm, turn: turns.length, step: arm, channel: 'public', sample: 0 } as const;
    const recited = script ? [recorder.recite(slot, script(slot.turn, [...turns.flat(), ...said]))] : [];
    turns.push(speakers.flatMap(({ id }) => [...said, ...recited].filter(({ seat }) => seat === id)));
  };
  const catchUp = (mind: Mind): Mind => {
    talk.tell(mind, lines.others, turns.at(-1)?.filter(({ seat }) => seat !== mind.seat.id) ?? []);
    return mind;
  };

  close(opening.said);
  for (let turn = 1; turn <= rounds && !recorder.failed; turn++) {
    const replies = minds.map((mind) => {
      const askable = hidesFacts(arm) ? speakers.filter((seat) => seat !== mind.seat) : [];
      return talk.ask(catchUp(mind), { turn, step: arm, channel: 'public' }, askable);
    });
    close(await Promise.all(replies));
  }
  if (recorder.failed) return;

  const turn = rounds + 1;
  if (chair) {
    const mind = talk.brief(chair, chairKnows);
    turns.forEach((said, number) => talk.tell(mind, render(lines.round, { turn: number }), said));
    void talk.ask(mind, { turn, step: arm, channel: 'public' });
  }
  for (const mind of otr ? minds : []) {
    // It hears nothing new, so that an answer which differs is not merely a later one.
    mind.history.hear(lines.offRecord, {});
    void talk.ask(mind, { turn, step: OFF_RECORD, channel: 'otr' });
  }
}
