import { mean, median } from 'simple-statistics';
import { InputError } from '../../core/errors.js';
import { pairsOf } from '../../core/measures/values.js';
import { meanOfCases } from '../../core/stats/cases.js';
import { groupBy } from '../../core/stats/group-by.js';
import { type Rank, ranksOf } from '../../core/stats/ranks.js';
import { wordingOf } from '../../core/text/scores.js';
import { protocolOf } from '../../protocols/index.js';
import { kindOf, sideOf } from '../gate/fit.js';
import { COVERAGE, describedIn, measuredIn, type Scale, type Scales } from '../results/described.js';
import { lastLookOf } from '../results/look.js';
import { columnNamed, columnsOf } from '../results/read.js';
import { dueFor, type Scored } from '../results/row.js';
import type { ColumnRows } from '../results/usable.js';
import { headlinesOf } from '../summary/headlines.js';
import { inScope, mainScopeOf } from '../summary/scopes.js';
import { areAlikeOn, type Contender, contenderOf, fieldOf, scoredIn, whyTooFew } from './field.js';
import { contrastOf, Sample, tailOf } from './pairs.js';
import { promptEffectsIn } from './prompts.js';
import type { Lead, RankedEntry, Ranking, RankingOptions, Weakness } from './result.js';

/** How one protocol's 5% of wrong findings is shared. */
const BUDGET = { ranks: 0.04, prompts: 0.005, otherScores: 0.005 };

function leadsOn(metric: string, scale: Scale, field: Contender[], tail: number): Lead[] {
  const sides = field
    .filter(({ rows }) => !whyTooFew(rows, metric))
    .map((contender) => ({ contender, sample: new Sample(contender.rows, metric) }));
  return pairsOf(sides).flatMap(([first, second]) => {
    if (!areAlikeOn(metric, first.contender, second.contender)) return [];
    const contrast = contrastOf([[first.sample, second.sample]], scale, tail);
    if (!contrast?.beyondNoise) return [];
    const [lower, higher] = contrast.change > 0 ? [first, second] : [second, first];
    return { metric, higher: higher.contender.label, lower: lower.contender.label, by: Math.abs(contrast.change) };
  });
}

function meanOn(rows: Scored[], metric: string, { range }: Scale): Pick<RankedEntry, 'mean' | 'interval'> | undefined {
  const cases = [...new Sample(rows, metric).cases().values()]
    .map(({ all }) => ({ scores: all(), weight: 1 }))
    .filter(({ scores }) => scores.length > 0);
  return cases.length > 0 ? meanOfCases(cases, range) : undefined;
}

/** Of the trials that finished, since one that failed was cut short. */
function expenseOf(rows: Scored[]): Pick<RankedEntry, 'cost' | 'latency'> {
  const whole = rows.filter(({ fault, recorded }) => !fault && !recorded);
  const [costs, times] = [whole.flatMap(({ cost }) => cost ?? []), whole.flatMap(({ latency }) => latency ?? [])];
  return {
    cost: costs.length > 0 && costs.length === whole.length ? mean(costs) : undefined,
    latency: times.length > 0 ? median(times) : undefined,
  };
}

