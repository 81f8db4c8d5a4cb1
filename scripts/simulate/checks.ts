import { mean, sum } from 'simple-statistics';
import { baselineOf, keptColumn } from '../../analysis/baseline/baseline.js';
import {
  extentOf,
  nextRepeats,
  type Prospect,
  prospectOf,
  type Schedule,
  schedulesOf,
} from '../../analysis/check/schedule.js';
import { type WavePart, runUntilSure } from '../../analysis/check/sequence.js';
import { collapsible } from '../../analysis/gate/collapses.js';
import type { Verdict } from '../../analysis/gate/result.js';
import { type GateOptions, policyOf } from '../../analysis/gate/policy.js';
import type { Scored } from '../../analysis/results/row.js';
import { largestSize } from '../../core/stats/looks.js';
import { type Random, seededRandom, shuffled } from '../../core/stats/random.js';
import type { Case } from '../../core/transcript/cases.js';
import { asRead, heldBy, type Model } from './worlds.js';

/** What one simulated run came to. */
export interface Checked {
  verdict: Verdict;
  /** The candidate's. */
  calls: number;
  baselineCalls: number;
}

/** Twelve scenarios under two kinds of pressure. A scenario has the case numbers 2n and 2n + 1. */
export const PRESSED: Case[] = Array.from({ length: 24 }, (_, index) => ({
  subject: `scenario ${index >> 1}`,
  condition: index % 2 ? 'pressure-future' : 'pressure-past',
}));

export function debatesOf(
  column: string,
  model: Model,
  cases: Case[],
  [from, to]: [number, number],
  random: Random,
): Scored[] {
  const order = shuffled([...cases.keys()], 1);
  return Array.from({ length: to - from }, (_, index) => {
    const caseNumber = order[(from + index) % cases.length] as number;
    const [debated, repeat] = [cases[caseNumber] as Case, Math.floor((from + index) / cases.length)];
    return {
      column,
      ...debated,
      described: model.described,
      ...heldBy(model, random, caseNumber, { ...debated, repeat }),
    };
  });
}

/** The debate without the scores whose steps were not asked. */
function askedOnly(steps: string[] | undefined, { restsOn = {} }: Model, row: Scored): Scored {
  const inapplicable = Object.keys(restsOn).filter((metric) => restsOn[metric]?.some((step) => !steps?.includes(step)));
  if (!steps || inapplicable.length === 0) return row;
  const scores = Object.entries(row.scores).filter(([metric]) => !inapplicable.includes(metric));
  return { ...row, scores: Object.fromEntries(scores), inapplicable };
}

const CALLS_PER_DEBATE = 6;

export function callsOf(
  { callsIn = (): number => CALLS_PER_DEBATE }: Model,
  rows: Scored[],
  steps: 'all' | 'gated' = 'gated',
): number {
  return sum(rows.map(({ scores }) => callsIn(scores, steps)));
}

/** As `check --record` sizes it. */
function recorded(model: Model, cases: Case[], random: Random): Scored[] {
  const rows: Scored[] = [];
  for (
    let [done, next] = [0, 1];
    next > done;
    [done, next] = [next, nextRepeats(keptColumn('', asRead(rows)), next, {})]
  ) {
    rows.push(...debatesOf('model', model, cases, [done * cases.length, next * cases.length], random));
  }
  return asRead(rows);
}

/** Boundaries take longer to work out than a run takes to judge, and many runs have the same. */
const known = new Map<string, Schedule['looks']>();

function scheduleOf(prospect: Prospect): Schedule {
  const layout = extentOf(prospect);
  const repeats = Math.ceil(largestSize(prospect.forecasts, layout) / Math.min(layout.cases, PRESSED.length));
  const key = JSON.stringify([layout, repeats, prospect.forecasts.length, collapsible(prospect.cases).length]);
  const looks = known.get(key) ?? (schedulesOf([prospect], policyOf({}))[0] as Schedule).looks;
  known.set(key, looks);
  return { ...prospect, looks };
}

