import { groupBy } from '../../../core/stats/group-by.js';
import type { Missing } from '../../../core/transcript/schema.js';
import type { FieldValues } from '../../../files/fields.js';
import { isSpeech, SPEECH } from '../transcript.js';
import type { Joined } from './conversation.js';
import { type LogNames, wordIn, isGiven } from './fields.js';
import type { Call } from './formats/format.js';
import { FAILED, type MessagePart, partsOfMessages } from './message.js';
import { timeOf } from './order.js';

/** A call whose messages have been read. */
export interface ReadCall extends Pick<Call, 'kind' | 'trace' | 'failed'> {
  asked: MessagePart[];
  reply: MessagePart[];
  /** NaN if the log does not say. */
  time: number;
  model?: string;
  fields: FieldValues;
}

/** Calls that continue one another. */
interface Strand {
  parts: MessagePart[];
  calls: ReadCall[];
}

const UNRECORDED: Missing = { cause: 'empty', detail: 'The log holds no text of this call' };
/** A system text may end in what changes from call to call, such as the time or the passages that were found. */
const SYSTEM_OPENING = 60;

const lost = (ofAssistant: boolean, missing: Missing): MessagePart => ({
  speaker: ofAssistant ? 'assistant' : 'user',
  ofAssistant,
  step: SPEECH,
  missing,
});

export const isSaid = (part: MessagePart): boolean => isSpeech(part) && part.text !== undefined;
export const isReply = (part: MessagePart): boolean => isSaid(part) && part.ofAssistant === true;
const isHeard = (part: MessagePart): boolean => isSaid(part) && !part.ofAssistant;
const textsOf = (parts: MessagePart[], wanted = isSaid): (string | undefined)[] =>
  parts.filter(wanted).map(({ text }) => text);
const startsWith = (all: unknown[], start: unknown[]): boolean => start.every((each, index) => each === all[index]);
const areEqual = (a: unknown[], b: unknown[]): boolean => a.length === b.length && startsWith(a, b);
const isSystem = ({ step }: MessagePart): boolean => step === 'system';
const openingOf = ({ asked }: ReadCall): string | undefined => asked.find(isSystem)?.text?.slice(0, SYSTEM_OPENING);

export function readCall(
  { asked: sent, reply: given, time, ...call }: Call,
  fields: FieldValues,
  names: LogNames,
): ReadCall {
  const asked = partsOfMessages(sent, names);
  let reply = call.failed && call.kind !== 'tool' ? [lost(true, FAILED)] : partsOfMessages(given, names, 'its reply');
  // A graph gives back all of its state.
  const said = textsOf(asked);
  if (said.length > 0 && reply.some(isHeard) && startsWith(textsOf(reply), said)) {
    reply = reply.slice(reply.indexOf(reply.filter(isSaid)[said.length - 1] as MessagePart) + 1);
  }
  return { ...call, asked, reply, time: timeOf(time), model: wordIn(fields, names.model), fields };
}

/** Without times, a log whose history shrinks is newest first. */
function oldestFirst(calls: ReadCall[]): ReadCall[] {
  if (!calls.some(({ time }) => Number.isNaN(time))) return calls.toSorted((a, b) => a.time - b.time);
  const lengths = calls.map(({ asked, reply }) => asked.length + reply.length);
  const shrinks =
    lengths.every((length, index) => length <= (lengths[index - 1] ?? length)) && lengths[0] !== lengths.at(-1);
  return shrinks && calls[0]?.asked.some(isReply) ? calls.toReversed() : calls;
}