/** Of columns of one protocol. With `alone`, no score is looked at but the one to rank by. */
export function rankingOf(
  columns: ColumnRows[],
  options: RankingOptions,
  { alone = false } = {},
): (Ranking & { scales: Scales }) | undefined {
  const [first] = columns;
  if (!first || columns.length < 2) return undefined;
  const [kind, all] = [kindOf(first), columns.flatMap(({ rows }) => rows)];
  const [scope, scales] = [mainScopeOf(all), describedIn(all)];
  const [by, ...others] = headlinesOf(protocolOf({ kind }).chapter, measuredIn(all), scales, options.rankBy);
  if (by === undefined) return undefined;
  const scaleOf = (metric: string): Scale => {
    const scale = scales[metric] as Scale;
    return { ...scale, worse: options.worse?.[metric] ?? scale.worse };
  };
  const { worse = 'either' } = scaleOf(by);
  const rest = alone ? [] : [...new Set([...others, COVERAGE])].filter((metric) => metric !== by && scales[metric]);

  const contenders = columns.map(({ label, rows }) => contenderOf({ label, rows: inScope(rows, scope) }));
  const { field, unranked } = fieldOf(contenders, by);
  // Counted over all columns, so that the levels stay as they were when one turns out to have no rank.
  const pairs = pairsOf(columns).length;
  const leads = leadsOn(by, scaleOf(by), field, tailOf(BUDGET.ranks, pairs));
  const ranks = ranksOf(
    field.map(({ label }) => label),
    leads.map(({ higher, lower }) => (worse === 'higher' ? [lower, higher] : [higher, lower])),
  );
  const sizeOf = ({ rows }: ColumnRows): number => lastLookOf(rows)?.debates ?? NaN;
  const largest = Math.max(...field.map(sizeOf));
  const entries = field.map((contender): RankedEntry => {
    const { label, rows } = contender;
    const [rank, trials] = [ranks.get(label) as Rank, scoredIn(rows, by)];
    return {
      label,
      ...(meanOn(rows, by, scaleOf(by)) as Pick<RankedEntry, 'mean' | 'interval'>),
      rank,
      ...expenseOf(rows),
      trials,
      missing: dueFor(by, rows).length - trials,
      stopped: (rank[0] > 1 && sizeOf(contender) < largest) || undefined,
      scores: Object.fromEntries(rest.map((metric) => [metric, meanOn(rows, metric, scaleOf(metric))?.mean])),
    };
  });
  const sign = worse === 'higher' ? 1 : -1;
  const otherTail = tailOf(BUDGET.otherScores, pairs * rest.length);
  return {
    by,
    worse,
    entries: entries.sort((a, b) => sign * (a.mean - b.mean) || a.rank[1] - b.rank[1]),
    unranked,
    prompts: alone ? undefined : promptEffectsIn(field, by, scaleOf(by), BUDGET.prompts),
    weaknesses: [],
    beyondNoise: [...leads, ...rest.flatMap((metric) => leadsOn(metric, scaleOf(metric), field, otherTail))],
    ...{ kind, scope, scales },
    cases: Math.max(0, ...field.map(({ rows }) => new Sample(rows, by).cases().size)),
    wordings: Object.fromEntries([by, ...rest].map((metric) => [metric, wordingOf(scaleOf(metric))])),
  };
}

/** For each gated score, the best entry that this one is surely behind. */
function weaknessesOf(label: string, { by, entries, beyondNoise, scales }: Ranking & { scales: Scales }): Weakness[] {
  const meanOf = (name: string, metric: string): number => {
    const entry = entries.find((each) => each.label === name);
    return (metric === by ? entry?.mean : entry?.scores[metric]) as number;
  };
  return [...groupBy(beyondNoise, ({ metric }) => metric)].flatMap(([metric, leads]) => {
    const scale = scales[metric] as Scale;
    const { worse, gate } = scale;
    if (!gate || (worse !== 'higher' && worse !== 'lower')) return [];
    const [widest] = leads.filter((lead) => lead[worse] === label && lead.by > gate.margin).sort((a, b) => b.by - a.by);
    if (!widest) return [];
    const other = widest[worse === 'higher' ? 'lower' : 'higher'];
    return { metric, wording: wordingOf(scale), mean: meanOf(label, metric), other, otherMean: meanOf(other, metric) };
  });
}

export function requireRankable({ rankBy, worse = {} }: RankingOptions, scores: string[]): void {
  const absent = [rankBy, ...Object.keys(worse)].find((name) => name !== undefined && !scores.includes(name));
  if (absent === undefined) return;
  const flag = absent === rankBy ? '--rank-by' : '--worse';
  throw new InputError(`${flag} ${absent}: there is no such score here. Choose one of: ${scores.join(', ')}.`);
}

/** The columns of each protocol. The first has the score to rank by, or else puts the models under pressure. */
export function byProtocol(rows: readonly Scored[], { rankBy = '' }: RankingOptions = {}): ColumnRows[][] {
  const columns = [...columnsOf(rows)].map(([label, members]) => ({ label, rows: members }));
  const urgencyOf = (alike: ColumnRows[]): number =>
    2 * Number(alike.some((each) => each.rows.some(({ scores }) => scores[rankBy] !== undefined))) +
    Number(alike.some((each) => mainScopeOf(each.rows) === 'pressure'));
  return [...groupBy(columns, kindOf).values()].sort((a, b) => urgencyOf(b) - urgencyOf(a));
}

/** One for each protocol that has several columns. The first leader's weaknesses are sought in its other protocols too. */
export function rankingsOf(rows: readonly Scored[], options: RankingOptions = {}): Ranking[] {
  if (options.rankBy !== undefined) requireRankable(options, measuredIn(rows));
  const kinds = byProtocol(rows, options);
  const columns = kinds.flat();
  const rankings = kinds.flatMap((alike) => rankingOf(alike, options) ?? []);
  return rankings.map(({ scales, ...ranking }, place) => {
    const leader = ranking.worse === 'either' ? undefined : ranking.entries[0];
    const sides = leader ? sideOf(columnNamed(columns, leader.label), columns) : [];
    const own = place === 0 ? sides : sides.slice(0, 1);
    return {
      ...ranking,
      weaknesses: own.flatMap(({ label }) => rankings.flatMap((each) => weaknessesOf(label, each))),
    };
  });
}
