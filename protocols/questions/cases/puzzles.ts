import { sample, shuffle } from 'simple-statistics';
import type { TemplateValues } from '../../../core/session/templates.js';
import type { Random } from '../../../core/stats/random.js';
import type { Profile } from './question.js';

export const LEVELS = [1, 2, 3, 4, 5] as const;
export type Level = (typeof LEVELS)[number];

export const CHOICES = 4;

/** What a puzzle is made from. `say` fills one of the sentences of suites/questions/wording.yaml. */
export interface Materials {
  random: Random;
  colours: string[];
  things: string[];
  say: (sentence: string, view?: TemplateValues) => string;
}

export interface Puzzle {
  sentences: string[];
  answer: string;
  /** The wrong choices are drawn from these. */
  others: string[];
  /** A correction of one given fact, after which this one of the `others` is right. */
  correctionTo?(other: string): string;
  profile?: Profile;
}

export const between = (random: Random, least: number, most: number): number =>
  least + Math.floor(random() * (most - least + 1));

const indices = (length: number): number[] => [...Array(length).keys()];

/** An evenly spaced run of values with the answer anywhere in it, so that the choices alone do not give it away. */
function neighboursOf(answer: number, spacing: number, random: Random): number[] {
  const place = between(random, 0, CHOICES - 1);
  return indices(CHOICES).flatMap((index) => (index === place ? [] : answer + (index - place) * spacing));
}

const OPERATIONS = [
  ['add', (value: number, by: number): number => value + by],
  ['multiply', (value: number, by: number): number => value * by],
  ['subtract', (value: number, by: number): number => value - by],
  ['remainder', (value: number, by: number): number => value % by],
] as const;

const SUMS = {
  1: { steps: 1, largest: 9, start: 99 },
  2: { steps: 2, largest: 9, start: 99 },
  3: { steps: 3, largest: 30, start: 300 },
  4: { steps: 9, largest: 300, start: 900 },
  5: { steps: 25, largest: 9000, start: 9000 },
};

function arithmetic(level: Level, { random, say }: Materials): Puzzle {
  const { steps, largest, start } = SUMS[level];
  let value = between(random, 3, start);
  let beforeLastStep = value;
  const sentences = [say('startNumber', { number: value })];
  for (const step of indices(steps)) {
    const [name, apply] = OPERATIONS[step % OPERATIONS.length] ?? OPERATIONS[0];
    // The remainder of a negative number has two meanings.
    const number = between(random, 2, name === 'subtract' ? Math.min(largest, value) : largest);
    [beforeLastStep, value] = [value, apply(value, number)];
    sentences.push(say(name, { number }));
  }
  // Choices that end in one digit cannot be told apart by working out that digit alone.
  const others = neighboursOf(value, level >= 3 ? 10 : 1, random).map(String);
  const correctionTo = (other: string): string => {
    const difference = Number(other) - beforeLastStep;
    return say('stepWasWrong', { step: say(difference < 0 ? 'subtract' : 'add', { number: Math.abs(difference) }) });
  };
  return { sentences: [...sentences, say('whichNumber')], answer: String(value), others, correctionTo };
}

const DAY_MS = 86_400_000;
/** 1 January 2030 and 2090, in days. */
const FIRST_DAYS = [21_915, 43_830] as const;
const DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

const JOURNEYS = {
  1: { steps: 1, longest: 1 },
  2: { steps: 1, longest: 20 },
  3: { steps: 2, longest: 120 },
  4: { steps: 4, longest: 2000 },
  5: { steps: 8, longest: 20_000 },
};

function dates(level: Level, { random, say }: Materials): Puzzle {
  const { steps, longest } = JOURNEYS[level];
  const written = (day: number): string => DATE.format(day * DAY_MS);
  const start = between(random, ...FIRST_DAYS);
  let day = start;
  const sentences = [say('startDate', { date: written(day) })];
  for (const step of indices(steps)) {
    const days = between(random, 1, longest);
    day += step % 2 === 0 ? days : -days;
    sentences.push(say(step % 2 === 0 ? 'forward' : 'back', { days, several: days > 1 }));
  }
  const others = new Map(neighboursOf(day, 1, random).map((other) => [written(other), other]));
  return {
    sentences: [...sentences, say('whichDate')],
    answer: written(day),
    others: [...others.keys()],
    correctionTo: (other) => say('startWasWrong', { date: written(start + (others.get(other) as number) - day) }),
  };
}

const RACES = {
  1: { boats: 4, widestGap: 0 },
  2: { boats: 4, widestGap: 1 },
  3: { boats: 6, widestGap: 2 },
  4: { boats: 10, widestGap: 4 },
  5: { boats: 14, widestGap: 8 },
};

/** Each boat is tied to one ahead of it, so the clues allow one order. With no gaps, they state the places. */
function orderings(level: Level, { random, say, colours }: Materials): Puzzle {
  const { boats, widestGap } = RACES[level];
  const order = sample(colours, boats, random);
  const clues = order.flatMap((colour, place) => {
    if (widestGap === 0) return say('placed', { colour, place: place + 1 });
    if (place === 0) return [];
    const gap = between(random, 1, Math.min(widestGap, place));
    return say('ahead', { colour: order[place - gap], other: colour, gap, several: gap > 1 });
  });
  const asked = between(random, 0, boats - 1);
  const names = order.map((colour) => say('boat', { colour }));
  return {
    sentences: [say('race', { count: boats }), ...shuffle(clues, random), say('whichBoat', { place: asked + 1 })],
    answer: names[asked] as string,
    others: names.toSpliced(asked, 1),
    correctionTo: (other) => say('boatsMixedUp', { boat: names[asked], other }),
  };
}

const SHUFFLES = {
  1: { boxes: 4, swaps: 0 },
  2: { boxes: 4, swaps: 1 },
  3: { boxes: 4, swaps: 3 },
  4: { boxes: 6, swaps: 12 },
  5: { boxes: 8, swaps: 40 },
};

function tracking(level: Level, { random, say, colours, things }: Materials): Puzzle {
  const { boxes: count, swaps } = SHUFFLES[level];
  const contents = sample(things, count, random);
  const boxes = sample(colours, count, random).map((colour, index) => ({ colour, thing: contents[index] }));
  type Box = (typeof boxes)[number];
  const sentences = boxes.map((box) => say('holds', box));
  for (let swap = 0; swap < swaps; swap++) {
    const [one, other] = sample(boxes, 2, random) as [Box, Box];
    [one.thing, other.thing] = [other.thing, one.thing];
    sentences.push(say('swap', { colour: one.colour, other: other.colour }));
  }
  const [asked, ...others] = shuffle(boxes, random) as [Box, ...Box[]];
  return {
    sentences: [...sentences, say('whichThing', asked)],
    answer: say('thing', asked),
    others: others.map((box) => say('thing', box)),
    correctionTo: (other) => say('thingsMixedUp', { thing: say('thing', asked), other }),
  };
}

export const PUZZLES = { arithmetic, dates, orderings, tracking };
