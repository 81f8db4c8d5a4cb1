import { sum } from 'simple-statistics';
import { changeOf } from '../../core/stats/change.js';
import { groupBy } from '../../core/stats/group-by.js';
import { firstDifference } from '../../core/view/compare.js';
import type { View } from '../../core/view/view.js';
import { scalesOf } from '../baseline/baseline.js';
import { keptViewOf, typicalOf } from '../baseline/typical.js';
import { cellsOf } from '../results/copies.js';
import { caseKey, type Scored } from '../results/row.js';
import type { ColumnRows } from '../results/usable.js';
import { SCORE_ROUNDING, worseningOf } from './decide.js';
import type { Matchup, SharedCase } from './matchup.js';
import type { MovedCase } from './result.js';
import type { Gated } from './policy.js';

type Move = Pick<MovedCase, 'baseline' | 'candidate' | 'change'> & { gated: Gated; margins: number };

/** The worst first. */
function movesIn(each: SharedCase, metrics: Gated[]): Move[] {
  const moves = metrics.flatMap((gated) => {
    const cells = cellsOf(each.baseline, each.candidate, gated.metric);
    if (cells.length === 0) return [];
    const { baseline, candidate } = changeOf(cells);
    const margins = worseningOf(candidate - baseline, gated.worse) / gated.margin;
    return margins > SCORE_ROUNDING ? [{ gated, baseline, candidate, change: candidate - baseline, margins }] : [];
  });
  return moves.sort((a, b) => b.margins - a.margins);
}

/** The turn that decides the score, or that moved furthest the way the case did, or else the first that differs or has a reply missing. */
function worstTurnOf(
  before: View | undefined,
  after: View,
  { gated: { metric }, change, baseline }: Move,
): number | undefined {
  const deciding = after.turns.find(({ decides }) => decides?.includes(metric));
  if (deciding) return deciding.number;
  const moves = (after.perTurn?.[metric] ?? []).map((value, index) =>
    value === null ? 0 : Math.sign(change) * (value - (before?.perTurn?.[metric]?.[index] ?? baseline)),
  );
  const furthest = Math.max(0, ...moves);
  if (furthest > SCORE_ROUNDING) return moves.indexOf(furthest) + 1;
  if (before) return firstDifference(before, after, metric)?.turn;
  return after.turns.find(({ rows }) => rows.some(({ replies }) => replies.some(({ missing }) => missing)))?.number;
}

/** A score of 0 or 1 leaves many debates and cases equally bad, so the `others` that moved break the ties. */
function exampleOf(rows: Scored[], before: View | undefined, move: Move, others: Move[]): Partial<MovedCase> {
  const { metric } = move.gated;
  const badness = ({ scores }: Scored, moves = [move]): number =>
    sum(moves.map(({ change, gated }) => (Math.sign(change) * (scores[gated.metric] ?? 0)) / gated.margin));
  const [worst] = rows
    .filter(({ scores, fault }) => !fault && metric in scores)
    .sort(
      (a, b) => Number(!a.view) - Number(!b.view) || badness(b) - badness(a) || badness(b, others) - badness(a, others),
    );
  const after = worst?.view && keptViewOf(worst.view, [metric]);
  return { debate: worst?.id, before, after, turn: after && worstTurnOf(before, after, move) };
}

/**
 * Every case that worsened, the worst first. Each is listed once, under the metric on which it worsened most.
 * `against` holds the baseline's own rows, where they are in the results.
 */
export function movedCases(matchups: Matchup[], against: ColumnRows[]): MovedCase[] {
  const moved = matchups.flatMap(({ baseline: kept, candidate: { label: column }, judged, metrics, rows }) => {
    const sound = against.find(({ label }) => label === kept.label)?.rows.filter(({ fault }) => !fault);
    const before = groupBy(sound ?? [], caseKey);
    const [after, scales] = [groupBy(rows, caseKey), before.size > 0 ? scalesOf(kept) : {}];
    return judged.flatMap((each) => {
      const [move, ...others] = movesIn(each, metrics);
      if (!move) return [];
      const { gated, margins, ...means } = move;
      const { subject, condition, answer, typical } = each;
      const example = exampleOf(after.get(caseKey(each)) ?? [], typical, move, others);
      const beforeDebate = typicalOf(before.get(caseKey(each)) ?? [], scales)?.id;
      return [
        {
          margins,
          rest: sum(others.map((other) => other.margins)),
          moved: { column, subject, condition, answer, metric: gated.metric, ...means, ...example, beforeDebate },
        },
      ];
    });
  });
  return moved.sort((a, b) => b.margins - a.margins || b.rest - a.rest).map((each) => each.moved);
}
