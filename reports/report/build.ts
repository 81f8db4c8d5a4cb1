import { COVERAGE, describedIn, measuredIn } from '../../analysis/results/described.js';
import { columnsOf } from '../../analysis/results/read.js';
import { mainScopeOf } from '../../analysis/summary/scopes.js';
import { rankingsIn, summarise, type Summary, type SummaryOptions } from '../../analysis/summary/summarise.js';
import { byProtocol } from '../../analysis/ranking/rank.js';
import { formatCount } from '../../core/text/numbers.js';
import { protocolOf } from '../../protocols/index.js';
import { caveatsOf, scorersUsed, sourcesOf } from './caveats.js';
import { chapterOf } from './chapters/chapter.js';
import { type ModelColumn, type Material, SubsetRegister } from './chapters/material.js';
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
  const [noun = 'trial', another] = new Set(columns.map((column) => protocolOf(column).chapter.nouns.trial));
  return `${formatCount(debates.length, another ? 'trial' : noun)}, ${formatCount(models, 'model')}${spread}`;
}

function materialOf(
  inConfigOrder: [ModelColumn, ...ModelColumn[]],
  summary: Summary,
  subsets: SubsetRegister,
  reference?: string,
): Material {
  const { kind, chapter: spec } = protocolOf(inConfigOrder[0]);
  const rows = inConfigOrder.flatMap((column) => column.rows);
  const scope = mainScopeOf(rows);
  const ranking = rankingsIn(summary).find((each) => each.kind === kind);
  const places = new Map(ranking?.entries.map(({ label }, place) => [label, place]));
  const placeOf = ({ label }: ModelColumn): number => places.get(label) ?? places.size;
  const columns = inConfigOrder.toSorted((a, b) => placeOf(a) - placeOf(b));
  return {
    ...{ kind, spec, scope, subsets, columns, ranking },
    rows: columns.flatMap((column) => column.rows),
    differences: summary.differences.filter(({ to }) => columns.some(({ label }) => label === to)),
    reference: columns.find(({ label }) => label === reference),
    measured: measuredIn(rows),
    described: describedIn(rows),
  };
}

function scoreInfosOf(debates: OutlinedRow[]): ScoreInfos {
  const infos = Object.entries(describedIn(debates)).map(([name, { meaning, rate = false, range, errorRates }]) => {
    const bounds = Number.isFinite(range[1] - range[0]) ? range.slice(0, 2) : undefined;
    return [name, { meaning: meaning || asTitle(name), rate, range: bounds, errorRates }];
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
  const materials = byProtocol(debates, options).map((alike) => {
    const ofOneKind = columns.filter(({ label }) => alike.some((each) => each.label === label));
    return materialOf(ofOneKind as [ModelColumn], summary, subsets, options.reference);
  });
  const report = {
    headline: sizeText(debates, columns),
    sources: sourcesOf(columns),
    caveats: caveatsOf(columns),
    scores: scoreInfosOf(debates),
    coverageScore: COVERAGE,
    scorers: scorersUsed(columns),
    review: reviewOf(debates),
    chapters: materials.map((material) => chapterOf(material, entries, options.rankBy)),
    debates: entries,
  };
  return { report, debates, materials, subsets };
}
