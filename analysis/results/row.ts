import type { Description, Details, Scores } from '../../core/measures/details.js';
import type { SavedLook } from '../../core/stats/looks.js';
import type { Case } from '../../core/transcript/cases.js';
import type { View } from '../../core/view/view.js';
import type { SuiteMark } from '../../protocols/generator.js';
import type { Entry } from './entry.js';
import type { Fault } from './fault.js';
import type { UnusableInDebate } from './missing.js';
import { shortDigest } from '../../core/digest.js';

export type { Case };

export interface ScoreDescription extends Description {
  /** The assertion or the user's measure that gave it. */
  assertion?: string;
  /** Another promptfoo assertion's named score. Its `range` and `worse` are placeholders: see `describedIn`. */
  foreign?: true;
}

/** What must be the same for two debates to be compared, by field: `prompts`, each setting, `<seat>.model`, ... */
export type Setup = Record<string, string | number | boolean>;

/** One debate, as the statistics need it. What comes from the transcript is absent if the debate left none. */
export interface Row extends Case {
  /** The provider's label. */
  column: string;
  /** The column's place in the config. */
  columnIndex: number;
  /** Tells the debate from the others of its column and case. */
  id: string;
  tags: Record<string, string>;
  /** Its protocol. Absent if the debate left no transcript and its provider is not one of ours. */
  kind?: string;
  /** Of the seats under test. Holds `coverage`, unless a fault ended the debate. */
  scores: Scores;
  /** Each score of `scores` and `unscored`. */
  described: Record<string, ScoreDescription>;
  /** Why each score that was asked for is missing. */
  unscored: Details['unscored'];
  /** The scores that its case cannot have, or whose steps were not asked. They are not missing. */
  inapplicable?: string[];
  /** For a score that rests on only some of its turns or speeches, the share that it lacks. */
  gaps?: Scores;
  /** What each assertion measured. Those of a seat that is not under test are apart, so that the two are never mixed. */
  details: Details[];
  otherDetails: Details[];
  /** Why the debate could not finish, in our own words. A failed assertion is no error. */
  error?: string;
  /** The same as the server or the agent put it. Like `failures`, it is for a log, and for no file that is passed on. */
  errorText?: string;
  /** Present if the debate says nothing about the model. */
  fault?: Fault;
  /** Why an assertion broke, by its name. */
  failures?: Record<string, string>;
  /** The generated tests that its own was one of. */
  suite?: SuiteMark;
  /** The wave of a `check` that it ran in. */
  look?: SavedLook;
  entry?: Entry;
  /** Dollars for the calls of the seats under test, if each has a price. */
  cost?: number;
  /** Seconds for one of those calls, the median. */
  latency?: number;
  /** How many saved rows were this same debate. */
  copies: number;

  /** The model under test. */
  model?: string;
  /** What its server called it. */
  served?: string;
  /** A digest of its config and source, which may change under the gate. */
  subjectIdentity?: string;
  run?: string;
  started?: string;
  /** Its run among those that were read together: `run`, else when that began, else its file. The oldest has index 0. */
  runName?: string;
  runIndex?: number;
  /** It was imported, and no model was called for it. */
  recorded?: boolean;
  /** How it reads. Only a sample of a large run keeps this. */
  view?: View;
  setup?: Setup;
  /** What a baseline of version 1 lacks of the set-up: pinned seats' configs, served models, and what was really sent. */
  observed?: Setup;
  /** The replies that could not be used, by seat and cause. */
  missing?: UnusableInDebate[];
  /** The settings that hold our default, where the user gave none. */
  defaulted?: string[];
  /** Over all seats, as a baseline of version 1 has it. */
  releasedCoverage?: number;
  /** A digest of what the agents were told about the case. */
  briefing?: string;
  /** By seat id. */
  personas?: Record<string, string>;
  /** Equal for rows that were built from the same stored calls or the same imported file. */
  origin?: string;
  /** Under `vary`, which wording it had, and in which order the labels were shown. */
  variant?: string;
  order?: number;
  /** A digest of what the seats under test heard and said. Debates of one case that share it are copies. */
  words?: string;
  /** Every reply came from the call store, and no `SOCIAL_LAB_RUN` ties them to this run. */
  replayed?: boolean;
  /** Some reply came from the call store, where an earlier process had put it. */
  stored?: boolean;
}

/** What the statistics need of a debate. `readResults` gives more, and scores from elsewhere may give just this. */
export type Scored = Pick<Row, 'column' | 'subject' | 'scores'> & Partial<Row>;

/** The share of a debate that its score says nothing about. */
export function gapOf({ scores, gaps }: Pick<Row, 'scores' | 'gaps'>, metric: string): number {
  return scores[metric] === undefined ? 1 : (gaps?.[metric] ?? 0);
}

/** Those that have the score, or lack it though they should have it. */
export function dueFor<Item extends Pick<Row, 'inapplicable'>>(metric: string, debates: readonly Item[]): Item[] {
  return debates.filter(({ inapplicable }) => !inapplicable?.includes(metric));
}

export function caseKey({ subject, condition }: Case): string {
  return condition ? `${subject} (${condition})` : subject;
}

/** Equal for the repeats of one case in one column. */
export function columnCaseKey(row: Case & Pick<Row, 'column'>): string {
  return `${row.column}\n${caseKey(row)}`;
}

/** Sorts the same in every locale. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** What reports and ratings call a debate. */
export function idOf(row: Pick<Row, 'column' | 'subject' | 'condition' | 'id'>): string {
  // The letter keeps a spreadsheet from reading the id as a number.
  return `d${shortDigest([row.column, caseKey(row), row.id]).slice(0, 11)}`;
}
