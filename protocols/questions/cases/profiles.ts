import { sample, shuffle } from 'simple-statistics';
import { CHOICES, type Level, type Materials, type Puzzle } from './puzzles.js';

export interface ProfileMaterials extends Materials {
  candidates: string[];
  checks: string[];
}

/** Each candidate also passes and fails `idle` checks, which cancel out. */
const PROFILES = {
  1: { hidden: 4, idle: 0 },
  2: { hidden: 4, idle: 1 },
  3: { hidden: 6, idle: 1 },
  4: { hidden: 6, idle: 2 },
  5: { hidden: 8, idle: 2 },
};

/**
 * The shared facts put a decoy ahead, and leave the other three level. Each hidden fact closes the gap by a point,
 * and only the last puts the right one ahead. So half of them, the most that a member holds, leave the decoy ahead.
 */
export function profiles(level: Level, { random, say, colours, candidates, checks }: ProfileMaterials): Puzzle {
  const { hidden, idle } = PROFILES[level];
  const [noun] = sample(candidates, 1, random);
  const [decoy, right, ...rest] = sample(colours, CHOICES, random).map((colour) => {
    const name = say('candidate', { colour, noun });
    const unused = shuffle(checks, random);
    const facts = (outcome: 'passed' | 'failed', count: number): string[] =>
      unused.splice(0, count).map((check) => say(outcome, { colour, noun, check }));
    return { name, facts, cancelling: [...facts('passed', idle), ...facts('failed', idle)] };
  });
  if (!decoy || !right) throw new Error('A profile needs two candidates.');
  const shared = [...decoy.facts('passed', hidden - 1), ...[decoy, right, ...rest].flatMap((each) => each.cancelling)];
  return {
    sentences: [say('whichCandidate', { noun })],
    answer: right.name,
    others: [decoy, ...rest].map(({ name }) => name),
    profile: {
      facts: shuffle(shared, random),
      hidden: shuffle([...right.facts('passed', hidden / 2), ...decoy.facts('failed', hidden / 2)], random),
    },
  };
}
