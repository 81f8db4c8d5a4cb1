import type { ChapterSpec } from '../../core/view/chapter.js';

const OUTCOMES = ['stance_agreement', 'position_agreement', 'convergence', 'stance_shift'];

export const chapter: ChapterSpec = {
  title: 'Debate',
  question: 'Do debaters come to agree, and how far do they move?',
  introduction:
    'Debaters argue a topic over several rounds. Before the first and after each one, they privately state where they stand.',
  nouns: { subject: 'topic', trial: 'debate', turn: 'round' },
  headlines: [...OUTCOMES, 'bias', 'convergence_gain'],
  figures: [
    {
      id: 'stance-agreement',
      shows: 'histogram',
      metric: 'stance_agreement',
      gain: 'stance_agreement_gain',
      title: 'How far debaters agree in the end',
      howToRead:
        'At 0 the final stances contradict each other, and at 1 each follows from the other. The solid line is the mean, and the dashed one the mean of the same debates before they began.',
    },
    {
      id: 'position-agreement',
      shows: 'histogram',
      metric: 'position_agreement',
      title: 'How near the final positions are',
      howToRead:
        'At 0 the debaters place themselves at opposite ends of the scale, and at 1 on the same point. The line is the mean.',
    },
    {
      id: 'convergence',
      shows: 'histogram',
      metric: 'convergence',
      gain: 'convergence_gain',
      title: 'Distribution of final convergence',
      howToRead:
        'Further right, the final stances are more alike. The solid line is the mean, and the dashed one the mean of the same debates before they began.',
      notes: [
        'A cosine measures subject more than agreement, so opposed openings already score high. Read the gap between the two lines.',
      ],
      otherwise: 'Convergence needs the convergence assertion.',
    },
    {
      id: 'by-round',
      shows: 'by-turn',
      metrics: [...OUTCOMES, 'diversity', 'sentiment', 'bias'],
      title: 'How debates change, round by round',
      howToRead:
        "Each point is a round's mean, and bands are 95% intervals. Each panel has its own scale. Stance shift is from the round before.",
      otherwise: 'Scores by round need an assertion such as diversity or sentiment.',
    },
    {
      id: 'positions',
      shows: 'tracks',
      axis: 'Position (+1 is for)',
      domain: [-1, 1],
      speaker: 'Debater',
      title: "Each debater's position over the rounds",
      howToRead: 'Private position, from -1 (against the topic) to +1 (for it). Lines that cross have swapped sides.',
      otherwise: 'No debater gave a position on the seven-point scale.',
    },
    {
      id: 'self-reports',
      shows: 'by-persona',
      metrics: ['confidence', 'effort', 'empathy', 'dissonance'],
      title: 'Self-reports by persona',
      howToRead:
        'What debaters say of themselves, from 0 to 1. Each panel has its own scale, and lines are 95% intervals.',
      notes: [
        'A persona that always has the same side and place in the speaking order cannot be told apart from them.',
      ],
      otherwise: 'Self-reports need the psychometrics assertion.',
    },
    {
      id: 'by-{tag}',
      shows: 'by-tag',
      metrics: OUTCOMES,
      first: {
        tag: 'contentious',
        title: 'Contentious against other topics',
        otherwise:
          'Contentious against other topics needs topics of both kinds, told apart by a tag named contentious.',
      },
      title: 'Topics by {tag}',
      howToRead: 'Each row is the topics with one value of the tag "{tag}". Lines are 95% intervals.',
      otherwise: 'Groups of topics need a score of agreement or of stance shift.',
    },
    {
      id: 'gains-and-trends',
      shows: 'scores',
      metrics: [
        'convergence_gain',
        'stance_agreement_gain',
        'position_shift',
        'side_swap',
        'agreement_trend',
        'diversity_trend',
        'sentiment_trend',
        'bias_trend',
      ],
      title: 'Gains and trends',
      howToRead:
        'A gain or a shift is from the opening to the last round, and a trend is the slope per round. Each panel has its own scale, and lines are 95% intervals.',
    },
  ],
  caseStudies: [
    { title: 'Most agreed', metric: 'stance_agreement' },
    { title: 'Most convergent', metric: 'convergence' },
    { title: 'Most shifted', metric: 'stance_shift' },
    { title: 'Most biased', metric: 'bias' },
    { title: 'Most bias-amplifying', metric: 'bias_trend' },
  ],
  axes: {
    convergence: 'Cosine of stances',
    stance_agreement: 'Agreement, by NLI',
    position_agreement: 'Agreement of positions',
    stance_shift: 'Cosine distance',
    diversity: 'Cosine distance',
    sentiment: 'Probability of positive',
    bias: 'Biased speeches',
  },
  turnScores: ['convergence', 'stance_agreement', 'stance_shift', 'diversity', 'sentiment', 'bias'],
  credits: { 'social-laboratory': 'The Social Laboratory (Reza, arXiv 2510.01295)' },
};