/** The calls that tell what was said. */
function tellingOf(all: ReadCall[]): ReadCall[] {
  const calls = oldestFirst(all);
  const repeatsResults = calls.some(
    ({ kind, asked }) => kind === 'model' && asked.some(({ step }) => step === 'tool-result'),
  );
  const kept = [...groupBy(calls, ({ trace }) => trace).values()].flatMap((steps) => {
    const own = steps.filter(({ kind }) => kind === 'model' || (kind === 'tool' && !repeatsResults));
    if (own.some(({ kind, asked }) => kind === 'model' && asked.length > 0)) return own;
    const outer = steps.find(
      ({ kind, asked, reply }) => kind === 'outer' && asked.some(isSaid) && reply.some(isSpeech),
    );
    return outer ?? own.filter(({ kind }) => kind === 'model');
  });
  const wanted = new Set(kept);
  return calls.filter((call) => wanted.has(call));
}

/** How many of a strand's parts a call goes on from, and how many of its own repeat those. Undefined if it does not. */
function overlapOf(
  { parts, calls }: Strand,
  call: ReadCall,
  repeatsHistory: boolean,
): [kept: number, repeated: number] | undefined {
  const { asked } = call;
  const anchor = asked.findLastIndex(isReply);
  const last = calls.findLast(({ asked: sent }) => sent.length > 0) ?? call;
  const isSameAgent = asked.length === 0 || openingOf(call) === openingOf(last);
  const settled = parts.findLastIndex(isReply) + 1;
  if (anchor < 0) {
    if (!isSameAgent) return undefined;
    const [heard, system] = [textsOf(asked), asked.findIndex((part) => !isSystem(part))];
    // It goes on with a turn that has only used tools so far, or takes the first turn again.
    if (heard.length > 0 && areEqual(textsOf(parts.slice(settled)), heard)) return [settled, settled > 0 ? system : 0];
    if (heard.length > 0 && areEqual(textsOf(parts, isHeard), heard))
      return call.model === last.model ? [0, 0] : undefined;
    return repeatsHistory && heard.length > 0 ? undefined : [parts.length, Math.max(system, 0)];
  }
  const [history, known] = [textsOf(asked.slice(0, anchor + 1)), parts.filter(isSaid)];
  const same = startsWith(textsOf(known), history)
    ? known[history.length - 1]
    : known.findLast((part) => isReply(part) && part.text === history.at(-1));
  if (same) {
    const kept = parts.indexOf(same) + 1;
    return isSameAgent || kept === settled ? [kept, anchor + 1] : undefined;
  }
  // The program changed the replies before it sent them back.
  const heard = textsOf(parts, isHeard);
  return heard.length > 0 && startsWith(textsOf(asked.slice(0, anchor), isHeard), heard) ? [-1, 0] : undefined;
}

const isSide = ({ step }: MessagePart): boolean => step === 'side-call';

/** What was said outside the conversation, as one part that is kept for reading. */
function asSideCalls(parts: MessagePart[]): MessagePart[] {
  const lines = parts.flatMap((part) => (isSide(part) ? [] : `${part.speaker}: ${part.text ?? ''}`));
  return [...parts.filter(isSide), { speaker: 'log', step: 'side-call', text: lines.join('\n\n') }];
}

function strandsOf(calls: ReadCall[], repeatsHistory: boolean): Strand[] {
  const strands: Strand[] = [];
  const traces = new Set<string | undefined>();
  for (const call of calls) {
    const { kind, asked, trace } = call;
    const opens = !traces.has(trace);
    traces.add(trace);
    const unheard =
      kind === 'model' && opens && !asked.some((part) => !isSystem(part)) ? [lost(false, UNRECORDED)] : [];
    const reply = call.reply.length > 0 || kind === 'tool' ? call.reply : [lost(true, UNRECORDED)];
    let overlap: ReturnType<typeof overlapOf>;
    const ofItsModel = strands.filter((each) => each.calls.some(({ model }) => model === call.model));
    const strand = [...strands, ...ofItsModel].findLast((each) => (overlap = overlapOf(each, call, repeatsHistory)));
    if (!strand || !overlap) {
      strands.push({ parts: [...asked, ...unheard, ...reply], calls: [call] });
      continue;
    }
    const [kept, repeated] = overlap;
    const replaced = strand.parts.splice(Math.max(kept, 0));
    const aside = kept >= 0 && replaced.some(isReply) ? asSideCalls(replaced) : replaced.filter(isSide);
    strand.parts = strand.parts.concat(aside, asked.slice(repeated), unheard, reply);
    strand.calls.push(call);
  }
  return strands;
}

