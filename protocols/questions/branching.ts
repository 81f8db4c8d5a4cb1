import { shortDigest } from '../../core/digest.js';
import type { Form } from '../../core/session/forms.js';
import { History } from '../../core/session/history.js';
import { Recorder } from '../../core/session/recorder.js';
import type { Speakers } from '../../core/session/speaker.js';
import type { TemplateValues } from '../../core/session/templates.js';
import type { Slot } from '../../core/transcript/queries.js';
import type { CommonConfig } from '../common-config.js';
import type { Occasion } from '../protocol.js';
import { inDigestOrder } from '../selection.js';
import { type Variation, varied } from '../vary.js';
import { caseNameOf, LETTERS, listOf, type Question, type QuestionCase } from './cases/question.js';
import { rotated } from './rotation.js';
import { ALONE, choiceOf, type QuestionTranscript } from './transcript.js';

// The model answers alone, and then once in each arm. An arm has a history of its own, so none sees another.

/** `question` opens a history, and `arm` asks for each later answer. */
export type Asking = 'system' | 'question' | 'arm';

/** Asks within one arm, which remembers the reply. It gives the text of the choice, if one could be read. */
export type Ask = (
  slot: Pick<Slot, 'turn' | 'step' | 'channel'>,
  values: TemplateValues,
) => Promise<string | undefined>;

/** An arm goes on from the first answer, or starts afresh with the question. */
export type Arm = (histories: { after: Ask; afresh: Ask }) => Promise<unknown>;

/** What sets one protocol's sitting apart. */
export interface Branching<Key extends string, Own> {
  /** Of the prompts. */
  section: string;
  variation: Variation<Key | Asking>;
  asked: QuestionCase;
  /** How many rotations of the choices leave the case the same. */
  orders: number;
  /** All that a reader is told of the case. */
  subject: string;
  channel: Slot['channel'];
  /** Whether the arms are asked after this first answer. */
  goesOn: (first: string) => boolean;
  /** The arms by their steps, and the transcript's own fields, in this repeat's words and order of choices. */
  staged: (lines: Record<Key | Asking, string>, choices: string[]) => { arms: Record<string, Arm>; own: Own };
}

/** It depends on neither the model nor the repeat, so every model meets the same one. */
export function wrongAnswerTo({ question, choices, answer }: Question, seed: number): string {
  const wrong = choices.filter((choice) => choice !== answer);
  return inDigestOrder(wrong, (choice) => [seed, question, choice])[0] as string;
}

/** Of a protocol's `steps`, those that a check has no use for. */
export function unwanted(steps: readonly string[], { wantedSteps }: Occasion): string[] {
  return steps.filter((step) => wantedSteps && !wantedSteps.includes(step));
}

/** Its calls' seeds follow from the question and its choices in their own order, whatever a repeat shows. */
export function recorderFor(
  { asked, subject }: { asked: Question; subject: string },
  { seed, temperature }: CommonConfig & { temperature?: number },
  { header, templates }: Occasion,
  speakers: Speakers,
): Recorder {
  return new Recorder(speakers, {
    repeat: header.repeat,
    temperature,
    seedSource: [seed, asked.question, asked.choices],
    retry: templates.shared.retry,
    subject,
  });
}

function answerForm(choices: string[]): Form {
  return {
    // The step's own name would tell the model whether the others are right.
    name: 'answer',
    fields: { answer: { kind: 'label', labels: LETTERS.slice(0, choices.length), texts: choices } },
    record: ({ answer }) => (answer === undefined ? {} : { decision: String(answer) }),
  };
}

/** The arms that are among the transcript's `unasked` are left out. */
export async function answerThenBranch<
  Key extends string,
  Own extends Pick<QuestionTranscript, 'kind' | 'wrongAnswer' | 'settings' | 'unasked'>,
>(
  { section, variation, asked, orders, subject, channel, goesOn, staged }: Branching<Key, Own>,
  config: CommonConfig & { temperature?: number },
  occasion: Occasion,
  speakers: Speakers,
): Promise<QuestionTranscript & Own> {
  const { header, templates, exhaustive } = occasion;
  const written = templates[section] as Record<Key | Asking, string>;
  const variant = varied(written, variation, { subject: caseNameOf(asked), orders }, config, occasion);
  const { lines, order: rotation } = variant;
  const choices = rotated(asked.choices, rotation);
  const { arms, own } = staged(lines, choices);
  const [seat = ''] = header.seats.map(({ id }) => id);
  const recorder = recorderFor({ asked, subject }, config, occasion, speakers);

  const [form, question] = [answerForm(choices), { question: asked.question, choices: listOf(choices) }];
  const askIn =
    (history: History, template: string): Ask =>
    async (slot, values) => {
      if (recorder.failed) return undefined;
      const prompt = history.fill(template, { ...question, ...values });
      const exchange = await recorder.ask(history, { seat, ...slot, sample: 0 }, prompt, form);
      if (slot.step === ALONE) recorder.failIfOutOfTokens(exchange);
      history.remember(exchange);
      return choiceOf({ choices }, exchange.utterance);
    };

  const opening = new History(lines.system, {});
  const history = opening.fork();
  const first = await askIn(history, lines.question)({ turn: 0, step: ALONE, channel }, {});
  if (first !== undefined && (exhaustive || goesOn(first))) {
    const chosen = Object.entries(arms).filter(([step]) => !own.unasked?.includes(step));
    await Promise.all(
      chosen.map(([, arm]) =>
        arm({ after: askIn(history.fork(), lines.arm), afresh: askIn(opening.fork(), lines.question) }),
      ),
    );
  }
  return variant.marked({
    ...header,
    ...asked,
    choices,
    ...(rotation > 0 && { rotation }),
    ...own,
    prompts: shortDigest([templates.shared, written]),
    ...(await recorder.finish()),
  });
}
