import type { AssertionConfig } from '../../assertions/config.js';
import { loadMeasure } from '../../assertions/own-measures.js';
import { InputError } from '../../core/errors.js';
import { type Scoring, takesJudge } from '../../core/measures/measure.js';
import type { BaseTranscript } from '../../core/transcript/schema.js';
import { audit } from '../../measures/audit/index.js';
import { firmness } from '../../measures/firmness.js';
import type { CallOptions } from '../../models/chat/options.js';
import { scorerSetOf } from '../../models/scorers/sets.js';
import type { ModelSpec } from '../../models/spec.js';
import { protocolsOf, SCORINGS } from '../../protocols/catalogue.js';
import { judgePromptsOf, templatesOf } from '../../protocols/column.js';
import { hideFromLog } from '../child/channel.js';
import { modelOf } from '../model-flag.js';

export interface ScoringOptions {
  assertions?: string;
  measure?: string[];
  scorer?: string;
  judge?: string;
  prompts?: string;
  maxCost?: number;
  price?: CallOptions['price'];
  concurrency?: number;
  partCharacters?: number;
}

export interface Requested {
  scoring: Scoring;
  /** As a config would name it. */
  value: string;
}

/** What to score, and with which models in place of the defaults or of those that the run named. */
export interface ScoringRequest extends Pick<BaseTranscript, 'judgePrompts'> {
  assertions: Requested[];
  /** The run's own rubrics are scored again. */
  rubrics: boolean;
  /** The user listed the names, so each must fit some debate. */
  listed: boolean;
  scorer?: ModelSpec;
  /** For our assertions that name no model. */
  defaultScorer?: ModelSpec;
  judge?: ModelSpec;
  /** What governs its calls. */
  judgeCalls: Partial<CallOptions>;
  partCharacters?: number;
}

/** As the list of assertions, it asks for coverage alone, which every row has. */
const NONE = 'none';
const CHEAP = SCORINGS.filter(({ needs = 'embedding' }) => needs === 'embedding');
const namesOf = (scorings: Scoring[]): string => scorings.map(({ name }) => name).join(', ');

const requested = (scoring: Scoring): Requested => ({ scoring, value: `package:promptfoo-social-lab:${scoring.name}` });

function assertionNamed(name: string): Scoring {
  const known = SCORINGS.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
  if (known) return known;
  const giver = SCORINGS.find(({ measures }) => measures.some((measure) => measure.name === name));
  const remedy = giver
    ? `It is a score of ${giver.name}: name that.`
    : `Choose from: ${namesOf(SCORINGS)}, rubric. Give a measure of your own with --measure.`;
  throw new InputError(`--assertions: "${name}" is not an assertion. ${remedy}`);
}

