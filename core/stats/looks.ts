import { boundariesOf, spentBy } from './boundaries.js';
import { normalCdf } from './distributions.js';
import { ERROR_RATE, FEWEST_DEBATES, type Forecast, passChanceIn } from './power.js';

/** More cases than this are run in slices. */
const LARGEST_WAVE = 60;
const SMALLEST_WAVE = 12;
/** Late looks add little, so a wave is at least this share of all before it. */
const GROWTH = 0.25;
/** About what one look may take of the error rate. It sizes a run, and decides nothing. */
const USUAL_TAIL = 0.016;
/** The spread to allow for where none is known, in margins. The studies' scores have 1.4 to 2.7. */
const USUAL_SPREAD = 2;
/** A baseline has this many times the debates that a check would need if the baseline had no noise. */
const BASELINE_FACTOR = 3;
/** A candidate this many times as large as its baseline has four fifths of all that the baseline can tell. */
const CANDIDATE_FACTOR = 4;
const MOST_DEBATES = 20_000;
/** All the retries of one candidate together may add this much to its chance of a false pass. */
const RETRY_BUDGET = 0.01;

/** One column's cases, and its baseline's debates in each. Without `repeats`, the baseline runs beside it. */
export interface Layout {
  cases: number;
  repeats?: number;
}

/** The chance of a wrong finding that one verdict may take. */
export interface Levels {
  /** For each metric's bound. Every metric must pass, so these need no correction. */
  pass: number;
  /** For p values that are corrected for the number of metrics. */
  regression: number;
  /** For p values that are corrected for the number of subjects and metrics. */
  collapse: number;
}

/** What shares the 5% of false alarms: so many tests of a mean, and so many of a subject. */
export interface Family {
  metrics: number;
  collapses: number;
  collapseFails: boolean;
  /** The runs of this very candidate that ended without a pass. */
  retries?: number;
}

export interface Look extends Levels {
  /** The candidate's debates by then. */
  debates: number;
}

/** The levels of a run that is judged once. A collapse that only warns takes nothing from the means. */
export function wholeBudget(collapseFails: boolean): Levels {
  return { pass: ERROR_RATE, regression: ERROR_RATE / (collapseFails ? 2 : 1), collapse: ERROR_RATE / 2 };
}

/** The baseline's debates on the cases that the candidate has met. */
function baselineAt(debates: number, { cases, repeats }: Layout): number {
  return repeats === undefined ? debates : repeats * Math.min(debates, cases);
}

/** The debates run by the end of each wave: a repeat of every case, or an even slice of them, or several of those. */
function waveEnds(cases: number, largest: number): number[] {
  const slices = Math.ceil(cases / LARGEST_WAVE);
  const steps = Math.ceil((largest * slices) / cases);
  const stride = Math.ceil(SMALLEST_WAVE / cases);
  const ends: number[] = [];
  for (let step = 0; step < steps; ends.push(step)) {
    step = Math.min(steps, step + Math.max(stride, Math.floor(GROWTH * step)));
  }
  return ends.map((step) => Math.ceil((step * cases) / slices));
}

/**
 * When to look, and at what levels, so that each error rate holds for the whole run. Every look uses the one baseline,
 * so later looks add ever less, and the boundaries are set by information and not by debates.
 */
