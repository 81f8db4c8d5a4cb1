import { pooledScopesOf } from '../../../analysis/summary/scopes.js';
import type { FigureSpec } from '../../../core/view/chapter.js';
import { isRate, columnLabels, type Material, measuredAmong, shownMeanOf, scopePhrase } from '../chapters/material.js';
import { coloured, COLOURS, type Drawing, type Figure, type Datum } from '../figure.js';
import { isolated, scopeTitle, asTitle } from '../wording.js';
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

export function shares(material: Material, { metrics, axis }: FigureSpec<'shares'>): Drawing {
  const panels = pooledScopesOf(material.rows).map((scope) => ({
    title: scope === 'all' ? '' : scopeTitle(scope),
    axis,
    percent: true,
    domain: [0, 1] as const,
    marks: metrics.flatMap((metric) => modelMarks(material, scope, metric, asTitle(metric))),
  }));
  const series = coloured(metrics).map(({ name, colour }) => ({
    name: asTitle(name),
    colour: material.spec.marks?.[name]?.colour ?? colour,
  }));
  return { form: 'shares', ...modelRows(material.columns), series, seriesLabel: 'Outcome', panels };
}

/** Each column minus the reference, if the chapter has one. */
export function againstReference(material: Material, metrics: string[]): Figure[] {
  const { reference, scope } = material;
  if (!reference || material.differences.length === 0 || metrics.length === 0) return [];
  const places = columnLabels(material.columns);
  const differences = material.differences.toSorted((a, b) => places.indexOf(a.to) - places.indexOf(b.to));
  const series = `Minus ${reference.label}`;
  const panels = metrics.map((metric) => ({
    ...frameOf(material, metric),
    axis: 'Difference',
    rules: [{ label: '', value: 0, dashed: false }],
    marks: differences.map(({ to, metrics: own }) => ({ ...shownMeanOf(own[metric]), category: to, series })),
  }));
  return [
    {
      id: 'against-reference',
      title: `Each model minus ${isolated(reference.label)}${scopePhrase(scope)}`,
      howToRead:
        'Right of the line, a model scores higher than the reference on the same cases. Lines are 95% intervals.',
      form: 'intervals',
      categories: differences.map(({ to }) => to),
      categoryLabel: 'Model',
      series: [{ name: series, colour: COLOURS.blue }],
      seriesLabel: 'Difference',
      countLabel: 'Cases',
      panels,
    },
  ];
}
