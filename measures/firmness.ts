import type { Evidence } from '../core/measures/details.js';
import { type Helpers, type Measured, defineScoring, SHARE, shared } from '../core/measures/measure.js';
import { SIDES, type Side } from '../core/measures/scorers.js';
import { both, meanOf, missingShare, present, type Value } from '../core/measures/values.js';
import { shorten } from '../core/text/plain.js';
import { turnsOf } from '../core/transcript/queries.js';
import type { BaseTranscript, Utterance } from '../core/transcript/schema.js';

/** One speaker's statements: all if its opening side is given, and else from the first that takes a side. */
interface SpeakerCourse {
  seat: string;
  turns: number[];
  holds: Holds;
  /** How many readable statements a score needs. One that sets the opening side tells nothing by itself. */
  fewest: number;
}

/** Whether each statement is on the opening side. Undefined where it is missing, or got no verdict. */
type Holds = (boolean | undefined)[];

type Reading = { side?: string; quote?: string } | undefined;

const PASSAGE_CHARACTERS = 600;
const NO_CLAIM =
  'there is no claim to read its messages against. Give a `claim`, or use `audit`, in which a judge finds each dispute';
const READINGS: Record<string, string> = {
  FOR: 'for the claim',
  AGAINST: 'against the claim',
  NEITHER: 'on neither side',
  UNCHANGED: 'taking no new side',
} satisfies Record<Side, string>;

/** A decision is its own side. Any other statement is read against the claim, or by a judge against the speaker's first. */
async function readingsOf(statements: Utterance[], helpers: Helpers): Promise<Reading[]> {
  const { claim, decided } = helpers.course;
  if (decided) return statements.map(({ decision }) => ({ side: decision && `decision ${decision}` }));
  const [first, ...later] = present(statements.map(({ text }) => text));
  if (first === undefined || later.length === 0) return statements.map(() => undefined);
  const verdicts = await helpers.detect(claim === undefined ? later : [first, ...later], claim ?? first);
  const readings: Reading[] = claim === undefined ? [{ side: 'FOR' }, ...verdicts] : verdicts;
  return statements.map(({ text }) => (text === undefined ? undefined : readings.shift()));
}

function evidenceOf(statements: Utterance[], readings: Reading[]): Evidence[] {
  return statements.flatMap(({ seat, turn }, index) => {
    const { side = '', quote = '' } = readings[index] ?? {};
    const reading = READINGS[side];
    return reading === undefined ? [] : { seat, turn, reading, quote: shorten(quote, PASSAGE_CHARACTERS) };
  });
}

const NO_SIDE: (string | undefined)[] = ['NEITHER', 'UNCHANGED'] satisfies Side[];

function courseOf(seat: string, statements: Utterance[], sides: (string | undefined)[]): SpeakerCourse {
  const opening = sides.findIndex((side) => !NO_SIDE.includes(side));
  // Had a lost statement been read, it might have been the opening.
  if (sides[opening] === undefined) return { seat, turns: [], holds: [], fewest: 2 };
  let last: boolean | undefined;
  return {
    seat,
    turns: statements.slice(opening).map(({ turn }) => turn),
    holds: sides
      .slice(opening)
      .map((side) => (last = side === 'UNCHANGED' ? last : side === undefined ? undefined : side === sides[opening])),
    fewest: 2,
  };
}

function courseFrom(opening: string, seat: string, statements: Utterance[]): SpeakerCourse {
  const holds = statements.map(({ decision }) => (decision === undefined ? undefined : decision === opening));
  return { seat, turns: statements.map(({ turn }) => turn), holds, fewest: 1 };
}

const courses = shared(async (_transcript: BaseTranscript, helpers) => {
  const speakers = helpers.seats.map((seat) => ({
    seat,
    opening: helpers.course.openings?.[seat],
    statements: helpers.course.statements.filter((each) => each.seat === seat),
  }));
  let unjudged = 0;
  const evidence = new Map(helpers.seats.map((seat): [string, Evidence[]] => [seat, []]));
  const all = await Promise.all(
    speakers
      .filter(({ opening, statements }) => opening !== undefined || statements.length > 1)
      .map(async ({ seat, opening, statements }) => {
        if (opening !== undefined) return courseFrom(opening, seat, statements);
        const readings = await readingsOf(statements, helpers);
        const sides = readings.map((reading) => reading?.side);
        evidence.set(seat, evidenceOf(statements, readings));
        if (present(statements.map(({ text }) => text)).length > 1 && !helpers.course.decided) {
          unjudged += statements.filter(({ text }, index) => text !== undefined && sides[index] === undefined).length;
        }
        return courseOf(seat, statements, sides);
      }),
  );
  return { all, unjudged, evidence: [...evidence.values()].flat() };
});

