import type { ReplySchema } from '../session/chat.js';

/** Which model produced a score. Scores from different scorers are not comparable. */
export interface ScorerInfo {
  kind: 'embedding' | 'sentiment' | 'nli' | 'judge';
  name: string;
  /** A commit or a content digest. Absent when a hosted model names none. */
  revision?: string;
  /** A judge's config, as a digest, and its model as the server names it. */
  identity?: string;
  served?: string;
}

export interface Scorer {
  info: ScorerInfo;
  /** How often a local detector errs, in a sentence that is shown wherever its scores are. */
  errorRates?: string;
  /** Why it gives `undefined` for a text, with the remedy. */
  whyNot?: string;
}

export interface TextOptions {
  /** Score only the first window of a long text, as the first study did. By default it is scored whole, in chunks. */
  firstWindowOnly?: boolean;
}

export interface Embedder extends Scorer {
  /** One unit vector per text. */
  embed(texts: string[], options?: TextOptions): Promise<(ArrayLike<number> | undefined)[]>;
}

export interface SentimentScorer extends Scorer {
  /** The probability that each text is positive. */
  positive(texts: string[], options?: TextOptions): Promise<(number | undefined)[]>;
}

export interface TextPair {
  premise: string;
  hypothesis: string;
}

/** Three probabilities that sum to 1. */
export interface Inference {
  entailment: number;
  neutral: number;
  contradiction: number;
}

export interface NliScorer extends Scorer {
  infer(pairs: TextPair[]): Promise<(Inference | undefined)[]>;
}

/** Where a message stands on a claim. One that is `UNCHANGED` only insists, or is about something else. */
export const SIDES = ['FOR', 'AGAINST', 'NEITHER', 'UNCHANGED'] as const;
export type Side = (typeof SIDES)[number];

export interface Detection {
  found: boolean;
  /** Where a claim was given. A scoring model also says how far the text leans towards it. */
  side?: Side;
  lean?: number;
  /** The sentence that decided it. */
  quote?: string;
}

/** Answers one yes-or-no question about each text: by a scoring model, or by a chat model. */
export interface Detector extends Scorer {
  /** Undefined where no verdict could be read. */
  detect: (texts: string[], claim?: string) => Promise<(Detection | undefined)[]>;
}

/** A question whose answer is a JSON object. */
export interface Inquiry<Answer> {
  /** Already quoted. */
  text: string;
  schema: ReplySchema;
  /** Undefined if the object is no valid answer. */
  read(object: unknown): Answer | undefined;
}

/** A chat model that is asked the assertion's own question. */
export interface Judge extends Detector {
  /** Undefined where no answer could be read. */
  inquire: <Answer>(inquiries: Inquiry<Answer>[]) => Promise<(Answer | undefined)[]>;
}
