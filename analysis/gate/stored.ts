import { type Cell, changeOf } from '../../core/stats/change.js';
import { collapseP } from '../../core/stats/collapse.js';
import { groupBy } from '../../core/stats/group-by.js';
import { permutationP } from '../../core/stats/permutation.js';
import { ERROR_RATE } from '../../core/stats/power.js';
import { seededRandom } from '../../core/stats/random.js';
import { formatCount } from '../../core/text/numbers.js';
import { cellsOf } from '../results/copies.js';
import { caseKey, type Scored } from '../results/row.js';
import type { ColumnRows } from '../results/usable.js';
import { judgedIn } from '../summary/scopes.js';
import { collapsible } from './collapses.js';
import { SCORE_ROUNDING, worseningOf } from './decide.js';
import { breaksLimit } from './limits.js';
import type { Matchup, SharedCase } from './matchup.js';
import type { StoredReplies } from './result.js';
import type { Policy } from './policy.js';

// The store answers by a model's name, and cannot know that the weights or the agent behind it have changed.

/** One wave shows little, and a false alarm here costs only calls. So half the margin counts, with no correction. */
function hasWorsened({ judged, metrics, rows }: Matchup): boolean {
  const byCase = groupBy(
    rows.filter(({ fault }) => !fault),
    caseKey,
  );
  return metrics.some((gated) => {
    const { metric, worse, margin } = gated;
    const cellsIn = (cases: SharedCase[]): Cell[] =>
      cases.flatMap((each) => {
        const own = byCase.get(caseKey(each)) ?? [];
        const earlier = [...each.baseline, ...own.filter(({ stored }) => stored)];
        return cellsOf(
          earlier,
          own.filter(({ stored }) => !stored),
          metric,
        );
      });
    const [cells, byGroup] = [cellsIn(judged), collapsible(judged).map(({ cases }) => cellsIn(cases))];
    if (cells.length === 0) return false;
    const worsening = worseningOf(changeOf(cells).change, worse);
    return (
      worsening > margin + SCORE_ROUNDING ||
      (worsening > margin / 2 && permutationP(cells, { direction: worse, random: seededRandom(1) }) <= ERROR_RATE) ||
      byGroup.some((own) => own.length > 0 && (collapseP(own, gated) ?? 1) <= ERROR_RATE)
    );
  });
}

/** Why a column's replies from the store cannot give it a pass, if they cannot. */
export function storedRepliesIn(column: ColumnRows, matchup: Matchup | undefined, policy: Policy): StoredReplies[] {
  const judged = judgedIn(column.rows).filter(({ fault }) => !fault);
  const fresh = judged.filter(({ stored }) => !stored);
  if (policy.allowStored || fresh.length === judged.length) return [];
  const found = { column: column.label, debates: judged.length - fresh.length };
  const casesOf = (rows: Scored[]): number => new Set(rows.map(caseKey)).size;
  if (casesOf(fresh) < casesOf(judged)) return [{ ...found, fresh: 'lacking' }];
  const isWorse = (matchup !== undefined && hasWorsened(matchup)) || breaksLimit(fresh, policy);
  return isWorse ? [{ ...found, fresh: 'worse' }] : [];
}

export function storedAdvice({ debates, fresh }: StoredReplies, { inWaves }: { inWaves: boolean }): string {
  const stored = `${formatCount(debates, 'trial')} came from the call store, and may be an older model's.`;
  if (fresh === 'worse') {
    const remedy = inWaves ? 'Run check with --fresh.' : 'Run the eval again with SOCIAL_LAB_RUN set to a new value.';
    return `${stored} Those that were held now are worse. ${remedy}`;
  }
  const remedy = inWaves
    ? ''
    : ' Run the eval again with one more repeat, or with SOCIAL_LAB_RUN set to a new value. If the model has not changed since, pass --allow-stored.';
  return `${stored} A pass needs a new trial of every case, made in one go.${remedy}`;
}
