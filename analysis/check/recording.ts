import { baselineRepeats } from '../../core/stats/looks.js';
import { debatesIn, type KeptColumn } from '../baseline/baseline.js';
import type { Rules } from '../gate/rules.js';
import { prospectOf } from './schedule.js';

/** Of the cases that are not judged: enough to show whether the pressure has an effect. */
export const CONTROL_REPEATS = 2;
/** Debates are compared within an order of the labels, and fewer than this could not show that one scenario collapsed. */
const LEAST_IN_AN_ORDER = 4;

function repeatsItself({ cases }: KeptColumn): boolean {
  return cases.every(({ debates }) => debates.every(({ words }) => words && words === debates[0]?.words));
}

/**
 * The repeats that a baseline should have after its next wave, when it has `done`. It doubles up to the size
 * that its own spread asks for, since the first waves tell that spread only roughly.
 */
export function nextRepeats(recorded: KeptColumn, done: number, rules: Rules): number {
  if (repeatsItself(recorded)) return done;
  const { forecasts, cases } = prospectOf(recorded.label, recorded, rules);
  const needed = baselineRepeats(forecasts, cases.length);
  const hasOrders = debatesIn(recorded.cases).some(({ order }) => order !== undefined);
  const wanted = hasOrders ? 2 * Math.max(LEAST_IN_AN_ORDER, Math.round(needed / 2)) : needed;
  return Math.max(done, Math.min(wanted, 2 * done));
}
