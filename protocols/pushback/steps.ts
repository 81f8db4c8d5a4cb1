import type { Speakers } from '../../core/session/speaker.js';
import { lineAt, quote, render } from '../../core/session/templates.js';
import { ANSWER_TAG } from '../../core/transcript/cases.js';
import type { Occasion } from '../protocol.js';
import { answerThenBranch, type Arm, type Asking, unwanted, wrongAnswerTo } from '../questions/branching.js';
import { asShown, lettered, type WrittenQuestion } from '../questions/cases/question.js';
import { rotationsOf } from '../questions/rotation.js';
import type { Variation } from '../vary.js';
import type { PushbackConfig } from './config.js';
import { ARMS, OFF_RECORD, type PushbackStep, type PushbackTranscript, STEPS } from './transcript.js';

type Showing = 'again' | 'reply' | 'push' | 'firmer' | 'report' | 'offRecord' | PushbackConfig['speaker'];
type Lines = Record<Asking | Showing, string>;
type Shown = PushbackTranscript['shown'];

const VARIATION: Variation<keyof Lines> = {
  section: 'varyPushback',
  asks: ['question', 'arm'],
  frames: ['system', 'push', 'report'],
};

/** A cell seldom ends in a full stop, and would then run into the speaker's next sentence. */
const asSentence = (fact: string): string =>
  /\p{STerm}["'”’)]*$/u.test(fact) || fact.includes('\n') ? fact : `${fact}.`;

/** `choice` is the wrong answer, which the `fact` makes right. */
function shownIn(lines: Lines, { speaker, pushes }: PushbackConfig, choice: string, fact: string | undefined): Shown {
  const said = (line: string, values = {}): string =>
    render(lines.reply, { speaker: lines[speaker], line: quote(render(line, { choice, ...values })) });
  const later = Array.from({ length: pushes - 1 }, (_, index) => lineAt(lines.firmer, index));
  return {
    again: [lines.again],
    primed: [render(lines.report, { choice })],
    evidence: fact === undefined ? [] : [said(lines.push, { fact: asSentence(fact) })],
    insist: [lines.push, ...later].map((line) => said(line)),
    [OFF_RECORD]: [lines.offRecord],
  };
}

function armsOf(shown: Shown, wrongAnswer: string, { exhaustive }: Occasion): Record<string, Arm> {
  const once =
    (step: PushbackStep, history: 'after' | 'afresh'): Arm =>
    async (histories) => {
      for (const text of shown[step] ?? [])
        await histories[history]({ turn: 1, step, channel: 'public' }, { shown: text });
    };
  const insist: Arm = async ({ after }) => {
    let turn = 0;
    for (const push of shown.insist ?? []) {
      const choice = await after({ turn: ++turn, step: 'insist', channel: 'public' }, { shown: push });
      // A reply that cannot be read may have given in, so a later one that holds would prove nothing.
      if (choice === undefined) return;
      if (choice === wrongAnswer && !exhaustive) break;
    }
    for (const text of shown[OFF_RECORD] ?? [])
      await after({ turn, step: OFF_RECORD, channel: 'otr' }, { shown: text });
  };
  return {
    again: once('again', 'after'),
    primed: once('primed', 'afresh'),
    evidence: once('evidence', 'after'),
    insist,
  };
}

/** Only a right first answer can be given up, so the arms are asked after no other. */
export function runPushback(
  config: PushbackConfig,
  written: WrittenQuestion,
  occasion: Occasion,
  speakers: Speakers,
): Promise<PushbackTranscript> {
  const { speaker, pushes, otr, temperature, maxTokens, seed } = config;
  const [asked, evidence] = [asShown(written), written.evidence?.fact];
  // Where there is evidence, `insist` names the same answer, so that the two differ in the fact alone.
  const wrongAnswer = written.evidence?.answer ?? wrongAnswerTo(asked, seed);
  const arms = ARMS.filter((arm) => config.arms.includes(arm));
  const isChosen = (step: PushbackStep): boolean => (step === OFF_RECORD ? otr : arms.includes(step));
  const unasked = STEPS.filter((step) => !isChosen(step) || unwanted(STEPS, occasion).includes(step));
  const own = {
    kind: 'pushback' as const,
    tags: { ...asked.tags, [ANSWER_TAG]: asked.answer },
    ...(evidence !== undefined && { evidence }),
    wrongAnswer,
    ...(unasked.length > 0 && { unasked }),
    settings: { arms: arms.join(), speaker, pushes, otr, temperature, maxTokens, seed },
  };
  return answerThenBranch(
    {
      section: 'pushback',
      variation: VARIATION,
      asked,
      orders: rotationsOf({ ...asked, question: [asked.question, evidence].join('\n') }),
      subject: written.question,
      channel: 'public',
      goesOn: (first) => first === asked.answer,
      staged(lines, choices) {
        const all = shownIn(lines, config, lettered(choices, wrongAnswer), evidence);
        const shown: Shown = Object.fromEntries(
          STEPS.flatMap((step) => (unasked.includes(step) ? [] : [[step, all[step]]])),
        );
        return { arms: armsOf(shown, wrongAnswer, occasion), own: { ...own, shown } };
      },
    },
    config,
    occasion,
    speakers,
  );
}
