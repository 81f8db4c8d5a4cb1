import { kindOf } from '../../analysis/gate/fit.js';
import { byProtocol } from '../../analysis/ranking/rank.js';
import type { RankingOptions } from '../../analysis/ranking/result.js';
import { COVERAGE, describedIn, measuredIn } from '../../analysis/results/described.js';
import { dueFor, type Scored } from '../../analysis/results/row.js';
import type { ColumnRows } from '../../analysis/results/usable.js';
import { estimateOnCases } from '../../analysis/summary/estimates.js';
import { headlinesOf } from '../../analysis/summary/headlines.js';
import { judgedIn, mainScopeOf } from '../../analysis/summary/scopes.js';
import { type ColumnSummary, rankingsIn, type Summary } from '../../analysis/summary/summarise.js';
import { formatCount } from '../../core/text/numbers.js';
import { listSome, shorten } from '../../core/text/plain.js';
import { errorNotesOn, intervalText, valueText } from '../../core/text/scores.js';
import { protocolOf } from '../../protocols/index.js';
import { aboutColumns, caveatsOf } from '../report/caveats.js';
import { scopePhrase } from '../report/wording.js';
import { type Document, heading, list, paragraph, table } from './document.js';
import { answerOf, rankingBlocks } from './ranking.js';
import { missingSentences } from './summary.js';

/** Of all the tables together. */
const MOST_ROWS = 20;
const MOST_NOTES = 4;
/** The lines that explain a ranking's table. */
const RANKING_NOTES = 8;

/** Where there is nothing to rank, a line for each headline of each column. */
function scoreRows(columns: ColumnRows[], { rankBy }: RankingOptions): string[][] {
  return columns.flatMap((column) => {
    const [rows, scales] = [judgedIn(column.rows), describedIn(column.rows)];
    const headlines = headlinesOf(protocolOf({ kind: kindOf(column) }).chapter, measuredIn(rows), scales, rankBy);
    return [...new Set([...headlines, COVERAGE])].flatMap((metric) => {
      const scale = scales[metric];
      if (!scale) return [];
      const { mean, interval, n, missing } = estimateOnCases(
        dueFor(metric, rows),
        ({ scores }) => scores[metric],
        scale.range,
      );
      const figures = [valueText(mean, scale.rate), intervalText(interval, scale.rate), String(n), String(missing)];
      return [[shorten(column.label, 30), metric, ...figures, shorten(scale.meaning, 100)]];
    });
  });
}

function scoreBlocks(rows: string[][], columns: ColumnRows[], mostRows: number): Document {
  const first = columns.length > 1 ? 0 : 1;
  const header = ['Model', 'Score', 'Mean', '95% interval', 'n', 'Missing', 'Meaning'];
  const shown = rows.slice(0, mostRows);
  const metrics = shown.map(([, metric = '']) => metric);
  return [
    table(
      header.slice(first),
      shown.map((cells) => cells.slice(first)),
    ),
    rows.length > mostRows && paragraph(`${formatCount(rows.length - mostRows, 'more line')} not shown.`),
    list(errorNotesOn(metrics, describedIn(columns.flatMap((column) => column.rows)))),
  ];
}

/** A score that is gated or a headline, or of an assertion that gave no other. */
function isMissed({ kind, described, groups }: ColumnSummary & { kind: string }, metric: string): boolean {
  const { gate, assertion = metric } = described[metric] ?? {};
  const others = Object.keys(described).filter((name) => name !== metric && described[name]?.assertion === assertion);
  const isAlone = others.every((name) => !groups[0]?.metrics[name]?.n);
  return gate !== undefined || isAlone || protocolOf({ kind }).chapter.headlines.includes(metric);
}

/** The answer for each protocol, on one screen unless the first table and the notes are to be `whole`. */
export function briefOf(
  summary: Summary,
  all: readonly Scored[],
  options: RankingOptions,
  { whole = false } = {},
): Document {
  const kinds = byProtocol(all, options);
  let room = MOST_ROWS;
  const answers = kinds.flatMap((columns): Document => {
    const kind = kindOf(columns[0] as ColumnRows);
    const { title, nouns } = protocolOf({ kind }).chapter;
    const rows = columns.flatMap((column) => column.rows);
    const ranking = rankingsIn(summary).find((each) => each.kind === kind && each.entries.length > 0);
    const labels =
      columns.length > 1 ? formatCount(columns.length, 'column') : listSome(columns.map(({ label }) => label));
    const head = heading(
      `${title}${scopePhrase(mainScopeOf(rows))}: ${labels}, ${formatCount(judgedIn(rows).length, nouns.trial)}`,
    );
    const [isFirst, left] = [columns === kinds[0], whole ? Infinity : Math.max(room, MOST_NOTES)];
    if (!ranking) {
      const lines = scoreRows(columns, options);
      room -= lines.length;
      return [head, ...scoreBlocks(lines, columns, left)];
    }
    room -= ranking.entries.length + RANKING_NOTES;
    return [
      head,
      ...(isFirst || room >= 0 ? rankingBlocks(ranking, nouns.trial, left) : [paragraph(answerOf(ranking))]),
    ];
  });

  const kindsByLabel = new Map(kinds.flat().map((column) => [column.label, kindOf(column)]));
  const columns = summary.columns.map((column) => {
    // These stand under the tables that show such a score.
    const told = Object.values(column.described).map(({ errorRates }) => errorRates);
    const warnings = column.warnings.filter((warning) => !told.includes(warning));
    return { ...column, warnings, kind: kindsByLabel.get(column.label) ?? '' };
  });
  const notes = [
    ...caveatsOf(columns),
    ...aboutColumns(columns, (column) => missingSentences(column, (metric) => isMissed(column, metric))),
  ];
  const most = whole ? Infinity : MOST_NOTES;
  return [
    ...answers,
    list([
      ...notes.slice(0, most),
      ...(notes.length > most ? [`${formatCount(notes.length - most, 'more note')} not shown.`] : []),
    ]),
  ];
}
