import { isDeepStrictEqual } from 'node:util';
import { BudgetStop, InputError, messageOf } from '../core/errors.js';
import type { Scoring } from '../core/measures/measure.js';
import type { BaseTranscript } from '../core/transcript/schema.js';
import type { AssertionContext, GradingResult } from '../host/contract.js';
import { exchangeOfAssertion } from '../host/exchange.js';
import { failedResult, transcriptInResponse, withKeptTranscript } from '../host/response.js';
import { metricName, type Vars } from '../host/test.js';
import { protocolsOf, scoreNameIn } from '../protocols/catalogue.js';
import { conversationOf } from '../protocols/conversation/logs/from-test.js';
import { parseTranscript, protocolOf } from '../protocols/index.js';
import { parseAssertionConfig } from './config.js';
import { type Checked, checkedAssertions, checkedRubric, otherAgentOf, takeMetrics } from './in-test.js';
import { requireSound } from './own-measures.js';
import { gradingResultOf } from './result.js';
import { scoreTranscript } from './score.js';
import type { Host } from '../host/environment.js';

/** A promptfoo assertion of `type: javascript`. */
export type Assertion = (output: unknown, context: AssertionContext) => Promise<GradingResult>;

/** An assertion that also says what it scores. */
export type Measure<Name extends string = string, Score extends string = string> = Assertion & {
  scoring: Scoring<Name, Score>;
};

/** How a provider passes its folder and environment to the assertions on its rows. */
export interface HostedProvider {
  host?: () => Host;
}

function transcriptIn(context: AssertionContext, scoring: Scoring): BaseTranscript {
  const record = transcriptInResponse(context.providerResponse);
  if (record !== undefined) return parseTranscript(record);
  const exchange = exchangeOfAssertion(context);
  if (exchange) return conversationOf(exchange);
  const providers = protocolsOf(scoring).flatMap(({ name, live }) => (live ? name : []));
  const orMessages = protocolsOf(scoring).some(({ live }) => !live)
    ? ', or with a provider that gives a list of { role, content } as its output or its metadata.messages'
    : '';
  throw new InputError(
    `${scoring.name} needs a transcript, and this provider gave none. ` +
      `Use it with package:promptfoo-social-lab:${providers.join(', ')} or Replay${orMessages}.`,
  );
}

/** The first score under each `metric` that the test gives this assertion, or nothing if that score is missing. */
function metricScoresOf(
  assertion: Checked,
  inTest: Checked[],
  score: number | undefined,
  vars: Vars | undefined,
): Record<string, number> {
  // The config that promptfoo passes may be a copy from before `metric` was moved into it.
  const identityOf = ({ scoring, config }: Checked): unknown => [scoring.name, { ...config, metric: undefined }];
  const metrics = inTest.flatMap((each) =>
    each.config.metric && isDeepStrictEqual(identityOf(each), identityOf(assertion)) ? each.config.metric : [],
  );
  return score === undefined ? {} : Object.fromEntries(metrics.map((metric) => [metricName(metric, vars), score]));
}

/** One assertion's result. `inTest` are all of the test's, itself too. */
export async function resultOf(
  assertion: Checked,
  transcript: BaseTranscript,
  inTest: Checked[],
  host: Host,
  vars: Vars | undefined,
): Promise<GradingResult> {
  const details = await scoreTranscript(assertion, transcript, host);
  const result = gradingResultOf(details, transcript, assertion);
  const agent = otherAgentOf(assertion.config);
  const isTwin = ({ scoring, config }: Checked): boolean => scoring.name === details.assertion && !otherAgentOf(config);
  // promptfoo averages scores of one name, which would blend the two agents.
  const named =
    agent !== undefined && inTest.some(isTwin)
      ? Object.fromEntries(Object.entries(details.scores).map(([metric, value]) => [`${agent}_${metric}`, value]))
      : result.namedScores;
  const { scoring } = assertion;
  const first = details.scores[scoreNameIn(protocolOf(transcript), scoring, scoring.measures[0].name)];
  return { ...result, namedScores: { ...named, ...metricScoresOf(assertion, inTest, first, vars) } };
}

/** Never throws: that would make promptfoo 0.121 drop the row's transcript, which is paid for. */
async function graded(check: () => Checked, context: AssertionContext): Promise<GradingResult> {
  try {
    const host = (context.provider as HostedProvider | undefined)?.host?.() ?? { basePath: '' };
    // First, since an assertion that fails has no score either.
    await takeMetrics(context.test, host.basePath);
    const assertion = check();
    const transcript = transcriptIn(context, assertion.scoring);
    const inTest = await checkedAssertions(context.test, host.basePath);
    const result = await resultOf(assertion, transcript, inTest, host, context.vars);
    return transcriptInResponse(context.providerResponse) === undefined
      ? withKeptTranscript(result, transcript)
      : result;
  } catch (error) {
    return failedResult(messageOf(error), { budget: error instanceof BudgetStop });
  }
}

export function assertionOf<Name extends string, Score extends string>(
  scoring: Scoring<Name, Score>,
): Measure<Name, Score> {
  const assertion: Assertion = (_output, context) =>
    graded(() => ({ scoring: requireSound(scoring), config: parseAssertionConfig(scoring, context.config) }), context);
  return Object.assign(assertion, { scoring });
}

/** A measure of your own from its config: the share of replies for which a judge answers `question` with yes. */
export const rubric: Assertion = (_output, context) => graded(() => checkedRubric(context.config), context);
