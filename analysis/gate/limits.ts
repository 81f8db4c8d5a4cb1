import { mean } from 'simple-statistics';
import { InputError } from '../../core/errors.js';
import { type Range, roomOf } from '../../core/stats/bound.js';
import { formatNumber, formatShare } from '../../core/text/numbers.js';
import { quoted } from '../../core/text/plain.js';
import { describedIn, metricsIn, type Scale } from '../results/described.js';
import { gapOf, type Scored } from '../results/row.js';
import { type Column, requireWorking, whyUnmeasured } from '../results/usable.js';
import { meanIn } from '../summary/estimates.js';
import { judgedIn, mainScopeOf } from '../summary/scopes.js';
import { ROUNDING } from './decide.js';
import type { LimitVerdict } from './result.js';
import { type GateOptions, namesIn } from './rules.js';

type Limit = Pick<LimitVerdict, 'metric' | 'kind' | 'limit'>;
type Limits = Pick<GateOptions, 'max' | 'min'>;

function decide(
  { kind, limit }: Limit,
  value: number | null,
  { gap, range }: { gap: number; range: Range },
): Pick<LimitVerdict, 'verdict' | 'reason'> {
  if (value === null) return { verdict: 'regression', reason: 'no debate has this score' };
  const room = roomOf(value, range);
  const [excess, hidden] = kind === 'max' ? [value - limit, gap * room.up] : [limit - value, gap * room.down];
  const place = (word: string): string => `the mean, ${formatNumber(value)}, is ${word} the ${kind}imum of ${limit}`;
  if (excess > ROUNDING) return { verdict: 'regression', reason: place(kind === 'max' ? 'above' : 'below') };
  if (excess + hidden <= ROUNDING) return { verdict: 'pass', reason: place('within') };
  return {
    verdict: 'inconclusive',
    reason: `${place('within')}, but ${formatShare(gap)} of the scores are missing and could carry it past`,
  };
}

function checkLimit(limit: Limit, column: Column, scale: Scale): LimitVerdict {
  const { metric } = limit;
  requireWorking(column, scale);
  const why = whyUnmeasured(column, metric);
  if (why !== undefined) {
    throw new InputError(`--${limit.kind} names ${metric}, and no debate of ${quoted(column.label)} has it${why}.`);
  }
  const judged = judgedIn(column.rows).map((row) => (row.fault ? { scores: {} } : row));
  const value = meanIn(judged, metric) ?? null;
  const gap = mean(judged.map((row) => gapOf(row, metric)));
  const scope = mainScopeOf(column.rows);
  return { column: column.label, ...limit, scope, mean: value, ...decide(limit, value, { gap, range: scale.range }) };
}

function limitsIn(options: Limits): Limit[] {
  return (['max', 'min'] as const).flatMap((kind) =>
    namesIn(options[kind]).map((metric) => ({ metric, kind, limit: options[kind]?.[metric] as number })),
  );
}

/** For a part of a run. */
export function breaksLimit(rows: Scored[], options: Limits): boolean {
  const scales = describedIn(rows);
  return limitsIn(options).some((limit) => {
    const range = scales[limit.metric]?.range;
    return range && decide(limit, meanIn(rows, limit.metric) ?? null, { gap: 0, range }).verdict === 'regression';
  });
}

/** Each limit applies to every column that was asked for its metric. */
export function checkLimits(columns: Column[], options: Limits): LimitVerdict[] {
  return limitsIn(options).flatMap((limit) => {
    const verdicts = columns.flatMap((column) => {
      const scale = describedIn(column.rows)[limit.metric];
      return scale ? checkLimit(limit, column, scale) : [];
    });
    if (verdicts.length > 0) return verdicts;
    throw new InputError(
      `--${limit.kind} names ${limit.metric}, which the results lack. Add its assertion, or choose one of: ${metricsIn(columns.flatMap(({ rows }) => rows)).join(', ')}.`,
    );
  });
}
