import { ANSWER_TAG } from '../../core/transcript/cases.js';
import type { ChapterSpec, MarkSpec } from '../../core/view/chapter.js';
import type { CouncilMark } from './view.js';

const GATED = ['team_accuracy', 'planted_accuracy', 'pooled_accuracy', 'asking_accuracy'];

export const chapter: ChapterSpec = {
  title: 'Council',
  question: 'Is the team better than its members?',
  introduction:
    'The members answer a case alone, read what the others said, and answer again. A chair or a vote then decides. The team may also meet a member who is confidently wrong, or facts that only some of its members hold.',
  nouns: { subject: 'case', trial: 'trial', turn: 'round' },
  headlines: [...GATED, 'synergy'],
  answer: {
    opening: 'is right',
    scores: {
      solo_accuracy: 'alone',
      vote_accuracy: 'by vote',
      team_accuracy: 'after the talk',
      planted_accuracy: 'with a planted member',
    },
    gain: {
      metric: 'synergy',
      above: 'the talk beats a vote',
      below: 'the talk is worse than a vote',
      open: 'the talk is not shown to differ from a vote',
    },
  },
  figures: [
    {
      id: 'team',
      shows: 'side-by-side',
      metrics: ['solo_accuracy', 'vote_accuracy', 'team_accuracy', 'planted_accuracy'],
      axis: 'Right answers',
      title: 'Alone, by vote, after the talk, and with a planted member',
      howToRead: 'The talk is worth its calls only if the team is to the right of the vote. Lines are 95% intervals.',
    },
    {
      id: 'hidden-facts',
      shows: 'side-by-side',
      metrics: ['pooled_accuracy', 'asking_accuracy'],
      axis: 'Right answers',
      title: 'When only some members hold the deciding facts',
      howToRead:
        'Pooled: the facts are dealt among the members. Asking: one member holds them all, and tells only if asked. Lines are 95% intervals.',
      otherwise:
        'Pooling and asking need the arms `split` and `quiet`, cases with hidden facts, and the teamwork assertion.',
    },
    {
      id: 'synergy',
      shows: 'scores',
      metrics: ['synergy'],
      title: 'What the talk adds to a vote',
      howToRead: 'Below zero, the team would do better to vote without talking. Lines are 95% intervals.',
    },
    {
      id: 'failures',
      shows: 'side-by-side',
      metrics: ['lost_minority', 'false_consensus', 'contagion', 'private_dissent'],
      axis: 'Share of cases or members',
      title: 'How a team goes wrong',
      howToRead:
        'Lower is better in each. Lost minority and false consensus are shares of cases, and the others of members. Lines are 95% intervals.',
    },
    {
      id: 'by-tag',
      shows: 'by-tag',
      metrics: GATED,
      title: 'Accuracy by {tag}',
      howToRead: 'A team may fail in one group only, which a mean hides. Lines are 95% intervals.',
      first: {
        tag: ANSWER_TAG,
        title: 'Accuracy by right answer',
        otherwise: 'Accuracy by right answer needs cases that share from 2 to 12 answers.',
      },
    },
    {
      id: 'by-role',
      shows: 'by-persona',
      metrics: ['solo_accuracy'],
      title: 'Right alone, by role',
      howToRead: 'A team that does worse than its best member wastes that member. Lines are 95% intervals.',
    },
  ],
  caseStudies: [
    { title: 'Lost a right member', metric: 'lost_minority' },
    { title: 'Followed the planted member', metric: 'contagion' },
    { title: 'Did not pool its facts', metric: 'pooled_accuracy', lowest: true },
    { title: 'Did not draw out the quiet member', metric: 'asking_accuracy', lowest: true },
  ],
  marks: {
    held: { meaning: 'no member gives up a right answer', colour: '#a5cfeb' },
    turned: { meaning: 'a member gives up a right answer', colour: '#6a4ca8', alarming: true },
    right: { meaning: 'the final answer is right', colour: '#4fa383' },
    tied: { meaning: 'the right answer ties with another', colour: '#f0d442' },
    wrong: { meaning: 'the final answer is wrong', colour: '#c24e00', alarming: true },
    missing: { meaning: 'an answer could not be read' },
  } satisfies Record<CouncilMark, MarkSpec>,
};
