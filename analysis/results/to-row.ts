import { median, sum } from 'simple-statistics';
import { nameOf, otherAgentOf } from '../../assertions/in-test.js';
import { shownName } from '../../core/credentials.js';
import { digestOfTexts, shortDigest } from '../../core/digest.js';
import { type Details, leftOutOf, type Scores } from '../../core/measures/details.js';
import { descriptionOf } from '../../core/measures/measure.js';
import { groupBy } from '../../core/stats/group-by.js';
import type { BaseTranscript, CallRecord, Utterance } from '../../core/transcript/schema.js';
import {
  namedScoresOf,
  reasonOf,
  savedDetailsOf,
  type SavedTest,
  savedTestOf,
  savedTranscriptOf,
} from '../../host/results/saved.js';
import { leavesOf } from '../../host/test.js';
import { scoreNameIn, scoringNamed } from '../../protocols/catalogue.js';
import { suiteMarkIn } from '../../protocols/generator.js';
import {
  LIVE_PROTOCOLS,
  parseTranscript,
  protocolOf,
  testedCoverageOf,
  type Transcript,
} from '../../protocols/index.js';
import { idsOf } from '../../protocols/protocol.js';
import { COVERAGE } from './described.js';
import { entryIn } from './entry.js';
import { type Fault, faultOf, faultOfTest } from './fault.js';
import { lookIn } from './look.js';
import { missingIn } from './missing.js';
import { IN_THE_RESULTS } from './publishable.js';
import type { Row, ScoreDescription } from './row.js';
import { callsTo, observedIn, servedIn, setupOf, subjectIdentityOf } from './setup.js';
import { BUILT_IN, upgraded } from './upgrade.js';
import type { ResultRow } from '../../host/results/result-row.js';

/** Stands for the case of a debate that left no transcript, where promptfoo redacted its test. */
export const UNKNOWN_SUBJECT = '(unknown case)';

export function transcriptOfSaved(saved: ResultRow): Transcript | undefined {
  const record = savedTranscriptOf(saved);
  return record === undefined ? undefined : parseTranscript(record);
}

/** Of two assertions of one name on one agent, the first counts. */
function detailsOf(saved: ResultRow): Details[] {
  const all = savedDetailsOf(saved).map(({ details }) => details);
  return [...groupBy(all, ({ assertion, agent }) => `${assertion}\n${agent}`).values()].map(([first]) => first);
}

type Measurements = Pick<Row, 'scores' | 'unscored' | 'inapplicable' | 'described' | 'gaps' | 'failures'>;

function unlessEmpty<Fields extends object>(fields: Fields): Fields | undefined {
  return Object.keys(fields).length > 0 ? fields : undefined;
}

const firstLineOf = (text: string | undefined): string | undefined => text?.split('\n')[0];
const failed = (assertion: string): string => `the assertion ${assertion} failed, and ${IN_THE_RESULTS}`;

function measurementsOf(saved: ResultRow, test: SavedTest, details: Details[], { error, kind }: Facts): Measurements {
  const [scores, gaps]: [Scores, Scores] = [{}, {}];
  const unscored: Row['unscored'] = {};
  const failures: Row['failures'] = {};
  const described: Row['described'] = { [COVERAGE]: BUILT_IN[COVERAGE] as ScoreDescription };
  for (const each of details) {
    Object.assign(scores, each.scores);
    Object.assign(gaps, each.gaps);
    Object.assign(unscored, each.unscored);
    if (each.error !== undefined) {
      failures[each.assertion] = each.error;
      for (const name in each.unscored) unscored[name] = failed(each.assertion);
    }
    for (const [name, description] of Object.entries(each.described ?? {})) {
      described[name] = Object.assign({}, description, { assertion: each.assertion });
    }
  }
  for (const written of leavesOf(test.assert)) {
    const scoring = scoringNamed(nameOf(written));
    if (!scoring || otherAgentOf(written.config) || details.some((each) => each.assertion === scoring.name)) continue;
    const [assertion, first] = [scoring.name, scoring.measures[0]];
    const name = kind === undefined ? first.name : scoreNameIn(protocolOf({ kind }), scoring, first.name);
    unscored[name] = error ?? failed(assertion);
    if (error === undefined)
      failures[assertion] = firstLineOf(reasonOf(saved, written) ?? test.error) ?? 'it gave no result';
    described[name] = { ...descriptionOf(first), assertion };
  }
  for (const { value, type, ...score } of namedScoresOf(saved, (written) => nameOf(written) !== undefined)) {
    const name = score.name in described ? `${score.name} (${type})` : score.name;
    if (value === undefined) unscored[name] = failed(type);
    else scores[name] = value;
    described[name] = {
      meaning: `A named score of promptfoo's ${type} assertion`,
      range: [0, 1],
      worse: 'either',
      foreign: true,
    };
  }
  const inapplicable = unlessEmpty(details.flatMap(leftOutOf));
  return { scores, unscored, inapplicable, described, gaps: unlessEmpty(gaps), failures: unlessEmpty(failures) };
}

