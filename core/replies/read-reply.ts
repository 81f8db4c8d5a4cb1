import type { Completion } from '../session/chat.js';
import {
  type Field,
  type Fields,
  isSelfReport,
  type ReplyReading,
  statedFields,
  textKeyOf,
  type Values,
} from '../session/fields.js';
import { shorten } from '../text/plain.js';
import type { Missing } from '../transcript/schema.js';
import { withoutLabel, withoutStatements } from './label.js';
import { type JsonMember, THOUGHT_KEY, type WrittenObject } from './members.js';
import { leadOf, membersFor, partsOf, type ReplyParts } from './parts.js';
import { markersIn, readsAsReasoning, withoutMarkedReasoning } from './reasoning.js';
import { isRefusal } from './refusal.js';
import { decide, Grammar, linesHeaded, marksFinal, RANK, type Statement } from './statements.js';
import { numberIn } from './value.js';
import { hasWords } from './words.js';

const RAISE_LIMIT = 'Raise `maxTokens`.';

export const excerpt = (text: string): string => shorten(text.slice(0, 1000), 160);

export const nothing = (cause: Missing['cause'], detail: string): ReplyReading => ({
  values: {},
  missing: { cause, detail },
});

export function expectation(field: Field): string {
  if (field.kind === 'text') return 'a text';
  if (field.kind === 'label') return `one of ${field.labels.join(', ')}`;
  if (field.kind === 'addressee') return `one of ${field.names.join(', ')}`;
  return `a ${field.step === 1 ? 'whole ' : ''}number from ${field.min} to ${field.max}`;
}

export function valueOf(written: JsonMember['value'], key: string, field: Field): Values[string] | undefined {
  if (!written) return undefined;
  // Until it is read, a string of broken JSON cannot be told from what is around it.
  const text = withoutMarkedReasoning(written.text);
  if (field.kind === 'text') return written.form === 'quoted' && hasWords(text) ? text : undefined;
  if (field.kind === 'label') return field.labels.includes(text) ? text : decide(new Grammar(key, field).inValue(text));
  if (field.kind === 'addressee') return text;
  // Nothing tells a final 0 from the start of 0.8.
  return written.form === 'unclosed' && text === '0' && field.step < 1 ? undefined : numberIn(text, field);
}

interface Decided {
  values: Values;
  faults: Record<string, string>;
  /** A value came from prose, and not from JSON. */
  byLine: boolean;
}

/** What the statements of a reply decide, and why the other fields have no value. */
function decidedIn({ objects, gaps, answers }: ReplyParts, fields: Fields, cutOff: boolean): Decided {
  const decided: Decided = { values: {}, faults: {}, byLine: false };
  const standing = new Set(answers);
  const valuesIn = (object: WrittenObject, key: string, field: Field): (Values[string] | undefined)[] => {
    // A number that ends the text may be half of one. It counts only if the reply lacks nothing but its last brace.
    const isWhole = !cutOff && Object.keys(fields).every((each) => membersFor(each, object, fields)[0]);
    const members = membersFor(key, object, fields).filter(({ value }) => isWhole || value?.form !== 'unclosed');
    return standing.has(object) ? members.map(({ value }) => valueOf(value, key, field)) : [];
  };
  const textKey = textKeyOf(fields);
  for (const [key, field] of Object.entries(fields)) {
    if (field.kind === 'addressee') {
      const inJson = objects.flatMap((object) => valuesIn(object, key, field));
      const given = [...gaps.flatMap((gap) => linesHeaded(key, gap)), ...inJson];
      if (given.includes(undefined)) decided.faults[key] = `is not ${expectation(field)}`;
      else if (given.length > 0) decided.values[key] = given.join(', ');
      continue;
    }
    // Prose comes down at its end, and what a limit leaves of it may be reasoning.
    const isUnstated = cutOff || field.kind === 'text' || isSelfReport(field);
    // Most replies are JSON alone, and need no grammar compiled.
    let grammar: Grammar | undefined;
    const inProse = (text: string): Statement[] =>
      isUnstated || !hasWords(text) ? [] : (grammar ??= new Grammar(key, field)).inProse(text);
    const inObjects = objects.map((object, index): Statement[] => {
      const rank = marksFinal(leadOf(gaps[index])) ? RANK.final : RANK.plain;
      // A model held to a schema must write its label first, and may then give another as final in its reason.
      const reason = textKey && field.kind === 'label' ? String(valuesIn(object, textKey, { kind: 'text' })) : '';
      const later = marksFinal(reason) ? inProse(reason).filter((each) => each.rank === RANK.final && each.value) : [];
      const values = valuesIn(object, key, field).map((value) => ({ value, opens: value, rank }));
      return [...values, ...later.map((each) => ({ ...each, rank }))];
    });
    const statements = gaps.flatMap((gap, index) => [...inProse(gap), ...(inObjects[index] ?? [])]);
    const value = decide(statements);
    if (value === undefined) {
      const isGiven = statements.some(({ opens }) => opens !== undefined);
      decided.faults[key] =
        statements.length === 0 ? 'is absent' : isGiven ? 'is in doubt' : `is not ${expectation(field)}`;
      continue;
    }
    decided.values[key] = value;
    decided.byLine ||= !inObjects.flat().some((each) => each.value === value);
    // The reason for a decision that was outranked is no reason for this one.
    for (const [index, object] of field.kind === 'label' ? objects.entries() : []) {
      if (inObjects[index]?.some((each) => each.value !== value)) standing.delete(object);
    }
  }
  return decided;
}

