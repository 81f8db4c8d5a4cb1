import * as Plot from '@observablehq/plot';
import type { Figure, Datum, Facet } from '../../report/figure.js';
import { linkTo } from '../../report/links.js';
import { meanText } from '../../../core/text/scores.js';
import { isolated } from '../../report/wording.js';
import { wrap } from './text.js';

/** The room that a panel gets. Of the panels in a row, only the first names the categories. */
export interface Space {
  labelWidth: number;
  showsLabels: boolean;
  plotWidth: number;
  rowHeight: number;
}

/** One way to draw a panel. */
export interface ChartForm {
  /** Categories run down the left side. */
  hasRows: boolean;
  legend: 'symbols' | 'swatches' | 'none';
  /** The least and the most width that suit a panel's plotting area. */
  widths(figure: Figure): [number, number];
  plot(figure: Figure, panel: Facet, space: Space): Plot.PlotOptions;
}

const SYMBOLS = ['circle', 'square', 'diamond', 'triangle', 'cross', 'star'] as const;

/** A series has a symbol as well as a colour, so that colour is never the only cue. */
export function symbolOf(seriesIndex: number): Plot.SymbolName {
  return SYMBOLS[seriesIndex % SYMBOLS.length] ?? 'circle';
}

export const isMeasured = (mark: Datum): boolean => mark.value !== undefined;

export const lowEnd = (mark: Datum): number | undefined => mark.interval?.[0];
export const highEnd = (mark: Datum): number | undefined => mark.interval?.[1];

/** The tooltip and the link of a mark. */
export function interactive(panel: Facet): Plot.MarkOptions {
  return {
    href: (mark: Datum) => mark.debates && linkTo('debates', mark.debates),
    title: (mark: Datum) =>
      `${isolated(mark.category)}, ${isolated(mark.series)}\n${meanText(mark, panel.percent)}, n = ${mark.n}`,
  };
}

/** What a click on a point hits: a box that its neighbours' boxes do not reach into, as their symbols may. */
export function target(panel: Facet, width: number, height: number): Plot.DotOptions {
  const draw = (path: CanvasPath): void => path.rect(-width / 2, -height / 2, width, height);
  return { ...interactive(panel), symbol: { draw }, fill: 'currentColor', fillOpacity: 0, r: 1 };
}

export function valueScale(panel: Facet): Plot.ScaleOptions {
  const values = [
    ...panel.marks.flatMap(({ value, interval }) => (value === undefined ? [] : [value, ...(interval ?? [])])),
    ...(panel.rules ?? []).map(({ value }) => value),
  ];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const padding = Math.max(0.05 * (high - low), 0.01);
  return { domain: panel.domain ?? (values.length > 0 ? [low - padding, high + padding] : [0, 1]), clamp: true };
}

function tickFormat(panel: Facet): (value: number) => string {
  return (value) => (panel.percent ? `${+(100 * value).toFixed(1)}%` : `${+value.toFixed(3)}`);
}

export const AXIS = { labelAnchor: 'center', labelArrow: 'none', tickSize: 0, tickPadding: 7 } as const;

/** The grid and the axis of a panel whose value runs upwards. */
export function uprightAxis(panel: Facet): Plot.Markish[] {
  return [
    Plot.gridY({ ticks: 4, strokeOpacity: 0.14 }),
    Plot.axisY({ ...AXIS, ticks: 4, label: panel.axis, labelOffset: 54, tickFormat: tickFormat(panel) }),
  ];
}

export function rowLabels(space: Space): Plot.Markish {
  const text = (label: string): string => wrap(label, space.labelWidth - 12).join('\n');
  return space.showsLabels ? Plot.axisY({ tickSize: 0, tickPadding: 8, label: null, text }) : null;
}

/** The frame of a panel whose rows are categories and whose value runs to the right. */
export function rowPlot(figure: Figure, panel: Facet, space: Space, marks: Plot.Markish[]): Plot.PlotOptions {
  const ticks = Math.max(2, Math.floor(space.plotWidth / 70));
  return {
    height: figure.categories.length * space.rowHeight + 42,
    marginTop: 0,
    marginBottom: 42,
    x: valueScale(panel),
    y: { type: 'band', domain: figure.categories, padding: 0, axis: null },
    marks: [
      Plot.gridX({ ticks, strokeOpacity: 0.14 }),
      Plot.axisX({ ...AXIS, ticks, label: panel.axis, labelOffset: 37, tickFormat: tickFormat(panel) }),
      rowLabels(space),
      ...marks,
    ],
  };
}

export const MISSING_TEXT = { text: () => 'missing', fontStyle: 'italic', fontSize: 11, fillOpacity: 0.75 } as const;
