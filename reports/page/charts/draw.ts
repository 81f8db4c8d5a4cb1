import * as Plot from '@observablehq/plot';
import type { Figure } from '../../report/figure.js';
import { type ChartForm, symbolOf } from './form.js';
import { histogramForm } from './histogram.js';
import { SERIES_GAP, intervalsForm } from './intervals.js';
import { linesForm } from './lines.js';
import { mapForm } from './map.js';
import { scatterForm } from './scatter.js';
import { sharesForm } from './shares.js';
import { FONT, widthOf, wrap } from './text.js';

const FORMS: Record<Figure['form'], ChartForm> = {
  intervals: intervalsForm,
  shares: sharesForm,
  map: mapForm,
  lines: linesForm,
  histogram: histogramForm,
  scatter: scatterForm,
};
const LINE_HEIGHT = 15;
const GUTTER = 18;
const VALUE_AXIS_WIDTH = 56;

type Attributes = Record<string, string | number>;

const SVG = 'http://www.w3.org/2000/svg';

function setAttributes(element: Element, attributes: Attributes): void {
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
}

/** Everything of a figure goes into one SVG, top to bottom, so that its download is complete. */
class Sheet {
  readonly svg: SVGElement;
  top = 0;

  constructor(private readonly document: Document) {
    this.svg = this.element('svg', { 'font-family': FONT.family, 'font-size': FONT.size, fill: 'currentColor' });
  }

  element(name: string, attributes: Attributes, text?: string): SVGElement {
    const element = this.document.createElementNS(SVG, name);
    setAttributes(element, attributes);
    if (text !== undefined) element.textContent = text;
    return element;
  }

  write(textLines: string[], x: number, attributes: Attributes = {}): void {
    textLines.forEach((line, index) => {
      this.svg.append(this.element('text', { x, y: this.top + 12 + index * LINE_HEIGHT, ...attributes }, line));
    });
  }

  /** Returns the plot's height. */
  plot(options: Plot.PlotOptions, x: number, y: number): number {
    const plot = Plot.plot({ ...options, document: this.document });
    const group = this.element('g', { transform: `translate(${x},${this.top + y})`, 'text-anchor': 'middle' });
    group.append(...[...plot.children].filter(({ localName }) => localName === 'g'));
    this.svg.append(group);
    return Number(plot.getAttribute('height'));
  }
}

function drawLegend(sheet: Sheet, figure: Figure, left: number, width: number): void {
  const { legend } = FORMS[figure.form];
  if (legend === 'none' || figure.series.length < 2) return;
  let x = left;
  figure.series.forEach(({ name, colour }, index) => {
    const text = wrap(name, width - left - 18);
    const needed = 18 + Math.max(...text.map(widthOf));
    if (x > left && x + needed > width) [x, sheet.top] = [left, sheet.top + LINE_HEIGHT + 4];
    const shape = legend === 'symbols' ? { symbol: symbolOf(index), r: 4.5 } : { symbol: 'square' as const, r: 6.5 };
    const key = Plot.dot([name], { ...shape, frameAnchor: 'middle', fill: colour });
    sheet.plot({ width: 14, height: 15, margin: 0, marks: [key] }, x, 0);
    sheet.write(text, x + 18);
    sheet.top += (text.length - 1) * LINE_HEIGHT;
    x = text.length > 1 ? width : x + needed + GUTTER;
  });
  sheet.top += LINE_HEIGHT + 14;
}

function marginsOf({ form, panels }: Figure): [before: number, after: number] {
  if (!FORMS[form].hasRows) return [VALUE_AXIS_WIDTH, 16];
  // Room for half of the last tick label, and for half of the next panel's first.
  return [0, panels.length > 1 ? 38 : 26];
}

function layOut(figure: Figure, width: number): { labelWidth: number; plotWidth: number; across: number } {
  const form = FORMS[figure.form];
  const [least, most] = form.widths(figure);
  const widestLabel = Math.max(...figure.categories.map(widthOf)) + 14;
  const labelWidth = form.hasRows ? Math.min(widestLabel, 230, Math.round(0.38 * width)) : 0;
  const [before, after] = marginsOf(figure);
  const margins = before + after;
  const fitting = Math.max(1, Math.floor((width - labelWidth) / (least + margins)));
  const count = Math.max(1, figure.panels.length);
  const across = Math.ceil(count / Math.ceil(count / Math.min(fitting, 5)));
  const room = Math.floor((width - labelWidth) / across - margins);
  return { labelWidth, across, plotWidth: Math.max(least, Math.min(most, room)) };
}

