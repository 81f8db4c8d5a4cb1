import { inScope, pooledScopesOf, type Scope } from '../../../analysis/summary/scopes.js';
import type { Range } from '../../../core/stats/bound.js';
import { groupBy } from '../../../core/stats/group-by.js';
import type { FigureSpec } from '../../../core/view/chapter.js';
import { type ModelColumn, filterOf, type Material, measuredAmong, rangeOf } from '../chapters/material.js';
import type { OutlinedRow } from '../debate.js';
import { coloured, type Drawing, type Datum, type Facet } from '../figure.js';
import type { DebateFilter } from '../links.js';
import { scopeTitle, asTitle, turnTitle } from '../wording.js';
import { conditionSeries, detailMark, frameOf, modelSeries } from './marks.js';

const MOST_TURNS = 30;

interface Line {
  series: string;
  name: string;
  range: Range;
  /** The opening, then a value for each turn. */
  valuesOf: (debate: OutlinedRow) => (number | null | undefined)[];
}

const isNumber = (value: unknown): boolean => typeof value === 'number';

/** A line from an opening is read as a change, so it rests on the debates that have both of its ends. */
function marksAlong(material: Material, rows: OutlinedRow[], filter: DebateFilter, line: Line): Datum[] {
  const values = new Map(rows.map((row) => [row, line.valuesOf(row)]));
  const paired = rows.filter((row) => isNumber(values.get(row)?.[0]) && isNumber(values.get(row)?.at(-1)));
  const length = [...values.values()].reduce((longest, each) => Math.max(longest, each.length), 0);
  const turns = [...Array(Math.min(length, MOST_TURNS + 1)).keys()].slice(paired.length > 0 ? 0 : 1);
  return turns.map((turn) => ({
    ...detailMark(material, paired.length > 0 ? paired : rows, filter, {
      name: `${line.name} ${turn === 0 ? 'at the opening' : `in ${material.spec.nouns.turn} ${turn}`}`,
      range: line.range,
      valueOf: (row) => values.get(row)?.[turn],
    }),
    category: turnTitle(turn),
    series: line.series,
  }));
}

function linesOf({ spec: { nouns } }: Material, all: Facet[]): Omit<Drawing, 'series' | 'seriesLabel'> {
  const panels = all.filter(({ marks }) => marks.some(({ n }) => n > 0));
  const drawn = new Set(panels.flatMap(({ marks }) => marks.map(({ category }) => category)));
  const lines = panels.flatMap(({ marks }) => [...groupBy(marks, ({ series }) => series).values()]);
  const notes = [
    drawn.has(turnTitle(0)) &&
      `A line that starts at the opening rests on the trials that have both it and the last ${nouns.turn}.`,
    lines.some((marks) => new Set(marks.map(({ n }) => n)).size > 1) &&
      `Not every trial has a value in every ${nouns.turn}, so some points of a line are means over fewer trials than others.`,
    drawn.has(turnTitle(MOST_TURNS)) && `Only the first ${MOST_TURNS} ${nouns.turn}s are drawn.`,
  ];
  return {
    form: 'lines',
    categories: [...Array(MOST_TURNS + 1).keys()].map(turnTitle).filter((title) => drawn.has(title)),
    categoryLabel: asTitle(nouns.turn),
    panels,
    notes: notes.filter((note) => note !== false),
  };
}

export function byTurn(material: Material, spec: FigureSpec<'by-turn'>): Drawing {
  const { columns } = material;
  const metrics = measuredAmong(material, spec.metrics);
  const marksOf = (column: ModelColumn, scope: Scope, metric: string, series: string): Datum[] =>
    marksAlong(material, inScope(column.rows, scope), filterOf(column, scope, { metric }), {
      series,
      name: metric,
      range: rangeOf(material, metric),
      valuesOf(row) {
        const details = row.details.find(({ perTurn }) => metric in perTurn);
        return details ? [details.opening?.[metric], ...(details.perTurn[metric] ?? [])] : [];
      },
    });
  const alone = spec.metrics.length === 1;
  const scopes = pooledScopesOf(material.rows);
  if (scopes.length === 1) {
    const panels = metrics.map((metric) => ({
      ...frameOf(material, metric, alone),
      marks: columns.flatMap((column) => marksOf(column, 'all', metric, column.label)),
    }));
    return { ...linesOf(material, panels), ...modelSeries(columns) };
  }
  const panels = metrics.flatMap((metric) => {
    const marks = columns.map((column) => scopes.flatMap((scope) => marksOf(column, scope, metric, scopeTitle(scope))));
    const ends = marks.flat().flatMap(({ value, interval }) => interval ?? value ?? []);
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    const frame = frameOf(material, metric, true);
    return columns.map(({ label }, index) => ({
      ...frame,
      // The models' panels are read against one another.
      domain: frame.domain ?? (low < high ? ([low, high] as const) : undefined),
      title: alone ? label : `${asTitle(metric)}: ${label}`,
      marks: marks[index] ?? [],
    }));
  });
  return { ...linesOf(material, panels), ...conditionSeries(scopes) };
}

export function tracks(material: Material, { axis, domain, speaker: seriesLabel }: FigureSpec<'tracks'>): Drawing {
  const all = material.columns.map((column) => {
    const speakers = new Set(column.rows.flatMap(({ kept }) => kept?.tracks?.map(({ speaker }) => speaker) ?? []));
    const marks = [...speakers].flatMap((speaker) =>
      marksAlong(material, column.rows, filterOf(column, 'all'), {
        series: speaker,
        name: `a value for ${speaker}`,
        range: domain,
        valuesOf: ({ kept }) => kept?.tracks?.find((track) => track.speaker === speaker)?.values ?? [],
      }),
    );
    return { title: column.label, axis, percent: false, domain, marks };
  });
  const drawing = linesOf(material, all);
  const speakers = new Set(drawing.panels.flatMap(({ marks }) => marks.map(({ series }) => series)));
  return { ...drawing, series: coloured([...speakers]), seriesLabel };
}
