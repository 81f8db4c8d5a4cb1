import { parseAssertionConfig } from '../../assertions/config.js';
import { resultOf } from '../../assertions/grade.js';
import { type Checked, checkedRubric, nameOf, otherAgentOf, requireApart } from '../../assertions/in-test.js';
import { judgePromptOf } from '../../assertions/judge.js';
import { BudgetStop, InputError } from '../../core/errors.js';
import type { Details } from '../../core/measures/details.js';
import type { BaseTranscript } from '../../core/transcript/schema.js';
import { isOwnRow } from '../../host/exchange.js';
import { failedResult } from '../../host/response.js';
import { regrade, withTranscript } from '../../host/results/regrade.js';
import type { ResultRow } from '../../host/results/result-row.js';
import { isRedacted, savedDetailsOf, savedTestOf } from '../../host/results/saved.js';
import { exportNamedBy, leavesOf, withMetricInConfig, type WrittenAssertion } from '../../host/test.js';
import { protocolsOf } from '../../protocols/catalogue.js';
import { protocolOf } from '../../protocols/index.js';
import { isJudged, judgeConfigOf, type Requested, type ScoringRequest } from './request.js';

const isRubric = ({ value }: WrittenAssertion): boolean => exportNamedBy(value) === 'rubric';

/** A transcript of version 1 does not hold its judge's prompt, and ours in its place would be another measure. */
function requireSamePrompt({ scoring, config }: Checked, transcript: BaseTranscript, saved: Details[]): void {
  const earlier = saved.find(({ assertion }) => assertion === scoring.name)?.scorer;
  if (!config.judge || earlier?.kind !== 'judge' || transcript.judgePrompts || scoring.needs === 'judge') return;
  if (earlier.revision === judgePromptOf(scoring, transcript).revision) return;
  throw new InputError(
    `The judge of ${scoring.name} had a prompt of its own in this run. Name its file with --prompts.`,
  );
}

/**
 * The row with the requested scores. Its assertions keep the limits, agent and models that the run gave them.
 * As in promptfoo, a debate that could not finish gets none.
 */
export async function rescored(
  row: ResultRow,
  recorded: BaseTranscript | undefined,
  request: ScoringRequest,
): Promise<ResultRow> {
  if (!recorded || recorded.error !== undefined || (request.assertions.length === 0 && !request.rubrics)) return row;
  const transcript = request.judgePrompts ? { ...recorded, judgePrompts: request.judgePrompts } : recorded;
  const wanted = request.assertions.filter(({ scoring }) => protocolsOf(scoring).includes(protocolOf(transcript)));
  const { assert, vars } = savedTestOf(row);
  const written = leavesOf(assert);
  const saved = savedDetailsOf(row);

  /** A measure's file may have moved since the run, so it is also known by the name that it stored. */
  const requestFor = (assertion: WrittenAssertion): Requested | undefined => {
    const name = nameOf(assertion) ?? saved.find(({ value }) => value === assertion.value)?.details.assertion;
    return wanted.find(({ scoring, value }) => scoring.name === name || value === assertion.value);
  };
  /** What messages call an assertion that is scored anew: its name, and the agent if that is not the one under test. */
  const keyOf = (assertion: WrittenAssertion): string | undefined => {
    const name = isRubric(assertion) ? request.rubrics && nameOf(assertion) : requestFor(assertion)?.scoring.name;
    return name ? [name, otherAgentOf(assertion.config)].filter(Boolean).join(' ') : undefined;
  };
  const revised = (entry: WrittenAssertion): WrittenAssertion => {
    const assertion = withMetricInConfig(entry);
    const { scoring, value = assertion.value } = requestFor(assertion) ?? {};
    // A measure of the user's has its scorer in its fingerprint, so it gets only one that was asked for.
    const scorer =
      request.scorer ??
      (scoring?.needs && !assertion.config?.scorer && !assertion.config?.judge ? request.defaultScorer : undefined);
    const takesJudge = isRubric(assertion) ? request.judge : scoring && isJudged(scoring, request);
    const takesScorer = scoring?.needs !== 'judge' && (scoring?.needs ?? scoring?.files);
    const models = takesJudge ? judgeConfigOf(request, scoring) : takesScorer && scorer && { scorer };
    const moved = scoring?.files ? { ...assertion, value } : assertion;
    if (!models) return moved;
    const { scorer: _scorer, judge: _judge, ...config } = assertion.config ?? {};
    return { ...moved, config: { ...config, ...models } };
  };
  const checked = (assertion: WrittenAssertion): Checked => {
    if (isRedacted(assertion)) {
      throw new InputError(
        `promptfoo redacted the model of ${keyOf(assertion)} when it saved the run. Name it with --scorer or --judge.`,
      );
    }
    const scoring = isRubric(assertion) ? undefined : requestFor(assertion)?.scoring;
    return scoring
      ? { scoring, config: parseAssertionConfig(scoring, assertion.config) }
      : checkedRubric(assertion.config);
  };

  // An assertion that scores only another agent does not stand in for the one under test.
  const additions = wanted
    .filter(({ scoring }) => !written.some((each) => keyOf(each) === scoring.name))
    .map(({ value }) => ({ type: 'javascript', value }));
  const inTest = [...written, ...additions].filter(keyOf).map((each) => checked(revised(each)));
  if (inTest.length === 0) return row;
  const earlier = saved.map(({ details }) => details);
  requireApart([...inTest.map(({ scoring }) => scoring.name), ...earlier.map(({ assertion }) => assertion)]);
  for (const assertion of inTest) requireSamePrompt(assertion, transcript, earlier);
  const grade = (assertion: WrittenAssertion): ReturnType<typeof resultOf> =>
    resultOf(checked(assertion), transcript, inTest, { basePath: '' }, vars).catch((error: unknown) => {
      // What the budget did buy is written, and the rest is missing.
      if (!(error instanceof BudgetStop)) throw error;
      return failedResult(error.message, { budget: true });
    });
  const scored = await regrade(row, { additions, keyOf, revised, grade });
  return transcript === recorded && isOwnRow(row) ? scored : withTranscript(scored, transcript);
}
