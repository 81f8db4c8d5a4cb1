import type { Collapse, LimitVerdict, MetricVerdict, Verdict } from '../../analysis/gate/result.js';
import type { Episode } from '../../core/measures/details.js';
import type { ChapterSpec, FigureSpec } from '../../core/view/chapter.js';
import type { View } from '../../core/view/view.js';
import type { DocumentBlock, TableBlock } from '../text/document.js';
import type { Figure, ShownMean } from './figure.js';
import type { DebateFilter, TranscriptLink } from './links.js';
import type { Prose, Sentence } from './sentence.js';

/** What a reader is told of a score. */
export interface ScoreInfo {
  meaning: string;
  /** A share, which reads best as a percentage. */
  rate: boolean;
  range?: readonly [number, number];
  errorRates?: string;
}

/** By name, in the order in which they are shown. */
export type ScoreInfos = Record<string, ScoreInfo>;

/** What the list of debates knows of each one. */
export interface DebateEntry {
  /** The same for the same debate in every report. */
  id: string;
  kind: string;
  /** The column's label. */
  model: string;
  subject: string;
  condition?: string;
  conditionKind?: string;
  /** Present if the results hold several runs. */
  run?: string;
  /** Tells it from the others of its model, case and run: "repeat 2". */
  which?: string;
  tags?: Record<string, string>;
  scores: Record<string, number | undefined>;
  /** The mark of each turn, if any has one. */
  marks?: (string | null)[];
  /** Who gave no usable reply, and why. */
  missing?: string[];
  error?: string;
}

/** The words of one debate, and all else that only its own page shows. */
export interface DebateRecord {
  view: View;
  /** Why each missing score is missing. */
  unscored?: Record<string, string | undefined>;
  /** The sentences behind a score. */
  evidence?: { metric: string; text: string }[];
  /** What each message was read as, and how far to trust that. */
  readings?: { turn: number; speaker: string; reading: string; quote: string }[];
  episodes?: Episode[];
  setUp?: [term: string, fact: string][];
}

export interface ScoreRow {
  model: string;
  /** Absent where a row counts something other than debates. */
  debates?: DebateFilter;
  count: number;
  errored: number;
  rank?: string;
  /** One for each of the table's. */
  expenses?: string[];
  means: Record<string, ShownMean | undefined>;
}

export interface ScoreTable {
  title: string;
  /** What a row stands for, and what its `count` counts. */
  rowLabel: string;
  countLabel: string;
  metrics: string[];
  /** Present in a ranking: the titles of its columns on cost and latency. */
  expenses?: string[];
  rows: ScoreRow[];
}

export interface CaseStudy {
  title: string;
  metric: string;
  lowest?: boolean;
  debates: DebateEntry[];
}

/** The replies that one seat of one model lost to one cause. */
export interface Loss {
  model: string;
  seat: string;
  cause: string;
  replies: number;
  debates: DebateFilter;
  count: number;
  /** A debate's id. */
  example: string;
}

/** All that the report says of one protocol's debates. */
export interface Chapter extends Pick<ChapterSpec, 'title' | 'question' | 'introduction' | 'nouns' | 'marks'> {
  kind: string;
  turnScores: string[];
  tracks?: FigureSpec<'tracks'>;
  /** Absent where a gate's verdict on these very columns is the answer. */
  answer?: Sentence;
  /** Who has no rank, and why. */
  leftOut: Sentence[];
  /** What else the scores show. */
  findings: Sentence[];
  /** How to read the first table. */
  method: string;
  scoreboard: ScoreTable;
  prompts: DocumentBlock[];
  general?: { title: string; note: string; table: ScoreTable };
  losses: Loss[];
  /** The overview shows the first. */
  figures: Figure[];
  /** The figures that these results cannot give, and what each needs. */
  absent: string[];
  caseStudies: CaseStudy[];
  /** Every score of `summary`. */
  tables: ScoreTable[];
}

export interface WorsenedCase {
  metric: string;
  subject: string;
  name: string;
  baseline: number;
  candidate: number;
  change: number;
  transcript?: TranscriptLink;
}

export interface GateComparison {
  title: Sentence;
  /** What differs in the seats under test. */
  changes: string[];
  /** Those that failed come first, each with its own worst case. */
  metrics: (Omit<MetricVerdict, 'worst'> & { worst?: WorsenedCase })[];
  collapses: (Omit<Collapse, 'worst'> & { worst?: WorsenedCase })[];
  /** Worst first, and those of a metric that failed before the others. */
  worsened: WorsenedCase[];
}

export interface GateView {
  verdict: Verdict;
  headline: Sentence;
  /** What a replaced baseline accepts. */
  replaced: DocumentBlock[];
  comparisons: GateComparison[];
  limits: (LimitVerdict & { debates: DebateFilter })[];
  /** Advice, and the warnings that are not among the report's caveats. */
  remarks: string[];
  /** What `gate` prints. */
  blocks: DocumentBlock[];
}

/** All that is said of ratings, in any format. */
export interface RatingsAccount {
  /** "Rated", and the first of the scores that the protocol sets ratings against. */
  title: string;
  findings: Prose[];
  means: TableBlock;
  agreement: TableBlock;
}

export interface RatingsView extends RatingsAccount {
  comments: { rater: string; rating: number | null; text: string; debate: string; turn: number }[];
  figure: Figure;
}

export interface OverTimeView {
  question: string;
  findings: Sentence[];
  figures: Figure[];
  runs: TableBlock;
}

/** The debates in which a judge found something amiss. */
export interface Review {
  findings: Sentence[];
  items: { debate: Pick<DebateEntry, 'id' | 'model' | 'subject' | 'condition'>; episodes: Episode[] }[];
  /** Where the items are not all: a list for each score. */
  rest: { metric: string; debates: DebateFilter }[];
}

export interface Report {
  headline: string;
  /** Where imported debates came from. */
  sources: string[];
  /** What a reader should know before trusting the numbers. */
  caveats: Sentence[];
  scores: ScoreInfos;
  /** The name of the one score that every debate has. */
  coverageScore: string;
  scorers: TableBlock;
  gate?: GateView;
  review?: Review;
  /** What people's yes-or-no ratings say of each judged score. */
  corrections?: DocumentBlock[][];
  overTime?: OverTimeView;
  chapters: Chapter[];
  ratings?: RatingsView;
  debates: DebateEntry[];
  /** The baseline's debates that the verdict links to. They are in no list and no number. */
  oldDebates?: DebateEntry[];
  /** Present if some transcripts did not fit. */
  leftOut?: string;
}

/** The debates behind the marks that no other filter picks out, by name: a 1 or a 0 for each of `Report.debates`. */
export type Subsets = Record<string, string>;

/** The page's data is one JSON script. The subsets and each transcript are others, parsed when needed. */
export const PAGE_ID = 'page';
export const REPORT_SCRIPT_ID = 'report';
export const SUBSETS_SCRIPT_ID = 'subsets';
