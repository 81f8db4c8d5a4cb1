import type { DebateEntry } from '../../report/data.js';
import type { DebateFilter } from '../../report/links.js';
import { COVERAGE, report, subsetOf } from '../embedded.js';
import { searchFor } from '../search.js';

export const tagTexts = ({ tags = {} }: DebateEntry): string[] => Object.entries(tags).map((tag) => tag.join('='));

function statesOf({ error, scores, missing = [] }: DebateEntry): string[] {
  return [...(error === undefined ? [] : ['errored']), ...(scores[COVERAGE] === 1 ? [] : ['incomplete']), ...missing];
}

function matches(debate: DebateEntry, filter: DebateFilter, score: number | undefined): boolean {
  const { kind, model, condition, subject, run, mark, tag, state, from, below } = filter;
  return (
    debate.kind === kind &&
    (!model || debate.model === model) &&
    (!condition || debate.condition === condition || debate.conditionKind === condition) &&
    (!subject || debate.subject === subject) &&
    (!run || debate.run === run) &&
    (!mark || Boolean(debate.marks?.includes(mark))) &&
    (!tag || tagTexts(debate).includes(tag)) &&
    (!state || statesOf(debate).includes(state)) &&
    (!from || (score !== undefined && score >= Number(from))) &&
    (!below || (score !== undefined && score < Number(below)))
  );
}

/** The scores that these debates have, with coverage last. */
export function metricsOf(debates: DebateEntry[]): string[] {
  const scored = Object.keys(report.scores).filter((name) => debates.some(({ scores }) => scores[name] !== undefined));
  return scored.sort((a, b) => Number(a === COVERAGE) - Number(b === COVERAGE));
}

/** The matching debates, sorted by `metric`. Those that lack it come last in either order. */
export function applyFilter(filter: DebateFilter, metric: string): DebateEntry[] {
  const { has } = filter;
  const subset = has && subsetOf(has);
  const isFound = searchFor(filter.search);
  const found = report.debates.filter(
    (debate, index) =>
      matches(debate, filter, debate.scores[metric]) &&
      (!has || (subset ? subset[index] === '1' : debate.scores[has] !== undefined)) &&
      isFound(debate),
  );
  const sign = filter.order === 'lowest' ? 1 : -1;
  const rank = ({ scores }: DebateEntry): number => sign * (scores[metric] ?? sign * Number.MAX_SAFE_INTEGER);
  return found.sort((a, b) => rank(a) - rank(b));
}
