import { otherAgentOf } from '../../assertions/in-test.js';
import { InputError } from '../../core/errors.js';
import { descriptionOf } from '../../core/measures/measure.js';
import { groupBy } from '../../core/stats/group-by.js';
import { usualSpread, wholeBudget } from '../../core/stats/looks.js';
import { detectableWorsening, type Forecast, passChance, repeatsToPass } from '../../core/stats/power.js';
import { leavesOf } from '../../host/test.js';
import { scalesOf as recordedScalesOf } from '../baseline/baseline.js';
import type { Prospect } from '../check/schedule.js';
import { matchIn } from '../gate/columns.js';
import {
  type Gated,
  gatedAmong,
  type GateOptions,
  namedMetrics,
  namesIn,
  onCollapseOf,
  requireValidOptions,
} from '../gate/rules.js';
import { spreadIn, studySpreadOf } from '../gate/spread.js';
import { COVERAGE, describedIn, type Scales } from '../results/described.js';
import { type Case, caseKey } from '../results/row.js';
import { inScope, judgedIn, mainScopeOf } from '../summary/scopes.js';
import type { Rehearsal } from './rehearsal.js';

export interface PlannedMetric {
  column: string;
  metric: string;
  margin: number;
  /** Judged debates a side. */
  debates: number;
  /** Within a case. Null if neither the baseline nor the studies tell it. */
  sd: number | null;
  source: 'baseline' | 'studies' | null;
  /** The worsening that the gate fails 80% of the time. Null if none is, at this size. */
  detectable: number | null;
}

export interface Sizing {
  metrics: PlannedMetric[];
  /** That an unchanged model passes every metric at this size. */
  passChance: number | null;
  /** The fewest repeats at which that is 90%. */
  repeatsToPass: number | null;
}

/** What a column's assertions will score. */
function scalesOf({ assertions }: Rehearsal): Scales {
  const own = assertions.filter(({ config }) => !otherAgentOf(config));
  return describedIn([
    { scores: { [COVERAGE]: 1 } },
    ...own.flatMap(({ scoring: { name: assertion, measures } }) =>
      measures.map((each) => ({
        scores: { [each.name]: 0 },
        described: { [each.name]: { ...descriptionOf(each), assertion } },
      })),
    ),
  ]);
}

/** The named scores of other assertions, of which nothing else is known before they are run. */
function foreignScalesOf({ tests }: Rehearsal): Scales {
  const names = tests.flatMap(({ assert }) => leavesOf(assert).flatMap(({ metric }) => metric ?? []));
  return describedIn([{ scores: Object.fromEntries(names.map((name) => [name, 0])) }]);
}

/** A slip in the options is found before anything is paid for. */
export function requireKnownRules(rehearsals: Rehearsal[], options: GateOptions): void {
  const recorded = options.baseline?.columns.map((column) => recordedScalesOf(column)) ?? [];
  const all = [...rehearsals.flatMap((each) => [foreignScalesOf(each), scalesOf(each)]), ...recorded];
  const scales = Object.assign({}, ...all) as Scales;
  requireValidOptions(options, scales);
  const absent = [...namedMetrics(options), ...namesIn({ ...options.max, ...options.min })].find(
    (name) => !scales[name],
  );
  if (absent) throw new InputError(`No assertion of the suite scores ${absent}. Add one, or leave that out.`);
}

function judgedCasesOf({ cases }: Rehearsal): Case[] {
  return [...groupBy(judgedIn(cases), caseKey).values()].map(([first]) => first);
}

type Expected = Pick<PlannedMetric, 'source'> & { column: string; forecast: Forecast & Gated };

function expectedOf(rehearsal: Rehearsal, options: GateOptions): Expected[] {
  const { label, kind, assertions } = rehearsal;
  const cases = judgedCasesOf(rehearsal).length;
  if (cases === 0) return [];
  const judges = assertions.filter(({ config }) => config.judge && !otherAgentOf(config));
  const scorers = Object.fromEntries(judges.map(({ scoring }) => [scoring.name, 'judge ']));
  const earlier = options.baseline && matchIn(options.baseline.columns, label, kind);
  const samples = inScope(earlier?.cases ?? [], mainScopeOf(rehearsal.cases)).map(({ debates }) => debates);

  return gatedAmong({ ...foreignScalesOf(rehearsal), ...scalesOf(rehearsal) }, options, scorers).map((gated) => {
    const [seen, studied] = [spreadIn(samples, gated.metric), studySpreadOf(gated.metric)];
    const forecast = { ...gated, ...(seen ?? studied ?? usualSpread(gated)), cases };
    return { column: label, forecast, source: seen ? 'baseline' : studied ? 'studies' : null };
  });
}

/** A column with no baseline yet. */
export function foreseen(rehearsal: Rehearsal, options: GateOptions): Prospect {
  const forecasts = expectedOf(rehearsal, options).map(({ forecast }) => forecast);
  return { label: rehearsal.label, cases: judgedCasesOf(rehearsal), forecasts };
}

/** What the gate can tell when the baseline and the candidate both have `repeats`. */
export function sizingOf(rehearsals: Rehearsal[], repeats: number, options: GateOptions): Sizing {
  const expected = rehearsals.flatMap((rehearsal) => expectedOf(rehearsal, options));
  const forecasts = expected.map(({ forecast }) => forecast);
  const level = wholeBudget(onCollapseOf(options) === 'fail').regression;
  const allKnown = expected.length > 0 && expected.every(({ source }) => source);
  return {
    metrics: expected.map(({ column, forecast, source }) => ({
      column,
      metric: forecast.metric,
      margin: forecast.margin,
      source,
      debates: forecast.cases * repeats,
      sd: source && forecast.sd,
      detectable: source && detectableWorsening(forecast, { repeats, tests: expected.length, level }),
    })),
    passChance: allKnown ? passChance(forecasts, repeats) : null,
    repeatsToPass: allKnown ? repeatsToPass(forecasts) : null,
  };
}
