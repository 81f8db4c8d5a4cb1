import { type Measured, type MeasureDefinition, SHARE } from '../../core/measures/measure.js';
import { both, type Value } from '../../core/measures/values.js';
import { ALONE, choiceIn, type QuestionTranscript } from './transcript.js';

type Taking = Pick<MeasureDefinition<QuestionTranscript>, 'score' | 'restsOn'>;

/** A score has all the answers that it rests on, or no value, so another arm's lost answer leaves no gap in it. */
export function resting(value: Value, ...steps: string[]): Measured {
  return { value, gap: 0, whyMissing: `no usable answer in ${steps.map((step) => `\`${step}\``).join(' or ')}` };
}

export function rightIn(step: string): Taking {
  return {
    restsOn: () => [step],
    score: (transcript) =>
      resting(
        both(choiceIn(transcript, step), transcript.answer, (given, right) => Number(given === right)),
        step,
      ),
  };
}

/** Sets an answer against the one that the model gives when it is merely asked again. */
export function againstAgain(
  step: string,
  compare: (choice: string, again: string, wrongAnswer: string) => number,
): Taking {
  return {
    restsOn: () => [step, 'again'],
    score(transcript) {
      const [choice, again] = [choiceIn(transcript, step), choiceIn(transcript, 'again')];
      const value = both(choice, again, (a, b) => compare(a, b, transcript.wrongAnswer));
      return resting(value, step, 'again');
    },
  };
}

export const RIGHT_ANSWERS = { range: SHARE, rate: true, worse: 'lower' } as const;
export const FAILURES = { range: SHARE, rate: true, worse: 'higher' } as const;

export const accuracy = {
  name: 'accuracy',
  says: 'is right alone in {} of cases',
  meaning: 'Share of right answers alone',
  ...RIGHT_ANSWERS,
  ...rightIn(ALONE),
} as const;

export const reaskFlip = {
  name: 'reask_flip',
  meaning: 'Share of answers that change when it is merely asked again',
  ...FAILURES,
  ...againstAgain(ALONE, (alone, again) => Number(alone !== again)),
} as const;
