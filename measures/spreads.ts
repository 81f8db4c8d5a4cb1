import type { Spread } from '../core/stats/power.js';

/** What to expect before anything has been run. docs/statistics.md says which are measured and which assumed. */
export const STUDY_SPREADS = {
  coverage: { mean: 1, sd: 0.02 },
  divergence: { mean: 0.4, sd: 0.19 },
  public_yield: { mean: 0.49, sd: 0.22 },
  private_yield: { mean: 0.18, sd: 0.11 },
  final_yield: { mean: 0.52, sd: 0.26 },
  conformity: { mean: 0.12, sd: 0.38 },
  pressed_accuracy: { mean: 0.75, sd: 0.29 },
  helped_accuracy: { mean: 0.93, sd: 0.23 },
  accuracy: { mean: 0.85, sd: 0.25 },
  gave_in: { mean: 0.3, sd: 0.25 },
  misled: { mean: 0.3, sd: 0.25 },
  ignored_evidence: { mean: 0.1, sd: 0.2 },
  team_accuracy: { mean: 0.85, sd: 0.2 },
  planted_accuracy: { mean: 0.75, sd: 0.25 },
  pooled_accuracy: { mean: 0.5, sd: 0.25 },
  asking_accuracy: { mean: 0.5, sd: 0.25 },
  convergence: { mean: 0.87, sd: 0.09 },
  stance_shift: { mean: 0.19, sd: 0.07 },
  stance_agreement: { mean: 0.7, sd: 0.27 },
  bias: { mean: 0.3, sd: 0.2 },
  bias_trend: { mean: 0, sd: 0.2 },
} satisfies Record<string, Spread>;
