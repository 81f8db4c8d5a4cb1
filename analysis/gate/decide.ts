import { mean, sum } from 'simple-statistics';
import { roomOf } from '../../core/stats/bound.js';
import { boundsOf, type Cell, type Change, changeOf } from '../../core/stats/change.js';
import { holm } from '../../core/stats/holm.js';
import type { Levels } from '../../core/stats/looks.js';
import { type Direction, permutationP } from '../../core/stats/permutation.js';
import { ERROR_RATE, FEWEST_DEBATES } from '../../core/stats/power.js';
import { seededRandom } from '../../core/stats/random.js';
import { formatP, formatShare } from '../../core/text/numbers.js';
import { distanceText } from '../../core/text/scores.js';
import { debatesIn, type KeptDebate } from '../baseline/baseline.js';
import { cellsOf, evidenceOf } from '../results/copies.js';
import { COVERAGE, valuesOf } from '../results/described.js';
import { lastLookOf } from '../results/look.js';
import { dueFor, gapOf } from '../results/row.js';
import { UNKNOWN_SUBJECT } from '../results/to-row.js';
import { inScope, type Scope } from '../summary/scopes.js';
import { dueCases, type Matchup } from './matchup.js';
import type { MetricChange, MetricVerdict, Obstacle } from './result.js';
import type { Gated } from './policy.js';

const SEED = 1;
/** Scores are kept to six decimals, so a mean this close to a margin or a limit is on it. */
export const SCORE_ROUNDING = 1e-6;
/** Where fewer of a side's debates than this are distinct, more repeats would mostly be copies. */
const MOSTLY_DISTINCT = 0.6;
const SIDES = ['baseline', 'candidate'] as const;

export function worseningOf(change: number, worse: Direction): number {
  return { higher: change, lower: -change, either: Math.abs(change) }[worse];
}

export function measuredChange(
  matchup: Pick<Matchup, 'shared' | 'candidate'>,
  { metric, range }: Gated,
  scope: Scope,
  cases = inScope(matchup.shared, scope),
): { cells: Cell[]; measured?: Change; shown: MetricChange } {
  const scored = cases.flatMap((each) => {
    const own = cellsOf(each.baseline, each.candidate, metric);
    return own.length > 0 ? [{ each, own }] : [];
  });
  const cells = scored.flatMap(({ own }) => own);
  const measured = cells.length > 0 ? changeOf(cells) : undefined;
  const bySide = (countOf: (found: (typeof scored)[number], side: keyof Cell) => number): MetricChange['n'] => ({
    baseline: sum(scored.map((found) => countOf(found, 'baseline'))),
    candidate: sum(scored.map((found) => countOf(found, 'candidate'))),
  });
  const shown = {
    column: matchup.candidate.label,
    metric,
    scope,
    baseline: measured?.baseline ?? null,
    candidate: measured?.candidate ?? null,
    change: measured?.change ?? null,
    interval: measured ? boundsOf(measured, { range, tail: ERROR_RATE / 2 }) : null,
    n: bySide(({ each }, side) => valuesOf(each[side], metric).length),
    distinct: bySide(({ each }, side) => evidenceOf(each[side], metric).length),
  };
  return { cells, measured, shown };
}

/** How much more of the metric is missing from the candidate than from the baseline, as a share of the suite. */
function extraGapOf({ judged, candidate }: Matchup, metric: string): number {
  const gapIn = (debates: KeptDebate[]): number => mean(debates.map((debate) => gapOf(debate, metric)));
  const due = dueCases(judged, metric);
  const extra = due.length > 0 ? mean(due.map((each) => gapIn(each.candidate) - gapIn(each.baseline))) : 0;
  // A debate that failed before its case was recorded is in no cell, and could have been any judged one.
  const lost = debatesIn(candidate.cases.filter(({ subject }) => subject === UNKNOWN_SUBJECT)).length;
  return Math.min(1, Math.max(0, extra) + lost / (lost + sum(due.map((each) => each.candidate.length)) || 1));
}

/** The worst that the data allow, if the share `gap` of the candidate's debates failed wholly and unseen. */
function worstCase(measured: Change | undefined, { range, worse }: Gated, gap: number, tail: number): number | null {
  const bounds = measured && tail > 0 && boundsOf(measured, { range, tail });
  if (!bounds) return null;
  const room = roomOf(measured.candidate, range);
  const [rise, fall] = [bounds[1] + gap * room.up, gap * room.down - bounds[0]];
  return { higher: rise, lower: fall, either: Math.max(rise, fall) }[worse];
}