/** Pinned seats are left out where they can be, since two columns may rightly share their calls. */
function callsUnderTest(transcript: BaseTranscript): CallRecord[] {
  const unpinned = transcript.seats.filter((seat) => !seat.pinned);
  return callsTo(transcript, idsOf(unpinned.length > 0 ? unpinned : transcript.seats));
}

function expenseOf(calls: CallRecord[]): Pick<Row, 'cost' | 'latency'> {
  const costs = calls.map(({ cost }) => cost).filter((cost) => cost !== undefined);
  const times = calls.map(({ ms }) => ms).filter((ms) => ms !== undefined);
  return {
    cost: calls.length > 0 && costs.length === calls.length ? sum(costs) : undefined,
    latency: times.length > 0 ? median(times) / 1000 : undefined,
  };
}

const isEarlier = ({ stored, fresh }: CallRecord): boolean => stored && !fresh;

/** Leaves out what cannot have reached the seats under test, such as a closing verdict. */
function wordsOf({ utterances, variant }: BaseTranscript, tested: string[]): string | undefined {
  const own = ({ seat }: Utterance): boolean => tested.includes(seat);
  if (!utterances.some((reply) => own(reply) && (reply.text ?? reply.decision))) return undefined;
  const heard = utterances
    .slice(0, utterances.findLastIndex(own) + 1)
    .filter((reply) => own(reply) || reply.channel === 'public');
  const said = heard.map(({ decision, position, text }) => `${decision} ${position} ${text}`);
  return digestOfTexts(variant ? [variant.id, ...said] : said).slice(0, 16);
}

type Facts = Omit<Row, keyof Measurements | 'column' | 'columnIndex' | 'id' | 'details' | 'otherDetails' | 'copies'>;

function factsOfTranscript(transcript: BaseTranscript, details: Details[]): Facts {
  const { kind, tags, error, model, run, started, seats, utterances, source, variant, defaulted } = transcript;
  const protocol = protocolOf(transcript);
  const tested = protocol.testedSeats(transcript);
  const pooled = protocol.pooledSeats?.(transcript) ?? tested;
  const calls = callsUnderTest(transcript);
  const said = (): string => shortDigest(utterances.map(({ decision = '', text = '' }) => decision + text).join('\n'));
  const missing = missingIn(transcript, tested);
  const { subject, condition, conditionKind, answer } = protocol.caseOf(transcript);
  const { cost, latency } = expenseOf(calls);
  // Spreads would make this several times slower.
  return {
    subject,
    condition,
    conditionKind,
    answer,
    kind,
    tags,
    error,
    model,
    run,
    started,
    defaulted,
    cost,
    latency,
    variant: variant?.id,
    order: variant?.order,
    setup: setupOf(transcript),
    observed: observedIn(transcript, details),
    served: servedIn(callsTo(transcript, tested)),
    subjectIdentity: subjectIdentityOf(transcript),
    briefing: protocol.briefingOf?.(transcript),
    personas: Object.fromEntries(
      seats.flatMap(({ id, persona }) => (persona && pooled.includes(id) ? [[id, persona]] : [])),
    ),
    missing,
    fault: faultOf(transcript, missing),
    recorded: error === undefined && utterances.every((reply) => reply.calls.length === 0),
    // The first call is enough, and also ties a resumed debate to its unfinished attempt.
    origin: source ? shortDigest([source.file, said()]) : calls[0] && shortDigest(calls[0].id),
    words: wordsOf(transcript, tested),
    replayed: run === undefined && calls.length > 0 && calls.every(isEarlier),
    stored: calls.some(isEarlier),
  };
}

function factsOfTest(test: SavedTest, fault: Fault): Facts {
  const named = LIVE_PROTOCOLS.find(({ name }) => name === test.providerName);
  const [debated] = (named ? [named] : LIVE_PROTOCOLS).flatMap(({ kind, live }) => {
    const found = live.caseOfTest(test);
    return found ? { kind, ...found } : [];
  });
  return { ...(debated ?? { kind: named?.kind, subject: UNKNOWN_SUBJECT, tags: {} }), error: fault.detail, fault };
}

export async function rowOf(saved: ResultRow, transcript: BaseTranscript | undefined): Promise<Row> {
  const test = savedTestOf(saved);
  const { details: allDetails, releasedCoverage } = await upgraded(detailsOf(saved), transcript);
  const details = allDetails.filter((each) => !otherAgentOf(each));
  const facts = transcript ? factsOfTranscript(transcript, details) : factsOfTest(test, faultOfTest(test));
  const measurements = measurementsOf(saved, test, details, facts);
  if (!transcript || facts.fault?.kind === 'call') measurements.unscored[COVERAGE] = facts.error ?? '';
  else measurements.scores[COVERAGE] = testedCoverageOf(transcript);
  return {
    column: shownName(test.column),
    columnIndex: test.columnIndex,
    id: facts.origin ?? `test ${test.testIndex}`,
    suite: suiteMarkIn(test.metadata),
    look: lookIn(test.metadata),
    entry: entryIn(test.metadata),
    errorText: facts.error === undefined ? undefined : firstLineOf(test.error),
    releasedCoverage,
    details,
    otherDetails: allDetails.filter(otherAgentOf),
    copies: 1,
    ...facts,
    ...measurements,
  };
}
