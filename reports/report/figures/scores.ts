import { inScope, pooledScopesOf } from '../../../analysis/summary/scopes.js';
import type { FigureSpec } from '../../../core/view/chapter.js';
import { filterOf, isRate, type Material, measuredAmong } from '../chapters/material.js';
import { coloured, COLOURS, type Drawing, type Datum } from '../figure.js';
import { scopeTitle, asTitle } from '../wording.js';
import { conditionSeries, frameOf, modelRows, scoreMark } from './marks.js';

function modelMarks({ columns }: Material, scope: string, metric: string, series: string): Datum[] {
  return columns.map((column) => ({ ...scoreMark(column, scope, metric), category: column.label, series }));
}

export function byModel(material: Material, spec: FigureSpec<'scores'>): Drawing {
  const scopes = pooledScopesOf(material.rows);
  const { series, seriesLabel } = conditionSeries(scopes);
  const beside = measuredAmong(material, spec.beside ? [spec.beside.metric] : []);
  const panels = measuredAmong(material, spec.metrics).map((metric) => ({
    ...frameOf(material, metric, spec.metrics.length === 1),
    marks: [
      ...scopes.flatMap((scope) => modelMarks(material, scope, metric, scopeTitle(scope))),
      ...beside.flatMap((other) => modelMarks(material, material.scope, other, asTitle(other))),
    ],
  }));
  return {
    form: 'intervals',
    ...modelRows(material.columns),
    series: [...series, ...beside.map((other) => ({ name: asTitle(other), colour: COLOURS.green }))],
    seriesLabel,
    panels,
    notes: spec.beside && [beside.length > 0 ? spec.beside.note : spec.beside.otherwise],
  };
}

export function sideBySide(material: Material, spec: FigureSpec<'side-by-side'>): Drawing {
  const metrics = measuredAmong(material, spec.metrics);
  const marks = metrics.flatMap((metric) => modelMarks(material, material.scope, metric, asTitle(metric)));
  const [first, ...others] = metrics.map((metric) => frameOf(material, metric, true).domain);
  const percent = metrics.every((metric) => isRate(material, metric));
  // One score has no legend to name it.
  const title = metrics.length === 1 ? metrics.map(asTitle).join() : '';
  return {
    form: 'intervals',
    ...modelRows(material.columns),
    series: coloured(metrics.map(asTitle)),
    seriesLabel: 'Score',
    panels: [{ title, axis: spec.axis, percent, domain: others.every(Boolean) ? first : undefined, marks }],
  };
}

/** A part of a bar leads to the trials that add to it, and not to all that were scored. */
function partMarks({ columns, subsets }: Material, scope: string, metric: string): Datum[] {
  return columns.map((column) => {
    const some = inScope(column.rows, scope).filter(({ scores }) => scores[metric]);
    const debates = filterOf(column, scope, { metric, has: subsets.add(`${metric} above 0`, some) });
    return {
      ...scoreMark(column, scope, metric),
      n: some.length,
      debates,
      category: column.label,
      series: asTitle(metric),
    };
  });
}

export function shares(material: Material, { metrics, axis }: FigureSpec<'shares'>): Drawing {
  const panels = pooledScopesOf(material.rows).map((scope) => ({
    title: scope === 'all' ? '' : scopeTitle(scope),
    axis,
    percent: true,
    domain: [0, 1] as const,
    marks: metrics.flatMap((metric) => partMarks(material, scope, metric)),
  }));
  const series = coloured(metrics).map(({ name, colour }) => ({
    name: asTitle(name),
    colour: material.spec.marks?.[name]?.colour ?? colour,
  }));
  return { form: 'shares', ...modelRows(material.columns), series, seriesLabel: 'Outcome', panels };
}