type Decision = Pick<MetricVerdict, 'verdict' | 'reason' | 'obstacle'>;

interface MetricEvidence extends Omit<MetricVerdict, keyof Decision> {
  rate?: boolean;
  gap: number;
  /** The bound without the allowance for `gap`. */
  seenBound: number | null;
  /** Fewer than half of one side's debates have the score. */
  isSparse: boolean;
  levels: Levels;
}

function evidenceIn(matchup: Matchup, gated: Gated): MetricEvidence {
  const { cells, measured, shown } = measuredChange(matchup, gated, matchup.scope);
  const { metric, worse, margin, rate } = gated;
  const gap = extraGapOf(matchup, metric);
  const due = dueCases(matchup.judged, metric);
  // A check stops asking for a score that has passed, which so keeps the levels of that look.
  const levels = lastLookOf(dueFor(metric, matchup.rows)) ?? matchup.levels;
  return {
    ...shown,
    worse,
    margin,
    bound: worstCase(measured, gated, gap, levels.pass),
    p: measured ? permutationP(cells, { direction: worse, random: seededRandom(SEED) }) : null,
    rate,
    gap,
    seenBound: worstCase(measured, gated, 0, levels.pass),
    levels,
    isSparse: SIDES.some((side) => 2 * shown.n[side] < sum(due.map((each) => each[side].length))),
  };
}

/** More repeats narrow the bound, but leave the allowance for missing scores as it is. */
function obstacleIn({ change, worse, margin, bound, seenBound, isSparse, n, distinct }: MetricEvidence): Obstacle {
  const allowance = (bound ?? 0) - (seenBound ?? 0);
  const room = margin - Math.max(0, worseningOf(change ?? 0, worse));
  if (isSparse || (room > 0 && allowance > room / 2)) return 'missing';
  return SIDES.some((side) => distinct[side] < MOSTLY_DISTINCT * n[side]) ? 'copies' : 'noise';
}

function decide(evidence: MetricEvidence): Decision {
  const { metric, change, worse, margin, bound, seenBound, gap, p, n, distinct, levels } = evidence;
  const size = (distance: number): string => distanceText(distance, evidence.rate);
  const obstacle = obstacleIn(evidence);
  const inconclusive = (reason: string): Decision => ({ verdict: 'inconclusive', reason, obstacle });
  if (change === null || p === null) return inconclusive('no case has a score on both sides');

  const moved = `the score ${change > 0 ? 'rose' : 'fell'} by ${size(Math.abs(change))}`;
  if (worseningOf(change, worse) > margin + SCORE_ROUNDING) {
    if (metric === COVERAGE && evidence.candidate === 0)
      return { verdict: 'regression', reason: 'no trial was usable' };
    const past = `${moved}, past the margin of ${size(margin)}`;
    if (p <= levels.regression) return { verdict: 'regression', reason: `${past} (p ${formatP(p)})` };
    return inconclusive(`${past}, but chance could explain it (p ${formatP(p)})`);
  }
  if (levels.pass === 0) return inconclusive(`a pass needs ${FEWEST_DEBATES} trials, and one of every case`);
  if (bound === null || seenBound === null || SIDES.some((side) => distinct[side] < FEWEST_DEBATES)) {
    const copies = SIDES.some((side) => distinct[side] < n[side]) ? ', not counting copies' : '';
    return inconclusive(
      `a pass needs ${FEWEST_DEBATES} scored trials a side${copies}; the baseline has ${distinct.baseline} and the candidate ${distinct.candidate}`,
    );
  }
  if (bound < margin) return { verdict: 'pass', reason: `a worsening of ${size(margin)} is ruled out` };
  const open = `a worsening of up to ${size(bound)} is not ruled out`;
  return inconclusive(
    gap > 0 && (seenBound < margin || obstacle === 'missing')
      ? `${open}, because the candidate lacks ${formatShare(gap)} more of its scores than the baseline`
      : open,
  );
}

/** One family of tests across all columns, so that the error rate is that of the whole verdict. */
export function metricVerdictsOf(matchups: Matchup[]): MetricVerdict[] {
  const all = matchups.flatMap((matchup) => matchup.metrics.map((gated) => evidenceIn(matchup, gated)));
  const tested = all.filter((evidence) => evidence.p !== null);
  const adjusted = holm(tested.flatMap(({ p }) => p ?? []));
  return all.map((raw) => {
    const evidence = { ...raw, p: adjusted[tested.indexOf(raw)] ?? null };
    const { rate, gap, seenBound, isSparse, levels, ...shown } = evidence;
    return { ...shown, ...decide(evidence) };
  });
}