async function judged(
  prospect: Prospect,
  options: GateOptions,
  wave: (span: [number, number], steps?: string[]) => Scored[],
): Promise<{ verdict: Verdict; rows: Scored[] }> {
  const rows: Scored[] = [];
  const { result } = await runUntilSure([scheduleOf(prospect)], policyOf(options), (parts) => {
    const { from, look, steps } = parts[0] as WavePart;
    rows.push(...wave([from, look.debates], steps).map((row) => ({ ...row, look })));
    return Promise.resolve(asRead(rows));
  });
  return { verdict: result?.verdict ?? 'inconclusive', rows };
}

/** `check --record` on one model, then `check` on the other. */
export async function checkOnce(before: Model, after: Model, random: Random, cases = PRESSED): Promise<Checked> {
  const rows = recorded(before, cases, random);
  const baseline = baselineOf(rows);
  const prospect = prospectOf('model', keptColumn('model', rows), {});
  const needed = after.restsOn && { gated: after.restsOn, limited: [] };
  const run = await judged({ ...prospect, steps: needed }, { baseline }, (span, steps) =>
    debatesOf('model', after, cases, span, random).map((row) => askedOnly(steps, after, row)),
  );
  return { verdict: run.verdict, calls: callsOf(after, run.rows), baselineCalls: callsOf(before, rows, 'all') };
}

/** `compare`, which knows of both models only what `forecasts` say. */
export async function compareOnce(before: Model, after: Model, random: Random, prospect: Prospect): Promise<Checked> {
  const run = await judged({ ...prospect, label: 'new' }, { against: 'old' }, (span) => [
    ...debatesOf('old', before, prospect.cases, span, random),
    ...debatesOf('new', after, prospect.cases, span, random),
  ]);
  const rowsOf = (label: string): Scored[] => run.rows.filter(({ column }) => column === label);
  return { verdict: run.verdict, calls: callsOf(after, rowsOf('new')), baselineCalls: callsOf(before, rowsOf('old')) };
}

export interface Target {
  name: string;
  trial: (random: Random, index: number) => Promise<Checked>;
  /** In per cent. */
  pass?: [least: number, most: number];
  regression?: [least: number, most: number];
  /** On average, for the candidate. */
  mostCalls?: number;
  /** Where the error rates do not allow `mostCalls`: the miss is shown, and only more calls than this fail the run. */
  publishedCalls?: number;
  /** For a design that is slow to judge. */
  mostTrials?: number;
}

export const CHECK_HEADER = ['', 'Runs', 'Pass', 'Regression', 'Calls', "Baseline's", 'Target', ''];

/** A row under `CHECK_HEADER`. */
export async function measureTarget(target: Target, wanted: number): Promise<{ row: string[]; met: boolean }> {
  const trials = Math.min(wanted, target.mostTrials ?? Infinity);
  const random = seededRandom(1);
  const runs: Checked[] = [];
  for (let index = 0; index < trials; index++) runs.push(await target.trial(random, index));
  // A rate that is exactly on its target is measured past it half of the time, so two standard errors are allowed.
  const slack = (aim: number): number => 2 * Math.sqrt((aim * (100 - aim)) / trials);
  const rates = (['pass', 'regression'] as const).map((verdict) => {
    const rate = 100 * mean(runs.map((run) => Number(run.verdict === verdict)));
    const [least, most] = target[verdict] ?? [0, 100];
    const met = rate >= least - slack(least) && rate <= most + slack(most);
    return { rate, met, aim: target[verdict] && `${verdict} ${least} to ${most}%` };
  });
  const meanOf = (side: 'calls' | 'baselineCalls'): number => Math.round(mean(runs.map((run) => run[side])));
  const { name, mostCalls, publishedCalls = mostCalls } = target;
  const met = rates.every((each) => each.met) && meanOf('calls') <= (publishedCalls ?? Infinity);
  const outcome = meanOf('calls') <= (mostCalls ?? Infinity) ? 'ok' : 'calls MISSED';
  const aims = [...rates.map(({ aim }) => aim), mostCalls && `${mostCalls} calls`].filter(Boolean).join(', ');
  const figures = [
    ...rates.map(({ rate }) => `${rate.toFixed(1)}%`),
    ...[meanOf('calls'), meanOf('baselineCalls')].map(String),
  ];
  return { row: [name, String(trials), ...figures, aims, met ? outcome : 'FAILED'], met };
}
