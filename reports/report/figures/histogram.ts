import { valuesOf } from '../../../analysis/results/described.js';
import { groupBy } from '../../../core/stats/group-by.js';
import { formatCount } from '../../../core/text/numbers.js';
import type { FigureSpec } from '../../../core/view/chapter.js';
import { type ModelColumn, filterOf, isRate, type Material, rangeOf, meanOver, scoreOf } from '../chapters/material.js';
import { COLOURS, type Drawing, type Facet } from '../figure.js';
import { changeText, intervalText, valueText } from '../../../core/text/scores.js';
import { isolated, asTitle } from '../wording.js';

const MOST_BINS = 24;

/** The mean, or the opening and final means of the debates that have both, with a sentence on the gain. */
function meansOf(
  material: Material,
  column: ModelColumn,
  { metric, gain: gained = '' }: FigureSpec<'histogram'>,
): Pick<Facet, 'rules'> & { note?: string } {
  const percent = isRate(material, metric);
  const range = rangeOf(material, metric);
  const rule = (name: string, value: number | undefined, dashed = false): NonNullable<Facet['rules']> =>
    value === undefined ? [] : [{ label: `${name} ${valueText(value, percent)}`, value, dashed }];
  const pairs = column.rows.flatMap(({ subject, words, scores: { [metric]: final, [gained]: change } }) =>
    change === undefined || final === undefined ? [] : [{ subject, words, opening: final - change, final, change }],
  );
  const gain = meanOver(pairs, ({ change }) => change, rangeOf(material, gained));
  if (gain.value === undefined) return { rules: rule('Mean', scoreOf(column, 'all', metric).value) };
  const [opening, final] = (['opening', 'final'] as const).map(
    (end) => meanOver(pairs, (pair) => pair[end], range).value,
  );
  return {
    rules: [...rule('Final', final), ...rule('Opening', opening, true)],
    note: `${isolated(column.label)}: in ${formatCount(pairs.length, 'trial')} with both an opening and a final value, the gain is ${changeText(gain.value, percent)} (${intervalText(gain.interval, percent)}).`,
  };
}

export function histogram(material: Material, spec: FigureSpec<'histogram'>): Drawing {
  const { metric } = spec;
  const measured = material.columns.map((column) => ({
    column,
    values: valuesOf(column.rows, metric),
    ...meansOf(material, column, spec),
  }));
  const shown = measured.flatMap(({ values, rules = [] }) => [...values, ...rules.map(({ value }) => value)]);
  const [bottom, top] = rangeOf(material, metric);
  const lowest = shown.reduce((least, value) => Math.min(least, value), top - (top - bottom) / 10);
  const unit = 10 ** Math.floor(Math.log10((top - lowest) / MOST_BINS));
  const width = unit * ([1, 2, 2.5, 5].find((step) => step * unit * MOST_BINS >= top - lowest) ?? 10);
  const edge = (index: number): number => Number((index * width).toPrecision(10));
  const [first, end] = [Math.floor(lowest / width), Math.ceil(top / width)];
  // Rounding can put a score just past its range, so the last bin has no upper end.
  const bins = Array.from({ length: end - first }, (_, index) => {
    const bin = [edge(first + index), edge(first + index + 1)] as const;
    return { bin, below: first + index + 1 < end ? bin[1] : undefined, category: bin.join(' to ') };
  });
  const panels = measured.map(({ column, values, rules }) => {
    const binned = groupBy(values, (value) => bins.find(({ below = Infinity }) => value < below));
    const marks = bins.map((each) => {
      const { bin, below, category } = each;
      const n = binned.get(each)?.length ?? 0;
      const debates = filterOf(column, 'all', { metric, from: String(bin[0]), below: below?.toString() });
      return { value: n / values.length, n, category, series: 'Trials', debates, bin };
    });
    return {
      title: `${column.label} (n\u00a0=\u00a0${values.length})`,
      axis: 'Share of trials',
      percent: true,
      domain: [edge(first), edge(end)] as const,
      marks: marks.filter(({ n }) => n > 0),
      rules,
    };
  });
  return {
    form: 'histogram',
    categories: bins.map(({ category }) => category),
    categoryLabel: material.spec.axes?.[metric] ?? asTitle(metric),
    series: [{ name: 'Trials', colour: COLOURS.blue }],
    seriesLabel: 'Share of',
    panels,
    notes: measured.flatMap(({ note }) => note ?? []),
  };
}
