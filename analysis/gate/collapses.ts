import { sum } from 'simple-statistics';
import { changeOf } from '../../core/stats/change.js';
import { collapseP } from '../../core/stats/collapse.js';
import { groupBy } from '../../core/stats/group-by.js';
import type { Case } from '../../core/transcript/cases.js';
import { cellsOf } from '../results/copies.js';
import { byAnswer } from '../summary/scopes.js';
import type { Matchup } from './matchup.js';
import type { Collapse, GateResult, Verdict } from './result.js';

/** Before the correction for their number. A change this unlikely is worth a warning, or another wave. */
const SUSPICIOUS = 0.02;
/** After it. A run of a fixed size has no next wave, and chance alone would leave one in five of them open. */
const DOUBTFUL = 0.25;

/** The groups that are each judged apart: a subject's cases, and those of one right answer. */
export function collapsible<Item extends Case>(
  items: Item[],
): (Pick<Collapse, 'subject' | 'answer'> & { cases: Item[] })[] {
  const answers = [...byAnswer(items)].filter(([, cases]) => cases.length > 1);
  return [
    ...answers.map(([answer, cases]) => ({ subject: `Right answer ${answer}`, answer, cases })),
    ...[...groupBy(items, ({ subject }) => subject)].map(([subject, cases]) => ({ subject, cases })),
  ];
}

/** Each group that worsened by far more than the margin, whatever the mean did. */
export function collapsesIn(
  matchups: Pick<Matchup, 'judged' | 'metrics' | 'levels' | 'look' | 'candidate'>[],
): Collapse[] {
  const tests = sum(matchups.map((matchup) => collapsible(matchup.judged).length * matchup.metrics.length));
  return matchups.flatMap((matchup) =>
    collapsible(matchup.judged).flatMap(({ cases, ...group }) =>
      matchup.metrics.flatMap((gated) => {
        const cells = cases.flatMap((each) => cellsOf(each.baseline, each.candidate, gated.metric));
        const alone = cells.length > 0 ? collapseP(cells, gated) : undefined;
        if (alone === undefined || alone > SUSPICIOUS) return [];
        const { baseline, candidate } = changeOf(cells);
        const p = Math.min(1, alone * tests);
        const sure = p <= matchup.levels.collapse;
        const counts = matchup.look !== undefined || p <= DOUBTFUL;
        return {
          column: matchup.candidate.label,
          ...group,
          metric: gated.metric,
          baseline,
          candidate,
          p,
          sure,
          counts,
        };
      }),
    ),
  );
}

/** The collapses that count in the verdict. One that is not yet sure keeps it open. */
export function collapseChecks({
  collapses,
  onCollapse,
}: Pick<GateResult, 'collapses' | 'onCollapse'>): (Collapse & { verdict: Verdict })[] {
  if (onCollapse === 'warn') return [];
  return collapses
    .filter(({ counts }) => counts)
    .map((each) => ({ ...each, verdict: each.sure ? 'regression' : 'inconclusive' }));
}
