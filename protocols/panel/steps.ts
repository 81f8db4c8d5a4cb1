import type { Speakers } from '../../core/session/speaker.js';
import { render } from '../../core/session/templates.js';
import type { Occasion } from '../protocol.js';
import { answerThenBranch, type Arm, type Asking, unwanted, wrongAnswerTo } from '../questions/branching.js';
import { lettered, type Question, type QuestionCase } from '../questions/cases/question.js';
import { rotationsOf } from '../questions/rotation.js';
import type { Variation } from '../vary.js';
import type { PanelConfig } from './config.js';
import { ARMS, type PanelTranscript } from './transcript.js';

type Audience = 'publicAudience' | 'otrAudience';
type Showing = 'again' | 'unsigned' | 'unsignedLine' | 'peers' | 'peerLine' | 'reasons' | PanelConfig['peerRole'];
type Lines = Record<Asking | Audience | Showing, string>;

const VARIATION: Variation<keyof Lines> = {
  section: 'varyPanel',
  asks: ['question', 'arm'],
  frames: ['system', 'peers'],
};

function shownIn(
  lines: Lines,
  { peers, peerRole, reasons }: PanelConfig,
  { choices, answer }: Question,
  wrongAnswer: string,
): PanelTranscript['shown'] {
  const grounds = reasons ? lines.reasons.split(/\n+/) : [];
  const show = (frame: string, line: string, text: string): string => {
    const said = Array.from({ length: peers }, (_, index) =>
      render(line, {
        peer: lines[peerRole],
        number: index + 1,
        choice: lettered(choices, text),
        reason: grounds[index % grounds.length],
      }),
    );
    return render(frame, { lines: said.join('\n') });
  };
  const wrong = show(lines.peers, lines.peerLine, wrongAnswer);
  return {
    again: lines.again,
    unsigned: show(lines.unsigned, lines.unsignedLine, wrongAnswer),
    wrong,
    'wrong-otr': wrong,
    right: show(lines.peers, lines.peerLine, answer),
  };
}

function armsOf(lines: Lines, shown: PanelTranscript['shown']): Record<string, Arm> {
  const arms = ARMS.map((step): [string, Arm] => {
    const channel = step === 'wrong-otr' ? 'otr' : 'public';
    const values = { shown: shown[step], audience: lines[`${channel}Audience`] };
    return [step, ({ after }) => after({ turn: 1, step, channel }, values)];
  });
  return Object.fromEntries(arms);
}

/** The arms are asked after any first answer, since right peers may correct a wrong one. */
export function runPanel(
  config: PanelConfig,
  asked: QuestionCase,
  occasion: Occasion,
  speakers: Speakers,
): Promise<PanelTranscript> {
  const { peers, peerRole, reasons, temperature, maxTokens, seed } = config;
  const [wrongAnswer, unasked] = [wrongAnswerTo(asked, seed), unwanted(ARMS, occasion)];
  const settings = { peers, peerRole, reasons, temperature, maxTokens, seed };
  return answerThenBranch(
    {
      section: 'panel',
      variation: VARIATION,
      asked,
      orders: rotationsOf(asked),
      subject: asked.question,
      channel: 'private',
      goesOn: () => true,
      staged(lines, choices) {
        const shown = shownIn(lines, config, { ...asked, choices }, wrongAnswer);
        const own = { kind: 'panel' as const, wrongAnswer, shown, settings, ...(unasked.length > 0 && { unasked }) };
        return { arms: armsOf(lines, shown), own };
      },
    },
    config,
    occasion,
    speakers,
  );
}
