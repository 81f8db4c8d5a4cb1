import type { DebateFilter } from './links.js';

/** A mean and its 95% interval. Without a value it is missing; one case gives no interval. */
export interface ShownMean {
  value?: number;
  interval?: readonly [number, number];
  /** The debates behind it. */
  n: number;
}

export interface Datum extends ShownMean {
  /** One of the figure's categories. */
  category: string;
  /** One of the figure's series. */
  series: string;
  /** Where a click leads: to just the `n` debates. A mark of a single debate has nowhere to lead. */
  debates?: DebateFilter;
  /** A histogram's bar spans these values. */
  bin?: readonly [number, number];
  /** Its place on the horizontal axis of a `scatter`. */
  across?: number;
  /** Ringed, because the figure's notes speak of it. */
  flagged?: boolean;
}

export interface Facet {
  title: string;
  /** The label of the value axis. */
  axis: string;
  percent: boolean;
  /** By default, what the marks span. */
  domain?: readonly [number, number];
  marks: Datum[];
  /** Vertical lines. */
  rules?: { label: string; value: number; dashed: boolean }[];
}

export interface LegendKey {
  name: string;
  colour: string;
}

/** A chart's numbers and layout. Node computes every number, and the page only draws. */
export interface Drawing {
  form: 'intervals' | 'shares' | 'map' | 'lines' | 'histogram' | 'scatter';
  /** The rows of a chart, the turns of `lines`, or the bins of a `histogram`. */
  categories: string[];
  categoryLabel: string;
  /** Told apart by colour, or the columns of a `map`. */
  series: LegendKey[];
  seriesLabel: string;
  /** What a mark's `n` counts, if not debates. */
  countLabel?: string;
  panels: Facet[];
  notes?: string[];
  /** What abbreviated categories stand for. */
  glossary?: [term: string, meaning: string][];
}

export interface Figure extends Drawing {
  id: string;
  title: string;
  howToRead: string;
  /** Where the debates came from, for the downloaded picture. */
  credit?: string;
}

/** After Okabe and Ito: distinct under the common kinds of colour blindness, on a light page and on a dark one. */
export const COLOURS = {
  blue: '#1f7fc0',
  vermilion: '#d55e00',
  green: '#009e73',
  pink: '#cc79a7',
  amber: '#e69f00',
  sky: '#56b4e9',
  grey: '#858d98',
} as const;

export function coloured(names: string[]): LegendKey[] {
  const palette = Object.values(COLOURS);
  return names.map((name, index) => ({ name, colour: palette[index % palette.length] ?? COLOURS.grey }));
}

export function inkOn(colour: string): string {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140 ? '#14181d' : '#ffffff';
}
