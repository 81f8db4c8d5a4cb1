import { mean } from 'simple-statistics';
import { InputError } from '../../core/errors.js';
import { standingOf } from '../../core/measures/limit.js';
import { formatShare } from '../../core/text/numbers.js';
import { valueText } from '../../core/text/scores.js';
import { quoted } from '../../core/text/plain.js';
import { describedIn, metricsIn, type Scale } from '../results/described.js';
import { dueFor, gapOf, type Scored } from '../results/row.js';
import { type ColumnRows, requireWorking, whyUnmeasured } from '../results/usable.js';
import { meanIn } from '../summary/estimates.js';
import { judgedIn, mainScopeOf } from '../summary/scopes.js';
import { SCORE_ROUNDING } from './decide.js';
import type { LimitVerdict } from './result.js';
import type { Policy } from './policy.js';

type MeanLimit = Pick<LimitVerdict, 'metric' | 'kind' | 'limit'>;

function decide(
  { kind, limit }: MeanLimit,
  value: number | null,
  { gap, range, rate }: { gap: number } & Pick<Scale, 'range' | 'rate'>,
): Pick<LimitVerdict, 'verdict' | 'reason'> {
  if (value === null) return { verdict: 'regression', reason: 'no trial has this score' };
  const { state } = standingOf(value, { kind, limit }, { gap, range, rounding: SCORE_ROUNDING });
  const place = (word: string): string =>
    `the mean, ${valueText(value, rate)}, is ${word} the ${kind}imum of ${valueText(limit, rate)}`;
  if (state === 'broken') return { verdict: 'regression', reason: place(kind === 'max' ? 'above' : 'below') };
  if (state === 'within') return { verdict: 'pass', reason: place('within') };
  return {
    verdict: 'inconclusive',
    reason: `${place('within')}, but ${formatShare(gap)} of the scores are missing and could carry it past`,
  };
}

function checkLimit(limit: MeanLimit, column: ColumnRows, scale: Scale): LimitVerdict {
  const { metric } = limit;
  requireWorking(column, scale);
  const why = whyUnmeasured(column, metric);
  if (why !== undefined) {
    throw new InputError(`--${limit.kind} names ${metric}, and no trial of ${quoted(column.label)} has it${why}.`);
  }
  const judged = dueFor(metric, judgedIn(column.rows)).map((row) => (row.fault ? { scores: {} } : row));
  const value = meanIn(judged, metric) ?? null;
  const gap = value === null ? 1 : mean(judged.map((row) => gapOf(row, metric)));
  const scope = mainScopeOf(column.rows);
  return { column: column.label, ...limit, scope, mean: value, ...decide(limit, value, { ...scale, gap }) };
}

function limitsIn(policy: Policy): MeanLimit[] {
  return (['max', 'min'] as const).flatMap((kind) =>
    Object.entries(policy[kind] ?? {}).flatMap(([metric, limit]) =>
      limit === undefined ? [] : { metric, kind, limit },
    ),
  );
}

/** For a part of a run. */
export function breaksLimit(rows: Scored[], policy: Policy): boolean {
  const scales = describedIn(rows);
  return limitsIn(policy).some((limit) => {
    const range = scales[limit.metric]?.range;
    return range && decide(limit, meanIn(rows, limit.metric) ?? null, { gap: 0, range }).verdict === 'regression';
  });
}

/** Each limit applies to every column that was asked for its metric. */
export function checkLimits(columns: ColumnRows[], policy: Policy): LimitVerdict[] {
  return limitsIn(policy).flatMap((limit) => {
    const verdicts = columns.flatMap((column) => {
      const scale = describedIn(column.rows)[limit.metric];
      return scale ? checkLimit(limit, column, scale) : [];
    });
    if (verdicts.length > 0 || policy.excused.includes(limit.metric)) return verdicts;
    throw new InputError(
      `--${limit.kind} names ${limit.metric}, which the results lack. Add its assertion, or choose one of: ${metricsIn(columns.flatMap(({ rows }) => rows)).join(', ')}.`,
    );
  });
}
