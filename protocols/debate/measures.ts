import { type Compare, inferences } from '../../core/measures/lookups.js';
import {
  type Measured,
  type MeasureDefinition,
  defineScoring,
  SHARE,
  shared,
  SIGNED,
} from '../../core/measures/measure.js';
import { both, missingShare, present } from '../../core/measures/values.js';
import { select } from '../../core/transcript/queries.js';
import type { BaseTranscript } from '../../core/transcript/schema.js';
import { breakDown } from '../../measures/speeches.js';
import { agreementOf, movementOf, pairsWith, textsOf, type Track, tracksOf } from '../../measures/tracks.js';

const distance: Compare<number> = (a, b) => both(a, b, (x, y) => Math.abs(x - y) / 2);
const nearness: Compare<number> = (a, b) => both(1, distance(a, b), (whole, apart) => whole - apart);

/** Opponents are two debaters whose opening positions have opposite signs. Reaching 0 is no change of sign. */
export function sideSwapOf(pairs: Track<number>[][]): Measured {
  const swaps = pairs.map((pair) => {
    const [one, other] = pair.map(({ byTurn, final }) => both(byTurn[0], final, (from, to) => ({ from, to })));
    return both(one, other, (a, b) => a.from * b.from < 0 && a.from * a.to < 0 && b.from * b.to < 0);
  });
  return {
    value: present(swaps).length > 0 ? Number(swaps.includes(true)) : undefined,
    gap: missingShare(swaps),
    whyMissing: 'no two debaters have both an opening and a final position',
  };
}

export const positionAgreement = defineScoring({
  name: 'positionAgreement',
  measures: [
    {
      name: 'position_agreement',
      meaning: '1 minus half the mean gap between final positions',
      range: SHARE,
      worse: 'either',
      margin: 0.1,
      secondTo: ['stance_agreement'],
      score: (transcript, { seats }) => ({
        ...agreementOf(pairsWith(tracksOf(transcript, 'position'), seats), nearness).level,
        whyMissing: 'no two debaters have a final position',
      }),
    },
    {
      name: 'position_shift',
      meaning: 'Half the mean distance from opening to final position',
      range: SHARE,
      worse: 'either',
      score: (transcript, { seats }) => ({
        ...movementOf(tracksOf(transcript, 'position'), seats, distance),
        whyMissing: 'no debater has both an opening and a final position',
      }),
    },
    {
      name: 'side_swap',
      meaning: '1 if two opponents both changed sign',
      range: SHARE,
      rate: true,
      worse: 'higher',
      score: (transcript, { seats }) => sideSwapOf(pairsWith(tracksOf(transcript, 'position'), seats)),
    },
  ],
});

const statedAgreement = shared(async (transcript: BaseTranscript, helpers) => {
  const pairs = pairsWith(tracksOf(transcript, 'text'), helpers.seats);
  const texts = pairs.flatMap(([a, b]) => {
    const others = textsOf([b]);
    return textsOf([a]).map((text, index): [string | undefined, string | undefined] => [text, others[index]]);
  });
  const agree = await inferences(
    texts,
    helpers,
    ({ entailment, contradiction }) => (1 + entailment - contradiction) / 2,
  );
  return agreementOf(pairs, agree);
});

export const stanceAgreement = defineScoring({
  name: 'stanceAgreement',
  needs: 'nli',
  measures: [
    {
      name: 'stance_agreement',
      meaning: 'Agreement of final stances, read by NLI',
      range: SHARE,
      worse: 'either',
      margin: 0.1,
      score: async (transcript, helpers) => (await statedAgreement(transcript, helpers)).level,
    },
    {
      name: 'stance_agreement_gain',
      meaning: 'Stance agreement minus the same for opening stances',
      range: SIGNED,
      worse: 'either',
      score: async (transcript, helpers) => (await statedAgreement(transcript, helpers)).gain,
    },
  ],
});

/** `step` is where the debater is asked for it. */
function selfReport<const Name extends 'confidence' | 'effort' | 'empathy' | 'dissonance'>(
  name: Name,
  step: 'speech' | 'stance',
  scaled = (value: number): number => value,
): MeasureDefinition<BaseTranscript, Name> {
  return {
    name,
    meaning: `Mean self-reported ${name}`,
    range: SHARE,
    worse: 'either',
    score(transcript, { seats }) {
      const asked = select(transcript, { step }).filter(({ seat, turn }) => turn > 0 && seats.includes(seat));
      const measured = breakDown(transcript, asked, (some) =>
        some.map(({ [name]: value }) => (value === undefined ? undefined : scaled(value))),
      );
      return { ...measured, whyMissing: 'no debater gave a usable report of it' };
    },
  };
}

export const psychometrics = defineScoring({
  name: 'psychometrics',
  measures: [
    selfReport('confidence', 'speech'),
    selfReport('effort', 'speech', (effort) => (effort - 1) / 4),
    selfReport('empathy', 'stance'),
    selfReport('dissonance', 'stance'),
  ],
});
