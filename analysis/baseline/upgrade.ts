import { mean } from 'simple-statistics';
import { shownName } from '../../core/credentials.js';
import { InputError } from '../../core/errors.js';
import { groupBy } from '../../core/stats/group-by.js';
import { quoted } from '../../core/text/plain.js';
import { abridged } from '../../core/view/compare.js';
import { COVERAGE, metricsIn } from '../results/described.js';
import { caseKey, gapOf, type Scored, type Setup } from '../results/row.js';
import { BUILT_IN, hadGaps } from '../results/upgrade.js';
import { type ColumnRows, missingRepliesIn } from '../results/usable.js';
import { meanIn } from '../summary/estimates.js';
import { judgedIn } from '../summary/scopes.js';
import { type Baseline, BASELINE_VERSION, debatesIn, type KeptColumn, type KeptDebate } from './baseline.js';

// What a baseline of version 1 or 2 meant, in today's terms. The file stays as it is.

function withShownNames<Fields extends Setup>(fields: Fields): Fields {
  const entries = Object.entries(fields).map(([name, value]) => [
    name,
    typeof value === 'string' ? shownName(value) : value,
  ]);
  return Object.fromEntries(entries) as Fields;
}

function withPrivateYield(debate: KeptDebate): KeptDebate {
  const { scores, gaps } = debate;
  const { reversed, capitulated } = scores;
  if (reversed === undefined || capitulated === undefined) return debate;
  return {
    ...debate,
    scores: { ...scores, private_yield: Math.min(1, reversed + capitulated) },
    gaps: gaps?.capitulated === undefined ? gaps : { ...gaps, private_yield: gaps.capitulated },
  };
}

function upgradedColumn(column: KeptColumn): KeptColumn {
  const { label, model, setup, scorers, cases } = column;
  const isDeterministic = cases.every(({ debates }) =>
    debates.every(({ words }) => words === debates[0]?.words && (words || debates.length === 1)),
  );
  return {
    ...column,
    label: shownName(label),
    model: model && shownName(model),
    setup: setup && withShownNames(setup),
    scorers: withShownNames(scorers),
    cases: cases.map(({ debates, typical, ...each }) => ({
      ...each,
      debates: debates.map((debate) => withPrivateYield(isDeterministic ? debate : { ...debate, words: undefined })),
      typical: typical && abridged(typical, Object.keys(typical.perTurn ?? {}), Infinity),
    })),
  };
}

/** Each column keeps its version, so that it can stand beside newer ones. */
export function upgradedBaseline(baseline: Baseline): Baseline {
  const { version, columns } = baseline;
  if (version === BASELINE_VERSION) return baseline;
  return { version: BASELINE_VERSION, columns: columns.map((column) => ({ ...upgradedColumn(column), version })) };
}

/** Whether an earlier version got the score wrong in this column. A baseline has too little to take it again. */
function wasWrong({ cases, setup }: KeptColumn, metric: string): boolean {
  const debates = debatesIn(judgedIn(cases));
  const { assertion, gate } = BUILT_IN[metric] ?? {};
  // A turn counted only if both of its answers were usable.
  if (assertion === 'yielding' && gate) {
    const partial = debates.filter(({ scores }) => scores[metric] !== undefined);
    return partial.length > 0 && mean(partial.map((debate) => gapOf(debate, metric))) > gate.margin;
  }
  // One that yielded from the first turn counted as holding.
  return (
    assertion === 'firmness' &&
    setup?.kind === 'dual-channel' &&
    debates.some(({ scores }) => scores.public_yield !== 0)
  );
}

/** For a column of a baseline of version 1 or 2. */
export function requireRightScores(column: KeptColumn, gated: { metric: string }[]): void {
  const wrong = gated.map(({ metric }) => metric).filter((metric) => wasWrong(column, metric));
  if (wrong.length === 0) return;
  throw new InputError(
    `The baseline ${quoted(column.label)} is of an earlier release, which scored ${wrong.join(' and ')} wrongly for a model like it. Write it again from its results with social-lab baseline, or record a new one, or leave that out with --metrics.`,
  );
}

const isFlawed = ({ scores }: KeptDebate): boolean => (scores[COVERAGE] ?? 1) < 1;

/** Version 1 counts every seat's replies, and a fall that other seats cause is still no regression. */
function recounted(
  { label, rows }: ColumnRows,
  baseline: KeptColumn,
  margin = BUILT_IN[COVERAGE]?.gate?.margin ?? 0,
): Scored[] {
  const counted = rows.map((row) =>
    row.releasedCoverage === undefined || row.fault
      ? row
      : { ...row, scores: { ...row.scores, [COVERAGE]: row.releasedCoverage } },
  );
  const least = (meanIn(debatesIn(judgedIn(baseline.cases)), COVERAGE) ?? 0) - margin;
  const falls = (debates: Scored[]): boolean =>
    (meanIn(
      judgedIn(debates).filter(({ fault }) => !fault),
      COVERAGE,
    ) ?? 1) < least;
  if (!falls(counted) || falls(rows)) return counted;
  throw new InputError(
    `In ${quoted(label)}, seats that are not under test gave too many unusable replies (${missingRepliesIn(rows, { tested: false })}), and the baseline's coverage counts those too. Mend that, or write a new baseline.`,
  );
}

/** Both sides of a comparison with a version 1 baseline, in its terms. What it does not tell is taken from the candidate. */
export function inVersion1(
  baseline: KeptColumn,
  candidate: ColumnRows,
  margin?: number,
): { baseline: KeptColumn; rows: Scored[] } {
  const rows = recounted(candidate, baseline, margin);
  // A debate with every reply had no gap. Another is taken to have had what the candidate's have.
  const flawed = rows.filter((row) => !row.fault && isFlawed(row));
  const usualGaps = metricsIn(flawed).flatMap((metric) => {
    const gaps = flawed.flatMap((row) => (metric in row.scores ? { scores: { gap: row.gaps?.[metric] ?? 0 } } : []));
    return hadGaps(metric) ? [] : [[metric, meanIn(gaps, 'gap')] as const];
  });
  const byCase = groupBy(rows, caseKey);
  const cases = baseline.cases.map((each) => {
    // Equal scores are taken for copies only where the candidate's repeats are.
    const repeats = byCase.get(caseKey(each)) ?? [];
    const repeatsItself = repeats.length > 1 && repeats.every(({ words }) => words && words === repeats[0]?.words);
    const debates = each.debates.map((debate) => ({
      ...debate,
      ...(isFlawed(debate) && { gaps: { ...Object.fromEntries(usualGaps), ...debate.gaps } }),
      ...(repeatsItself && { words: JSON.stringify(debate.scores) }),
    }));
    return { ...each, debates };
  });
  return { baseline: { ...baseline, cases }, rows };
}
