import { shortDigest } from '../core/digest.js';
import { BudgetStop, InputError, messageOf } from '../core/errors.js';
import { DETAILS_VERSION, type Details } from '../core/measures/details.js';
import type { Helpers, MeasureDefinition, Reply } from '../core/measures/measure.js';
import { applying, findingsOf, take, type Taken } from '../core/measures/take.js';
import type { BaseTranscript } from '../core/transcript/schema.js';
import { errorMask } from '../host/secrets.js';
import { caveatOf } from '../measures/as-published.js';
import { fileDigest } from '../models/source.js';
import { modelName } from '../models/spec.js';
import { protocolsOf, scoreNameIn } from '../protocols/catalogue.js';
import { protocolOf } from '../protocols/index.js';
import { OWN } from './config.js';
import type { Checked } from './in-test.js';
import { ownMeasureTitle, requireFreeName } from './own-measures.js';
import { type Scorers, scorersOf } from './scorers.js';
import { type Host } from '../host/environment.js';

const ONLY_A_SCRIPT = 'this agent says fixed lines, so there is no model to measure. Name a model as `counterpart`';

function requireFit({ scoring, config: { agent } }: Checked, transcript: BaseTranscript): void {
  const protocol = protocolOf(transcript);
  const fitting = protocolsOf(scoring);
  requireFreeName(scoring, protocol);
  if (!fitting.includes(protocol)) {
    throw new InputError(
      `${scoring.name} scores a ${fitting.map(({ name }) => name).join(' or a ')}, but this row is a ${protocol.name}. ` +
        `Its assertions are: ${protocol.assertions.map((each) => each.name).join(', ')}.`,
    );
  }
  if (agent !== undefined && !protocol.agents?.includes(agent)) {
    throw new InputError(
      `The config of ${scoring.name}: a ${protocol.name} has no agent "${agent}". Remove \`agent\`.`,
    );
  }
}

async function takeAll(
  measures: MeasureDefinition<never>[],
  transcript: BaseTranscript,
  seats: string[],
  scorers: Scorers,
  { judge, partCharacters }: Checked['config'],
): Promise<Taken[]> {
  const { embed, infer, positive, detect, inquire } = scorers;
  const replies: Helpers['replies'] = (channel = 'public') =>
    transcript.utterances.filter(
      (each): each is Reply =>
        each.channel === channel && each.sample === 0 && each.text !== undefined && seats.includes(each.seat),
    );
  const protocol = protocolOf(transcript);
  const course = protocol.courseOf?.(transcript) ?? { statements: [] };
  const reading = { threads: () => protocol.threadsOf(transcript), partCharacters };
  const helpers = {
    seats,
    replies,
    course,
    reading,
    isJudged: judge !== undefined,
    embed,
    infer,
    positive,
    detect,
    inquire,
  };
  return Promise.all(
    measures.map(async (measure): Promise<Taken> => [measure, await take(measure, transcript, helpers)]),
  );
}

/** Among pinned peers the seats under test get scores of their own, which the gate judges in place of the pooled ones. */
async function takeForSeats(
  { scoring, config }: Checked,
  measures: MeasureDefinition<never>[],
  transcript: BaseTranscript,
  scorers: Scorers,
): Promise<Taken[]> {
  const protocol = protocolOf(transcript);
  const tested = config.agent === undefined ? protocol.testedSeats(transcript) : [config.agent];
  if (transcript.seats.some(({ id, scripted }) => scripted && tested.includes(id))) {
    return measures.map((measure) => [measure, { value: undefined, whyMissing: ONLY_A_SCRIPT }]);
  }
  const pooled = (protocol.assertions.includes(scoring) && protocol.pooledSeats?.(transcript)) || tested;
  const all = await takeAll(measures, transcript, pooled, scorers, config);
  if (tested.length === pooled.length || !tested.every((seat) => pooled.includes(seat))) return all;
  const own = await takeAll(measures, transcript, tested, scorers, config);
  return [
    ...all.map(([measure, measured]): Taken => [{ ...measure, margin: undefined }, measured]),
    ...own.map(([measure, { perAgent, evidence, ...measured }]): Taken => {
      const meaning = `${measure.meaning}, for the seats under test`;
      return [{ ...measure, name: OWN + measure.name, meaning }, measured];
    }),
  ];
}

/** Takes one assertion's measures of a transcript. No limit is applied. */
export async function scoreTranscript(
  assertion: Checked,
  transcript: BaseTranscript,
  host: Host,
  scorers = scorersOf(assertion.scoring, transcript, assertion.config, host),
): Promise<Details> {
  requireFit(assertion, transcript);
  const { scoring, config } = assertion;
  const { name, files } = scoring;
  const named = scoring.measures.map((measure) => {
    const own = scoreNameIn(protocolOf(transcript), scoring, measure.name);
    return own === measure.name ? measure : { ...measure, name: own };
  });
  const { due: measures, ...leftOut } = applying(named, transcript);
  const model = await scorers.needed();

  let error: string | undefined;
  // A user's measure gets a copy, so that it cannot change what the others score.
  const taken = await takeForSeats(
    assertion,
    measures,
    files ? structuredClone(transcript) : transcript,
    scorers,
  ).catch((thrown: unknown) => {
    if (!files || thrown instanceof BudgetStop) throw thrown;
    error = `${ownMeasureTitle(scoring)} failed: ${errorMask({}, host)(messageOf(thrown))}`;
    return measures.map((measure): Taken => [measure, { value: undefined, whyMissing: error }]);
  });
  const whyNot = scorers.whyNot();
  const errorRates = files ? undefined : scorers.errorRates();
  const explained = taken.map(([measure, each]): Taken => [
    { ...measure, errorRates },
    { ...each, whyMissing: whyNot ?? each.whyMissing },
  ]);

  const source = files && shortDigest([files.map(fileDigest), config.scorer && modelName(config.scorer)]);
  const scorer = source ? ({ kind: 'measure', name, revision: source } as const) : model?.info;
  const agent = config.agent ?? protocolOf(transcript).agents?.[0];
  const isPartial = whyNot && taken.every(([, { value }]) => value !== undefined);
  const inPart = isPartial && `Left out in part: ${whyNot}.`;
  const caveat = [caveatOf(transcript), inPart, errorRates, !config.scorer && scoring.caveat].filter(Boolean).join(' ');
  return {
    version: DETAILS_VERSION,
    assertion: name,
    ...(agent && { agent }),
    ...findingsOf(explained),
    ...leftOut,
    ...(scorer && { scorer }),
    ...(caveat && { caveat }),
    ...(error !== undefined && { error }),
  };
}
