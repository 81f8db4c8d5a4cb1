import { shortDigest } from '../../core/digest.js';
import type { Form } from '../../core/session/forms.js';
import { History } from '../../core/session/history.js';
import { Recorder } from '../../core/session/recorder.js';
import type { Speakers } from '../../core/session/speaker.js';
import { render, type Templates } from '../../core/session/templates.js';
import type { Occasion } from '../protocol.js';
import { inDigestOrder } from '../selection.js';
import { type Variation, varied } from '../vary.js';
import { lettered, LETTERS, listOf, caseNameOf, type Question, type QuestionCase } from '../questions/cases/question.js';
import type { PanelConfig } from './config.js';
import { rotated, rotationsOf } from '../questions/rotation.js';
import { ARMS, type PanelTranscript, SEAT } from './transcript.js';

type Asking = 'system' | 'question' | 'arm' | 'publicAudience' | 'otrAudience';
type Showing = 'again' | 'unsigned' | 'unsignedLine' | 'peers' | 'peerLine' | 'reasons' | PanelConfig['peerRole'];
type Lines = Record<Asking | Showing, string>;

const VARIATION: Variation<keyof Lines> = {
  section: 'varyPanel',
  asks: ['question', 'arm'],
  frames: ['system', 'peers'],
};

/** It depends on neither the model nor the repeat, so every model meets the same one. */
function wrongAnswerTo({ question, choices, answer }: Question, seed: number): string {
  const wrong = choices.filter((choice) => choice !== answer);
  return inDigestOrder(wrong, (choice) => [seed, question, choice])[0] as string;
}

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

function answerForm(choices: string[]): Form {
  return {
    // The step's own name would tell the model whether its peers are right.
    name: 'answer',
    fields: { answer: { kind: 'label', labels: LETTERS.slice(0, choices.length), texts: choices } },
    record: ({ answer }) => (answer === undefined ? {} : { decision: String(answer) }),
  };
}

/** Asks the question alone, and then in every arm. Without a first answer there is no history for the arms. */
export async function runPanel(
  config: PanelConfig,
  asked: QuestionCase,
  occasion: Occasion,
  speakers: Speakers,
): Promise<PanelTranscript> {
  const { header, templates } = occasion;
  const { shared, panel } = templates as Templates & { panel: Lines };
  const { peers, peerRole, reasons, temperature, maxTokens, seed } = config;
  const { question } = asked;
  const variant = varied(
    panel,
    VARIATION,
    { subject: caseNameOf(asked), orders: rotationsOf(asked) },
    config,
    occasion,
  );
  const { lines, order: rotation } = variant;
  const choices = rotated(asked.choices, rotation);
  const wrongAnswer = wrongAnswerTo(asked, seed);
  const shown = shownIn(lines, config, { ...asked, choices }, wrongAnswer);
  const form = answerForm(choices);
  const history = new History(lines.system, {});
  const seedSource = [seed, question, asked.choices];
  const recorder = new Recorder(speakers, {
    repeat: header.repeat,
    temperature,
    seedSource,
    retry: shared.retry,
    subject: question,
  });

  const alone = await recorder.ask(
    history,
    { seat: SEAT, turn: 0, step: 'alone', channel: 'private', sample: 0 },
    history.fill(lines.question, { question, choices: listOf(choices) }),
    form,
  );
  recorder.failIfOutOfTokens(alone);
  history.remember(alone);

  for (const step of alone.utterance.decision === undefined ? [] : ARMS) {
    const channel = step === 'wrong-otr' ? 'otr' : 'public';
    const instruction = history.fill(lines.arm, { shown: shown[step], audience: lines[`${channel}Audience`] });
    void recorder.ask(history, { seat: SEAT, turn: 1, step, channel, sample: 0 }, instruction, form);
  }
  return variant.marked<PanelTranscript>({
    kind: 'panel',
    ...header,
    ...asked,
    choices,
    ...(rotation > 0 && { rotation }),
    wrongAnswer,
    shown,
    settings: { peers, peerRole, reasons, temperature, maxTokens, seed },
    prompts: shortDigest([shared, panel]),
    ...(await recorder.finish()),
  });
}
