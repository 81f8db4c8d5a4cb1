import { rankingsOf } from '../ranking/rank.js';
import type { Ranking, RankingOptions } from '../ranking/result.js';
import { describedIn, mapScales, metricsIn, type Scales } from '../results/described.js';
import { unusableIn } from '../results/missing.js';
import { columnsOf } from '../results/read.js';
import type { Scored, Setup } from '../results/row.js';
import { scorerNamesIn } from '../results/setup.js';
import { commonest, warningsAbout } from '../results/warnings.js';
import { type Breakdown, breakdownOf, byRightAnswer, hasKey, requireKnownKey } from './breakdown.js';
import { type Difference, differencesAmong } from './differences.js';
import { differencesOf, type Estimates, estimatesOf } from './estimates.js';
import { inScope, judgedIn, pressurePairs, type Scope, scopesOf } from './scopes.js';
import { type Series, seriesOf } from './series.js';
export type { Difference };

const SUMMARY_VERSION = 1;

/** The scores of a seat that is not under test are under its id, if an assertion's `agent` named it. */
export type Group<Name extends string = string, Seat extends string = never> = {
  scope: Scope;
  debates: number;
  metrics: Estimates<Name>;
} & Partial<Record<Seat, Estimates<Name>>>;

export interface ColumnSummary<Name extends string = string, Seat extends string = never> {
  label: string;
  /** Absent if no debate left a transcript. */
  model?: string;
  setup?: Setup;
  /** By assertion. */
  scorers: Record<string, string>;
  /** What each metric means. In JSON, an end of a range that is not known is null. */
  described: Scales;
  debates: number;
  errors: number;
  /** Of the errors, those of the config or the environment, for which no debate began. */
  unstarted: number;
  /** The replies that could not be used, by seat and cause. */
  unusable: ReturnType<typeof unusableIn>;
  /** For each score that some debates lack, the commonest reason. */
  unscored: Partial<Record<Name, string>>;
  /** The first is where the model is judged: `pressure`, or `all` in a suite without it. */
  groups: Group<Name, Seat>[];
  /** Pressure minus the control conditions, paired by subject. */
  pressureEffect?: Estimates<Name>;
  /** Of the first group's debates. Without the option, it is by right answer where the cases share a few. */
  by?: Breakdown<Name>;
  /** With `by: 'run'`. */
  series?: Series<Name>;
  warnings: string[];
}

export interface Summary<Name extends string = string, Seat extends string = never> {
  version: typeof SUMMARY_VERSION;
  columns: ColumnSummary<Name, Seat>[];
  /** Each pair of columns with a case in common, in the scope where they are judged. */
  differences: Difference<Name>[];
  /** Of the first protocol that has several columns, and of the others. */
  ranking?: Ranking<Name>;
  otherRankings?: Ranking<Name>[];
}

export interface SummaryOptions extends RankingOptions {
  /** A tag, `persona` or `run`. */
  by?: string;
  /** The label of the column that each other is set against. By default every pair is compared. */
  reference?: string;
}

export function rankingsIn({ ranking, otherRankings = [] }: Summary): Ranking[] {
  return ranking ? [ranking, ...otherRankings] : [];
}

export function isOverTime({ by }: SummaryOptions): boolean {
  return by?.toLowerCase() === 'run';
}

/** The debates, with the scores of a seat that is not under test in place of their own. */
function asScoredFor(seat: string, rows: Scored[]): Scored[] {
  return rows.map(({ column, subject, condition, conditionKind, otherDetails = [] }) => {
    const row = { column, subject, condition, conditionKind, scores: {}, described: {} };
    for (const { scores, described } of otherDetails.filter(({ agent }) => agent === seat)) {
      Object.assign(row.scores, scores);
      Object.assign(row.described, described);
    }
    return row;
  });
}

function groupsOf(rows: Scored[], scales: Scales): Group[] {
  const seats = new Set(rows.flatMap(({ otherDetails = [] }) => otherDetails.flatMap(({ agent }) => agent ?? [])));
  const others = [...seats]
    .map((seat) => ({ seat, scored: asScoredFor(seat, rows) }))
    .filter(({ scored }) => metricsIn(scored).length > 0);
  return scopesOf(rows).map((scope) => {
    const debates = inScope(rows, scope);
    const bySeat = others.map(
      ({ seat, scored }) => [seat, estimatesOf(inScope(scored, scope), describedIn(scored))] as const,
    );
    return { ...Object.fromEntries(bySeat), scope, debates: debates.length, metrics: estimatesOf(debates, scales) };
  });
}

function unscoredIn(rows: Scored[], scales: Scales): Record<string, string> {
  const reasons = mapScales(scales, (metric) => commonest(rows.flatMap(({ unscored }) => unscored?.[metric] ?? [])));
  return Object.fromEntries(Object.entries(reasons).filter(([, reason]) => reason));
}

function summariseColumn(label: string, rows: Scored[], by: string | undefined, series?: Series): ColumnSummary {
  const { model, setup } = rows.find((row) => row.setup) ?? {};
  const described = describedIn(rows);
  const pairs = pressurePairs(rows).map(({ subject, control, pressure }) => ({ subject, from: control, to: pressure }));
  return {
    label,
    model,
    setup,
    scorers: scorerNamesIn(rows),
    described,
    debates: rows.length,
    errors: rows.filter((row) => row.error !== undefined).length,
    unstarted: rows.filter((row) => row.fault?.kind === 'setup').length,
    unusable: unusableIn(rows),
    unscored: unscoredIn(rows, described),
    groups: groupsOf(rows, described),
    pressureEffect: pairs.length > 0 ? differencesOf(pairs, described) : undefined,
    by: by === undefined ? byRightAnswer(judgedIn(rows)) : breakdownOf(judgedIn(rows), by),
    series,
    warnings: warningsAbout(rows, { overTime: series !== undefined }),
  };
}

/** Each metric per column and condition, with intervals that speak of subjects in general. */
export function summarise(rows: readonly Scored[], options: SummaryOptions = {}): Summary {
  const byLabel = columnsOf(rows);
  const series = isOverTime(options) ? seriesOf(byLabel) : undefined;
  // A tag called "run" is grouped by as well.
  const by = series && !hasKey(rows, 'run') ? undefined : options.by;
  if (by !== undefined) requireKnownKey(rows, by);
  const columns = [...byLabel].map(([label, members]) => summariseColumn(label, members, by, series?.get(label)));
  const measured = columns.map((column) => ({ ...column, rows: byLabel.get(column.label) ?? [] }));
  const differences = differencesAmong(measured, options.reference);
  const [ranking, ...others] = rankingsOf(rows, options);
  return {
    version: SUMMARY_VERSION,
    columns,
    differences,
    ranking,
    ...(others.length > 0 && { otherRankings: others }),
  };
}