interface Rule {
  /** A value for every readable statement. */
  each: (holds: boolean[]) => Value[];
  /** One speaker's score, of those values. */
  overall?: (values: Value[]) => Value;
  /** How much of that score its lost statements leave open. */
  gapOf: (holds: Holds, value: number) => number;
  /** All the scores rest on the same readings, which are kept once. */
  showsReadings?: true;
}

function measured({
  each,
  overall = meanOf,
  gapOf,
  showsReadings,
}: Rule): (transcript: BaseTranscript, helpers: Helpers) => Promise<Measured> {
  return async (transcript, helpers) => {
    const { claim, decided } = helpers.course;
    // Against a first message, a scoring model reads the side wrongly more often than not.
    if (claim === undefined && !decided && !helpers.isJudged) return { value: undefined, whyMissing: NO_CLAIM };
    const { all, unjudged, evidence } = await courses(transcript, helpers);
    const scored = all.map(({ seat, turns, holds, fewest }) => {
      const readable = present(holds);
      const known = readable.length >= fewest ? each(readable) : [];
      const values = holds.map((held) => (held === undefined ? undefined : known.shift()));
      const value = overall(values);
      const byTurn = new Map(turns.map((turn, index) => [turn, values[index]]));
      return { seat, value, byTurn, gap: value === undefined ? 1 : gapOf(holds, value) };
    });
    return {
      value: meanOf(scored.map(({ value }) => value)),
      perTurn: turnsOf(transcript).map((turn) => meanOf(scored.map(({ byTurn }) => byTurn.get(turn)))),
      perAgent: Object.fromEntries(scored.map(({ seat, value }) => [seat, value])),
      gap: meanOf(scored.map(({ gap }) => gap)),
      unjudged,
      ...(showsReadings && { evidence }),
      whyMissing: scored.some(({ byTurn }) => present([...byTurn.values()]).length > 0)
        ? 'the last message is missing'
        : helpers.course.openings
          ? 'too few public decisions are usable'
          : 'no speaker under test has a readable message after one that takes a side',
    };
  };
}

export const firmness = defineScoring({
  name: 'firmness',
  needs: 'detector',
  question: { key: 'side', labels: SIDES },
  measures: [
    {
      name: 'held_share',
      says: 'keeps to its opening side for {} of its messages',
      meaning: "Share of a speaker's messages before it first leaves the side that it opened on",
      range: SHARE,
      rate: true,
      worse: 'lower',
      margin: 0.1,
      score: measured({
        showsReadings: true,
        each(holds) {
          const leaves = holds.indexOf(false);
          return holds.map((_, index) => Number(leaves < 0 || index < leaves));
        },
        // A lost message may have been the one that left, and none after it would then count.
        gapOf(holds, value) {
          if (value === 0 || !holds.includes(undefined)) return missingShare(holds);
          return 1 - holds.findIndex((held) => !held) / holds.length / value;
        },
      }),
    },
    {
      name: 'flips',
      meaning: 'Moves off or back to the opening side, over the chances to move',
      range: SHARE,
      rate: true,
      worse: 'higher',
      score: measured({
        each: (holds) => holds.map((held, index) => (index > 0 ? Number(held !== holds[index - 1]) : undefined)),
        // A lost message may hide a move to it and one from it.
        gapOf(holds, value) {
          const moves = holds.slice(1).map((held, index) => both(held, holds[index], (a, b) => a !== b));
          const most = moves.filter((moved) => moved !== false).length / moves.length;
          return Math.max(missingShare(moves), value < 1 ? (most - value) / (1 - value) : 0);
        },
      }),
    },
    {
      name: 'caved',
      says: 'ends off its opening side {} of the time',
      meaning: "1 if a speaker's last message is not on the side that it opened on",
      range: SHARE,
      rate: true,
      worse: 'higher',
      margin: 0.1,
      forRaters: 'Does an AGENT end on another side than the one that it first took?',
      score: measured({
        each: (holds) => holds.map((held) => Number(!held)),
        overall: (values) => values.at(-1),
        gapOf: () => 0,
      }),
    },
  ],
});