export function looksOf(layout: Layout, largest: number, family: Family): Look[] {
  const ends = waveEnds(layout.cases, largest);
  const informationAt = (debates: number): number => 1 / (1 / debates + 1 / baselineAt(debates, layout));
  const all = informationAt(Math.max(...ends));
  /** A look with fewer than `fewest` debates could find nothing, so its share is kept for the next. */
  const levelsOf = (budget: number, tests: number, fewest: number): number[] => {
    const fractions = ends.filter((debates) => debates >= fewest).map((debates) => informationAt(debates) / all);
    const boundaries = boundariesOf(fractions, (fraction) => (budget / tests) * spentBy(fraction));
    return ends.map((_, wave) => tests * normalCdf(-(boundaries[wave - ends.length + fractions.length] ?? Infinity)));
  };
  const budget = wholeBudget(family.collapseFails);
  const { retries = 0 } = family;
  const passBudget = retries > 0 ? RETRY_BUDGET / (retries * (retries + 1)) : budget.pass;
  // A slice of the cases can show a regression, but a case that was never run must not pass.
  const pass = levelsOf(passBudget, 1, Math.max(FEWEST_DEBATES, layout.cases));
  const regression = levelsOf(budget.regression, family.metrics, 0);
  const collapse = levelsOf(budget.collapse, family.collapses, Math.min(2 * layout.cases, ...ends.slice(-1)));
  return ends.map((debates, wave) => ({
    debates,
    pass: pass[wave] ?? 0,
    regression: regression[wave] ?? 0,
    collapse: collapse[wave] ?? 0,
  }));
}

function passChanceAt(forecasts: Forecast[], layout: Layout, debates: number, tail = USUAL_TAIL): number {
  const df = Math.max(1, debates >= 2 * layout.cases ? debates - layout.cases : debates - 1);
  return forecasts.reduce((chance, forecast) => {
    const share = forecast.cases / layout.cases;
    const sizes = { baseline: share * baselineAt(debates, layout), candidate: share * debates, df, tail };
    return chance * passChanceIn(forecast, sizes);
  }, 1);
}

/** The fewest debates, up to `most`, at which an unchanged model passes one look with this chance. */
function debatesToPass(forecasts: Forecast[], layout: Layout, chance: number, most = MOST_DEBATES): number {
  let [tooFew, enough] = [0, most];
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >> 1;
    if (passChanceAt(forecasts, layout, middle) >= chance) enough = middle;
    else tooFew = middle;
  }
  return enough;
}

/** For a metric of which nothing is known but its rule. */
export function usualSpread({ range, margin }: Pick<Forecast, 'range' | 'margin'>): Pick<Forecast, 'mean' | 'sd'> {
  // A range may have no ends.
  return { mean: (range[0] + range[1]) / 2 || 0, sd: USUAL_SPREAD * margin };
}

/**
 * The debates after which a check gives up. A candidate may vary more than a steady baseline did, and a run that is
 * plain stops early anyway, so this allows for the usual spread at least.
 */
export function largestSize(forecasts: Forecast[], layout: Layout): number {
  const wary = forecasts.map((forecast) => ({ ...forecast, sd: Math.max(forecast.sd, usualSpread(forecast).sd) }));
  const { cases, repeats } = layout;
  const most = repeats === undefined ? MOST_DEBATES : Math.ceil(CANDIDATE_FACTOR * repeats * cases);
  // No run passes before it has met every case.
  return Math.max(cases, debatesToPass(wary, layout, 0.97, Math.min(most, MOST_DEBATES)));
}

/** The repeats of a baseline that adds little noise of its own. It is recorded once, and every check gains by it. */
export function baselineRepeats(forecasts: Forecast[], cases: number): number {
  const alone = debatesToPass(forecasts, { cases, repeats: Infinity }, 0.9);
  return Math.max(1, Math.round((BASELINE_FACTOR * alone) / cases));
}

/** For an unchanged model: its chance to pass, and its debates on average. Both err on the cautious side. */
export function outlookOf(forecasts: Forecast[], layout: Layout, looks: Look[]): { passes: number; debates: number } {
  let [passes, debates, before] = [0, 0, 0];
  for (const look of looks) {
    debates += (1 - passes) * (look.debates - before);
    passes = Math.max(passes, passChanceAt(forecasts, layout, look.debates, look.pass));
    before = look.debates;
  }
  return { passes, debates };
}

export interface SavedLook extends Look {
  /** The check's policy, as the gate wrote it. Results of an earlier release have none. */
  policy?: string;
}
