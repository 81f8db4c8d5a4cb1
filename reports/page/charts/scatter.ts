import * as Plot from '@observablehq/plot';
import { AXIS, type ChartForm, highEnd, lowEnd, symbolOf, target, uprightAxis, valueScale } from './form.js';

/** Past this ratio, the cheap models would crowd into a corner. */
const WIDEST_LINEAR = 20;

export const scatterForm: ChartForm = {
  hasRows: false,
  legend: 'symbols',
  widths: () => [240, 760],
  plot(figure, panel, { plotWidth }) {
    const places = panel.marks.map(({ across = 0 }) => across);
    const [least, most] = [Math.min(...places), Math.max(...places)];
    const isWide = least > 0 && most > WIDEST_LINEAR * least;
    const ticks = Math.max(2, Math.floor(plotWidth / 110));
    return {
      height: 340,
      marginTop: 10,
      marginBottom: 42,
      x: isWide ? { type: 'log', domain: [least / 1.5, most * 1.5] } : { domain: [0, most * 1.08], inset: 10 },
      y: valueScale(panel),
      marks: [
        ...uprightAxis(panel),
        Plot.axisX({
          ...AXIS,
          ticks,
          tickFormat: '~g',
          label: figure.categoryLabel + (isWide ? ' (log scale)' : ''),
          labelOffset: 39,
        }),
        ...figure.series.flatMap(({ name, colour }, place) => {
          const marks = panel.marks.filter(({ series }) => series === name);
          const shown = { x: 'across', pointerEvents: 'none' };
          return [
            Plot.ruleX(marks, {
              ...shown,
              y1: lowEnd,
              y2: highEnd,
              stroke: colour,
              strokeWidth: 2,
              strokeOpacity: 0.4,
            }),
            Plot.dot(marks, { ...shown, y: 'value', r: 5.5, symbol: symbolOf(place), fill: colour }),
            Plot.dot(marks, { ...target(panel, 14, 14), x: 'across', y: 'value' }),
          ];
        }),
      ],
    };
  },
};
