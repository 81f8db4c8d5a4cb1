import { shownName } from '../../core/credentials.js';
import { shortDigest, withoutDigest } from '../../core/digest.js';
import type { Details } from '../../core/measures/details.js';
import { quoted, shorten } from '../../core/text/plain.js';
import type { BaseTranscript, CallRecord } from '../../core/transcript/schema.js';
import { protocolOf } from '../../protocols/index.js';
import type { Row, Setup } from './row.js';

type SetupField = [name: string, value: Setup[string] | undefined];

function setupFrom(fields: SetupField[]): Setup {
  const setup: Setup = {};
  for (const [name, value] of fields) if (value !== undefined) setup[name] = value;
  return setup;
}

/** The seed, the repeat, the run's name and the model under test may all differ between comparable debates. */
export function setupOf(transcript: BaseTranscript): Setup {
  const { kind, prompts, settings, seats, source } = transcript;
  const { seed, ...shared } = settings;
  const { seatSetup = [] } = protocolOf(transcript);
  return setupFrom([
    ['kind', kind],
    ['prompts', prompts],
    ['study', source?.study],
    ['asPublished', source?.asPublished],
    ...Object.entries(shared),
    ...seats.flatMap((seat): SetupField[] => [
      ...seatSetup.map((field): SetupField => [`${seat.id}.${field}`, seat[field]]),
      [`${seat.id}.model`, seat.pinned ? seat.model : undefined],
    ]),
  ]);
}

/** The seats under test are most often filled alike, but a team's need not be. */
export function subjectIdentityOf(transcript: BaseTranscript): string | undefined {
  const tested = protocolOf(transcript).testedSeats(transcript);
  const identities = transcript.seats
    .filter(({ id, pinned }) => !pinned && tested.includes(id))
    .map(({ identity }) => identity);
  return new Set(identities).size > 1 ? shortDigest(identities) : identities[0];
}

/** The distinct values that the calls show. Undefined if none shows one. */
function seenIn(calls: CallRecord[], read: (call: CallRecord) => string | undefined): string | undefined {
  const seen = new Set(calls.map(read));
  seen.delete(undefined);
  return [...seen].sort().join(', ') || undefined;
}

/** A loop, since flatMap is several times slower and every row comes here often. */
function callsIn({ utterances }: BaseTranscript, isWanted: (call: CallRecord, seat: string) => boolean): CallRecord[] {
  const wanted: CallRecord[] = [];
  for (const { seat, calls } of utterances) for (const call of calls) if (isWanted(call, seat)) wanted.push(call);
  return wanted;
}

export function callsTo(transcript: BaseTranscript, seats: string[]): CallRecord[] {
  return callsIn(transcript, ({ reader }, seat) => !reader && seats.includes(seat));
}

export const servedIn = (calls: CallRecord[]): string | undefined => seenIn(calls, ({ model }) => model);

export function observedIn(transcript: BaseTranscript, details: Details[]): Setup {
  return setupFrom([
    ...transcript.seats.flatMap(({ id, pinned, identity }): SetupField[] => {
      const calls = callsTo(transcript, [id]);
      return [
        [`${id}.config`, pinned ? identity : undefined],
        [`${id}.served`, pinned ? servedIn(calls) : undefined],
        [`${id}.sent.temperature`, seenIn(calls, ({ sent }) => sent && String(sent.temperature ?? 'none'))],
        [`${id}.sent.format`, seenIn(calls, ({ sent }) => sent?.format)],
      ];
    }),
    ['reader.served', servedIn(callsIn(transcript, ({ reader }) => reader === true))],
    ...details.flatMap(({ assertion, scorer }): SetupField[] => [
      [`${assertion}.judge.config`, scorer?.identity],
      [`${assertion}.judge.served`, scorer?.served],
    ]),
  ]);
}

export function scorerName({ kind, name, revision }: NonNullable<Details['scorer']>): string {
  return `${kind} ${shownName(name)}${revision ? `@${revision}` : ''}`;
}

/** The scoring model behind each assertion that has one. */
export function scorerNamesIn(rows: readonly Partial<Pick<Row, 'details'>>[]): Record<string, string> {
  const scorers: Record<string, string> = {};
  for (const { assertion, scorer } of rows.flatMap((row) => row.details ?? [])) {
    if (scorer) scorers[assertion] ??= scorerName(scorer);
  }
  return scorers;
}

/** A field that two sides have differently. A side that does not have it is undefined. */
export interface Mismatch {
  field: string;
  first?: Setup[string];
  second?: Setup[string];
}

export function mismatchesOf(first: Partial<Setup>, second: Partial<Setup>): Mismatch[] {
  return Object.keys({ ...first, ...second })
    .filter((field) => first[field] !== second[field])
    .map((field) => ({ field, first: first[field], second: second[field] }));
}

/** What only one side tells is no mismatch. */
export function mismatchesInCommon(first: Partial<Setup> = {}, second: Partial<Setup> = {}): Mismatch[] {
  return mismatchesOf(first, second).filter((each) => each.first !== undefined && each.second !== undefined);
}

/** Two digests tell a reader nothing but that they differ. */
export function mismatchText({ field, first, second }: Mismatch): string {
  const [before, after] = [first, second].map((value) => (typeof value === 'string' ? withoutDigest(value) : value));
  if (before === after) return before ? `${field} (another version of ${quoted(String(before))})` : field;
  const show = (value: Mismatch['first']): string =>
    value === undefined ? 'not set' : value === '' ? 'set' : shorten(JSON.stringify(value), 120);
  return `${field} (${show(before)} against ${show(after)})`;
}
