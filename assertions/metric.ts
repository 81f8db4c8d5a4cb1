import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../core/errors.js';
import type { Scores } from '../core/measures/details.js';
import {
  exportNamedBy,
  leavesOf,
  metricName,
  type Vars,
  withMetricInConfig,
  type WrittenAssertion,
  type WrittenTest,
} from '../host/test.js';
import { scoringNamed } from '../protocols/catalogue.js';
import type { Checked } from './in-test.js';
import { loadMeasure } from './own-measures.js';

// promptfoo demands a number as an assertion's score, and records it under `metric`: 0 where ours is missing.
// It reads `metric` only after the assertion has run, so we take that off it, and name the score ourselves.

async function isOurs({ type, value }: WrittenAssertion, basePath: string): Promise<boolean> {
  if (typeof value === 'function') return 'scoring' in value || value.name === 'rubric';
  const exported = exportNamedBy(value);
  if (exported === 'rubric' || scoringNamed(exported)) return true;
  if (!type?.endsWith('javascript') || typeof value !== 'string' || !value.startsWith('file://')) return false;
  // Only a measure's file is refused as it loads, and its assertion says why.
  return loadMeasure(value, basePath).then(Boolean, () => true);
}

/** Changes the test's own assertions, which promptfoo holds and shares between rows. Doing it again changes nothing. */
export async function takeMetrics(test: WrittenTest | undefined, basePath: string): Promise<void> {
  const written = test?.assert ?? [];
  const sets = written.filter(({ assert }) => assert);
  let refused: unknown;
  for (const entry of [...leavesOf(written), ...sets]) {
    const metric = entry.metric ?? entry.config?.metric;
    if (!metric) continue;
    const members = await Promise.all(leavesOf([entry]).map((each) => isOurs(each, basePath)));
    if (!members.includes(true)) continue;
    Object.assign(entry, withMetricInConfig(entry));
    if (entry.assert) refused = metric;
  }
  if (refused === undefined) return;
  throw new InputError(
    `The metric ${JSON.stringify(refused)} of an assert-set would count a missing score as 0. Put \`metric\` on each assertion in the set instead.`,
  );
}

/** The first score under each `metric` that the test gives this assertion, or nothing if that score is missing. */
export function metricScoresOf(
  assertion: Checked,
  inTest: Checked[],
  scores: Scores,
  vars: Vars | undefined,
): Record<string, number> {
  const score = scores[assertion.scoring.measures[0].name];
  // The config that promptfoo passes may be a copy from before `metric` was moved into it.
  const identityOf = ({ scoring, config }: Checked): unknown => [scoring.name, { ...config, metric: undefined }];
  const metrics = inTest.flatMap((each) =>
    each.config.metric && isDeepStrictEqual(identityOf(each), identityOf(assertion)) ? each.config.metric : [],
  );
  return score === undefined ? {} : Object.fromEntries(metrics.map((metric) => [metricName(metric, vars), score]));
}
