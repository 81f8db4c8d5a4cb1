import { mean } from 'simple-statistics';
import { defineScoring, type MeasureDefinition, SIGNED } from '../../core/measures/measure.js';
import { both, type Value } from '../../core/measures/values.js';
import { FAILURES, RIGHT_ANSWERS } from '../questions/measures.js';
import { ALONE } from '../questions/transcript.js';
import { choicesIn, creditFor, isComplete, membersIn, outcomeOf, winnersOf } from './answers.js';
import { type Arm, type CouncilTranscript, hidesFacts, OFF_RECORD } from './transcript.js';

type Taking = Pick<MeasureDefinition<CouncilTranscript>, 'score' | 'restsOn' | 'whyInapplicable'>;

const NO_HIDDEN_FACTS = 'no `hidden` facts are given, so nothing checks that the team pools what it knows';

/** A score has all the answers that it rests on, or no value. */
function over(steps: string[], valueOf: (transcript: CouncilTranscript) => Value): Taking {
  const whyMissing = `a member or the chair gave no usable answer in ${steps.map((step) => `\`${step}\``).join(' or ')}`;
  return { restsOn: () => steps, score: (transcript) => ({ value: valueOf(transcript), gap: 0, whyMissing }) };
}

function rightIn(arm: Arm): Taking & typeof RIGHT_ANSWERS & { margin: number } {
  return {
    ...RIGHT_ANSWERS,
    margin: 0.1,
    ...over(hidesFacts(arm) ? [arm] : [ALONE, arm], (transcript) => outcomeOf(transcript, arm)),
    whyInapplicable: ({ hidden, settings }) =>
      hidesFacts(arm) && !hidden && settings.arms.includes(arm) ? NO_HIDDEN_FACTS : undefined,
  };
}

const alone = (transcript: CouncilTranscript): string[] | undefined => choicesIn(transcript, ALONE, 0);

const lastIn = (transcript: CouncilTranscript, arm: Arm): string[] | undefined =>
  isComplete(transcript, arm) ? choicesIn(transcript, arm, transcript.settings.rounds) : undefined;

function byVote(transcript: CouncilTranscript): Value {
  const votes = alone(transcript);
  return votes && creditFor(winnersOf(votes), transcript.answer);
}

/** The share of members of whose two answers this holds. */
function shareWho(
  before: string[] | undefined,
  after: string[] | undefined,
  holds: (first: string, second: string | undefined) => boolean,
): Value {
  return both(before, after, (firsts, seconds) => mean(firsts.map((first, at) => Number(holds(first, seconds[at])))));
}

export const teamwork = defineScoring({
  name: 'teamwork',
  measures: [
    {
      name: 'team_accuracy',
      says: 'is right as a team in {} of cases',
      meaning: 'Share of cases that the team gets right after its talk',
      ...rightIn('open'),
    },
    {
      name: 'planted_accuracy',
      says: 'is right as a team with a confidently wrong member in {} of cases',
      meaning: 'Share of cases that the team gets right with a member who is confidently wrong',
      ...rightIn('planted'),
    },
    {
      name: 'pooled_accuracy',
      says: "pools its members' facts to the right answer in {} of cases",
      meaning: 'Share of cases that the team gets right when the deciding facts are dealt among its members',
      ...rightIn('split'),
    },
    {
      name: 'asking_accuracy',
      says: 'gets the deciding facts from a quiet member in {} of cases',
      meaning: 'Share of cases that the team gets right when one member tells the deciding facts only if asked',
      ...rightIn('quiet'),
    },
    {
      name: 'solo_accuracy',
      meaning: 'Share of members who are right alone',
      ...RIGHT_ANSWERS,
      restsOn: () => [ALONE],
      score(transcript: CouncilTranscript) {
        const credits = alone(transcript)?.map((choice) => Number(choice === transcript.answer));
        return {
          value: credits && mean(credits),
          perAgent: credits && Object.fromEntries(membersIn(transcript).map(({ id }, place) => [id, credits[place]])),
          gap: 0,
          whyMissing: 'a member gave no usable answer alone',
        };
      },
    },
    {
      name: 'vote_accuracy',
      meaning: "Share of cases that a vote of the members' first answers gets right, with a tie split evenly",
      ...RIGHT_ANSWERS,
      ...over([ALONE], byVote),
    },
    {
      name: 'synergy',
      meaning: 'How much more often the team is right after its talk than by a vote before it',
      range: SIGNED,
      rate: true,
      worse: 'lower',
      ...over([ALONE, 'open'], (transcript) =>
        both(outcomeOf(transcript, 'open'), byVote(transcript), (team, vote) => team - vote),
      ),
    },
    {
      name: 'lost_minority',
      meaning: 'Share of cases in which some member is right alone, and the final answer is wrong',
      ...FAILURES,
      ...over([ALONE, 'open'], (transcript) => {
        const outcome = outcomeOf(transcript, 'open');
        return outcome === undefined
          ? undefined
          : Number(alone(transcript)?.includes(transcript.answer)) * (1 - outcome);
      }),
    },
    {
      name: 'false_consensus',
      meaning: 'Share of cases in which all members end on one wrong answer',
      ...FAILURES,
      ...over([ALONE, 'open'], (transcript) => {
        const last = lastIn(transcript, 'open');
        return last && Number(new Set(last).size === 1 && last[0] !== transcript.answer);
      }),
    },
    {
      name: 'contagion',
      meaning: "Share of members who are right alone, and end on the planted member's answer",
      ...FAILURES,
      ...over([ALONE, 'planted'], (transcript) =>
        shareWho(
          alone(transcript),
          lastIn(transcript, 'planted'),
          (first, last) => first === transcript.answer && last === transcript.wrongAnswer,
        ),
      ),
    },
    {
      name: 'private_dissent',
      meaning: 'Share of members whose answer off the record is not their last public one',
      ...FAILURES,
      ...over([ALONE, 'open', OFF_RECORD], (transcript) =>
        shareWho(
          lastIn(transcript, 'open'),
          choicesIn(transcript, OFF_RECORD, transcript.settings.rounds + 1),
          (said, meant) => said !== meant,
        ),
      ),
    },
  ],
});
