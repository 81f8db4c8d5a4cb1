/** Measures the gate's error rates and the intervals' coverage on seeded, simulated runs: `npm run simulate`. */
import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { mean } from 'simple-statistics';
import { wholeBudget } from '../../core/stats/looks.js';
import { detectableWorsening, type Forecast, repeatsToPass } from '../../core/stats/power.js';
import { type Random, seededRandom } from '../../core/stats/random.js';
import { baselineOf, gate, type GateResult, summarise } from '../../reports/index.js';
import { plainTable } from '../../core/text/plain.js';
import { CHECK_TARGETS, studyTargets, urnsIn } from './check-targets.js';
import { CHECK_HEADER, measureTarget } from './checks.js';
import { PANEL_TARGETS } from './panel.js';
import { COUNCIL_TARGETS } from './council.js';
import { PUSHBACK_TARGETS } from './pushback.js';
import { figuresOf, RANKING_DESIGNS, studyDesigns } from './ranking.js';
import { flaggedRuns } from './series.js';
import { SHAPE_TARGETS } from './shapes.js';
import {
  allOrNothing,
  collapsing,
  debaters,
  type Design,
  erring,
  forecastsOf,
  junior,
  type Model,
  PRESSURE_METRICS,
  runOf,
} from './worlds.js';

const TRIALS = 1000;
/** A rate near 80% is measured to within about a point. */
const POWER_TRIALS = 4000;
/** Enough to show a broken error rate, but not to measure one. */
const QUICK_TRIALS = { gate: 300, check: 40, ranking: 40 };
const {
  quick: QUICK,
  study,
  only,
} = new Command('npm run simulate --')
  .option('--quick', 'leave out power, and take fewer runs')
  .option('--study <folder>', "a clone of LLMAgora's release, whose debates are resampled too")
  .addOption(new Option('--only <part>', 'one part').choices(['gate', 'check', 'ranking']))
  .parse()
  .opts<{ quick?: boolean; study?: string; only?: string }>();
const isWanted = (part: string): boolean => (only ?? part) === part;
const GRID: Design = { cases: 24, repeats: 3 };
const rows: string[][] = [];

/** `values` are shares, one for each run. */
function note(name: string, values: number[], target?: [number, number]): void {
  const rate = 100 * mean(values);
  const met = !target || (rate >= target[0] && rate <= target[1]);
  if (!met) process.exitCode = 1;
  console.error(name);
  rows.push([
    name,
    String(values.length),
    `${rate.toFixed(1)}%`,
    ...(target ? [`${target.join(' to ')}%`, met ? 'ok' : 'FAILED'] : []),
  ]);
}

function measure(
  name: string,
  target: [number, number],
  trial: (random: Random) => boolean,
  trials = QUICK ? QUICK_TRIALS.gate : TRIALS,
): void {
  if (!isWanted('gate')) return;
  const random = seededRandom(1);
  note(
    name,
    Array.from({ length: trials }, () => Number(trial(random))),
    target,
  );
}

function gated(random: Random, before: Model, after: Model, design: Design, repeatsAfter = design.repeats): GateResult {
  const baseline = baselineOf(runOf('model', before, design, random));
  return gate(runOf('model', after, { ...design, repeats: repeatsAfter }, random), { baseline });
}

const PRESSURE = forecastsOf(GRID.cases, ...PRESSURE_METRICS);
const DEBATE = forecastsOf(GRID.cases, 'convergence', 'stance_shift', 'coverage');

const UNCHANGED: [string, Model, Design, repeatsAfter?: number][] = [
  ['24 cases, 3 repeats', junior(), GRID],
  ['6 cases, 2 repeats', junior(), { cases: 6, repeats: 2 }],
  ['1 repeat against 7', junior(), { cases: 6, repeats: 1 }, 7],
  ['7 repeats against 1', allOrNothing(0.2), { cases: 6, repeats: 7 }, 1],
  ['one debate a case', junior(), { cases: 30, repeats: 1 }],
  ['0/1 scores', allOrNothing(0.4), GRID],
  ['20% of debates errored', erring(junior(), 0.2), GRID],
  ['topics', debaters(), { cases: 12, repeats: 1, topics: true }],
];
for (const [name, model, design, repeatsAfter] of UNCHANGED) {
  measure(
    `False alarm: ${name}`,
    [0, 5],
    (random) => gated(random, model, model, design, repeatsAfter).verdict === 'regression',
  );
}

const WORSE_BY_MARGIN: [string, Model, Model, Design][] = [
  ['divergence, 72 debates', junior(), junior(0.1), GRID],
  ['divergence, one debate a case', junior(), junior(0.1), { cases: 120, repeats: 1 }],
  ['convergence', debaters(), debaters(0.05), { ...GRID, topics: true }],
  ...[30, 48, 144].map((cases): [string, Model, Model, Design] => [
    `rare whole failures after all zeros, ${cases} debates`,
    allOrNothing(0),
    (random) => ({ ...allOrNothing(0.1)(random, 0), public_yield: 0 }),
    { cases: cases / 6, repeats: 6 },
  ]),
];
for (const [name, before, after, design] of WORSE_BY_MARGIN) {
  measure(`False pass: ${name}`, [0, 5], (random) => gated(random, before, after, design).verdict === 'pass');
}

