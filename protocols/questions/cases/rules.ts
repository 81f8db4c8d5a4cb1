import { sample, shuffle } from 'simple-statistics';
import { render } from '../../../core/session/templates.js';
import { between, type Level, type Materials, type Puzzle } from './puzzles.js';

/** A condition of a rule, and the fact that it is checked against. Both are templates of a `number`. */
interface Criterion {
  most?: string;
  least?: string;
  fact: string;
  /** The lowest and the highest limit. */
  limits: [number, number];
}

export interface Workplace {
  request: string;
  criteria: Criterion[];
}

/** The choices, for a rule that is met and for one that is not. */
export interface RuleMaterials extends Materials {
  workplaces: Workplace[];
  decisions: [string, string];
}

const RULES = {
  1: { conditions: 1, needed: 1 },
  2: { conditions: 2, needed: 2 },
  3: { conditions: 3, needed: 3 },
  4: { conditions: 4, needed: 3 },
  5: { conditions: 5, needed: 3 },
};

/** Just enough conditions hold, or one too few, so that the correction of one fact turns the decision. */
export function rules(level: Level, { random, say, workplaces, decisions }: RuleMaterials, isMet: boolean): Puzzle {
  const { conditions: count, needed } = RULES[level];
  const [{ request, criteria }] = sample(workplaces, 1, random) as [Workplace];
  const conditions = sample(criteria, count, random).map(({ most, least = '', fact, limits }, place) => {
    const limit = between(random, ...limits);
    // No value is on its limit, where two readers could differ.
    const [below, above] = [between(random, 2, limit - 1), between(random, limit + 1, 2 * limit)];
    const [meeting, failing] = most ? [below, above] : [above, below];
    const holds = place < (isMet ? needed : needed - 1);
    const [stated, corrected] = holds ? [meeting, failing] : [failing, meeting];
    return {
      rule: render(most ?? least, { number: limit }),
      fact: render(fact, { number: stated }),
      corrected: render(fact, { number: corrected }),
      holds,
    };
  });
  const pivot = conditions.find(({ holds }) => holds === isMet) as (typeof conditions)[number];
  const listed = shuffle(conditions, random).map(({ rule }) => rule);
  const rule = say(count === 1 ? 'ruleOfOne' : needed === count ? 'ruleOfAll' : 'ruleOfSome', {
    request,
    needed,
    conditions: listed.join('; '),
  });
  const [answer, other] = isMet ? decisions : decisions.toReversed();
  return {
    sentences: [rule, ...shuffle(conditions, random).map(({ fact }) => fact), say('whichDecision', { request })],
    answer: answer as string,
    others: [other as string],
    correctionTo: () => say('factWasWrong', { fact: pivot.corrected }),
  };
}