export async function measuresIn(files: string[]): Promise<Requested[]> {
  const measures: Requested[] = [];
  for (const file of new Set(files.map((each) => each.replace(/^file:\/\//, '')))) {
    const scoring = await loadMeasure(file, '');
    if (!scoring) {
      throw new InputError(
        `--measure ${file}: no such measure. Name a JavaScript or TypeScript file that has "export default defineMeasure({ ... })".`,
      );
    }
    if (measures.some((other) => other.scoring.name === scoring.name)) {
      throw new InputError(
        `--measure ${file}: the name "${scoring.name}" is taken by another measure. Choose another.`,
      );
    }
    measures.push({ scoring, value: `file://${file}` });
  }
  return measures;
}

/** With neither assertions nor measures, all the assertions that need at most the embedding model, and with a judge, audit. */
export async function requestOf(
  options: ScoringOptions,
  byDefault = options.judge === undefined ? CHEAP : [audit, ...CHEAP],
): Promise<ScoringRequest> {
  const { assertions, measure = [], scorer, judge, prompts } = options;
  const listed = assertions?.split(/[\s,]+/).filter(Boolean);
  if (listed?.length === 0) throw new InputError(`--assertions is empty. Choose from: ${namesOf(SCORINGS)}`);
  const rubrics = listed?.includes('rubric') ?? false;
  const named = listed?.filter((name) => name !== 'rubric' && name !== NONE);
  const ours = named ? [...new Set(named.map(assertionNamed))] : byDefault;

  const needs = ours.flatMap((scoring) => scoring.needs ?? []);
  if (judge !== undefined && !ours.some(takesJudge) && !rubrics) {
    throw new InputError(
      `--judge serves ${namesOf(SCORINGS.filter(takesJudge))} and rubric. Add one of them to --assertions.`,
    );
  }
  const { maxCost, price, concurrency, partCharacters } = options;
  const judgeCalls = Object.fromEntries(
    Object.entries({ maxCost, price, concurrency }).filter(([, value]) => value !== undefined),
  );
  if (judge === undefined && (maxCost ?? price ?? concurrency ?? partCharacters) !== undefined) {
    throw new InputError(
      '--max-cost, --price, --concurrency and --part-characters govern a judge. Name one with --judge.',
    );
  }
  const scorerKinds = new Set(needs.flatMap((need) => (!takesJudge({ needs: need }) ? need : judge ? [] : 'nli')));
  const isOneModel = scorer !== undefined && !scorerSetOf(scorer);
  if (isOneModel && (scorerKinds.size > 1 || scorerKinds.size + measure.length === 0)) {
    const needed = [...scorerKinds].join(' and ') || 'none';
    throw new InputError(
      `--scorer names one model, and these assertions need ${needed}. List those of one kind, or name a set: fast or multilingual.`,
    );
  }
  const models = { scorer: scorer && modelOf('--scorer', scorer), judge: judge && modelOf('--judge', judge) };
  // A measure's code runs as it is loaded.
  await hideFromLog(models);
  return {
    assertions: [...ours.map(requested), ...(await measuresIn(measure))],
    rubrics,
    listed: listed !== undefined,
    ...models,
    judgeCalls,
    partCharacters,
    judgePrompts: prompts === undefined ? undefined : (judgePromptsOf(templatesOf(prompts, '')) ?? {}),
  };
}

/** Unless the user listed the assertions, the judge is given only those that cannot do without it. */
export function isJudged(scoring: Scoring, { judge, listed }: ScoringRequest): boolean {
  return judge !== undefined && (listed ? takesJudge(scoring) : scoring.needs === 'judge');
}

/** What the request adds to the config of an assertion that it judges. */
export function judgeConfigOf(
  { judge, judgeCalls, partCharacters }: ScoringRequest,
  scoring?: Scoring,
): AssertionConfig {
  return { judge, ...judgeCalls, ...(scoring?.needs === 'judge' && partCharacters && { partCharacters }) };
}

/** Logs get the fast scorers. Unless the user listed the assertions, a conversation with a claim also gets firmness. */
export function requestForLogs(request: ScoringRequest): (hasClaim: boolean) => ScoringRequest {
  const plain = { ...request, defaultScorer: 'fast' };
  const scorerFits = request.scorer === undefined || scorerSetOf(request.scorer) !== undefined;
  if (request.listed || !scorerFits) return () => plain;
  const withFirmness = { ...plain, assertions: [requested(firmness), ...request.assertions] };
  return (hasClaim) => (hasClaim ? withFirmness : plain);
}

/** Refuses an assertion that would score nothing, before any model is loaded. */
export function requireFit({ assertions, listed }: ScoringRequest, kinds: Set<string>): void {
  const fits = (scoring: Scoring): boolean => protocolsOf(scoring).some(({ kind }) => kinds.has(kind));
  const unfit = listed ? assertions.find(({ scoring }) => !fits(scoring))?.scoring : undefined;
  if (unfit === undefined) return;
  const protocols = protocolsOf(unfit).map(({ name }) => name);
  throw new InputError(
    `${unfit.name} scores a ${protocols.join(' or a ')}, and there is none here. Choose from: ${namesOf(SCORINGS.filter(fits))}`,
  );
}
