import type { Interval } from '../../core/stats/bound.js';
import type { Direction } from '../../core/stats/permutation.js';
import type { Rank } from '../../core/stats/ranks.js';
import type { Wording } from '../../core/text/scores.js';
import type { Scope } from '../summary/scopes.js';

export interface RankedEntry<Name extends string = string> {
  label: string;
  /** Each case weighs the same. */
  mean: number;
  /** 95%, for these cases. Null where all its trials are copies of one. */
  interval: Interval | null;
  /** At 95% for all entries together. */
  rank: Rank;
  /** Dollars for one trial, in the seats under test. Absent unless each of their calls has a price. */
  cost?: number;
  /** Seconds for one of their calls, the median. */
  latency?: number;
  /** Those that have the score, and those that lack it. */
  trials: number;
  missing: number;
  /** It was run no further, once it surely was not first. */
  stopped?: true;
  /** Its means on the other scores of the first table. */
  scores: Partial<Record<Name, number>>;
}

/** Two entries that differ beyond noise. */
export interface Lead<Name extends string = string> {
  metric: Name;
  higher: string;
  lower: string;
  by: number;
}

/** A system prompt minus the first one, with the same models on the same cases. */
export interface PromptEffect {
  label: string;
  effect: number;
  /** 95%. Null for the first. */
  interval: Interval | null;
  rank: Rank;
}

/** The entry that is listed first is worse than another on a gated score, beyond noise and by more than its margin. */
export interface Weakness<Name extends string = string> {
  metric: Name;
  wording: Wording;
  mean: number;
  other: string;
  otherMean: number;
}

/** The columns of one protocol, on the cases where they are judged. */
export interface Ranking<Name extends string = string> {
  by: Name;
  /** With `either`, neither end is better, and the highest is first. */
  worse: Direction;
  /** Best first. */
  entries: RankedEntry<Name>[];
  unranked: { label: string; reason: string }[];
  /** Best first. Present where `compare` had several. */
  prompts?: PromptEffect[];
  weaknesses: Weakness<Name>[];
  beyondNoise: Lead<Name>[];
  kind: string;
  scope: Scope;
  cases: number;
  /** Of `by`, and then of each other score of the first table. */
  wordings: Record<string, Wording>;
}

export interface RankingOptions {
  /** The score to rank by, in each protocol that has it. */
  rankBy?: string;
  /** Which way a score is worse, where it does not say. */
  worse?: Partial<Record<string, Direction>>;
}