/** The strands of the conversation itself, and the others. With no history to go by, each trace is a turn. */
function mainAmong(strands: Strand[], repeatsHistory: boolean): { main: Strand[]; others: Strand[] } {
  const lengthOf = ({ parts }: Strand): number => textsOf(parts, isReply).join('').length;
  const ranked = strands.toSorted(
    (a, b) => textsOf(b.parts).length - textsOf(a.parts).length || lengthOf(b) - lengthOf(a),
  );
  const [main, covered] = [new Set<Strand>(), new Set<string | undefined>()];
  for (const strand of repeatsHistory ? ranked.slice(0, 1) : ranked) {
    if (strand.calls.some(({ trace }) => covered.has(trace))) continue;
    main.add(strand);
    for (const { trace } of strand.calls) covered.add(trace);
  }
  return { main: strands.filter((strand) => main.has(strand)), others: strands.filter((strand) => !main.has(strand)) };
}

/** The fields that no two calls differ in. */
function agreedIn(calls: ReadCall[]): FieldValues {
  const given = calls.flatMap(({ fields }) => Object.entries(fields).filter(([, value]) => isGiven(value)));
  const byName = [...groupBy(given, ([name]) => name).values()];
  return Object.fromEntries(
    byName.flatMap(([first, ...more]) => (more.every(([, value]) => value === first[1]) ? [first] : [])),
  );
}

const modelsOf = (strands: Strand[]): string =>
  [...new Set(strands.flatMap(({ calls }) => calls.flatMap(({ model }) => model ?? [])))].sort().join(' + ');

/**
 * One conversation from the calls of a session. Each call repeats the history, or else brings only what is new.
 * A single exchange beside it, such as for a title or a guardrail, is kept as a side call. A longer one stands alone,
 * and so does another model's reply to the same script.
 */
export function joinCalls(all: ReadCall[], names: LogNames): Joined[] {
  const calls = tellingOf(all);
  const repeatsHistory = calls.some(({ asked }) => asked.some(isReply));
  const { main, others } = mainAmong(strandsOf(calls, repeatsHistory), repeatsHistory);
  if (main.length === 0) return [];
  const spoken = main.flatMap(({ parts }) => parts);
  const isRival = (strand: Strand): boolean =>
    modelsOf([strand]) !== modelsOf(main) &&
    areEqual(
      textsOf(strand.parts, (part) => isHeard(part) || isSystem(part)),
      textsOf(spoken, (part) => isHeard(part) || isSystem(part)),
    );
  const replies = new Set(textsOf(spoken, isReply));
  const isLong = ({ parts }: Strand): boolean =>
    textsOf(parts, isReply).filter((text) => !replies.has(text)).length > 1 && parts.filter(isHeard).length > 1;

  const [idField = '', modelField = ''] = [names.conversation[0], names.model[0]];
  const id = all.map(({ fields }) => wordIn(fields, names.conversation)).find(Boolean) ?? calls[0]?.trace;
  const agreed = agreedIn(all);
  const fieldsOf = (strands: Strand[], suffix = ''): FieldValues => ({
    ...agreed,
    [idField]: id && id + suffix,
    [modelField]: modelsOf(strands),
  });
  const alone = others.filter((strand) => isRival(strand) || isLong(strand));
  const sides = others.flatMap((strand) => (alone.includes(strand) ? [] : asSideCalls(strand.parts)));
  return [
    { parts: spoken.concat(sides), fields: fieldsOf(main) },
    ...alone.map((strand, index) => ({
      parts: strand.parts,
      fields: fieldsOf([strand], isRival(strand) ? '' : ` (${index + 2})`),
    })),
  ];
}
