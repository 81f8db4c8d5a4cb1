import { digest } from '../core/digest.js';
import { InputError } from '../core/errors.js';
import type { Scoring } from '../core/measures/measure.js';
import { present } from '../core/measures/values.js';
import { exportNamedBy, leavesOf, takeMetricsOff, type WrittenAssertion, type WrittenTest } from '../host/test.js';
import { FOR_ANY, scoringNamed } from '../protocols/catalogue.js';
import { PROTOCOLS } from '../protocols/index.js';
import { parseAssertionConfig, type AssertionConfig } from './config.js';
import { loadMeasure, rubricOf, ownMeasureTitle } from './own-measures.js';

/** One of our assertions or a user's measure, with its config checked. */
export interface Checked {
  scoring: Scoring;
  config: AssertionConfig;
}

const FIRST_AGENTS = PROTOCOLS.flatMap(({ agents = [] }) => agents.slice(0, 1));

/** The seat that an assertion scores in place of the one under test, if it names one. */
export function otherAgentOf({ agent }: { agent?: unknown } = {}): string | undefined {
  return typeof agent === 'string' && !FIRST_AGENTS.includes(agent) ? agent : undefined;
}

/** The name under which one of the package's assertions stores its details. Undefined for any other. */
export function nameOf({ value, config }: WrittenAssertion): string | undefined {
  const exported = exportNamedBy(value);
  return exported === 'rubric' && typeof config?.name === 'string' ? config.name : scoringNamed(exported)?.name;
}

export function checkedRubric(written: unknown): Checked {
  const { scoring, config } = rubricOf(written);
  return { scoring, config: parseAssertionConfig(scoring, config) };
}

function builtIn({ value, config }: WrittenAssertion): Checked | undefined {
  const exported = exportNamedBy(value);
  if (exported === 'rubric') return checkedRubric(config);
  const scoring = scoringNamed(exported);
  return scoring && { scoring, config: parseAssertionConfig(scoring, config) };
}

/** The package's assertions in a test. No file of the user's is loaded. */
export function builtInAssertions(test: WrittenTest): Checked[] {
  return present(leavesOf(test.assert).map(builtIn));
}

/** Undefined for an assertion that is neither the package's nor a measure. */
async function checked(written: WrittenAssertion, basePath: string): Promise<Checked | undefined> {
  const { type, value, config } = written;
  const ours = builtIn(written);
  const isScript = type?.endsWith('javascript') && typeof value === 'string' && value.startsWith('file://');
  if (ours || !isScript) return ours;
  const scoring = await loadMeasure(value, basePath);
  return scoring && { scoring, config: parseAssertionConfig(scoring, config) };
}

async function isOurs({ type, value }: WrittenAssertion, basePath: string): Promise<boolean> {
  if (typeof value === 'function') return 'scoring' in value || value.name === 'rubric';
  const exported = exportNamedBy(value);
  if (exported === 'rubric' || scoringNamed(exported)) return true;
  if (!type?.endsWith('javascript') || typeof value !== 'string' || !value.startsWith('file://')) return false;
  // Only a measure's file is refused as it loads, and its assertion says why.
  return loadMeasure(value, basePath).then(Boolean, () => true);
}

export function takeMetrics(test: WrittenTest | undefined, basePath: string): Promise<void> {
  return takeMetricsOff(test, (written) => isOurs(written, basePath));
}

/** An assertion for any transcript takes its scores' names from a user's measure only where the two meet. */
export function requireApart(names: string[]): void {
  for (const { name, measures } of FOR_ANY.filter((scoring) => names.includes(scoring.name))) {
    const shared = measures.find((measure) => names.includes(measure.name));
    if (!shared) continue;
    throw new InputError(
      `${name} has a score "${shared.name}", and so has a measure of yours. Give yours another name.`,
    );
  }
}

/** Checks a test's assertions, each on its own and against the others. */
export async function checkedAssertions(test: WrittenTest | undefined, basePath: string): Promise<Checked[]> {
  await takeMetrics(test, basePath);
  const ours = present(await Promise.all(leavesOf(test?.assert).map((written) => checked(written, basePath))));
  requireApart(ours.map(({ scoring }) => scoring.name));
  const methods = new Map<string, string>();
  for (const { scoring, config } of ours) {
    const { name, files, question } = scoring;
    const measure = `${name} ${otherAgentOf(config)}`;
    const method = digest([config.scorer, config.judge, files, question, config.partCharacters]);
    if ((methods.get(measure) ?? method) !== method) {
      throw new InputError(
        scoringNamed(name)
          ? `${name} is asserted twice with different scorers, and promptfoo would average the two under one name. ` +
              'Keep one, and get the other with `social-lab rescore`.'
          : `${ownMeasureTitle(scoring)}: the name "${name}" is taken by another measure of this test. Choose another.`,
      );
    }
    methods.set(measure, method);
  }
  return ours;
}
