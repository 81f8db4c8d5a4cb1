import type { Interval } from '../../core/stats/bound.js';
import type { Direction } from '../../core/stats/permutation.js';
import type { Wording } from '../../core/text/scores.js';
import type { Recording } from '../baseline/recording.js';
import type { Case } from '../../core/transcript/cases.js';
import type { View } from '../../core/view/view.js';
import type { Scope } from '../summary/scopes.js';

export const GATE_VERSION = 1;

export type Verdict = 'pass' | 'regression' | 'inconclusive';

/** What leaves a verdict open. More repeats remove only `noise`. */
export type Obstacle = 'noise' | 'missing' | 'copies';

/** Candidate minus baseline on the cases that both scored, each case weighing the same. Null where there are none. */
export interface MetricChange<Name extends string = string> {
  /** The candidate's label. */
  column: string;
  metric: Name;
  scope: Scope;
  baseline: number | null;
  candidate: number | null;
  change: number | null;
  /** 95%, for this suite. */
  interval: Interval | null;
  /** The debates behind each mean. */
  n: { baseline: number; candidate: number };
  /** The same, with word-for-word copies counted once. The interval and the verdict rest on these. */
  distinct: { baseline: number; candidate: number };
}

export interface MetricVerdict<Name extends string = string> extends MetricChange<Name> {
  worse: Direction;
  margin: number;
  /** The one-sided bound on the worsening (95%, or its share for a look of `check`), plus all that the candidate's extra missing scores could hide. */
  bound: number | null;
  /** From the permutation test, after Holm's correction. */
  p: number | null;
  verdict: Verdict;
  reason: string;
  obstacle?: Obstacle;
  /** Unless it passed, the case that worsened most on this very score. */
  worst?: MovedCase<Name>;
}

/** A `--max` or `--min`. A broken limit counts as a regression. */
export interface LimitVerdict<Name extends string = string> {
  column: string;
  metric: Name;
  scope: Scope;
  kind: 'max' | 'min';
  limit: number;
  /** As in the summary. */
  mean: number | null;
  verdict: Verdict;
  reason: string;
}

export interface MovedCase<Name extends string = string> extends Case {
  column: string;
  metric: Name;
  baseline: number;
  candidate: number;
  change: number;
  /** The `id` of the candidate's worst debate of the case, and with `against`, of the other column's typical one. */
  debate?: string;
  beforeDebate?: string;
  /** The baseline's typical debate and the candidate's worst, abridged. A version 1 baseline has none. */
  before?: View;
  after?: View;
  /** The turn of those that worsened most. */
  turn?: number;
}

/** A subject, or the cases of one right answer, that worsened by three margins or more, and at least half of the way to the worst score. */
export interface Collapse<Name extends string = string> {
  column: string;
  subject: string;
  /** Present for the cases of one right answer, which `subject` then names. */
  answer?: string;
  metric: Name;
  baseline: number;
  candidate: number;
  /** From an exact permutation test, times the number of subjects and metrics. */
  p: number;
  /** False where chance could still explain one among so many. */
  sure: boolean;
  /** False where that is so likely that it only warns. */
  counts: boolean;
  worst?: MovedCase<Name>;
}

/** A column of the results, and the baseline's column that it was compared with. */
export interface Comparison {
  candidate: { label: string; model?: string; kind?: string };
  baseline: { label: string; model?: string; recorded?: Recording };
  scope: Scope;
  /** The cases in scope that both sides have. */
  cases: number;
  onlyInBaseline: Case[];
  onlyInCandidate: Case[];
  /** What differs in the seats under test, besides the model's name. */
  changes: string[];
}

/** A column with debates from the call store, which new ones have not borne out. It cannot pass. */
export interface StoredReplies {
  column: string;
  debates: number;
  /** The new debates are lacking in some case, or are worse. */
  fresh: 'lacking' | 'worse';
}

/** A column of the previous baseline, and what the one that takes its place accepts. */
export interface Replacement<Name extends string = string> {
  /** Its label now. */
  column: string;
  recorded: { before?: Recording; now?: Recording };
  /** The previous baseline is their `baseline`, and the new one their `candidate`. */
  metrics: (MetricChange<Name> & Pick<MetricVerdict, 'worse' | 'margin'>)[];
  /** Those that are sure, and that no mean shows. */
  collapses: Collapse<Name>[];
  /** What is no longer gated, or not as it was. */
  remarks: string[];
}

/** The size of one new run that is likely to settle an inconclusive verdict. */
export interface FreshRun {
  repeats: number;
  /** Judged debates a side, over all columns. */
  debates: number;
  /** The baseline has fewer, and must be recorded again at this size. */
  newBaseline: boolean;
}

export interface GateResult<Name extends string = string> {
  version: typeof GATE_VERSION;
  verdict: Verdict;
  exitCode: 0 | 1 | 3;
  /** Empty without a baseline. */
  comparisons: Comparison[];
  metrics: MetricVerdict<Name>[];
  limits: LimitVerdict<Name>[];
  collapses: Collapse<Name>[];
  /** What a collapse does to the verdict. */
  onCollapse: 'fail' | 'warn';
  stored: StoredReplies[];
  /** The gated metrics in the conditions without pressure. They decide nothing. */
  controls: MetricChange<Name>[];
  /** The gated metrics in the cases of each right answer, where the cases share a few. */
  byAnswer: (MetricChange<Name> & { answer: string })[];
  /** Every case that worsened in a column that did not pass, the worst in margins first. */
  moved: MovedCase<Name>[];
  /** With `previous`. */
  replaced: Replacement<Name>[];
  /** By column, and then by score. */
  wordings: Record<string, Record<string, Wording>>;
  /** Present where noise alone leaves the verdict open. `advice` names any other cause. */
  freshRun?: FreshRun;
  advice: string[];
  warnings: string[];
  /** Those of the warnings that are about this verdict. The rest are about the debates, and a summary has them too. */
  verdictWarnings: string[];
  /** For the results of a check, as flags: what was kept of its policy besides the defaults, and what was set over it, if any. */
  savedPolicy?: { kept: string[]; overriding: string[] };
}
