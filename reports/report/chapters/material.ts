import type { Scales } from '../../../analysis/results/described.js';
import { dueFor, type Row } from '../../../analysis/results/row.js';
import type { Ranking } from '../../../analysis/ranking/result.js';
import { estimateOnCases } from '../../../analysis/summary/estimates.js';
import { inScope, type Scope } from '../../../analysis/summary/scopes.js';
import type { ColumnSummary, Difference, Group } from '../../../analysis/summary/summarise.js';
import type { Range } from '../../../core/stats/bound.js';
import type { Estimate } from '../../../core/stats/estimate.js';
import type { ChapterSpec } from '../../../core/view/chapter.js';
import type { Subsets } from '../data.js';
import type { OutlinedRow } from '../debate.js';
import type { ShownMean } from '../figure.js';
import type { DebateFilter } from '../links.js';

/** One provider of the eval, with its debates and what `summary` says of them. */
export interface ModelColumn extends ColumnSummary {
  kind: string;
  rows: OutlinedRow[];
}

/** What a chapter is made from. */
export interface Material {
  kind: string;
  spec: ChapterSpec;
  columns: ModelColumn[];
  /** Of all the columns. */
  rows: OutlinedRow[];
  /** Where the models are judged. */
  scope: Scope;
  /** The scores that some debate has a value for. */
  measured: string[];
  described: Scales;
  /** Where there are several columns and some score. */
  ranking?: Ranking;
  /** Between these columns. */
  differences: Difference[];
  /** The column that the others are set against. Without one, every pair is compared. */
  reference?: ModelColumn;
  subsets: SubsetRegister;
}

export function shownMeanOf(measured: Estimate | undefined): ShownMean {
  return { value: measured?.mean ?? undefined, interval: measured?.interval ?? undefined, n: measured?.n ?? 0 };
}

export function groupOf({ groups }: ModelColumn, scope: Scope): Group | undefined {
  return groups.find((group) => group.scope === scope);
}

/** Its interval speaks of these cases, as those of the first table and the charts all do. */
export function meanOver<Item extends Pick<Row, 'subject' | 'condition' | 'words'>>(
  items: readonly Item[],
  valueOf: (item: Item) => number | null | undefined,
  range: Range,
): ShownMean {
  return shownMeanOf(estimateOnCases(items, valueOf, range));
}

export function scoreIn(rows: Row[], metric: string, { described }: ModelColumn): ShownMean {
  const range = described[metric]?.range;
  return range ? meanOver(dueFor(metric, rows), ({ scores }) => scores[metric], range) : { n: 0 };
}

export function scoreOf(column: ModelColumn, scope: Scope, metric: string): ShownMean {
  return scoreIn(inScope(column.rows, scope), metric, column);
}

export function filterOf({ kind, label }: ModelColumn, scope: Scope, more: DebateFilter = {}): DebateFilter {
  return { kind, model: label, condition: scope === 'all' ? undefined : scope, ...more };
}

export const columnLabels = (columns: ModelColumn[]): string[] => columns.map(({ label }) => label);

export function measuredAmong({ measured }: Material, metrics: readonly string[]): string[] {
  return metrics.filter((metric) => measured.includes(metric));
}

export const rangeOf = ({ described }: Material, metric: string): Range =>
  described[metric]?.range ?? [-Infinity, Infinity];
export const isRate = ({ described }: Material, metric: string): boolean => described[metric]?.rate ?? false;
/** Notes which debates stand behind a mark, so that its link lists just those. */
export class SubsetRegister {
  private readonly places: Map<OutlinedRow, number>;
  private readonly members = new Map<string, Uint8Array>();

  /** `debates` are in the order of `Report.debates`. */
  constructor(debates: OutlinedRow[]) {
    this.places = new Map(debates.map((debate, place) => [debate, place]));
  }

  /** Returns the name, which completes "debates with ...". Marks may share one if their filters tell them apart. */
  add(name: string, debates: OutlinedRow[]): string {
    const flags = this.members.get(name) ?? new Uint8Array(this.places.size);
    for (const debate of debates) flags[this.places.get(debate) ?? -1] = 1;
    this.members.set(name, flags);
    return name;
  }

  toJSON(): Subsets {
    return Object.fromEntries([...this.members].map(([name, flags]) => [name, flags.join('')]));
  }
}
