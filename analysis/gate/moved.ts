import { sum } from 'simple-statistics';
import { changeOf } from '../../core/stats/change.js';
import { groupBy } from '../../core/stats/group-by.js';
import { firstDifference } from '../../core/view/compare.js';
import type { View } from '../../core/view/view.js';
import { scalesOf } from '../baseline/baseline.js';
import { keptViewOf, typicalOf } from '../baseline/typical.js';
import { cellsOf } from '../results/copies.js';
import type { Scales } from '../results/described.js';
import { caseKey, type Scored } from '../results/row.js';
import type { ColumnRows } from '../results/usable.js';
import { SCORE_ROUNDING, worseningOf } from './decide.js';
import type { Matchup, SharedCase } from './matchup.js';
import type { Collapse, GateResult, MetricVerdict, MovedCase } from './result.js';
import type { Gated } from './policy.js';

type Move = Pick<MovedCase, 'baseline' | 'candidate' | 'change'> & { gated: Gated; margins: number };

/** How far a case worsened on one metric, and on all the others. */
interface Weighed {
  margins: number;
  rest: number;
}

const worstFirst = (a: Weighed, b: Weighed): number => b.margins - a.margins || b.rest - a.rest;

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

/** One column's cases that worsened, each with a trial that shows it. */
class Moves {
  private readonly moves = new Map<SharedCase, Move[]>();
  private readonly before: Map<string, Scored[]>;
  private readonly after: Map<string, Scored[]>;
  private readonly scales: Scales;

  /** `against` holds the baseline's own rows, where they are in the results. */
  constructor(
    private readonly matchup: Matchup,
    against: ColumnRows[],
  ) {
    const { baseline, judged, metrics, rows } = matchup;
    const sound = against.find(({ label }) => label === baseline.label)?.rows.filter(({ fault }) => !fault);
    this.before = groupBy(sound ?? [], caseKey);
    this.after = groupBy(rows, caseKey);
    this.scales = this.before.size > 0 ? scalesOf(baseline) : {};
    for (const each of judged) this.moves.set(each, movesIn(each, metrics));
  }

  /** Each is listed once, under the metric on which it worsened most. */
  all(): (Weighed & { moved: MovedCase })[] {
    return [...this.moves].flatMap(([each, [move]]) =>
      move ? { ...this.weighed(each, move), moved: this.shown(each, move) } : [],
    );
  }

  /** On this very metric, whatever else a case lost. */
  worstOn(metric: string, isAmong: (each: SharedCase) => boolean = () => true): MovedCase | undefined {
    const [worst] = [...this.moves]
      .flatMap(([each, moves]) => {
        const move = isAmong(each) && moves.find(({ gated }) => gated.metric === metric);
        return move ? { each, move, ...this.weighed(each, move) } : [];
      })
      .sort(worstFirst);
    return worst && this.shown(worst.each, worst.move);
  }

  private othersOf(each: SharedCase, move: Move): Move[] {
    return this.moves.get(each)?.filter((other) => other !== move) ?? [];
  }

  private weighed(each: SharedCase, move: Move): Weighed {
    return { margins: move.margins, rest: sum(this.othersOf(each, move).map(({ margins }) => margins)) };
  }

  private shown(each: SharedCase, move: Move): MovedCase {
    const { gated, margins, ...means } = move;
    const { subject, condition, answer, typical } = each;
    return {
      ...{ column: this.matchup.candidate.label, subject, condition, answer, metric: gated.metric, ...means },
      ...exampleOf(this.after.get(caseKey(each)) ?? [], typical, move, this.othersOf(each, move)),
      beforeDebate: typicalOf(this.before.get(caseKey(each)) ?? [], this.scales)?.id,
    };
  }
}

/** The verdicts and collapses with their worst cases, and all that worsened. Where a column passes, that was noise. */
export function withCases(
  found: Pick<GateResult, 'metrics' | 'collapses'>,
  matchups: Matchup[],
  against: ColumnRows[],
): Pick<GateResult, 'metrics' | 'collapses' | 'moved'> {
  const doubted = [...found.metrics.filter(({ verdict }) => verdict !== 'pass'), ...found.collapses];
  const byColumn = new Map(
    matchups
      .filter(({ candidate }) => doubted.some(({ column }) => column === candidate.label))
      .map((matchup) => [matchup.candidate.label, new Moves(matchup, against)]),
  );
  const worstOf = ({ column, metric, verdict, change, worse }: MetricVerdict): MovedCase | undefined =>
    verdict !== 'pass' && worseningOf(change ?? 0, worse) > 0 ? byColumn.get(column)?.worstOn(metric) : undefined;
  const worstIn = ({ column, metric, subject, answer }: Collapse): MovedCase | undefined =>
    byColumn
      .get(column)
      ?.worstOn(metric, (each) => (answer === undefined ? each.subject === subject : each.answer === answer));
  return {
    metrics: found.metrics.map((each) => ({ ...each, worst: worstOf(each) })),
    collapses: found.collapses.map((each) => ({ ...each, worst: worstIn(each) })),
    moved: [...byColumn.values()]
      .flatMap((moves) => moves.all())
      .sort(worstFirst)
      .map(({ moved }) => moved),
  };
}
