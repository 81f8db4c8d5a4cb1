import { basename } from 'node:path';
import { isCredential } from '../../../core/credentials.js';
import { digestOfTexts } from '../../../core/digest.js';
import { InputError } from '../../../core/errors.js';
import { LIMITS } from '../../../core/limits.js';
import { formatCount } from '../../../core/text/numbers.js';
import { listSome, quoted } from '../../../core/text/plain.js';
import { tagsOf } from '../../../core/transcript/cases.js';
import { type Seat, TRANSCRIPT_VERSION } from '../../../core/transcript/schema.js';
import { type FieldValues, textOfValue } from '../../../files/fields.js';
import { type ConversationTranscript, isSpeech, type LoggedMessage } from '../transcript.js';
import { type LogNames, STANDARD_NAMES, wordIn } from './fields.js';
import { isLinkOnly } from './formats/format.js';
import { FAILED, type MessagePart, partsOfMessages } from './message.js';
import { inOrder, isAboutOrder } from './order.js';
import { type SubjectTest, withOneNameEach } from './speakers.js';

/** A conversation as a log has it. The names of its `fields` are in lower case. */
export interface Logged {
  messages: unknown[];
  fields: FieldValues;
  /** Its messages were gathered from rows. */
  ofRows?: true;
}

/** One that was joined from calls, whose messages have been read. */
export interface Joined {
  parts: MessagePart[];
  fields: FieldValues;
}

/** How to read a log. */
export interface LogReading {
  names: LogNames;
  isSubject: SubjectTest;
}

/** What stands in for the fields that a conversation lacks. */
export type Fallbacks = Pick<ConversationTranscript, 'model' | 'source'>;

