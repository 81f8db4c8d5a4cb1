import { groupBy } from '../../core/stats/group-by.js';
import type { Setup } from '../../analysis/results/row.js';
import type { ColumnSummary } from '../../analysis/summary/summarise.js';
import { listSome } from '../../core/text/plain.js';
import { protocolOf } from '../../protocols/index.js';
import { table, type TableBlock } from '../text/document.js';
import { nameList, say, type Sentence } from './sentence.js';

type Column = ColumnSummary & { kind: string };

export function sourcesOf(columns: Column[]): string[] {
  const studies = new Set(
    columns.flatMap((column) => protocolOf(column).chapter.credits?.[String(column.setup?.study)] ?? []),
  );
  return [...studies].map((study) => `Debates released with ${study}, scored by promptfoo-social-lab.`);
}

/** Each text once, with the columns that it is true of unless it is true of all. */
export function aboutColumns(columns: Column[], textsOf: (column: Column) => string[]): Sentence[] {
  const claims = columns.flatMap((column) => textsOf(column).map((text) => ({ text, column })));
  return [...groupBy(claims, ({ text }) => text)].map(([quote, made]) =>
    made.length === columns.length
      ? [{ quote }]
      : say`${nameList(made.map(({ column }) => column.label))}: ${{ quote }}`,
  );
}

function fieldsThatVary(records: Setup[]): string[] {
  const fields = new Set(records.flatMap((record) => Object.keys(record)));
  return [...fields].filter((field) => new Set(records.map((record) => record[field])).size > 1);
}

function unlikeColumns(ofOneKind: Column[]): Sentence[] {
  const settings = fieldsThatVary(ofOneKind.flatMap(({ setup }) => (setup ? [setup] : [])));
  const scorers = groupBy(
    ofOneKind.flatMap((column) => Object.entries(column.scorers)),
    ([assertion]) => assertion,
  );
  const rescored = [...scorers].filter(([, uses]) => new Set(uses.map(([, name]) => name)).size > 1);
  return [
    settings.length > 0 &&
      say`The set-up differs between models (${listSome(settings)}), so a difference in scores may come from that.`,
    rescored.length > 0 &&
      say`Different scoring models judged ${rescored.map(([assertion]) => assertion).join(', ')}, so those scores cannot be compared.`,
  ].filter((caveat) => caveat !== false);
}

/** What a reader should know before trusting the numbers. */
export function caveatsOf(columns: Column[]): Sentence[] {
  const asPublished = columns.filter(({ setup }) => setup?.asPublished);
  const faults =
    "failed parses count as replies, and a missing round as 0 in a trend. That reproduces the study's tables.";
  return [
    ...(asPublished.length > 0
      ? [say`Imported as published, for ${nameList(asPublished.map(({ label }) => label))}: ${faults}`]
      : []),
    ...aboutColumns(columns, ({ warnings }) => warnings),
    ...[...groupBy(columns, ({ kind }) => kind).values()].flatMap(unlikeColumns),
  ];
}

export function scorersUsed(columns: Column[]): TableBlock {
  const uses = columns.flatMap(({ scorers }) => Object.entries(scorers));
  const rows = [...groupBy(uses, ([, scorer]) => scorer)].map(([scorer, assertions]) => [
    scorer,
    [...new Set(assertions.map(([assertion]) => assertion))].join(', '),
  ]);
  return table(['Scoring model', 'Used for'], rows);
}
