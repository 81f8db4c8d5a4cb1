import type { Breakdown } from '../../analysis/summary/breakdown.js';
import type { Estimates } from '../../analysis/summary/estimates.js';
import type { ColumnSummary, Group, Summary } from '../../analysis/summary/summarise.js';
import { groupBy } from '../../core/stats/group-by.js';
import { formatChange, formatCount, formatInterval, formatNumber, formatP } from '../../core/text/numbers.js';
import { shorten } from '../../core/text/plain.js';
import { casesText, columnName, scopeName } from '../report/wording.js';
import { type Document, heading, label, list, paragraph, table, type TableBlock, warningList } from './document.js';

const ESTIMATE_HEADER = ['Mean', '95% interval', 'SD', 'n', 'Missing'];
const DIFFERENCE_HEADER = ['Metric', 'Difference', '95% interval', 'SD', 'Pairs', 'Missing'];

/** The scores of seats that are not under test. A group holds each under its seat's id. */
export function otherSeatsIn({ scope, debates, metrics, ...bySeat }: Group): Record<string, Estimates> {
  return bySeat;
}

function estimateRows(estimates: Estimates, format = formatNumber): string[][] {
  return Object.entries(estimates).flatMap(([metric, estimate]) => {
    if (!estimate) return [];
    const { mean, interval, sd, n, missing } = estimate;
    return [[metric, format(mean), formatInterval(interval), formatNumber(sd), String(n), String(missing)]];
  });
}

/** A metric's groups stand together, since they are what a reader compares. */
function groupedTable(key: string, groups: [name: string, metrics: Estimates][], suffix = ''): TableBlock {
  const rows = groups.flatMap(([name, metrics]) =>
    estimateRows(metrics).map(([metric = '', ...cells]) => [metric + suffix, name, ...cells]),
  );
  return table(['Metric', key, ...ESTIMATE_HEADER], [...groupBy(rows, ([metric]) => metric).values()].flat());
}

function breakdownBlocks({ key, groups, untagged, spread }: Breakdown): Document {
  const tests = Object.entries(spread).flatMap(([metric, test]) =>
    test ? [[metric, formatNumber(test.statistic), test.df.join(', '), formatP(test.p)]] : [],
  );
  return [
    groupedTable(
      key,
      groups.map(({ value, metrics }) => [shorten(value, 40), metrics]),
    ),
    untagged > 0 && paragraph(`In no group, for want of ${key}: ${formatCount(untagged, 'trial')}.`),
    table(['Equal spread (Brown-Forsythe)', 'F', 'df', 'p'], tests),
  ];
}

export function runsTable(columns: ColumnSummary[]): TableBlock {
  const rows = columns.flatMap(({ label: name, series }) =>
    (series?.runs ?? []).map(({ run, started, served, debates }) => [
      { name },
      { name: run },
      started?.slice(0, 10) ?? 'not recorded',
      served.length > 0 ? { name: served.join(', ') } : 'not recorded',
      String(debates),
    ]),
  );
  return table(['Model', 'Run', 'Date', 'Served model', 'Judged trials'], rows);
}

function seriesBlocks(column: ColumnSummary): Document {
  if (!column.series) return [];
  const { runs, changes } = column.series;
  const byRun = runs.map(({ run, metrics }): [string, Estimates] => [run, metrics]);
  const shifts = changes.map(({ metric, run, before, after, change, p }) =>
    [metric, run].concat(formatNumber(before), formatNumber(after), formatChange(change), formatP(p)),
  );
  const calm = runs.length > 1 ? 'No change between runs went beyond noise.' : 'These results hold one run.';
  return [
    runsTable([column]),
    groupedTable('Run', byRun),
    shifts.length > 0 ? table(['Beyond noise', 'From run', 'Before', 'After', 'Change', 'p'], shifts) : paragraph(calm),
  ];
}

function neverScoredIn({ groups }: ColumnSummary): string[] {
  return Object.keys(groups[0]?.metrics ?? {}).filter((metric) =>
    groups.every(({ metrics }) => metrics[metric]?.n === 0),
  );
}

export function missingSentences(column: ColumnSummary, matters: (metric: string) => boolean = () => true): string[] {
  const [{ unscored }, never] = [column, neverScoredIn(column)];
  const lacking = [...new Set([...never, ...Object.keys(unscored)])].filter(matters);
  const sentenceEnd = (metric: string): string => (unscored[metric] ? ` (${unscored[metric]}).` : '.');
  const extent = (metric: string): string => (never.includes(metric) ? 'every trial' : 'some trials');
  const alike = [...groupBy(lacking, (metric) => extent(metric) + sentenceEnd(metric)).values()];
  return alike.map((metrics) => `Missing from ${extent(metrics[0])}: ${metrics.join(', ')}${sentenceEnd(metrics[0])}`);
}

function missingBlocks(column: ColumnSummary): Document {
  const { unusable } = column;
  return [
    list(missingSentences(column)),
    table(
      ['Unusable replies of', 'Cause', 'Replies', 'Trials'],
      unusable.map(({ seat, tested, cause, count, debates }) => [
        tested ? seat : `${seat} (not under test)`,
        cause,
        String(count),
        String(debates),
      ]),
    ),
  ];
}

function columnBlocks(column: ColumnSummary): Document {
  const { debates, errors, unstarted, groups, pressureEffect, by, warnings } = column;
  const never = neverScoredIn(column);
  const measured = (estimates: Estimates): Estimates =>
    Object.fromEntries(Object.entries(estimates).filter(([metric]) => !never.includes(metric)));
  const tested = groups.map(({ scope, metrics }): [string, Estimates] => [scopeName(scope), measured(metrics)]);
  const others = Object.keys(groups[0] ? otherSeatsIn(groups[0]) : {}).map((seat) => {
    const own = groups.map((group): [string, Estimates] => [scopeName(group.scope), otherSeatsIn(group)[seat] ?? {}]);
    return groupedTable('Condition', own, ` (${seat})`);
  });
  return [
    heading(
      `${columnName(column)}: ${formatCount(debates, 'trial')}${unstarted > 0 ? `, ${unstarted} not started` : ''}${errors > unstarted ? `, ${errors - unstarted} unfinished` : ''}`,
    ),
    tested.length === 1 && tested[0]
      ? table(['Metric', ...ESTIMATE_HEADER], estimateRows(tested[0][1]))
      : groupedTable('Condition', tested),
    ...others,
    ...missingBlocks(column),
    pressureEffect && label('The effect of pressure, paired by scenario'),
    pressureEffect && table(DIFFERENCE_HEADER, estimateRows(measured(pressureEffect), formatChange)),
    ...(by ? breakdownBlocks(by) : []),
    ...seriesBlocks(column),
    warningList(warnings),
  ];
}

/** Every score, with intervals that speak of cases in general. */
export function summaryBlocks({ columns, differences }: Summary): Document {
  return [
    ...columns.flatMap(columnBlocks),
    ...differences.flatMap(({ from, to, scope, cases, metrics, notes }) => [
      heading(`${to} minus ${from}, paired on ${casesText(cases, scope)}`),
      list(notes),
      table(DIFFERENCE_HEADER, estimateRows(metrics, formatChange)),
    ]),
  ];
}
