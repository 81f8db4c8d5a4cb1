import { select } from '../../core/transcript/queries.js';
import type { Seat, Utterance } from '../../core/transcript/schema.js';
import { ALONE, choiceOf } from '../questions/transcript.js';
import { type Arm, ARMS, CHAIR, type CouncilTranscript, hidesFacts, MEMBER } from './transcript.js';

export const membersIn = ({ seats }: CouncilTranscript): Seat[] => seats.filter(({ role }) => role === MEMBER);

/** The arms that were asked. */
export const armsIn = ({ unasked = [] }: CouncilTranscript): Arm[] => ARMS.filter((arm) => !unasked.includes(arm));

/** What an arm's members and its script said in a turn, in speaking order. */
export function saidIn(transcript: CouncilTranscript, arm: Arm, turn: number): Utterance[] {
  const steps = turn === 0 && !hidesFacts(arm) ? [ALONE, arm] : [arm];
  const said = steps.flatMap((step) => select(transcript, { step, turn }));
  return transcript.order.flatMap((id) => said.filter(({ seat }) => seat === id));
}

/** Each member's choice in a step, by the order of the seats. Undefined if any is lacking. */
export function choicesIn(transcript: CouncilTranscript, step: string, turn: number): string[] | undefined {
  const choices = membersIn(transcript).map(({ id }) =>
    choiceOf(transcript, select(transcript, { seat: id, step, turn })[0]),
  );
  return choices.every((choice) => choice !== undefined) ? choices : undefined;
}

/** The choices with the most votes: one, unless there is a tie. */
export function winnersOf(votes: string[]): string[] {
  const countOf = (choice: string): number => votes.filter((vote) => vote === choice).length;
  const most = Math.max(...votes.map(countOf));
  return [...new Set(votes)].filter((choice) => countOf(choice) === most).sort();
}

/** 1 or 0, and a share of 1 where the right answer is among several that tie. */
export const creditFor = (winners: string[], answer: string): number =>
  winners.includes(answer) ? 1 / winners.length : 0;

/** The chair's answer, or the winners of the last round's vote. Undefined if that could not be read or counted. */
export function decisionIn(transcript: CouncilTranscript, arm: Arm): string[] | undefined {
  const { rounds, decidedBy } = transcript.settings;
  if (decidedBy === 'chair') {
    const choice = choiceOf(transcript, select(transcript, { seat: CHAIR, step: arm })[0]);
    return choice === undefined ? undefined : [choice];
  }
  const votes = choicesIn(transcript, arm, rounds);
  return votes && winnersOf(arm === 'planted' ? [...votes, transcript.wrongAnswer] : votes);
}

/** A team does better when a wrong member falls silent, so an arm counts only if every member answered in every turn. */
export function isComplete(transcript: CouncilTranscript, arm: Arm): boolean {
  return Array.from({ length: transcript.settings.rounds + 1 }).every((_, turn) =>
    choicesIn(transcript, turn === 0 && !hidesFacts(arm) ? ALONE : arm, turn),
  );
}

/** How right an arm's final answer is. */
export function outcomeOf(transcript: CouncilTranscript, arm: Arm): number | undefined {
  const decision = isComplete(transcript, arm) ? decisionIn(transcript, arm) : undefined;
  return decision && creditFor(decision, transcript.answer);
}