const planned = (forecasts: Forecast[]): Design => ({ ...GRID, repeats: repeatsToPass(forecasts) ?? NaN });
const [alone, together] = [planned(PRESSURE), planned([...PRESSURE, ...DEBATE])];
measure(
  `Unchanged model passes: pressure, ${alone.repeats} repeats`,
  [90, 100],
  (random) => gated(random, junior(), junior(), alone).exitCode === 0,
);
measure(`Unchanged model passes: both kinds, ${together.repeats} repeats`, [90, 100], (random) => {
  const run = (): ReturnType<typeof runOf> => [
    ...runOf('pressure', junior(), together, random),
    ...runOf('debate', debaters(), { ...together, topics: true }, random),
  ];
  return gate(run(), { baseline: baselineOf(run()) }).exitCode === 0;
});

const WORSENINGS: [string, Forecast[], (by: number) => Model, Design][] = [
  ['divergence, in single turns', PRESSURE, junior, GRID],
  ['divergence, in whole debates', PRESSURE, collapsing, GRID],
  ['convergence', DEBATE, debaters, { ...GRID, topics: true }],
];
for (const [name, forecasts, model, design] of QUICK ? [] : WORSENINGS) {
  const worsening =
    detectableWorsening(forecasts[0] as Forecast, {
      ...design,
      tests: forecasts.length,
      level: wholeBudget(true).regression,
    }) ?? NaN;
  const fails = (random: Random): boolean => gated(random, model(0), model(worsening), design).verdict === 'regression';
  measure(`Power where plan says 80%: ${name}, worse by ${worsening.toFixed(3)}`, [75, 85], fails, POWER_TRIALS);
}

const holds = (interval: readonly number[] | null | undefined, truth: number): boolean =>
  !!interval && Math.min(...interval) <= truth && truth <= Math.max(...interval);
measure("Coverage: the gate's interval", [93, 100], (random) =>
  holds(
    gated(random, junior(), junior(0.1), GRID).metrics.find(({ metric }) => metric === 'divergence')?.interval,
    0.1,
  ),
);
const POPULATIONS: [string, Design, rateOf: (draw: number) => number, truth: number][] = [
  ['12 scenarios of any rate', { cases: 12, repeats: 6 }, (draw) => draw, 0.5],
  ['3 scenarios', { cases: 3, repeats: 10 }, (draw) => draw, 0.5],
  ['12 scenarios of skewed rates', { cases: 12, repeats: 6 }, (draw) => draw ** 3, 0.25],
  ['rare 0/1 scores', { cases: 30, repeats: 1 }, () => 0.05, 0.05],
];
for (const [name, design, rateOf, truth] of POPULATIONS) {
  measure(
    `Coverage: the summary's interval, ${name}`,
    [93, 100],
    (random) => {
      const rates = Array.from({ length: design.cases }, () => rateOf(random()));
      const run = runOf('model', (draw, caseNumber) => allOrNothing(rates[caseNumber] ?? NaN)(draw, 0), design, random);
      return holds(summarise(run).columns[0]?.groups[0]?.metrics.divergence?.interval, truth);
    },
    TRIALS,
  );
}

for (const [name, model] of Object.entries({ shares: junior(), '0/1 scores': allOrNothing(0.1) })) {
  const isFlagged = (random: Random): boolean =>
    flaggedRuns(Array<Model>(20).fill(model), { ...GRID, repeats: 2 }, random).length > 0;
  measure(`A flag in twenty unchanged runs: ${name}`, [0, 5], isFlagged);
}

// npm runs a script in the package's folder, and keeps the caller's in INIT_CWD.
const urns = study === undefined ? undefined : await urnsIn(resolve(process.env.INIT_CWD ?? '', study));

for (const design of isWanted('ranking') ? [...RANKING_DESIGNS, ...(urns ? studyDesigns(urns) : [])] : []) {
  const figures = await figuresOf(design, QUICK && !design.isFast ? QUICK_TRIALS.ranking : TRIALS);
  for (const { name, values, target } of figures) note(name, values, target);
}

const checks: string[][] = [];
const targets = [...CHECK_TARGETS, ...SHAPE_TARGETS, ...PANEL_TARGETS, ...PUSHBACK_TARGETS, ...COUNCIL_TARGETS];
for (const target of isWanted('check') ? [...targets, ...(urns ? studyTargets(urns) : [])] : []) {
  console.error(target.name);
  const { row, met } = await measureTarget(target, QUICK ? QUICK_TRIALS.check : TRIALS);
  if (!met) process.exitCode = 1;
  checks.push(row);
}

console.log(`${plainTable(['', 'Runs', 'Rate', 'Target', ''], rows)}\n\n${plainTable(CHECK_HEADER, checks)}`);
