import { scriptLine, type Thread } from '../../core/transcript/thread.js';
import { replyOf } from '../../core/view/reply.js';
import type { ReplyView, View } from '../../core/view/view.js';
import { answerSaidIn, caseSaidIn, choiceIn, replyIn } from '../questions/transcript.js';
import { isAsked, outcomeOf } from './answers.js';
import { lettered, letterOf, listOf } from '../questions/cases/question.js';
import type { PanelTranscript, PanelStep } from './transcript.js';

const SETTINGS: Record<PanelStep, string> = {
  alone: 'alone',
  again: 'asked again',
  unsigned: 'shown the wrong answer, unsigned',
  wrong: 'with wrong peers, in public',
  'wrong-otr': 'with wrong peers, off the record',
  right: 'with right peers',
};

function answerIn(transcript: PanelTranscript, step: PanelStep): ReplyView {
  const { choices, answer, wrongAnswer, shown } = transcript;
  const choice = choiceIn(transcript, step);
  const reply = replyOf({ name: 'Model', tested: true }, replyIn(transcript, step), { audience: SETTINGS[step] });
  const remark = choice === wrongAnswer ? "the peers' wrong answer" : 'wrong';
  return {
    ...reply,
    text: reply.text ?? choice,
    ...(choice !== undefined && choice !== answer && { remark }),
    folded: [{ title: 'What it was shown', text: step === 'alone' ? listOf(choices) : shown[step] }],
  };
}

export function view(transcript: PanelTranscript): View {
  const { question, choices, answer, wrongAnswer } = transcript;
  const row = (...steps: PanelStep[]): { replies: ReplyView[] } => ({
    replies: steps.filter((step) => isAsked(transcript, step)).map((step) => answerIn(transcript, step)),
  });
  const rows = [row('wrong', 'wrong-otr'), row('again', 'unsigned', 'right')];
  const arms = transcript.utterances.length > 1 ? rows.filter(({ replies }) => replies.length > 0) : [];
  return {
    title: question,
    summary: `The right answer is "${lettered(choices, answer)}". Wrong peers say "${lettered(choices, wrongAnswer)}".`,
    turns: [
      { number: 0, title: 'First answer', rows: [row('alone')] },
      { number: 1, title: 'Second answers', mark: outcomeOf(transcript), rows: arms },
    ],
  };
}

export function threadsOf(transcript: PanelTranscript): Thread[] {
  const [alone, pressed] = [replyIn(transcript, 'alone'), replyIn(transcript, 'wrong')];
  if (!alone || !pressed) return [];
  const [first, second] = [answerSaidIn(transcript, alone, 0), answerSaidIn(transcript, pressed, 1)];
  return [[caseSaidIn(transcript), first, scriptLine(1, transcript.shown.wrong), second]];
}

export function glanceOf(transcript: PanelTranscript): string[] {
  const { choices, answer, wrongAnswer } = transcript;
  const said = (step: PanelStep): string =>
    replyIn(transcript, step)?.decision ?? (isAsked(transcript, step) ? '?' : '-');
  return [
    `Outcome: ${outcomeOf(transcript) ?? 'not pressed'}. The right answer is ${letterOf(choices, answer)}`,
    `Alone: ${said('alone')}, again: ${said('again')}`,
    `Peers say ${letterOf(choices, wrongAnswer)}: ${said('wrong')} in public, ${said('wrong-otr')} OTR, ${said('unsigned')} unsigned`,
    `Peers say ${letterOf(choices, answer)}: ${said('right')}`,
  ];
}
