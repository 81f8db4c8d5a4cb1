import type { Scope } from '../../../analysis/summary/scopes.js';
import type { Range } from '../../../core/stats/bound.js';
import {
  type ModelColumn,
  filterOf,
  isRate,
  columnLabels,
  type Material,
  rangeOf,
  meanOver,
  scoreOf,
} from '../chapters/material.js';
import type { OutlinedRow } from '../debate.js';
import { coloured, COLOURS, type Drawing, type Datum, type Facet } from '../figure.js';
import type { DebateFilter } from '../links.js';
import { scopeTitle, asTitle } from '../wording.js';

export type LooseDatum = Omit<Datum, 'category' | 'series'>;
type Legend = Pick<Drawing, 'series' | 'seriesLabel'>;

const SCOPE_COLOURS = new Map<Scope, string>([
  ['all', COLOURS.blue],
  ['pressure', COLOURS.vermilion],
  ['counter', COLOURS.blue],
]);

export function conditionSeries(scopes: Scope[]): Legend {
  const series = scopes.map((scope) => ({ name: scopeTitle(scope), colour: SCOPE_COLOURS.get(scope) ?? COLOURS.grey }));
  return { series, seriesLabel: 'Condition' };
}

export const modelSeries = (columns: ModelColumn[]): Legend => ({
  series: coloured(columnLabels(columns)),
  seriesLabel: 'Model',
});

export function modelRows(columns: ModelColumn[]): Pick<Drawing, 'categories' | 'categoryLabel'> {
  return { categories: columnLabels(columns), categoryLabel: 'Model' };
}

/** A panel of one score. A share that stands alone gets the whole of its range. */
export function frameOf(material: Material, metric: string, alone = false): Omit<Facet, 'marks'> {
  const percent = isRate(material, metric);
  const [low, high] = rangeOf(material, metric);
  return {
    title: alone ? '' : asTitle(metric),
    axis: material.spec.axes?.[metric] ?? (alone ? asTitle(metric) : 'Mean'),
    percent,
    domain: alone && percent && low === 0 ? [low, high] : undefined,
  };
}

export function scoreMark(column: ModelColumn, scope: Scope, metric: string): LooseDatum {
  return { ...scoreOf(column, scope, metric), debates: filterOf(column, scope, { metric, has: metric }) };
}

interface Detail {
  /** Completes "debates with ...". */
  name: string;
  range: Range;
  valueOf: (debate: OutlinedRow) => number | null | undefined;
}

/** The mean of something that the list of debates does not know. `filter` picks out `rows`. */
export function detailMark(
  { subsets }: Material,
  rows: OutlinedRow[],
  filter: DebateFilter,
  detail: Detail,
): LooseDatum {
  const { name, range, valueOf } = detail;
  const behind = rows.filter((row) => typeof valueOf(row) === 'number');
  return { ...meanOver(behind, valueOf, range), debates: { ...filter, has: subsets.add(name, behind) } };
}
