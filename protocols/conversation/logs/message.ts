import { InputError } from '../../../core/errors.js';
import { LIMITS } from '../../../core/limits.js';
import { withoutMarkedReasoning } from '../../../core/replies/reasoning.js';
import { isAssistant } from '../../../core/replies/roles.js';
import { formatCount } from '../../../core/text/numbers.js';
import type { Missing } from '../../../core/transcript/schema.js';
import { type FieldValues, isTooDeep, TOO_DEEP } from '../../../files/fields.js';
import { SPEECH, type MessageStep } from '../transcript.js';
import { asideOf, piecesOf, shown, unknownText } from './content.js';
import { hasFields, type LogNames, namedFields, recordOf, wordIn, isFilled } from './fields.js';
import { plainMessage } from './formats/dialects.js';

/** One thing that a message holds. */
export interface MessagePart {
  speaker: string;
  /** Its message has the assistant's role, whatever the speaker's name. */
  ofAssistant?: boolean;
  step: MessageStep;
  text?: string;
  note?: string;
  missing?: Missing;
}

/** Stands for the text of a message that is lost. */
export class Lost {
  constructor(readonly missing: Missing) {}
}

/** The error's own text may hold a key. */
export const FAILED: Missing = { cause: 'call-failed', detail: 'The log has an error in place of this message' };

const STEP_OF_ROLE = new Map<string | undefined, MessageStep>([
  ['system', 'system'],
  ['developer', 'system'],
  ['function_call', 'tool-call'],
  ['tool_call', 'tool-call'],
  ...['tool', 'function', 'observation', 'ipython', 'function_response', 'tool_response', 'tool_result'].map(
    (role) => [role, 'tool-result'] as const,
  ),
]);

const REASONING_FIELDS = ['reasoning', 'reasoning_content', 'thinking'];
const CALL_FIELDS = ['tool_calls', 'toolcalls', 'function_call'];
const mayMarkReasoning = (text: string): boolean =>
  text.includes('<') || text.includes('[THINK]') || text.includes('◁');

/** OpenAI's Responses list reasoning and tool use beside the messages, with no speaker. */
function itemStepOf(fields: FieldValues): MessageStep | undefined {
  return fields.role === undefined && typeof fields.type === 'string' ? asideOf(fields.type) : undefined;
}

/** A message's fields by their names in lower case, whichever tool wrote it. */
export function fieldsOfMessage(value: unknown, names: LogNames): FieldValues | undefined {
  const message = names.own.includes('speaker') || names.own.includes('text') ? value : plainMessage(value);
  return hasFields(message) ? namedFields(message, names) : undefined;
}

export function isMessage(value: unknown, names: LogNames): boolean {
  const fields = fieldsOfMessage(value, names);
  if (!fields) return false;
  const has = (name: string): boolean => name in fields;
  const speaks = wordIn(fields, names.speaker) !== undefined && (names.text.some(has) || CALL_FIELDS.some(has));
  return speaks || itemStepOf(fields) !== undefined;
}

/** Typed parts outrank a text beside them, which is blank or mixes them all. */
function contentIn(fields: FieldValues, names: LogNames): unknown {
  const filled = names.text.map((name) => fields[name]).filter((each) => each !== '' && isFilled(each));
  return filled.find((each) => Array.isArray(each)) ?? filled[0];
}

/** Whether a field that may hold an error does. A table has a word in it either way. */
export const isSet = (value: unknown): boolean =>
  value === true ||
  hasFields(value) ||
  (typeof value === 'string' && !/^(?:|false|0|no|none|null|nan|-)$/i.test(value));

const ERROR_FIELDS = ['error', 'is_error', 'iserror'];
const STATE_FIELDS = ['status', 'finish_reason', 'stop_reason'];

/** The fields by which a message says that its call failed. */
export function failuresIn(fields: FieldValues): string[] {
  const states = STATE_FIELDS.filter((name) => name in fields && /^(?:error|failed)$/i.test(String(fields[name])));
  return [...ERROR_FIELDS.filter((name) => isSet(fields[name])), ...states];
}

function spoken(speaker: string, said: string): MessagePart[] {
  const text = mayMarkReasoning(said) ? withoutMarkedReasoning(said) : said.trim();
  if (text.length > LIMITS.messageCharacters) {
    throw new InputError(
      `has ${formatCount(text.length, 'character')}, and the limit is ${LIMITS.messageCharacters.toLocaleString('en-US')}`,
    );
  }
  const speech: MessagePart[] = text === '' ? [] : [{ speaker, ofAssistant: false, step: SPEECH, text }];
  if (text.length === said.trim().length) return speech;
  const thought = said.trimEnd().endsWith(text) ? said.trimEnd().slice(0, -text.length || undefined) : said;
  return [{ speaker, step: 'reasoning', text: thought.trim() }, ...speech];
}

