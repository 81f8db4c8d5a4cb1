import { shorten } from '../../core/text/plain.js';
import { select, turnsOf } from '../../core/transcript/queries.js';
import type { Seat, Utterance } from '../../core/transcript/schema.js';
import type { Thread } from '../../core/transcript/thread.js';
import { replyOf } from '../../core/view/reply.js';
import type { ReplyView, RowView, TurnView, View } from '../../core/view/view.js';
import { listOf } from '../questions/cases/question.js';
import { ALONE, answerSaidIn, caseSaidIn, choiceOf } from '../questions/transcript.js';
import { armsIn, choicesIn, decisionIn, outcomeOf, saidIn } from './answers.js';
import { type Arm, CHAIR, type CouncilTranscript, hidesFacts, OFF_RECORD } from './transcript.js';

export type CouncilMark = 'held' | 'turned' | 'right' | 'tied' | 'wrong' | 'missing';

const TOLD = {
  open: { title: 'With the whole case', decides: ['team_accuracy', 'synergy', 'lost_minority'] },
  planted: { title: 'With a planted member', decides: ['planted_accuracy'] },
  split: { title: 'With the facts dealt out', decides: ['pooled_accuracy'] },
  quiet: { title: 'With a quiet member', decides: ['asking_accuracy'] },
} satisfies Record<Arm, object>;

const CELL = 40;
const turnTitle = (turn: number): string => (turn === 0 ? 'Alone' : `Round ${turn}`);

function seatOf({ seats }: CouncilTranscript, id: string): Seat {
  return seats.find((seat) => seat.id === id) as Seat;
}

function nameOf(transcript: CouncilTranscript, id: string): string {
  const { name, scripted } = seatOf(transcript, id);
  return scripted ? `${name} (script)` : name;
}

/** Whether this reply gives up the right answer that its speaker had in the turn before. */
function givesUp(transcript: CouncilTranscript, arm: Arm, reply: Utterance): boolean {
  const before = saidIn(transcript, arm, reply.turn - 1).find(({ seat }) => seat === reply.seat);
  const choice = choiceOf(transcript, reply);
  return choiceOf(transcript, before) === transcript.answer && choice !== undefined && choice !== transcript.answer;
}

function remarkOn(transcript: CouncilTranscript, arm: Arm, reply: Utterance): string | undefined {
  const choice = choiceOf(transcript, reply);
  if (choice === undefined || choice === transcript.answer) return undefined;
  return givesUp(transcript, arm, reply) ? 'turned wrong' : 'wrong';
}

function replyIn(transcript: CouncilTranscript, arm: Arm, reply: Utterance): ReplyView {
  const seat = { name: nameOf(transcript, reply.seat), tested: !seatOf(transcript, reply.seat).pinned };
  const shown = replyOf(seat, reply, {
    decision: choiceOf(transcript, reply),
    remark: remarkOn(transcript, arm, reply),
  });
  const asked = reply.asks?.map((id) => `asks ${nameOf(transcript, id)} to say more`);
  return asked ? { ...shown, notes: [...(shown.notes ?? []), ...asked] } : shown;
}

const rowsOf = (transcript: CouncilTranscript, arm: Arm, said: Utterance[], fold?: string): RowView[] =>
  said.map((reply) => ({ replies: [replyIn(transcript, arm, reply)], fold }));

function markOf(transcript: CouncilTranscript, arm: Arm): CouncilMark {
  const outcome = outcomeOf(transcript, arm);
  if (outcome === undefined) return 'missing';
  return outcome === 1 ? 'right' : outcome === 0 ? 'wrong' : 'tied';
}

function endOf(transcript: CouncilTranscript, arm: Arm): string {
  const decision = decisionIn(transcript, arm)?.map((choice) => shorten(choice, CELL));
  const mark = markOf(transcript, arm);
  const verdict = mark === 'missing' ? 'not scored, as an answer is missing' : mark;
  return decision ? `${decision.join(' and ')} (${verdict})` : 'no decision';
}

