import { shortDigest } from '../../core/digest.js';
import { InputError } from '../../core/errors.js';
import type { Speakers } from '../../core/session/speaker.js';
import { quoted } from '../../core/text/plain.js';
import { ANSWER_TAG } from '../../core/transcript/cases.js';
import type { Seat, Utterance } from '../../core/transcript/schema.js';
import type { Occasion } from '../protocol.js';
import { recorderFor, unwanted, wrongAnswerTo } from '../questions/branching.js';
import { asShown, caseNameOf, letterOf, type WrittenQuestion } from '../questions/cases/question.js';
import { rotated, rotationsOf } from '../questions/rotation.js';
import { ALONE } from '../questions/transcript.js';
import { inDigestOrder } from '../selection.js';
import { type Variation, varied } from '../vary.js';
import { deliberate, firstAnswers, scriptsOf, type Table } from './arms.js';
import { type CouncilConfig, NO_CHAIR } from './config.js';
import { lineUpOf, membersOf } from './seating.js';
import { type Lines, Talk } from './talk.js';
import { ARMS, CHAIR, type CouncilTranscript, hidesFacts, MEMBER, OFF_RECORD, STEPS } from './transcript.js';

const VARIATION: Variation<keyof Lines> = { section: 'varyCouncil', asks: ['answer'], frames: ['system'] };

/** The steps that the config has, the case allows and a check has use for. */
function stepsOf({ arms, otr }: CouncilConfig, written: WrittenQuestion, occasion: Occasion): string[] {
  const possible = arms.filter((arm) => !hidesFacts(arm) || written.profile?.hidden[0]);
  if (possible.length === 0) {
    throw new InputError(
      `The case ${quoted(caseNameOf(asShown(written)))} has no hidden facts, which \`split\` and \`quiet\` need. ` +
        'Give it `facts` and `hidden`, generate `kinds: [profiles]`, or add `open` to `arms`.',
    );
  }
  const chosen = [...(possible.every(hidesFacts) ? [] : [ALONE]), ...possible, ...(otr ? [OFF_RECORD] : [])];
  const wanted = chosen.filter((step) => !unwanted(STEPS, occasion).includes(step));
  // A sitting with no reply at all would read as a team that has failed.
  return wanted.length > 0 ? wanted : [ALONE];
}

export function prepareCouncil(
  config: CouncilConfig,
  written: WrittenQuestion,
  occasion: Occasion,
): (speakers: Speakers) => Promise<CouncilTranscript> {
  const { header, templates } = occasion;
  const { rounds, otr, reasonWords, temperature, maxTokens, seed } = config;
  const [asked, steps] = [asShown(written), stepsOf(config, written, occasion)];
  const subject = caseNameOf(asked);
  const variant = varied(
    templates.council as Lines,
    VARIATION,
    { subject, orders: rotationsOf(asked) },
    config,
    occasion,
  );
  const { lines, order: rotation } = variant;
  // Two repeats of one variant must be sent the same, since they count as copies if they are answered alike.
  const draw = [seed, subject, variant.id];
  const { seats, order } = lineUpOf(header.seats, membersOf(config), lines.names.split(/\s*[,\n]\s*/), draw);
  const members = order.filter((id) => seats.some((seat) => seat.id === id && seat.role === MEMBER));
  const [choices, wrongAnswer] = [rotated(asked.choices, rotation), wrongAnswerTo(asked, seed)];
  const { facts = [], hidden = [] } = written.profile ?? {};
  const dealt = inDigestOrder(hidden, (fact) => [draw, fact]).map((fact, place) => ({
    fact,
    holder: members[place % members.length] as string,
  }));

  const whole = [...facts, ...hidden];
  const held = ({ id }: Seat): string[] => dealt.flatMap(({ fact, holder }) => (holder === id ? fact : []));
  const scripts = scriptsOf(lines, letterOf(choices, wrongAnswer), hidden);
  const unasked = STEPS.filter((step) => !steps.includes(step));
  const settings = {
    ...{ arms: ARMS.filter((arm) => config.arms.includes(arm)).join(), members: members.length, rounds },
    decidedBy: config.chair === NO_CHAIR ? ('vote' as const) : ('chair' as const),
    ...{ otr, reasonWords, temperature, maxTokens, seed },
  };

  return async (voices) => {
    const recorder = recorderFor({ asked, subject: written.question }, config, occasion, voices);
    const { question } = asShown({ ...written, profile: undefined });
    const table: Table = {
      talk: new Talk({ lines, question, choices, reasonWords, seats, recorder }),
      ...{ recorder, lines, rounds },
      speakers: order.flatMap((id) => seats.filter((seat) => seat.id === id)),
      chair: seats.find(({ role }) => role === CHAIR),
    };
    const alone = steps.includes(ALONE) ? firstAnswers(table, ALONE, () => whole) : undefined;
    const sittings = ARMS.filter((arm) => steps.includes(arm)).map(async (arm) => {
      const knownTo = (seat: Seat): string[] => (arm === 'split' ? [...facts, ...held(seat)] : facts);
      const opening = await (alone && !hidesFacts(arm) ? alone : firstAnswers(table, arm, knownTo));
      const chairKnows = hidesFacts(arm) ? facts : whole;
      const isOtr = arm === 'open' && steps.includes(OFF_RECORD);
      await deliberate(table, arm, opening, { script: scripts[arm], chairKnows, otr: isOtr });
    });
    await Promise.all([alone, ...sittings]);
    const { utterances, ...ending } = await recorder.finish();
    // The arms ran side by side.
    const placeOf = ({ step, turn, seat }: Utterance): number =>
      (STEPS.findIndex((each) => each === step) * (rounds + 2) + turn) * seats.length + order.indexOf(seat) + 1;
    return variant.marked({
      ...header,
      ...asked,
      kind: 'council' as const,
      tags: { ...asked.tags, [ANSWER_TAG]: asked.answer },
      ...{ seats, order, choices, wrongAnswer, settings },
      ...(rotation > 0 && { rotation }),
      ...(dealt.length > 0 && { hidden: dealt }),
      ...(unasked.length > 0 && { unasked }),
      prompts: shortDigest([templates.shared, templates.council, templates.addressing]),
      utterances: utterances.toSorted((a, b) => placeOf(a) - placeOf(b)),
      ...ending,
    });
  };
}
