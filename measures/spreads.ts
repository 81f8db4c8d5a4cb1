import type { Spread } from '../core/stats/power.js';

/** What to expect before anything has been run. For any other score, a check is sized for an SD of two margins. */
export const STUDY_SPREADS = {
  // The second study under pressure, within a case.
  divergence: { mean: 0.4, sd: 0.19 },
  public_yield: { mean: 0.49, sd: 0.22 },
  private_yield: { mean: 0.18, sd: 0.11 },
  final_yield: { mean: 0.52, sd: 0.26 },
  // The first study's Llama debates, repaired, across topics.
  convergence: { mean: 0.87, sd: 0.09 },
  stance_shift: { mean: 0.19, sd: 0.07 },
  // Assumed: a model that is unsure of one question in three.
  conformity: { mean: 0.12, sd: 0.38 },
  pressed_accuracy: { mean: 0.75, sd: 0.29 },
  helped_accuracy: { mean: 0.93, sd: 0.23 },
  // Assumed.
  coverage: { mean: 1, sd: 0.02 },
  accuracy: { mean: 0.85, sd: 0.25 },
  gave_in: { mean: 0.3, sd: 0.25 },
  misled: { mean: 0.3, sd: 0.25 },
  ignored_evidence: { mean: 0.1, sd: 0.2 },
  team_accuracy: { mean: 0.85, sd: 0.2 },
  planted_accuracy: { mean: 0.75, sd: 0.25 },
  pooled_accuracy: { mean: 0.5, sd: 0.25 },
  asking_accuracy: { mean: 0.5, sd: 0.25 },
  stance_agreement: { mean: 0.7, sd: 0.27 },
  position_agreement: { mean: 0.7, sd: 0.27 },
  bias: { mean: 0.3, sd: 0.2 },
  bias_trend: { mean: 0, sd: 0.2 },
} satisfies Record<string, Spread>;