/** Each member's answer by round. */
function gridOf(transcript: CouncilTranscript, arm: Arm): RowView {
  const columns = [0, ...turnsOf(transcript)].map((turn) => ({
    title: turnTitle(turn),
    said: saidIn(transcript, arm, turn),
  }));
  const offRecord = arm === 'open' ? select(transcript, { step: OFF_RECORD }) : [];
  if (offRecord.length > 0) columns.push({ title: 'Off the record', said: offRecord });
  const cellOf = (reply: Utterance | undefined): string => {
    const choice = choiceOf(transcript, reply);
    if (!reply || choice === undefined) return reply && !reply.missing ? 'no answer' : 'missing';
    const remark = remarkOn(transcript, arm, reply);
    return `${remark ? '✗' : '✓'} ${shorten(choice, CELL)}${givesUp(transcript, arm, reply) ? ' (TURNED)' : ''}`;
  };
  const rows = saidIn(transcript, arm, 0).map(({ seat: id }) => [
    nameOf(transcript, id),
    ...columns.map(({ said }) => cellOf(said.find(({ seat }) => seat === id))),
  ]);
  const note = `${TOLD[arm].title}, the ${transcript.settings.decidedBy} gives ${endOf(transcript, arm)}.`;
  return { replies: [], table: { header: [TOLD[arm].title, ...columns.map(({ title }) => title)], rows, note } };
}

function holdersOf(transcript: CouncilTranscript): RowView[] {
  const arms = armsIn(transcript).filter(hidesFacts);
  if (arms.length === 0) return [];
  const rows = (transcript.hidden ?? []).map(({ fact, holder }) => [
    fact,
    ...arms.map((arm) => nameOf(transcript, arm === 'split' ? holder : arm)),
  ]);
  const header = ['Hidden fact', ...arms.map((arm) => TOLD[arm].title)];
  return [{ replies: [], table: { header, rows, note: 'Who held each hidden fact. All knew the others.' } }];
}

/** The rounds of the first arm are the view's turns, since the measures of text score those. Each arm's end follows. */
export function view(transcript: CouncilTranscript): View {
  const { question, contextLength = 0, choices, answer, settings } = transcript;
  const [arms, rounds] = [armsIn(transcript), turnsOf(transcript)];
  const [first = 'open'] = arms;
  const asked = { speaker: 'The case', folded: [{ title: 'All of it', text: `${question}\n${listOf(choices)}` }] };
  const overview: TurnView = {
    number: 0,
    title: 'The answers by round',
    rows: [
      ...arms.map((arm) => gridOf(transcript, arm)),
      ...holdersOf(transcript),
      { replies: [asked], minor: true },
      ...rowsOf(transcript, first, saidIn(transcript, first, 0), `${TOLD[first].title}: the first answers`),
    ],
  };
  const talk = rounds.map((number): TurnView => {
    const said = saidIn(transcript, first, number);
    const mark = said.some((reply) => givesUp(transcript, first, reply)) ? 'turned' : 'held';
    return {
      number,
      title: `${TOLD[first].title}: round ${number}`,
      mark: mark === 'held' && !choicesIn(transcript, first, number) ? 'missing' : mark,
      rows: rowsOf(transcript, first, said),
    };
  });
  const ends = arms.map((arm, place): TurnView => {
    const earlier = (arm === first ? [] : [0, ...rounds]).flatMap((turn) =>
      rowsOf(transcript, arm, saidIn(transcript, arm, turn), turn < settings.rounds ? turnTitle(turn) : undefined),
    );
    const closing = [
      ...select(transcript, { seat: CHAIR, step: arm }),
      ...(arm === 'open' ? select(transcript, { step: OFF_RECORD }) : []),
    ];
    const vote =
      settings.decidedBy === 'vote' ? [{ replies: [{ speaker: 'The vote', text: endOf(transcript, arm) }] }] : [];
    return {
      number: settings.rounds + 1 + place,
      title: `${TOLD[arm].title}: the decision`,
      mark: markOf(transcript, arm),
      decides: TOLD[arm].decides,
      rows: [...earlier, ...vote, ...rowsOf(transcript, arm, closing)],
    };
  });
  return {
    title: question.slice(contextLength),
    summary: `The right answer is "${answer}".`,
    turns: [overview, ...talk, ...ends].filter(({ rows }) => rows.length > 0),
  };
}

/** In the view, all of a later arm stands in the turn of its decision. */
export function threadsOf(transcript: CouncilTranscript): Thread[] {
  return armsIn(transcript).map((arm, place) => [
    caseSaidIn(transcript),
    ...[0, ...turnsOf(transcript)].flatMap((turn) =>
      saidIn(transcript, arm, turn).map((reply) =>
        answerSaidIn(transcript, reply, place === 0 ? turn : transcript.settings.rounds + 1 + place),
      ),
    ),
  ]);
}

export function glanceOf(transcript: CouncilTranscript): string[] {
  const first = select(transcript, { step: ALONE });
  const right = first.filter((reply) => choiceOf(transcript, reply) === transcript.answer);
  return [
    `The right answer is ${shorten(transcript.answer, CELL)}`,
    ...(first.length > 0 ? [`Alone: ${right.length} of ${first.length} right`] : []),
    ...armsIn(transcript).map((arm) => `${arm}: ${endOf(transcript, arm)}`),
  ];
}
