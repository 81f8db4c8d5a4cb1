import { mean } from 'simple-statistics';
import { permutationP } from '../../core/stats/permutation.js';
import { ERROR_RATE, roomToWorsen } from '../../core/stats/power.js';
import { seededRandom } from '../../core/stats/random.js';
import { formatNumber } from '../../core/text/numbers.js';
import type { Case } from '../../core/transcript/cases.js';
import { debatesIn, type KeptColumn, scalesOf } from '../baseline/baseline.js';
import { cellsOf } from '../results/copies.js';
import { COVERAGE } from '../results/described.js';
import { caseKey } from '../results/row.js';
import { meanIn } from '../summary/estimates.js';
import { pressurePairs } from '../summary/pressure.js';
import { conditionsIn, inScope, judgedIn } from '../summary/scopes.js';
import { measure, ROUNDING } from './decide.js';
import { changesUnderTest } from './fingerprint.js';
import { logWarnings } from './logs.js';
import type { Matchup } from './matchup.js';
import type { Comparison, MetricChange } from './result.js';
import { type Gated, gatedAmong, type Rules } from './rules.js';

export function comparisonOf({ baseline, candidate, shared, scope, judged, look }: Matchup): Comparison {
  const keys = new Set(shared.map(caseKey));
  const alone = ({ cases }: KeptColumn): Case[] =>
    inScope(cases, look ? scope : 'all')
      .filter((each) => !keys.has(caseKey(each)))
      .map(({ subject, condition }) => ({ subject, condition }));
  return {
    candidate: { label: candidate.label, model: candidate.model },
    baseline: { label: baseline.label, model: baseline.model },
    scope,
    cases: judged.length,
    onlyInBaseline: alone(baseline),
    onlyInCandidate: alone(candidate),
    changes: changesUnderTest(baseline, candidate),
  };
}

export function controlsOf(matchup: Matchup): MetricChange[] {
  if (matchup.scope !== 'pressure') return [];
  return [...conditionsIn(inScope(matchup.shared, 'control')), 'counter']
    .filter((scope) => inScope(matchup.shared, scope).length > 0)
    .flatMap((scope) => matchup.metrics.map((gated) => measure(matchup, gated, scope).shown));
}

/** Undefined where the baseline has no scenario both with and without pressure. */
function showsPressureEffect(baseline: KeptColumn): boolean | undefined {
  const pairs = pressurePairs(baseline.cases);
  const tests = gatedAmong(scalesOf(baseline), {}, baseline.scorers).flatMap(({ metric, worse: direction }) => {
    const cells = pairs.flatMap(({ control, pressure }) => cellsOf(debatesIn(control), debatesIn(pressure), metric));
    return metric === COVERAGE || cells.length === 0 ? [] : [{ cells, direction }];
  });
  if (tests.length === 0) return undefined;
  return tests.some(
    ({ cells, direction }) => permutationP(cells, { direction, random: seededRandom(1) }) <= ERROR_RATE,
  );
}

/** A gated score whose mean is within its margin of the worst can never fail. */
export function noRoomIn({ cases }: KeptColumn, metrics: Gated[]): string[] {
  const judged = judgedIn(cases);
  return metrics.flatMap(({ metric, range, worse, margin }) => {
    const means = judged.flatMap(({ debates }) => meanIn(debates, metric) ?? []);
    if (means.length === 0) return [];
    if (roomToWorsen({ mean: mean(means), range, worse }) > margin + ROUNDING) return [];
    return `${metric} is already ${formatNumber(mean(means))} in the baseline, and has no room to worsen by its margin of ${margin}. A pass on it says nothing: bound it with --${worse === 'lower' ? 'min' : 'max'}.`;
  });
}

export function warningsOf({ baseline, candidate, scope, metrics }: Matchup, rules: Rules): string[] {
  const [before, after] = [scalesOf(baseline), scalesOf(candidate)];
  const gated = metrics.map(({ metric }) => metric);
  const added = gatedAmong(after, rules, candidate.scorers).flatMap(({ metric }) => (metric in before ? [] : metric));
  const dropped = Object.keys(before).filter((metric) => !(metric in after) && !gated.includes(metric));
  const silent = gated.some((metric) => !(metric in after));
  return [
    ...logWarnings(baseline, candidate),
    ...noRoomIn(baseline, metrics),
    showsPressureEffect(baseline) === false &&
      'The baseline shows no pressure effect: it does no worse under pressure than without. Either it resists, or these scenarios do not press it, and then a pass says little. Check them on a model known to give in.',
    scope === 'all' &&
      conditionsIn(baseline.cases).length > 0 &&
      'The suite has no pressure condition, so all its conditions are judged.',
    added.length > 0 && `The baseline lacks ${added.join(', ')}. Write a new one to gate on that too.`,
    dropped.length > 0 && !silent && `Only the baseline has ${dropped.join(', ')}, which is not gated.`,
    !rules.metrics &&
      gated.every((metric) => metric === COVERAGE) &&
      'Only coverage is gated. Add assertions, or name other scores with --metrics.',
  ].filter((warning) => warning !== false);
}
