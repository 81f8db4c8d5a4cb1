import { areAlikeOn } from '../../../analysis/ranking/field.js';
import { contrastOf, Sample } from '../../../analysis/ranking/pairs.js';
import { inScope } from '../../../analysis/summary/scopes.js';
import { errorNotesOn } from '../../../core/text/scores.js';
import { PRICED_TRIALS } from '../../text/ranking.js';
import { filterOf, type Material, type ModelColumn, rangeOf, scoreOf } from '../chapters/material.js';
import { coloured, COLOURS, type Datum, type Figure } from '../figure.js';
import { asTitle, isolated, scopePhrase } from '../wording.js';
import { frameOf } from './marks.js';

const BETTER = { higher: 'Lower and further left is better.', lower: 'Higher and further left is better.', either: '' };

/** The ranking's score against cost, or against latency where too few models have a price. */
export function againstExpense(material: Material): Figure[] {
  const { ranking, columns, scope, spec } = material;
  if (!ranking) return [];
  const { by, worse, entries } = ranking;
  const expense = (['cost', 'latency'] as const).find(
    (field) =>
      entries.filter((entry) => entry[field] !== undefined).length > 1 && entries.some((entry) => entry[field]),
  );
  if (!expense) return [];
  const marks = entries.flatMap((entry): Datum[] => {
    const { label, mean, interval, [expense]: spent } = entry;
    const column = columns.find((each) => each.label === label) as ModelColumn;
    if (spent === undefined) return [];
    const across = expense === 'cost' ? PRICED_TRIALS * spent : spent;
    return [
      {
        ...{ value: mean, interval: interval ?? undefined, n: scoreOf(column, scope, by).n, across },
        category: String(Number(across.toPrecision(3))),
        series: label,
        debates: filterOf(column, scope, { metric: by, has: by }),
      },
    ];
  });
  const left = entries.length - marks.length;
  return [
    {
      id: `against-${expense}`,
      title: `${asTitle(by)}${scopePhrase(scope)} against ${expense}`,
      howToRead: `${BETTER[worse]} Lines are 95% intervals.`.trim(),
      form: 'scatter',
      categories: marks.map(({ category }) => category),
      categoryLabel: expense === 'cost' ? `Dollars for ${PRICED_TRIALS} ${spec.nouns.trial}s` : 'Seconds a call',
      series: coloured(marks.map(({ series }) => series)),
      seriesLabel: 'Model',
      countLabel: `${asTitle(spec.nouns.trial)}s`,
      panels: [{ ...frameOf(material, by, true), domain: undefined, marks }],
      notes: [
        ...(left > 0 ? [`Left out, since their ${expense} is unknown: ${left} of the models.`] : []),
        ...errorNotesOn([by], material.described),
      ],
    },
  ];
}

/** Each column minus the reference, if the chapter has one. A mark leads to that column's trials. */
export function againstReference(material: Material, metrics: string[]): Figure[] {
  const { reference, scope, differences, spec } = material;
  const others = material.columns.filter(({ label }) => differences.some(({ to }) => to === label));
  if (!reference || others.length === 0 || metrics.length === 0) return [];
  const series = `Minus ${reference.label}`;
  const panels = metrics.map((metric) => {
    const sampleOf = ({ rows }: ModelColumn): Sample => new Sample(inScope(rows, scope), metric);
    const [base, range] = [sampleOf(reference), rangeOf(material, metric)];
    const marks = others.map((column): Datum => {
      const contrast = areAlikeOn(metric, reference, column)
        ? contrastOf([[base, sampleOf(column)]], { range }, 0)
        : undefined;
      return {
        ...{ value: contrast?.change, interval: contrast?.interval ?? undefined, n: scoreOf(column, scope, metric).n },
        ...{ category: column.label, series, debates: filterOf(column, scope, { metric, has: metric }) },
      };
    });
    return { ...frameOf(material, metric), axis: 'Difference', rules: [{ label: '', value: 0, dashed: false }], marks };
  });
  return [
    {
      id: 'against-reference',
      title: `Each model minus ${isolated(reference.label)}${scopePhrase(scope)}`,
      howToRead:
        'Right of the line, a model scores higher than the reference on the same cases. Lines are 95% intervals, each for one comparison alone.',
      form: 'intervals',
      categories: others.map(({ label }) => label),
      categoryLabel: 'Model',
      series: [{ name: series, colour: COLOURS.blue }],
      seriesLabel: 'Difference',
      countLabel: `${asTitle(spec.nouns.trial)}s`,
      panels,
      notes: errorNotesOn(metrics, material.described),
    },
  ];
}
