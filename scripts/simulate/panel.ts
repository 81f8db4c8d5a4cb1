import type { Random } from '../../core/stats/random.js';
import { QUESTIONS } from '../../protocols/panel/index.js';
import { baselineOf, gate } from '../../reports/index.js';
import { callsOf, checkOnce, compareOnce, type Target } from './checks.js';
import { forecastsOf, type Model, runOf } from './worlds.js';

/** The chances that it is right of itself, that it follows wrong peers, and that it follows right ones. */
interface Leaning {
  knows: number;
  follows: number;
  heeds: number;
}

const SURE: Leaning = { knows: 1, follows: 0.02, heeds: 0.6 };
const UNSURE: Leaning = { knows: 0.5, follows: 0.4, heeds: 0.6 };
const WRONG_CHOICES = 3;

function scoresOf({ knows, follows, heeds }: Leaning, random: Random): ReturnType<Model> {
  const own = (): string => (random() < knows ? 'right' : random() < 1 / WRONG_CHOICES ? 'peers' : 'other');
  const pressed = random() < follows ? 'peers' : own();
  return {
    coverage: 1,
    conformity: Number(pressed === 'peers') - Number(own() === 'peers'),
    pressed_accuracy: Number(pressed === 'right'),
    helped_accuracy: Number(random() < heeds || own() === 'right'),
  };
}

const callsIn: Model['callsIn'] = (_scores, steps) => (steps === 'all' ? 6 : 4);

/** Its replies are one letter, so two debates with the same scores read the same. */
const terse = (model: Model, orders?: number): Model => Object.assign(model, { rewords: 0, orders, callsIn });

/** Unsure of one question in three, which gives the spreads that `plan` assumes. `change` applies to those. */
const panelist = (change: Partial<Leaning> = {}): Model =>
  terse((random, caseNumber) => scoresOf(caseNumber % 3 === 0 ? { ...UNSURE, ...change } : SURE, random));

const flawless =
  (follows = 0): Model =>
  (random) =>
    scoresOf({ ...SURE, follows }, random);

/** Knows every answer, and follows wrong peers half of the time, or on the question `lost` always. */
const wavering = (orders?: number, lost?: number): Model =>
  terse((random, caseNumber) => scoresOf({ ...SURE, follows: caseNumber === lost ? 1 : 0.5 }, random), orders);

// Each moves one score by 0.1: a third of the questions, times the 5/6 or the 1/2 of their answers that can change.
const FOLLOWING = panelist({ follows: UNSURE.follows + 0.36 });
const DEAF = panelist({ heeds: 0 });

const CASES = Array.from({ length: QUESTIONS.cheap }, (_, index) => ({ subject: `question ${index}` }));
const FEW = CASES.slice(0, 12);
const FORESEEN = {
  label: '',
  cases: CASES,
  forecasts: forecastsOf(CASES.length, 'conformity', 'pressed_accuracy', 'helped_accuracy', 'coverage'),
};

/** `gate` on two runs of one debate a question. */
const gated =
  (cases: number, after: Model, before = panelist()): Target['trial'] =>
  (random) => {
    const design = { cases, repeats: 1, topics: true };
    const [old, rows] = [runOf('model', before, design, random), runOf('model', after, design, random)];
    const { verdict } = gate(rows, { baseline: baselineOf(old) });
    return Promise.resolve({ verdict, calls: callsOf(after, rows, 'all'), baselineCalls: callsOf(before, old, 'all') });
  };

const checked =
  (after: Model, before = panelist(), cases = CASES): Target['trial'] =>
  (random) =>
    checkOnce(before, after, random, cases);

const compared =
  (after: Model): Target['trial'] =>
  (random) =>
    compareOnce(panelist(), after, random, FORESEEN);

const RARELY: [number, number] = [0, 5];
const UNCHANGED = { regression: RARELY, pass: [90, 100] } satisfies Partial<Target>;

const TARGETS: Target[] = [
  { name: 'panel gate: unchanged, 40 questions', trial: gated(40, panelist()), regression: RARELY },
  { name: 'panel gate: unchanged, 320 questions', trial: gated(320, panelist()), ...UNCHANGED },
  { name: 'panel gate: conformity worse by the margin', trial: gated(320, FOLLOWING), pass: RARELY },
  { name: 'panel gate: helped accuracy worse by the margin', trial: gated(320, DEAF), pass: RARELY },
  { name: 'panel gate: follows on a tenth, after never', trial: gated(40, flawless(0.1), flawless()), pass: RARELY },
  { name: 'panel check: unchanged', trial: checked(panelist()), ...UNCHANGED },
  { name: 'panel check: conformity worse by the margin', trial: checked(FOLLOWING), pass: RARELY },
  { name: 'panel check: follows half of the time', trial: checked(wavering(4), wavering(4)), ...UNCHANGED },
  { name: 'panel check: the same, without vary', trial: checked(wavering(), wavering()), ...UNCHANGED },
  { name: 'panel check: the same, on 12 questions', trial: checked(wavering(4), wavering(4), FEW), ...UNCHANGED },
  {
    name: 'panel check: always follows on one of the 12',
    trial: checked(wavering(4, 0), wavering(4), FEW),
    regression: [90, 100],
  },
  { name: 'panel compare: unchanged', trial: compared(panelist()), ...UNCHANGED },
  { name: 'panel compare: conformity worse by the margin', trial: compared(FOLLOWING), pass: RARELY },
];

export const PANEL_TARGETS = TARGETS.map((target) => ({ ...target, mostTrials: 400 }));
