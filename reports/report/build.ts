import { COVERAGE, describedIn, metricsIn } from '../../analysis/results/described.js';
import { columnsOf } from '../../analysis/results/read.js';
import { mainScopeOf } from '../../analysis/summary/scopes.js';
import { summarise, type Summary, type SummaryOptions } from '../../analysis/summary/summarise.js';
import { groupBy } from '../../core/stats/group-by.js';
import { formatCount } from '../../core/text/numbers.js';
import { protocolOf } from '../../protocols/index.js';
import { caveatsOf, scorersUsed, sourcesOf } from './caveats.js';
import { chapterOf } from './chapters/chapter.js';
import { type ModelColumn, type Material, scoreOf, SubsetRegister } from './chapters/material.js';
import type { Report, ScoreInfos } from './data.js';
import { type OutlinedRow, debateEntries, columnKind } from './debate.js';
import { reviewOf } from './review.js';
import { asTitle } from './wording.js';

export interface Built {
  report: Report;
  /** In the order of the report's `debates`. */
  debates: OutlinedRow[];
  materials: Material[];
  subsets: SubsetRegister;
}

function sizeText(debates: OutlinedRow[], columns: ModelColumn[]): string {
  const models = new Set(columns.map(({ model, label }) => model ?? label)).size;
  const spread = models < columns.length ? ` in ${columns.length} columns` : '';
  return `${formatCount(debates.length, 'debate')}, ${formatCount(models, 'model')}${spread}`;
}

function materialOf(
  inConfigOrder: [ModelColumn, ...ModelColumn[]],
  { differences }: Summary,
  subsets: SubsetRegister,
  reference?: string,
): Material {
  const { kind, chapter: spec } = protocolOf(inConfigOrder[0]);
  const rows = inConfigOrder.flatMap((column) => column.rows);
  const scope = mainScopeOf(rows);
  const lead = (column: ModelColumn): number =>
    (spec.lead ? scoreOf(column, scope, spec.lead).value : undefined) ?? -Number.MAX_SAFE_INTEGER;
  const columns = inConfigOrder.toSorted((a, b) => lead(b) - lead(a));
  return {
    ...{ kind, spec, scope, subsets, columns },
    rows: columns.flatMap((column) => column.rows),
    differences: differences.filter(({ to }) => columns.some(({ label }) => label === to)),
    reference: columns.find(({ label }) => label === reference),
    measured: metricsIn(rows).filter((metric) => rows.some(({ scores }) => scores[metric] !== undefined)),
    described: describedIn(rows),
  };
}

function scoreInfosOf(debates: OutlinedRow[]): ScoreInfos {
  const infos = Object.entries(describedIn(debates)).map(([name, { meaning, rate = false, range }]) => {
    const isBounded = Number.isFinite(range[1] - range[0]);
    return [name, { meaning: meaning || asTitle(name), rate, range: isBounded ? range.slice(0, 2) : undefined }];
  });
  return Object.fromEntries(infos) as ScoreInfos;
}

export function buildReport(all: OutlinedRow[], options: SummaryOptions = {}): Built {
  const summary = summarise(all, options);
  const rowsByLabel = columnsOf(all);
  const columns = summary.columns.map((column): ModelColumn => {
    const rows = rowsByLabel.get(column.label) ?? [];
    return { ...column, kind: columnKind(rows), rows };
  });
  const debates = columns.flatMap(({ rows }) => rows);
  const kinds = new Map(columns.map(({ label, kind }) => [label, kind]));
  const entries = debateEntries(debates, kinds);
  const subsets = new SubsetRegister(debates);
  const materials = [...groupBy(columns, ({ kind }) => kind).values()]
    .map((ofOneKind) => materialOf(ofOneKind, summary, subsets, options.reference))
    // Whether a model gives in is the more pressing question, so it comes first.
    .sort((a, b) => Number(b.scope === 'pressure') - Number(a.scope === 'pressure'));
  const report = {
    headline: sizeText(debates, columns),
    sources: sourcesOf(columns),
    caveats: caveatsOf(columns),
    scores: scoreInfosOf(debates),
    coverageScore: COVERAGE,
    scorers: scorersUsed(columns),
    review: reviewOf(debates),
    chapters: materials.map((material) => chapterOf(material, entries)),
    debates: entries,
  };
  return { report, debates, materials, subsets };
}