const THOUGHT_MEMBER = new RegExp(String.raw`["']?\b(?:${THOUGHT_KEY})["']?\s*:`, 'i');

/** The start of a reply for the user to see, up to anything in it that may be reasoning. */
function opening(text: string): string {
  const head = text.slice(0, 1000);
  const ends = [head.search(THOUGHT_MEMBER), markersIn(head)[0]?.start ?? -1].filter((index) => index >= 0);
  const start = excerpt(head.slice(0, Math.min(...ends, head.length)));
  return hasWords(start) ? ` The reply began: ${start}` : '';
}

function missingOf(faults: Decided['faults'], text: string, parts: ReplyParts, cutOff: boolean): Missing {
  const { objects, answers, hasDraft } = parts;
  const object = [...answers].at(-1) ?? objects[0];
  let fault = Object.entries(faults)
    .map(([key, why]) => `"${key}" ${why}`)
    .join('; ');
  // Prose that was cut off may be reasoning that the chat template opened.
  let shown = object ? text.slice(object.start, object.end) : cutOff ? '' : text;
  if (hasDraft) [fault, shown] = ['It holds a draft amid prose, and no final answer', ''];
  else if (!object && readsAsReasoning(text)) [fault, shown] = [`It reads as reasoning, and ${fault}`, ''];
  return cutOff
    ? { cause: 'cut-off', detail: `The token limit cut the reply off: ${fault}. ${RAISE_LIMIT}${opening(shown)}` }
    : { cause: 'unreadable', detail: `${fault}.${opening(shown)}` };
}

export interface ReadingOptions {
  /** Plain words were asked for, so they are the text, and only what must be stated can be lacking. */
  inProse?: boolean;
  /** Values that `parse` or a reader gave. */
  given?: Values;
}

/**
 * Reads the fields of a reply, whose reasoning has been removed. A value that is absent, unfinished, out of range or in
 * doubt is left out.
 */
export function readReply(
  { text, finish }: Pick<Completion, 'text' | 'finish'>,
  fields: Fields,
  { inProse = false, given = {} }: ReadingOptions = {},
): ReplyReading {
  if (finish === 'refusal') return nothing('refusal', excerpt(text) || 'The server marked the reply as a refusal.');
  const cutOff = finish === 'length';
  if (text.trim() === '' && Object.keys(given).length === 0) {
    return cutOff
      ? nothing('token-limit', `The model reached the token limit before it said anything. ${RAISE_LIMIT}`)
      : nothing('empty', 'The model said nothing.');
  }

  const parts = partsOf(text, fields, cutOff);
  const found = decidedIn(parts, fields, cutOff);
  const values = { ...found.values, ...given };
  const [stated, textKey] = [statedFields(fields), textKeyOf(fields)];
  const isJson = parts.answers.size > 0 && !found.byLine && (!textKey || textKey in values);
  const isWords = inProse && !isJson && !cutOff;
  const isStated = stated.length > 0 && stated.every(([key]) => key in values);
  // Where JSON was asked for, words stand for the text only beside a decision, and never if they may be reasoning.
  const speaks = isWords || (isStated && parts.objects.length === 0 && !readsAsReasoning(text));
  const words = speaks ? withoutStatements(text, fields, found.values) : undefined;
  const reason = isWords ? words : words && reasonIn(words, textKey, stated);
  if (textKey && reason) values[textKey] = reason;

  if (!stated.some(([key, { kind }]) => kind === 'label' && key in values)) {
    const said = String(values[textKey ?? ''] ?? (Object.keys(values).length === 0 ? text : ''));
    if (isRefusal(said)) return nothing('refusal', excerpt(said));
  }
  if (isWords && stated.length === 0 && !words) return nothing('empty', 'The agent said nothing.');
  const needed = (isWords ? stated : Object.entries(fields)).filter(
    ([key, { kind }]) => !(key in values) && (kind !== 'addressee' || key in found.faults),
  );
  const faults = Object.fromEntries(needed.map(([key]) => [key, found.faults[key] ?? 'is in doubt']));
  return {
    values,
    ...(needed.length > 0 && { missing: missingOf(faults, text, parts, cutOff) }),
    ...(found.byLine && { readBy: 'line' }),
    ...(isWords && { prose: { whole: text, text: words } }),
  };
}

/** Words that say more than the decision, without the key that heads them. */
function reasonIn(words: string, key: string | undefined, stated: ReturnType<typeof statedFields>): string | undefined {
  const labels = stated.flatMap(([, field]) => (field.kind === 'label' ? field.labels : []));
  const reason = withoutLabel(words, labels).replace(new RegExp(String.raw`^[*_"]*${key}[*_"]*:[*_]*\s*`, 'i'), '');
  return hasWords(reason) ? reason : undefined;
}
