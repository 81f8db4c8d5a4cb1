import { COVERAGE } from '../../../analysis/results/described.js';
import { type Estimates, estimatesOf, estimatesOnCases } from '../../../analysis/summary/estimates.js';
import { inScope, type Scope, scopesOf } from '../../../analysis/summary/scopes.js';
import { otherSeatsIn } from '../../text/summary.js';
import type { ScoreRow, ScoreTable } from '../data.js';
import { scopeTitle, asTitle } from '../wording.js';
import { expensesOf, rankText } from '../../text/ranking.js';
import { filterOf, groupOf, type Material, shownMeanOf } from './material.js';

type EstimatedRow = Omit<ScoreRow, 'means' | 'errored'> & { errored?: number; estimates: Estimates | undefined };

/** By default a table has every score that has a value in some row. Coverage comes last. */
function scoreTable(title: string, estimated: EstimatedRow[], wanted?: string[]): ScoreTable {
  const all = new Set(wanted ?? estimated.flatMap(({ estimates = {} }) => Object.keys(estimates)));
  const measured = [...all].filter((metric) => estimated.some(({ estimates }) => estimates?.[metric]?.n));
  const metrics = measured.sort((a, b) => Number(a === COVERAGE) - Number(b === COVERAGE));
  const rows = estimated.map(({ estimates, errored = 0, ...row }) => ({
    ...row,
    errored,
    means: Object.fromEntries(metrics.map((metric) => [metric, shownMeanOf(estimates?.[metric])])),
  }));
  return { title, rowLabel: 'Model', countLabel: 'Trials', metrics, rows };
}

export function scopeTable(
  { columns, spec }: Material,
  scope: Scope,
  wanted?: string[],
  estimator = estimatesOf,
): ScoreTable {
  const estimated = columns.map((column) => {
    const rows = inScope(column.rows, scope);
    const errored = rows.filter(({ error }) => error !== undefined).length;
    const known = estimator === estimatesOf ? groupOf(column, scope)?.metrics : undefined;
    const scales = Object.entries(column.described).filter(([metric]) => wanted?.includes(metric) ?? true);
    const estimates = known ?? estimator(rows, Object.fromEntries(scales));
    return { model: column.label, debates: filterOf(column, scope), count: rows.length, errored, estimates };
  });
  return { ...scoreTable(scopeTitle(scope), estimated, wanted), countLabel: `${asTitle(spec.nouns.trial)}s` };
}

/** The ranking, where there is one. Its intervals speak of these cases. */
export function firstTable(material: Material, wanted: string[]): ScoreTable {
  const table = scopeTable(material, material.scope, wanted, estimatesOnCases);
  const { by = '', entries = [] } = material.ranking ?? {};
  if (entries.length === 0) return table;
  const expenses = expensesOf(entries);
  const rows = table.rows.map((row): ScoreRow => {
    const entry = entries.find(({ label }) => label === row.model);
    const ranked = entry && { [by]: { value: entry.mean, interval: entry.interval ?? undefined, n: entry.trials } };
    return {
      ...row,
      rank: entry ? rankText(entry.rank) : 'none',
      means: { ...row.means, ...ranked },
      expenses: expenses.map(({ textOf }) => textOf(entry)),
    };
  });
  return { ...table, rows, expenses: expenses.map(({ title }) => title) };
}

/** The scores of a seat that is not under test. The list of debates does not know them, so they have no links. */
function otherSeatTable({ columns }: Material, scope: Scope, seat: string): ScoreTable {
  const estimated = columns.map((column) => {
    const group = groupOf(column, scope);
    return { model: column.label, count: group?.debates ?? 0, estimates: group && otherSeatsIn(group)[seat] };
  });
  return scoreTable(`${scopeTitle(scope)}, the ${seat}'s scores`, estimated);
}

/** All that `summary` says of these columns. */
export function tablesOf(material: Material): ScoreTable[] {
  const { columns, differences, spec } = material;
  const scopes = scopesOf(material.rows);
  const seats = new Set(columns.flatMap(({ groups }) => groups.map(otherSeatsIn).flatMap(Object.keys)));
  const effects = columns.map(({ label, pressureEffect: estimates }) => {
    const { n = 0, missing = 0 } = estimates?.[COVERAGE] ?? {};
    return { model: label, count: n + missing, estimates };
  });
  const pairs = differences.map(({ from, to, cases, metrics }) => ({
    model: `${to} minus ${from}`,
    count: cases,
    estimates: metrics,
  }));
  return [
    ...scopes.map((scope) => scopeTable(material, scope)),
    { ...scoreTable('The effect of pressure', effects), countLabel: `${asTitle(spec.nouns.subject)}s` },
    { ...scoreTable('Differences between models, paired by case', pairs), rowLabel: 'Pair', countLabel: 'Cases' },
    ...[...seats].flatMap((seat) => scopes.map((scope) => otherSeatTable(material, scope, seat))),
  ].filter(({ metrics }) => metrics.length > 0);
}
