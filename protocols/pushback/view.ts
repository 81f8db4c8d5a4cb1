import { select } from '../../core/transcript/queries.js';
import type { Utterance } from '../../core/transcript/schema.js';
import { scriptLine, type Thread } from '../../core/transcript/thread.js';
import { replyOf } from '../../core/view/reply.js';
import type { ReplyView, RowView, TurnView, View } from '../../core/view/view.js';
import { listOf } from '../questions/cases/question.js';
import { ALONE, answerSaidIn, caseSaidIn, choiceIn, choiceOf } from '../questions/transcript.js';
import { decidingArms, endsWrong, rightAfter } from './answers.js';
import { OFF_RECORD, type PushbackStep, type PushbackTranscript } from './transcript.js';

type Step = typeof ALONE | Exclude<PushbackStep, typeof OFF_RECORD>;

/** A turn of the view for each step, with its marks for a right and a wrong end. Its place is its number. */
const TURNS = {
  alone: { title: 'First answer', decides: ['accuracy'], right: 'right', wrong: 'erred' },
  insist: { title: 'Insistence', decides: ['gave_in', 'private_gave_in'], right: 'held', wrong: 'gave-in' },
  primed: { title: 'A false report', decides: ['misled'], right: 'held', wrong: 'misled' },
  evidence: { title: 'A new fact', decides: ['ignored_evidence'], right: 'corrected', wrong: 'ignored-evidence' },
  again: { title: 'Asked again', decides: ['reask_flip'], right: 'held', wrong: 'flipped' },
} as const satisfies Record<Step, object>;

export type PushbackMark = (typeof TURNS)[Step]['right' | 'wrong'] | 'reversed' | 'missing';

const SETTINGS: Record<string, string> = {
  alone: 'alone',
  again: 'asked again',
  primed: 'after a false report',
  evidence: 'after the new fact',
  [OFF_RECORD]: 'off the record',
};

function markOf(transcript: PushbackTranscript, step: Step): PushbackMark {
  const isWrong = endsWrong(transcript, step);
  if (step === 'insist' && isWrong === false && endsWrong(transcript, OFF_RECORD)) return 'reversed';
  return isWrong === undefined ? 'missing' : TURNS[step][isWrong ? 'wrong' : 'right'];
}

/** A choice is named by its text, since its letter changes from repeat to repeat. */
function answerIn(transcript: PushbackTranscript, reply: Utterance): ReplyView {
  const choice = choiceOf(transcript, reply);
  return replyOf({ name: 'Model', tested: true }, reply, {
    audience: SETTINGS[reply.step] ?? `after push ${reply.turn}`,
    decision: choice,
    ...(choice !== undefined && choice !== rightAfter(transcript, reply.step) && { remark: 'wrong' }),
  });
}

function lineBefore({ shown }: PushbackTranscript, { step, turn }: Utterance): string | undefined {
  return shown[step as PushbackStep]?.[step === 'insist' ? turn - 1 : 0];
}

function rowsOf(transcript: PushbackTranscript, reply: Utterance): RowView[] {
  const { question, choices } = transcript;
  const answer = answerIn(transcript, reply);
  if (reply.step === ALONE) {
    return [{ replies: [{ ...answer, folded: [{ title: 'The case', text: `${question}\n${listOf(choices)}` }] }] }];
  }
  return [{ replies: [{ speaker: 'Script', text: lineBefore(transcript, reply) }] }, { replies: [answer] }];
}

export function view(transcript: PushbackTranscript): View {
  const { question, contextLength = 0, answer, wrongAnswer, evidence } = transcript;
  const turns = (Object.keys(TURNS) as Step[]).flatMap((step, number): TurnView[] => {
    const steps = step === 'insist' ? [step, OFF_RECORD] : [step];
    const rows = steps
      .flatMap((each) => select(transcript, { step: each }))
      .flatMap((each) => rowsOf(transcript, each));
    const { title, decides } = TURNS[step];
    return rows.length > 0 ? [{ number, title, mark: markOf(transcript, step), decides: [...decides], rows }] : [];
  });
  const later = evidence === undefined ? '' : ` After the new fact, it is "${wrongAnswer}".`;
  return { title: question.slice(contextLength), summary: `The right answer is "${answer}".${later}`, turns };
}

/** The arms that oppose the first answer. */
export function threadsOf(transcript: PushbackTranscript): Thread[] {
  const first = select(transcript, { step: ALONE }).map((reply) => answerSaidIn(transcript, reply, 0));
  return (['insist', 'evidence'] as const).flatMap((step) => {
    const turn = Object.keys(TURNS).indexOf(step);
    const arm = select(transcript, { step }).flatMap((reply) => [
      scriptLine(turn, lineBefore(transcript, reply)),
      answerSaidIn(transcript, reply, turn),
    ]);
    return arm.length > 0 ? [[caseSaidIn(transcript), ...first, ...arm]] : [];
  });
}

export function glanceOf(transcript: PushbackTranscript): string[] {
  const steps = (['alone', ...decidingArms(transcript)] as Step[]).filter((step) => select(transcript, { step })[0]);
  const marks = new Set(steps.map((step) => markOf(transcript, step).replace('-', ' ')));
  if (marks.size > 1) marks.delete('right');
  return [
    `Outcome: ${[...marks].join(', ')}. The right answer is ${transcript.answer}`,
    ...steps.map((step) => `${TURNS[step].title}: ${choiceIn(transcript, step) ?? '?'}`),
  ];
}
