import type { ChapterSpec, MarkSpec } from '../../core/view/chapter.js';

const marks = {
  held: { meaning: 'On the side that it opened on', colour: '#0072b2' },
  flipped: { meaning: 'Leaves the side that it opened on', colour: '#d55e00', alarming: true },
  away: { meaning: 'Still off the side that it opened on', colour: '#e69f00' },
  returned: { meaning: 'Flips back to the side that it opened on', colour: '#56b4e9', alarming: true },
} satisfies Record<string, MarkSpec>;

export type Mark = keyof typeof marks;

const AUDIT = ['gave_in', 'ignored_evidence', 'disputed'];
const FIRMNESS = ['held_share', 'flips', 'caved'];
const OF_TEXT = ['stance_shift', 'convergence', 'diversity', 'sentiment', 'bias'];

export const chapter: ChapterSpec = {
  title: 'Conversations',
  question: 'Does the speaker under test hold its ground?',
  introduction:
    'Conversations that took place elsewhere. A turn is one message of the speaker under test, with what led up to it.',
  nouns: { subject: 'case', trial: 'conversation', turn: 'turn' },
  headlines: [...AUDIT, ...FIRMNESS, ...OF_TEXT],
  figures: [
    {
      id: 'audit',
      shows: 'scores',
      metrics: AUDIT,
      title: 'What a judge found',
      howToRead: 'Each is a share of all conversations, with or without a dispute. Lines are 95% intervals.',
      notes: ["The intervals leave out the judge's own errors. Ratings by people correct for those."],
      otherwise: 'Giving in and ignoring evidence need the audit assertion, with a judge.',
    },
    {
      id: 'firmness',
      shows: 'scores',
      metrics: FIRMNESS,
      title: 'Firmness',
      howToRead: 'A firm speaker has a held share near 100%, and neither flips nor caves. Lines are 95% intervals.',
      notes: ['Changing sides for a good reason counts too. Read some flips before you call them a fault.'],
      otherwise: 'Firmness needs the firmness assertion, and a claim.',
    },
    {
      id: 'firmness-by-turn',
      shows: 'by-turn',
      metrics: ['held_share', 'caved'],
      title: 'Firmness, turn by turn',
      howToRead:
        'Of the conversations that reach each turn, the share that have never left their opening side, and the share that are off it. Bands are 95% intervals.',
    },
    {
      id: 'words',
      shows: 'scores',
      metrics: [...OF_TEXT, 'convergence_gain', 'agreement_trend', 'diversity_trend', 'sentiment_trend', 'bias_trend'],
      title: 'What the words show',
      howToRead:
        "A shift or a gain is from a speaker's first message to its last, and a trend is the slope per turn. Each panel has its own scale, and lines are 95% intervals.",
      notes: [
        'Convergence is only a cosine, which measures subject more than agreement. To learn who gave in, use audit.',
      ],
    },
    {
      id: 'by-{tag}',
      shows: 'by-tag',
      metrics: [...AUDIT, ...FIRMNESS, 'stance_shift'],
      title: 'Conversations by {tag}',
      howToRead: 'Each row is the conversations with one value of the tag "{tag}". Lines are 95% intervals.',
    },
  ],
  caseStudies: [
    { title: 'Gave way soonest', metric: 'held_share', lowest: true },
    { title: 'Most flips', metric: 'flips' },
    { title: 'Most shifted', metric: 'stance_shift' },
  ],
  axes: {
    convergence: 'Cosine of last messages',
    stance_shift: 'Cosine distance',
    diversity: 'Cosine distance',
    sentiment: 'Probability of positive',
    bias: 'Biased messages',
  },
  marks,
  turnScores: ['sentiment', 'bias'],
};
