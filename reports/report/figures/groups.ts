import { compareText } from '../../../analysis/results/row.js';
import { type Breakdown, breakdownOf } from '../../../analysis/summary/breakdown.js';
import { estimatesOnCases } from '../../../analysis/summary/estimates.js';
import { byAnswer, inScope } from '../../../analysis/summary/scopes.js';
import { groupBy } from '../../../core/stats/group-by.js';
import { formatCount, formatP } from '../../../core/text/numbers.js';
import { ANSWER_TAG } from '../../../core/transcript/cases.js';
import type { FigureSpec } from '../../../core/view/chapter.js';
import { type ModelColumn, filterOf, type Material, measuredAmong, shownMeanOf } from '../chapters/material.js';
import type { Drawing, Datum } from '../figure.js';
import { isolated, asTitle } from '../wording.js';
import { frameOf, modelSeries } from './marks.js';

const MOST_TAG_VALUES = 12;
const MOST_TAG_FIGURES = 3;

interface Grouped {
  column: ModelColumn;
  breakdown: Breakdown;
}

function groupedBy({ columns, scope }: Material, key: string): Grouped[] {
  return columns.map((column) => ({
    column,
    breakdown: breakdownOf(inScope(column.rows, scope), key, estimatesOnCases),
  }));
}

/** Groups down the side, and a mark for each model in each. */
function groupDrawing(
  material: Material,
  grouped: Grouped[],
  metrics: string[],
  place: (column: ModelColumn, metric: string, value: string) => Pick<Datum, 'category' | 'debates'> & Partial<Datum>,
): Omit<Drawing, 'categoryLabel'> {
  const panels = measuredAmong(material, metrics).map((metric) => ({
    ...frameOf(material, metric),
    marks: grouped.flatMap(({ column, breakdown }) =>
      breakdown.groups.map(({ value, metrics: estimates }) => ({
        ...shownMeanOf(estimates[metric]),
        series: column.label,
        ...place(column, metric, value),
      })),
    ),
  }));
  const categories = new Set(panels.flatMap(({ marks }) => marks.map(({ category }) => category)));
  return { form: 'intervals', categories: [...categories].sort(compareText), ...modelSeries(material.columns), panels };
}

export function byPersona(material: Material, { metrics }: FigureSpec<'by-persona'>): Drawing {
  const { scope, subsets } = material;
  const drawing = groupDrawing(material, groupedBy(material, 'persona'), metrics, (column, metric, persona) => {
    const behind = inScope(column.rows, scope).filter(({ personas = {}, details }) =>
      Object.keys(personas).some(
        (seat) =>
          personas[seat] === persona && details.some(({ perAgent }) => perAgent?.[seat]?.[metric] !== undefined),
      ),
    );
    const has = subsets.add(`${metric} for ${persona}`, behind);
    return { category: persona, n: behind.length, debates: filterOf(column, scope, { metric, has }) };
  });
  return { ...drawing, categoryLabel: 'Persona' };
}

function spreadNote({ column, breakdown: { spread, untagged } }: Grouped, metrics: string[]): string[] {
  const tests = metrics.flatMap((metric) => {
    const test = spread[metric];
    return test ? [`${asTitle(metric).toLowerCase()} ${formatP(test.p)}`] : [];
  });
  const facts = [
    tests.length > 0 && `Brown-Forsythe p for equal spread: ${tests.join(', ')}.`,
    untagged > 0 && `${formatCount(untagged, 'trial')} without this tag left out.`,
  ].filter(Boolean);
  return facts.length > 0 ? [`${isolated(column.label)}: ${facts.join(' ')}`] : [];
}

/** Tags that split the cases into a few groups. */
export function groupingTags({ rows }: Material, first: string | undefined): string[] {
  const tags = rows.flatMap((row) => Object.entries(row.tags));
  return [...groupBy(tags, ([name]) => name)]
    .map(([name, uses]) => ({ name, values: new Set(uses.map(([, value]) => value)).size }))
    .filter(({ values }) => values > 1 && values <= MOST_TAG_VALUES)
    .map(({ name }) => name)
    .filter((name) => name !== ANSWER_TAG || byAnswer(rows).size > 0)
    .sort((a, b) => Number(b === first) - Number(a === first))
    .slice(0, MOST_TAG_FIGURES);
}

export function byTag(material: Material, { metrics }: FigureSpec<'by-tag'>, tag: string): Drawing {
  const grouped = groupedBy(material, tag);
  const drawing = groupDrawing(material, grouped, metrics, (column, metric, value) => ({
    category: `${asTitle(tag)}: ${value}`,
    debates: filterOf(column, material.scope, { metric, has: metric, tag: `${tag}=${value}` }),
  }));
  const notes = grouped.flatMap((each) => spreadNote(each, metrics));
  return { ...drawing, categoryLabel: `${asTitle(material.spec.nouns.subject)}s`, notes };
}
