import { product, sum } from 'simple-statistics';
import { baselineRepeats, outlookOf } from '../../core/stats/looks.js';
import { quoted } from '../../core/text/plain.js';
import type { Suite, SuiteColumn } from '../../host/suite.js';
import { LIVE_PROTOCOLS } from '../../protocols/index.js';
import { CONTROL_REPEATS, extentOf, type Prospect, prospectOf, schedulesOf } from '../check/schedule.js';
import { askingOnly, stepsAmong, stepsFor } from '../check/steps.js';
import { matchIn } from '../gate/fit.js';
import type { GateOptions, Policy } from '../gate/policy.js';
import { caseKey } from '../results/row.js';
import { type Assumptions, type Bill, billOf, type Rate, rateOf, totalOf } from './bill.js';
import { type Rehearsal, rehearse } from './rehearsal.js';
import { foreseen, policyAhead, type Sizing, sizingOf } from './sizing.js';

const PLAN_VERSION = 1;
/** Well short of where promptfoo's JSON output outgrows one string and crashes. */
const MOST_DEBATES_AS_JSON = 1000;

export interface PlannedColumn extends Bill {
  label: string;
}

export interface Plan extends Sizing {
  version: typeof PLAN_VERSION;
  repeats: number;
  /** Of one `promptfoo eval`. */
  columns: PlannedColumn[];
  total: Bill;
  /** `expected` is for an unchanged model. `record` is absent if there is a baseline. */
  check: { record?: Bill; expected: Bill; largest: Bill; passChance: number };
  assumptions: Assumptions;
  /** The models whose price is not known. */
  unpriced: string[];
  warnings: string[];
}

function prospectAhead(rehearsal: Rehearsal, policy: Policy): Prospect {
  const { label, kind } = rehearsal;
  const baseline = policy.baseline && matchIn(policy.baseline.columns, label, kind);
  const prospect = baseline ? prospectOf(label, baseline, policy) : foreseen(rehearsal, policy);
  const { forecasts, cases, repeats = baselineRepeats(forecasts, cases.length) } = prospect;
  return { ...prospect, repeats, steps: stepsFor(rehearsal, prospect, policy, baseline) };
}

/** `rates` are those of the suite's columns, in order. */
async function checkOf(suite: Suite, rates: Rate[], policy: Policy, assumed: Assumptions): Promise<Plan['check']> {
  const running = rates.filter(({ rehearsal }) => rehearsal.cases.length > 0);
  const prospects = running.map(({ rehearsal }) => prospectAhead(rehearsal, policy));
  const checking = await Promise.all(
    running.map(async (rate, place) => {
      const [column, steps] = [suite.columns[rates.indexOf(rate)] as SuiteColumn, stepsAmong(prospects[place]?.steps)];
      if (!steps) return rate;
      const [fewer] = await rehearseSuite({
        ...suite,
        columns: [{ ...column, tests: askingOnly(steps, column.tests) }],
      });
      return rateOf(fewer as Rehearsal, suite, assumed);
    }),
  );
  const sizes = schedulesOf(prospects, policy).map((schedule, place) => {
    const { cases, repeats = 0, forecasts, looks } = schedule;
    const [rate, ofCheck] = [running[place], checking[place]] as [Rate, Rate];
    const controls = new Set(rate.rehearsal.cases.map(caseKey)).size - cases.length;
    const { passes, debates } = outlookOf(forecasts, extentOf(schedule), looks);
    return {
      passes,
      record: billOf(rate, repeats * cases.length + Math.min(repeats, CONTROL_REPEATS) * controls),
      expected: billOf(ofCheck, Math.round(debates)),
      largest: billOf(ofCheck, looks.at(-1)?.debates ?? 0),
    };
  });
  const all = (size: 'record' | 'expected' | 'largest'): Bill => totalOf(sizes.map((each) => each[size]));
  return {
    record: policy.baseline ? undefined : all('record'),
    expected: all('expected'),
    largest: all('largest'),
    passChance: product(sizes.map(({ passes }) => passes)),
  };
}

function warningsOf(suite: Suite, rehearsals: Rehearsal[], columns: PlannedColumn[]): string[] {
  const asLines = suite.outputs.length > 0 && suite.outputs.every((path) => !/\.json$/i.test(path));
  return [
    sum(columns.map(({ debates }) => debates)) > MOST_DEBATES_AS_JSON &&
      !asLines &&
      "Write the results as JSONL (-o results.jsonl): promptfoo's JSON output crashes on a large run.",
    suite.prompts > 1 && 'Each prompt runs every trial again, and these providers read no prompt. Keep one.',
    ...new Set(rehearsals.flatMap(({ unchecked }) => unchecked)),
    ...columns.map(({ label, calls, cost, debates }, index) => {
      const { maxCalls = Infinity, maxCost = Infinity } = rehearsals[index] ?? {};
      if (debates === 0) return `No test runs on ${quoted(label)}. Check the tests' "providers".`;
      return (calls > maxCalls || (cost ?? 0) > maxCost) && `The budget of ${quoted(label)} will stop it early.`;
    }),
  ].filter((warning) => warning !== false);
}

/** A suite that is only being written need not run on this machine. */
export function rehearseSuite({ columns, host }: Suite, { runsHere = true } = {}): Promise<Rehearsal[]> {
  return Promise.all(
    columns.flatMap((column) =>
      LIVE_PROTOCOLS.filter(({ name }) => name === column.provider).map((protocol) =>
        rehearse(protocol, column, host, { runsHere }),
      ),
    ),
  );
}

/** What a suite will use, and what the gate can tell from it. No model is called. */
export async function planOf(suite: Suite, options: GateOptions, assumptions: Assumptions): Promise<Plan> {
  const { repeats } = suite;
  const rehearsals = await rehearseSuite(suite);
  const policy = policyAhead(rehearsals, options);
  const rates = await Promise.all(rehearsals.map((rehearsal) => rateOf(rehearsal, suite, assumptions)));
  const columns = rates.map((rate) => ({
    label: rate.rehearsal.label,
    ...billOf(rate, repeats * rate.rehearsal.cases.length),
  }));
  return {
    version: PLAN_VERSION,
    repeats,
    columns,
    total: totalOf(columns),
    check: await checkOf(suite, rates, policy, assumptions),
    assumptions,
    unpriced: [...new Set(rates.flatMap(({ unpriced }) => unpriced))],
    ...sizingOf(rehearsals, repeats, policy),
    warnings: warningsOf(suite, rehearsals, columns),
  };
}
