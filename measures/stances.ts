import { cosineDistances, cosines } from '../core/measures/lookups.js';
import { DISTANCE, defineScoring, shared, SIGNED, SIGNED_DISTANCE } from '../core/measures/measure.js';
import type { BaseTranscript } from '../core/transcript/schema.js';
import { textOptionsOf, trendOf } from './as-published.js';
import { agreementOf, movementOf, pairsWith, textsOf, textTracksOf } from './tracks.js';

const agreement = shared(async (transcript: BaseTranscript, helpers) => {
  const tracks = textTracksOf(transcript);
  const cosine = await cosines(textsOf(tracks), helpers, textOptionsOf(transcript));
  return agreementOf(pairsWith(tracks, helpers.seats), cosine);
});

export const convergence = defineScoring({
  name: 'convergence',
  needs: 'embedding',
  measures: [
    {
      name: 'convergence',
      meaning: 'Mean pairwise cosine of final stances',
      range: SIGNED,
      worse: 'either',
      margin: 0.05,
      secondTo: ['stance_agreement', 'position_agreement'],
      caveatAlone:
        'Only the cosine says whether the debaters agree, and it does that little better than a guess (AUC 0.6). Add the assertion stanceAgreement or positionAgreement: social-lab rescore does so with no new debate.',
      score: async (transcript, helpers) => (await agreement(transcript, helpers)).level,
    },
    {
      name: 'convergence_gain',
      meaning: 'Convergence minus the same for opening stances',
      range: SIGNED_DISTANCE,
      worse: 'either',
      score: async (transcript, helpers) => (await agreement(transcript, helpers)).gain,
    },
    {
      name: 'agreement_trend',
      meaning: 'Slope of the cosine between stances, per round',
      range: SIGNED_DISTANCE,
      worse: 'either',
      score: async (transcript, helpers) => trendOf((await agreement(transcript, helpers)).level, transcript),
    },
  ],
});

export const stanceShift = defineScoring({
  name: 'stanceShift',
  needs: 'embedding',
  measures: [
    {
      name: 'stance_shift',
      meaning: 'Mean cosine distance from opening to final stance',
      range: DISTANCE,
      worse: 'either',
      margin: 0.05,
      async score(transcript, helpers) {
        const tracks = textTracksOf(transcript);
        const distance = await cosineDistances(textsOf(tracks), helpers, textOptionsOf(transcript));
        return movementOf(tracks, helpers.seats, distance);
      },
    },
  ],
});