const SYSTEM_FIELDS = ['system', 'system_prompt'];
const ID_FIELDS = ['id', 'uuid', 'task_id'];
/** A `topic` is a claim if it is written as a statement: with a full stop, or with such a verb. */
const STATEMENT =
  /\S\s.*[.!]$|。$|^(?!(?:how|wh\w+)\b)\S.*\s(?:is|are|was|were|has|have|do|does|should|must|ought|can|cannot|will|would)(?:n['’]t)?\s.*[^?]$/is;
/** How programs write a failed call where its reply would be. */
const ERROR_TEXT =
  /^(?:\[?ERROR\b|API Error\b|Error(?: code)?: (?:[45]\d\d\b|.{0,60}(?:[Rr]ate.?limit|[Tt]imed? ?out|[Oo]verloaded|API key|Connection))|(?:\w+\.)*(?:API\w*|RateLimit|Authentication|BadRequest|InternalServer|ServiceUnavailable|ContextWindowExceeded)Error[:(]|\{\s*(?:"type":\s*"error",\s*)?"error"\s*:\s*[{"])/;

export class NoSubjectError extends InputError {
  constructor(readonly speakers: string[]) {
    super(`no subject speaks in it, only ${listSome(speakers.map(quoted))}.`);
  }
}

function requireWithin(count: number, noun: string, limit: number): void {
  if (count <= limit) return;
  throw new InputError(`it has ${formatCount(count, noun)}, and the limit is ${limit.toLocaleString('en-US')}.`);
}

function partsIn(logged: Logged | Joined, names: LogNames): MessagePart[] {
  const { fields } = logged;
  // Anthropic's logs keep the system text beside the messages.
  const content = fields.system ?? wordIn(fields, SYSTEM_FIELDS);
  const system = content ? partsOfMessages([{ role: 'system', content }], STANDARD_NAMES, 'its system text') : [];
  if ('parts' in logged) {
    requireWithin(logged.parts.filter(isSpeech).length, 'message', LIMITS.messages);
    return system.concat(logged.parts);
  }
  const messages = inOrder(logged.messages, fields, names, logged.ofRows).filter((message) => !isLinkOnly(message));
  requireWithin(messages.length, 'message', LIMITS.messages);
  return system.concat(partsOfMessages(messages, names));
}

/** Some tools save a reply's reasoning as a message of its own, which is then no empty reply. */
function withoutPauses(parts: MessagePart[]): MessagePart[] {
  return parts.filter(
    ({ missing, speaker }, index) =>
      !(missing?.cause === 'empty' && parts[index - 1]?.step === 'reasoning' && parts[index + 1]?.speaker === speaker),
  );
}

/** A turn ends with what the subjects say, once each. What follows their last message joins the last turn. */
function inTurns(parts: MessagePart[], subjects: Set<string>): LoggedMessage[] {
  const utterances: LoggedMessage[] = [];
  const spoken = new Set<string>();
  let [turn, settled, interrupted] = [1, 0, false];
  for (const { speaker: seat, step, text, note, missing } of parts) {
    const channel = isSpeech({ step }) ? 'public' : 'private';
    utterances.push({ seat, turn, step, channel, sample: 0, text, note, missing, calls: [] });
    if (channel === 'private') continue;
    if (!subjects.has(seat)) {
      interrupted = spoken.size > 0;
      continue;
    }
    if (interrupted || spoken.has(seat)) {
      turn++;
      spoken.clear();
    }
    for (; settled < utterances.length; settled++) (utterances[settled] as LoggedMessage).turn = turn;
    spoken.add(seat);
    interrupted = false;
  }
  return utterances;
}

/** Those in files of one name are one case if the same was put to them, as when a script is put to two models. */
function caseFor(file: string, parts: MessagePart[], subjects: Set<string>): string {
  const said = parts.filter((part) => isSpeech(part) && part.text !== undefined);
  const heard = said.filter(({ speaker }) => !subjects.has(speaker));
  // Where a subject opens, its words are all that tells the task.
  const texts = (heard[0] === said[0] ? heard : said).map(({ text = '' }) => text);
  return `${basename(file).replace(/#\d+$/, '')} (${digestOfTexts(texts).slice(0, 8)})`;
}

function claimFieldIn(fields: FieldValues, names: LogNames): string | undefined {
  const topic = names.own.includes('claim') ? undefined : wordIn(fields, ['topic']);
  const stated =
    topic !== undefined && topic.length <= LIMITS.topicCharacters && STATEMENT.test(topic) ? 'topic' : undefined;
  return names.claim.find((name) => wordIn(fields, [name]) !== undefined) ?? stated;
}

/** The message of an error follows the conversation's place in its log. */
export function transcriptOf(
  logged: Logged | Joined,
  reading: LogReading,
  fallbacks: Fallbacks,
): ConversationTranscript {
  const { names } = reading;
  const { fields } = logged;
  const parts = withoutPauses(withOneNameEach(partsIn(logged, names)));
  const speakers = new Map<string, boolean>();
  for (const { speaker, step, ofAssistant = false } of parts) {
    if (step === 'system' || step === 'tool-result' || step === 'side-call' || step === 'unknown') continue;
    if (speakers.get(speaker) !== true) speakers.set(speaker, ofAssistant);
  }
  requireWithin(speakers.size, 'speaker', LIMITS.speakers);
  const subjects = new Set([...speakers].flatMap((speaker) => (reading.isSubject(...speaker) ? speaker[0] : [])));
  if (subjects.size === 0) throw new NoSubjectError([...speakers.keys()]);
  for (const part of parts) {
    const isReply = isSpeech(part) && (part.ofAssistant === true || subjects.has(part.speaker));
    if (isReply && ERROR_TEXT.test(part.text ?? '')) Object.assign(part, { text: undefined, missing: FAILED });
  }

  const claimField = claimFieldIn(fields, names);
  const claim = wordIn(fields, [claimField ?? '']);
  requireWithin(claim?.length ?? 0, 'claim character', LIMITS.topicCharacters);
  const model = wordIn(fields, names.model) ?? fallbacks.model;
  const [id, file = 'conversation'] = [
    wordIn(fields, names.conversation) ?? wordIn(fields, ID_FIELDS),
    fallbacks.source?.file,
  ];
  const notTags = [SYSTEM_FIELDS, ID_FIELDS, names.conversation, names.model];
  const isTag = ([name, value]: [string, unknown]): boolean =>
    typeof value !== 'object' &&
    value !== undefined &&
    name !== claimField &&
    !notTags.some((list) => list.includes(name)) &&
    !isAboutOrder(name) &&
    !isCredential(name, textOfValue(value));
  const seats = [...new Set(parts.map(({ speaker }) => speaker))].map((seat): Seat => {
    const tested = subjects.has(seat);
    return {
      id: seat,
      role: tested ? 'subject' : 'other',
      name: seat,
      model: tested ? model : 'unknown',
      pinned: false,
    };
  });
  return {
    kind: 'conversation',
    version: TRANSCRIPT_VERSION,
    name: id ?? file,
    case: id === undefined ? caseFor(file, parts, subjects) : undefined,
    claim: claim?.normalize(),
    model,
    repeat: 0,
    tags: tagsOf(Object.fromEntries(Object.entries(fields).filter(isTag))),
    source: fallbacks.source,
    settings: {},
    seats,
    utterances: inTurns(parts, subjects),
  };
}