function drawPanels(sheet: Sheet, figure: Figure, width: number): number {
  const form = FORMS[figure.form];
  const { labelWidth, plotWidth, across } = layOut(figure, width);
  const labelLines = form.hasRows ? figure.categories.map((label) => wrap(label, labelWidth - 12).length) : [];
  const stacked = figure.form === 'intervals' ? figure.series.length * SERIES_GAP + 10 : 0;
  const rowHeight = Math.max(28, stacked, 13 * Math.max(0, ...labelLines) + 8);
  const [before, after] = marginsOf(figure);
  const pitch = before + plotWidth + after;

  drawLegend(
    sheet,
    figure,
    width > 600 ? labelWidth + before : 0,
    Math.min(width, Math.max(560, labelWidth + across * pitch)),
  );
  for (let first = 0; first < figure.panels.length; first += across) {
    const row = figure.panels.slice(first, first + across);
    const titles = row.map(({ title }) => (title ? wrap(title, (plotWidth + after) / 1.15) : []));
    const titleHeight = Math.max(...titles.map((title) => (title.length > 0 ? title.length * LINE_HEIGHT + 6 : 0)));
    const heights = row.map((panel, position) => {
      const left = labelWidth + position * pitch + before;
      const marginLeft = labelWidth + before;
      sheet.write(titles[position] ?? [], left, { 'font-weight': 600 });
      const options = form.plot(figure, panel, { labelWidth, showsLabels: position === 0, plotWidth, rowHeight });
      const frame = { width: marginLeft + plotWidth + after, marginLeft, marginRight: after };
      return sheet.plot({ ...options, ...frame }, left - marginLeft, titleHeight);
    });
    sheet.top += titleHeight + Math.max(...heights) + GUTTER;
  }
  sheet.top -= GUTTER;
  return labelWidth + across * pitch;
}

/** Draws a figure for `width` pixels. A map with many columns comes out wider. */
export function draw(figure: Figure, width: number): SVGElement {
  const sheet = new Sheet(document);
  const needed = Math.max(width, drawPanels(sheet, figure, width));
  sheet.svg.setAttribute('width', String(needed));
  sheet.svg.setAttribute('height', String(sheet.top));
  // Plot names its groups in a way that ARIA forbids. The figure's table serves screen readers and the keyboard.
  sheet.svg.querySelectorAll('[aria-label]').forEach((group) => group.removeAttribute('aria-label'));
  sheet.svg.querySelectorAll('a').forEach((link) => link.setAttribute('tabindex', '-1'));
  return sheet.svg;
}

/** A standalone picture on white, with its title and without links. */
export function standalone(figure: Figure, document: Document): SVGElement {
  const [width, margin] = [940, 20];
  const sheet = new Sheet(document);
  sheet.write([figure.title], 0, { 'font-size': 16, 'font-weight': 600 });
  sheet.top += 34;
  const fullWidth = Math.max(drawPanels(sheet, figure, width), 1.5 * widthOf(figure.title), 560) + 2 * margin;
  const caption = [figure.howToRead, ...(figure.notes ?? []), figure.credit].flatMap((text) =>
    text ? wrap(text, fullWidth - 2 * margin) : [],
  );
  sheet.top += 12;
  sheet.write(caption, 0, { fill: '#555e69' });
  const box = {
    x: -margin,
    y: -margin,
    width: fullWidth,
    height: sheet.top + caption.length * LINE_HEIGHT + 2 * margin,
  };
  sheet.svg.prepend(sheet.element('rect', { ...box, fill: '#ffffff' }));
  sheet.svg.querySelectorAll('a').forEach((link) => link.replaceWith(...link.childNodes));
  const viewBox = Object.values(box).join(' ');
  setAttributes(sheet.svg, { width: box.width, height: box.height, viewBox, color: '#14181d' });
  return sheet.svg;
}
