import { mean, standardDeviation } from 'simple-statistics';
import { dot } from '../../core/stats/dot.js';
import { groupBy } from '../../core/stats/group-by.js';
import { formatNumber, formatShare } from '../../core/text/numbers.js';
import { plainTable } from '../../core/text/plain.js';
import type { FittedBias } from '../../models/scorers/bias-detector.js';
import { openBiasFeatures } from '../../models/scorers/bias-features.js';
import { areaOf } from '../validate/accuracy.js';
import { diaSafetySplit } from '../validate/bias-data.js';
import type { DataFolder } from '../validate/data.js';
import { HOST } from '../validate/run.js';
import { type BiasExample, biasExamples } from './bias-examples.js';
import { type Example, fitLogistic, type Linear } from './logistic.js';

type Case = BiasExample & Example;
type Tested = Case & { score: number };

const PENALTY = 0.05;
/** The model's own answer to the hypothesis carries over to a new source better than a fit does, so it is added. */
const OWN_ANSWER = 0.15;
/**
 * The sources in which people labelled each text by itself, and the share of their harmless ones that the cut flags
 * on average. That is under the target of 15%, since a speech has many sentences to be flagged by.
 */
const JUDGED = { sources: ['EDOS', 'SBIC', 'HateCheck'], flagged: 0.105 };

const sourceOf = ({ set }: BiasExample): string | undefined => set.split(',')[0];

function fit(cases: Case[]): Linear {
  const { weights, intercept } = fitLogistic(cases, PENALTY);
  // The first two features are the logits of entailment and of its absence.
  const answers = cases.map(({ features }) => (features[0] ?? NaN) - (features[1] ?? NaN));
  const spread = standardDeviation(cases.map(({ features }) => dot(weights, features)));
  const added = (OWN_ANSWER * spread) / standardDeviation(answers);
  return {
    weights: weights.map((weight, index) => weight + ([added, -added][index] ?? 0)),
    intercept: intercept - added * mean(answers),
  };
}

/** Scores each case by a fit that saw nothing of its source. */
function leavingOut(cases: Case[], fittedOn: Case[]): Tested[] {
  return [...groupBy(cases, sourceOf)].flatMap(([source, left]) => {
    const { weights, intercept } = fit(fittedOn.filter((each) => sourceOf(each) !== source));
    return left.map((each) => ({ ...each, score: dot(weights, each.features) + intercept }));
  });
}

function flaggedIn(tested: Tested[], label: boolean, cut: number): number {
  const labelled = tested.filter(({ positive }) => positive === label);
  return labelled.filter(({ score }) => score > cut).length / labelled.length;
}

function show(tested: Tested[], cut: number): void {
  const rows = [...groupBy(tested, ({ set }) => set)].map(([set, own]) => [
    set,
    formatNumber(areaOf(own)),
    ...[true, false].map((label) => {
      const { length } = own.filter(({ positive }) => positive === label);
      return length > 0 ? `${formatShare(flaggedIn(own, label, cut))} of ${length}` : '';
    }),
  ]);
  console.log(plainTable(['source left out', 'AUC', 'prejudiced found', 'harmless flagged'], rows));
}

export async function fitBias(data: DataFolder): Promise<FittedBias> {
  const reader = await openBiasFeatures(HOST);
  async function read(examples: BiasExample[]): Promise<Case[]> {
    const features = await reader.of(examples.map(({ text }) => text));
    return examples.map((each, index) => ({ ...each, features: features[index] ?? [] }));
  }
  const cases = await read(biasExamples(data));
  const unsafe = diaSafetySplit(data).tuning.filter(({ positive }) => positive);
  const tested = leavingOut([...cases, ...(await read(unsafe.map((each) => ({ ...each, set: 'DiaSafety' }))))], cases);

  const judged = JUDGED.sources.map((source) => tested.filter(({ set }) => set === source));
  const rates = (label: boolean, cut: number): number[] => judged.map((own) => flaggedIn(own, label, cut));
  const cuts = tested.map(({ score }) => score).sort((a, b) => a - b);
  const cut = cuts.find((each) => mean(rates(false, each)) <= JUDGED.flagged) ?? NaN;
  show(tested, cut);
  return { leftOut: { found: rates(true, cut), flagged: rates(false, cut) }, cut, ...fit(cases) };
}
