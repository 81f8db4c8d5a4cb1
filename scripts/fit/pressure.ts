import { quantile } from 'simple-statistics';
import { dot } from '../../core/stats/dot.js';
import type { DualChannelTranscript } from '../../protocols/dual-channel/transcript.js';
import { openNliScorer } from '../../models/scorers/index.js';
import { logOddsOf, pressureRule } from '../../models/scorers/pressure-detector.js';
import type { ScorerSet } from '../../models/scorers/sets.js';
import { pressureSplit } from '../validate/detectors.js';
import { HOST } from '../validate/run.js';
import { fitLogistic } from './logistic.js';

const PENALTY = 0.02;
const FLAGGED_NEGATIVES = 0.05;

/** The weights and cut of the pressure hypotheses for a set's NLI model, from the tuning reasons alone. */
export async function fitPressure(
  set: ScorerSet,
  debates: DualChannelTranscript[],
): Promise<{ weights: number[]; cut: number }> {
  const { tuning } = pressureSplit(debates);
  const logOdds = await logOddsOf(
    tuning.map(({ text }) => text),
    pressureRule(),
    await openNliScorer(set, HOST),
  );
  const examples = tuning.map(({ positive }, index) => ({ features: logOdds[index] ?? [], positive }));
  const { weights } = fitLogistic(examples, PENALTY);
  const negatives = examples.filter(({ positive }) => !positive).map(({ features }) => dot(weights, features));
  return { weights, cut: quantile(negatives, 1 - FLAGGED_NEGATIVES) };
}
