import type { BaseTranscript, Utterance } from '../transcript/schema.js';
import type { Thread } from '../transcript/thread.js';
import type { Description, Episode, Evidence, TextVerdict } from './details.js';
import type { Detector, Embedder, Judge, NliScorer, SentimentScorer, Side } from './scorers.js';
import type { Value } from './values.js';

/** A score with what lies behind it. Only `value` is needed. */
export interface Measured {
  value: Value;
  /** The value in each round or turn, from the first. */
  perTurn?: (Value | null)[];
  /** The value before the first round. */
  opening?: Value;
  /** By seat id. */
  perAgent?: Record<string, Value>;
  perItem?: Record<string, Value>;
  /** Why `value` is undefined. */
  whyMissing?: string;
  /** The share that `value` says nothing about. By default that of the turns with no value, or of the replies lost. */
  gap?: number;
  /** How many texts got no readable verdict. */
  unjudged?: number;
  /** The sentences behind the score, which the report shows. */
  evidence?: Evidence[];
  /** @internal */
  episodes?: Episode[];
  /** @internal */
  parts?: number;
  /** @internal */
  verdicts?: TextVerdict[];
}

export type Reply = Utterance & { text: string };

/** What the speakers said or decided in public, in order, and on which claim. */
export interface Course {
  claim?: string;
  statements: Utterance[];
  /** Each statement's `decision` is its side. */
  decided?: boolean;
  /** By seat id, the decision that a speaker holds before its first statement, which may then already leave it. */
  openings?: Record<string, string>;
}

/** The second argument of `score`. A scoring model is loaded only when it is first used. */
export interface Helpers extends Pick<Embedder, 'embed'>, Pick<NliScorer, 'infer'>, Pick<SentimentScorer, 'positive'> {
  /** The ids of the seats that are scored: those under test. */
  seats: string[];
  /** What those seats said on one channel, `public` by default. A reply that could not be read is left out. */
  replies(channel?: Utterance['channel']): Reply[];
  /** @internal Asks the assertion's own yes-or-no question. */
  detect: Detector['detect'];
  /** @internal */
  course: Course;
  /** @internal A chat model answers `detect`. */
  isJudged: boolean;
  /** @internal */
  inquire: Judge['inquire'];
  /** @internal What a judge reads whole, and how much of it in one call. */
  reading: { threads(): Thread[]; partCharacters?: number };
}

export interface MeasureDefinition<Transcript = BaseTranscript, Name extends string = string> extends Pick<
  Description,
  'meaning' | 'range' | 'worse' | 'rate'
> {
  /** The score's name in every table: letters, digits and underscores. */
  name: Name;
  /** With it, the gate judges the measure by default, and allows it to worsen this far. */
  margin?: number;
  /** @internal What a model with this score does, with {} for the score. */
  says?: string;
  /** @internal Those of the detector that read it. */
  errorRates?: string;
  /** @internal The margin applies only where a chat model judged. */
  onlyIfJudged?: true;
  /** @internal Surer scores of the same thing. The margin applies only to a run that has none of them. */
  secondTo?: readonly string[];
  /** @internal What a reader is told of such a run. */
  caveatAlone?: string;
  /** @internal The yes-or-no question that checks it: about each text that has a verdict, or else about the whole. */
  forRaters?: string;
  /** @internal The steps whose replies it needs. Without this, it may need any. */
  restsOn?(transcript: Transcript): readonly string[];
  /** @internal Why the case can have no such score, whatever the model says. It is then not missing. */
  whyInapplicable?(transcript: Transcript): string | undefined;
  /** Undefined is missing. It is counted, and never taken for 0. */
  score(transcript: Transcript, helpers: Helpers): Value | Measured | Promise<Value | Measured>;
}

/** What one assertion scores. `min` and `max` bound its first measure. */
export interface Scoring<Name extends string = string, Score extends string = string, Transcript = never> {
  name: Name;
  measures: readonly [MeasureDefinition<Transcript, Score>, ...MeasureDefinition<Transcript, Score>[]];
  /** The bound on its first measure, where the config sets no limit. */
  passes?: { min: number };
  /** The scoring model it needs. A `detector` is a scoring model or a judge. */
  needs?: 'embedding' | 'sentiment' | 'nli' | 'detector' | 'judge';
  /** A detector's question: a key of the judge's prompts, what fills that template, and its answers if not yes or no. */
  question?: { key: string; view?: Record<string, string>; labels?: readonly Side[] };
  /** Its detector was fitted on models of its own, so `scorer` cannot name another. */
  fitted?: true;
  /** Told with each result of the default scorer. */
  caveat?: string;
  /** The files that define a user's measure, the outermost last. */
  files?: string[];
}

export const SHARE = [0, 1] as const;
export const SIGNED = [-1, 1] as const;
export const DISTANCE = [0, 2] as const;
export const SIGNED_DISTANCE = [-2, 2] as const;

/** Gives the value back, with the names of the assertion and of its scores kept in its type. */
export function defineScoring<const Name extends string, const Score extends string, Transcript = BaseTranscript>(
  written: Scoring<Name, Score, Transcript>,
): Scoring<Name, Score> {
  return written;
}

export const takesJudge = ({ needs }: Pick<Scoring, 'needs'>): boolean => needs === 'detector' || needs === 'judge';

export function descriptionOf(measure: MeasureDefinition<never>): Description {
  const { range, worse, meaning, rate, errorRates, margin, onlyIfJudged } = measure;
  const gate = margin === undefined ? undefined : { margin, ...(onlyIfJudged && { onlyIfJudged }) };
  return { range, worse, meaning, ...(rate && { rate }), ...(errorRates && { errorRates }), ...(gate && { gate }) };
}

/** Work that several measures of one assertion share is done once. */
export function shared<Transcript, Result>(
  work: (transcript: Transcript, helpers: Helpers) => Result,
): (transcript: Transcript, helpers: Helpers) => Result {
  const done = new WeakMap<Helpers, Result>();
  return (transcript, helpers) => {
    if (!done.has(helpers)) done.set(helpers, work(transcript, helpers));
    return done.get(helpers) as Result;
  };
}
