import type { Scores } from '../../core/measures/details.js';
import { groupBy } from '../../core/stats/group-by.js';
import type { Case } from '../../core/transcript/cases.js';
import type { View } from '../../core/view/view.js';
import { describedIn, metricsIn, type Scales } from '../results/described.js';
import { type Fingerprint, fingerprintOf, sortedByKey } from '../results/fingerprint.js';
import { columnsOf } from '../results/read.js';
import { caseKey, compareText, type ScoreDescription, type Scored } from '../results/row.js';
import { conditionKindOf, judgedIn } from '../summary/scopes.js';
import type { Recording } from './recording.js';
import { keptViewOf, typicalOf } from './typical.js';

export const BASELINE_VERSION = 3;

/** `words` is kept only where another debate of the case has the same. */
export type KeptDebate = Pick<Scored, 'scores' | 'gaps' | 'inapplicable' | 'order' | 'origin' | 'words'>;

export interface KeptCase extends Case {
  /** Present if it was recorded apart from its column. */
  recorded?: Recording;
  briefing?: string;
  debates: KeptDebate[];
  /** The debate whose scores are nearest to the case's means, abridged. */
  typical?: View;
}

/** One side of a comparison: the scores of each debate, and the fingerprint of the set-up that gave them. */
export interface KeptColumn extends Fingerprint {
  label: string;
  /** Present if an earlier release recorded it. It says what the column cannot tell. */
  version?: 1 | 2;
  recorded?: Recording;
  described?: Record<string, ScoreDescription>;
  cases: KeptCase[];
}

export interface Baseline {
  /** Version 1 has only `label`, `model`, `setup`, `scorers` and the debates, and counts coverage over all seats. */
  version: 1 | 2 | typeof BASELINE_VERSION;
  columns: KeptColumn[];
}

/** Both sides of a gate are rounded alike, so scores that were equal stay equal. */
function rounded(scores: Scores, metrics: string[]): Scores {
  const kept: Scores = {};
  for (const metric of metrics) {
    const score = scores[metric];
    if (typeof score === 'number') kept[metric] = Math.round(score * 1e6) / 1e6;
  }
  return kept;
}

function among(names: string[] = [], metrics: string[]): string[] | undefined {
  const kept = names.filter((name) => metrics.includes(name));
  return kept.length > 0 ? kept : undefined;
}

/** A debate with a fault has no score here, since none of them speaks of the model. */
function keptCase(rows: [Scored, ...Scored[]], metrics: string[]): KeptCase {
  const copies = groupBy(rows, ({ words }) => words);
  const debates = rows
    .map(({ scores, gaps, inapplicable, order, origin, words, fault }) => ({
      scores: rounded(fault ? {} : scores, metrics),
      gaps: gaps && rounded(gaps, metrics),
      inapplicable: among(inapplicable, metrics),
      order,
      origin,
      words: copies.get(words)?.length === 1 ? undefined : words,
    }))
    .map((debate) => ({ debate, line: JSON.stringify(debate) }))
    .sort((a, b) => compareText(a.line, b.line))
    .map(({ debate }) => debate);
  const { subject, condition } = rows[0];
  const conditionKind = conditionKindOf(rows.find((row) => row.conditionKind) ?? rows[0]);
  const [answer, briefing] = [rows.find((row) => row.answer)?.answer, rows.find((row) => row.briefing)?.briefing];
  return { subject, condition, conditionKind, answer, briefing, debates };
}

export function keptColumn(label: string, rows: readonly Scored[]): KeptColumn {
  const metrics = metricsIn(rows);
  const described = Object.entries(describedIn(rows)).map(
    ([metric, { says, ...scale }]): [string, ScoreDescription] => {
      // What is not known of another assertion's score is worked out from its values each time.
      const { range, worse = 'either', foreign } = scale;
      return [metric, { ...scale, range: foreign ? [0, 1] : [range[0], range[1]], worse }];
    },
  );
  const cases = [...groupBy(rows, caseKey)].sort(([a], [b]) => compareText(a, b));
  const kept = cases.map(([, debates]) => keptCase(debates, metrics));
  return { label, ...fingerprintOf(rows), described: sortedByKey(described), cases: kept };
}

/** The same with a typical debate of each case, and without the debates that say nothing of the model. */
export function baselineColumn(label: string, all: readonly Scored[], commit?: string): KeptColumn {
  const rows = all.filter(({ fault }) => !fault);
  const [column, scales, byCase] = [keptColumn(label, rows), describedIn(rows), groupBy(rows, caseKey)];
  const judged = new Set(judgedIn(column.cases));
  for (const each of column.cases) {
    const view = typicalOf(byCase.get(caseKey(each)) ?? [], scales)?.view;
    each.typical = view && (judged.has(each) ? keptViewOf(view, Object.keys(scales)) : keptViewOf(view, [], 'control'));
  }
  const date = rows.reduce((last, { started = '' }) => (started > last ? started : last), '').slice(0, 10) || undefined;
  const { label: own, ...rest } = column;
  return { label, ...((date ?? commit) && { recorded: { date, commit } }), ...rest };
}

/** What a later run is gated against. The same debates give the same baseline, in whatever order they come. */
export function baselineOf(rows: readonly Scored[], commit?: string): Baseline {
  const columns = [...columnsOf(rows)].sort(([a], [b]) => compareText(a, b));
  return {
    version: BASELINE_VERSION,
    columns: columns.map(([label, members]) => baselineColumn(label, members, commit)),
  };
}

export function debatesIn(cases: readonly KeptCase[]): KeptDebate[] {
  // Several times as fast as flatMap, and every verdict asks for this often.
  const all: KeptDebate[] = [];
  for (const { debates } of cases) for (const debate of debates) all.push(debate);
  return all;
}

/** The column's metrics. `others` are more debates, whose values may show that a range is wider. */
export function scalesOf({ described, cases }: KeptColumn, others: KeptDebate[] = []): Scales {
  const own = metricsIn(debatesIn(cases));
  const scales = describedIn([{ scores: {}, described }, ...debatesIn(cases), ...others]);
  return Object.fromEntries(Object.entries(scales).filter(([metric]) => own.includes(metric)));
}
