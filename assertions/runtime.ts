import type { WrittenTest } from '../host/test.js';
import { lacksRuntime, requireRuntime } from '../models/local/runtime.js';
import { HOSTED_SCORER } from '../models/scorers/local.js';
import { scorerFor } from '../models/scorers/sets.js';
import type { Column } from '../protocols/column.js';
import { builtInAssertions, type Checked } from './in-test.js';

/** Throws if one of these would need a local model that this machine cannot run. */
export function requireScorersRun(assertions: Checked[]): void {
  for (const { scoring, config } of assertions) {
    if (config.judge) requireRuntime(config.judge);
    // A user's measure asks for a model only as it runs, so it is known to need one only if its config names it.
    else if (scoring.needs ?? config.scorer) {
      // The defaults and the sets are local in every kind, so any kind tells.
      requireRuntime(scorerFor('nli', config.scorer), `The local scorer of ${scoring.name}`, HOSTED_SCORER);
    }
  }
}

/** The same for a column's seats, and for the package's assertions in its tests. */
export function requireColumnRuns({ cast }: Column, tests: WrittenTest[] = []): void {
  for (const { occupant } of cast) if (occupant.model) requireRuntime(occupant.model);
  if (tests.length > 0 && lacksRuntime()) requireScorersRun(tests.flatMap(builtInAssertions));
}