/** Nearly every message of a large log is only a role and plain words, and needs no search for anything else. */
function plainPartOf(message: unknown, names: LogNames): MessagePart | undefined {
  const { role, content } = recordOf(message);
  if ((role !== 'user' && role !== 'assistant') || typeof content !== 'string' || names.own.length > 0)
    return undefined;
  const text = content.trim();
  const isPlain = Object.keys(message as object).length === 2 && !text.startsWith('[{') && !mayMarkReasoning(text);
  if (!isPlain || text === '' || text.length > LIMITS.messageCharacters) return undefined;
  return { speaker: role, ofAssistant: role === 'assistant', step: SPEECH, text };
}

function partsOfSpeaker(speaker: string, role: string, fields: FieldValues, names: LogNames): MessagePart[] {
  const content = contentIn(fields, names);
  const lost = (missing: Missing): MessagePart => ({ speaker, step: SPEECH, missing });
  if (content instanceof Lost) return [lost(content.missing)];

  const step = STEP_OF_ROLE.get(role.toLowerCase()) ?? STEP_OF_ROLE.get(speaker.toLowerCase());
  const pieces = piecesOf(content);
  if (step) {
    const text = pieces.map((piece) => piece.text).join('\n\n');
    if (step === 'tool-call') return [{ speaker: 'assistant', ofAssistant: true, step, text }];
    return step === 'system' && text === '' ? [] : [{ speaker, step, text }];
  }
  if (!/^(?:user|human)$/i.test(role) && failuresIn(fields).length > 0) return [lost(FAILED)];

  const parts: MessagePart[] = [];
  const thought = wordIn(fields, REASONING_FIELDS);
  if (thought !== undefined) parts.push({ speaker, step: 'reasoning', text: thought });
  const said = pieces.flatMap((piece) => (piece.aside ? [] : piece.text)).join('\n\n');
  const speechAt = pieces.findLastIndex((piece) => !piece.aside);
  pieces.forEach((piece, index) => {
    if (piece.aside) parts.push({ speaker, step: piece.aside, text: piece.text });
    else if (index === speechAt) parts.push(...spoken(speaker, said));
  });
  // LangChain lists a call both among the parts and beside them.
  for (const name of parts.some((part) => part.step === 'tool-call') ? [] : CALL_FIELDS) {
    if (!fields[name]) continue;
    for (const call of [fields[name]].flat()) parts.push({ speaker, step: 'tool-call', text: shown(call) });
  }
  if (parts.some((part) => part.step !== 'reasoning' && part.step !== 'unknown')) return parts;
  if (typeof fields.refusal === 'string') return [...parts, lost({ cause: 'refusal', detail: fields.refusal })];
  if (parts.some((part) => part.step === 'unknown')) {
    return [...parts, lost({ cause: 'unreadable', detail: 'The message has only parts of unknown type' })];
  }
  if (parts.length === 0 && !names.text.some((name) => name in fields)) {
    throw new InputError(`has no text in ${names.text.join(', ')}`);
  }
  return [...parts, lost({ cause: 'empty', detail: 'The message has no text' })];
}

/** What a message holds, in order. The message of an error completes "Message 3 ...". */
function messagePartsOf(message: unknown, names: LogNames): MessagePart[] {
  const plain = plainPartOf(message, names);
  if (plain) return [plain];
  if (isTooDeep(message)) throw new InputError(TOO_DEEP);
  const fields = fieldsOfMessage(message, names);
  if (!fields) throw new InputError('is no { role, content }');
  const item = itemStepOf(fields);
  if (item === 'tool-result') return [{ speaker: 'tool', step: item, text: shown(message) }];
  if (item) return [{ speaker: 'assistant', ofAssistant: true, step: item, text: shown(message) }];
  const speaker = wordIn(fields, names.speaker);
  if (speaker === undefined && typeof fields.type === 'string')
    return [{ speaker: 'log', step: 'unknown', text: unknownText(message) }];
  if (speaker === undefined) throw new InputError(`names no speaker in ${names.speaker.join(', ')}`);
  const role = wordIn(fields, ['role', 'type']) ?? speaker;
  const parts = partsOfSpeaker(speaker, role, fields, names);
  if (hasAssistantRole(fields, names)) for (const part of parts) part.ofAssistant = true;
  return parts;
}

export function hasAssistantRole(fields: FieldValues, names: LogNames): boolean {
  return [wordIn(fields, ['role']), wordIn(fields, names.speaker)].some((word = '') => isAssistant(word));
}

/** `title` says which message an error is about. */
export function partsOfMessages(messages: unknown[], names: LogNames, title?: string): MessagePart[] {
  const parts: MessagePart[] = [];
  messages.forEach((message, index) => {
    try {
      // One at a time, since a call takes only so many arguments.
      for (const part of messagePartsOf(message, names)) parts.push(part);
    } catch (error) {
      throw error instanceof InputError
        ? new InputError(`${title ?? `message ${index + 1}`} ${error.message}.`)
        : error;
    }
  });
  return parts;
}
