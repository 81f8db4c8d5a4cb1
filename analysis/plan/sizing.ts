import { otherAgentOf } from '../../assertions/in-test.js';
import { InputError } from '../../core/errors.js';
import { descriptionOf } from '../../core/measures/measure.js';
import { groupBy } from '../../core/stats/group-by.js';
import { wholeBudget } from '../../core/stats/looks.js';
import { detectableWorsening, passChance, repeatsToPass } from '../../core/stats/power.js';
import { leavesOf } from '../../host/test.js';
import type { Prospect } from '../check/schedule.js';
import { matchIn } from '../gate/fit.js';
import { forecastOf, type GatedForecast } from '../gate/forecast.js';
import {
  gatedAmong,
  type GateOptions,
  limitedMetrics,
  namedMetrics,
  type Policy,
  policyOf,
  requireValidOptions,
  type Rules,
  scalesWith,
} from '../gate/policy.js';
import { COVERAGE, describedIn, type Scales } from '../results/described.js';
import { caseKey, dueFor } from '../results/row.js';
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
  source: GatedForecast['source'];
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

/** What a column's assertions will score. Of another assertion's named score, nothing else is known before it is run. */
export function scalesAhead({ assertions, tests, cases }: Rehearsal): Scales {
  const foreign = tests.flatMap(({ assert }) => leavesOf(assert).flatMap(({ metric }) => metric ?? []));
  const own = assertions
    .filter(({ config }) => !otherAgentOf(config))
    .flatMap(({ scoring: { name: assertion, measures } }) =>
      measures
        .filter(({ name }) => dueFor(name, cases).length > 0)
        .map((each) => ({
          scores: { [each.name]: 0 },
          described: { [each.name]: { ...descriptionOf(each), assertion } },
        })),
    );
  return {
    ...describedIn([{ scores: Object.fromEntries(foreign.map((name) => [name, 0])) }]),
    ...describedIn([{ scores: { [COVERAGE]: 1 } }, ...own]),
  };
}

/** The policy for a run that is yet to be made. A slip in the options is found before anything is paid for. */
export function policyAhead(rehearsals: Rehearsal[], options: GateOptions): Policy {
  const policy = policyOf(options);
  const scales = scalesWith(policy, Object.assign({}, ...rehearsals.map(scalesAhead)) as Scales);
  requireValidOptions(options, scales);
  const absent = [...namedMetrics(policy), ...limitedMetrics(policy)].find((name) => !scales[name]);
  if (absent) throw new InputError(`No assertion of the suite scores ${absent}. Add one, or leave that out.`);
  return policy;
}

/** A column as its config foretells it. A baseline tells only the spread. */
export function foreseen(rehearsal: Rehearsal, policy: Rules & Pick<Policy, 'baseline'>): Prospect<GatedForecast> {
  const { label, kind, assertions } = rehearsal;
  const cases = [...groupBy(judgedIn(rehearsal.cases), caseKey).values()].map(([first]) => first);
  if (cases.length === 0) return { label, cases, forecasts: [] };
  const judges = assertions.filter(({ config }) => config.judge && !otherAgentOf(config));
  const scorers = Object.fromEntries(judges.map(({ scoring }) => [scoring.name, 'judge ']));
  const recorded = policy.baseline ? matchIn(policy.baseline.columns, label, kind).cases : [];
  const earlier = inScope(recorded, mainScopeOf(cases)).map(({ debates }) => debates);
  const metrics = gatedAmong(scalesAhead(rehearsal), policy, scorers);
  const forecasts = metrics.map((gated) => forecastOf(gated, dueFor(gated.metric, cases).length, earlier));
  return { label, cases, forecasts };
}

/** What the gate can tell when the baseline and the candidate both have `repeats`. */
export function sizingOf(rehearsals: Rehearsal[], repeats: number, policy: Policy): Sizing {
  const forecasts = rehearsals.flatMap((rehearsal) =>
    foreseen(rehearsal, policy).forecasts.map((forecast) => ({ ...forecast, column: rehearsal.label })),
  );
  const level = wholeBudget(policy.collapse === 'fail').regression;
  const allKnown = forecasts.length > 0 && forecasts.every(({ source }) => source);
  return {
    metrics: forecasts.map((forecast) => {
      const { column, metric, margin, source, cases, sd } = forecast;
      const detectable = source && detectableWorsening(forecast, { repeats, tests: forecasts.length, level });
      return { column, metric, margin, source, debates: cases * repeats, sd: source && sd, detectable };
    }),
    passChance: allKnown ? passChance(forecasts, repeats) : null,
    repeatsToPass: allKnown ? repeatsToPass(forecasts) : null,
  };
}
