import { spokenIn } from '../replies/envelope.js';
import { excerpt, expectation, nothing, readReply, valueOf } from '../replies/read-reply.js';
import { withoutReasoning } from '../replies/reasoning.js';
import { ask, type Asked, callFailed, type Query } from './ask.js';
import type { Completion } from './chat.js';
import { type Fields, type ReplyReading, statedFields, type Values } from './fields.js';
import { lineKeyOf, inProse, meaningsIn } from './prose-prompt.js';
import { readWith } from './reader.js';
import type { Speaker } from './speaker.js';

/** What a reader may need to know of the question that was put. */
interface Put {
  subject: string;
  /** As the protocol worded it. */
  prompt: string;
}

const OWN_FORMAT = 'For a tool call or a format of its own, give the agent `parse`.';
const OWN_WORDS = 'If the agent answers in its own words, set `replies: prose`.';
const NO_READER = 'Name a chat model as `reader` to read such replies.';
const IS_DATA = /^(?:```\w*\s*)?(?:\[\s*)?\{\s*"[^]*[}\]](?:\s*```)?$/;

export function wordedFor({ manner, templates }: Speaker, prompt: string, fields: Fields): string {
  return manner?.delivery.prose ? inProse(prompt, fields, templates) : prompt;
}

const unusable = (...cause: Parameters<typeof nothing>): Asked => ({ ...nothing(...cause), calls: [] });

function noting<Read extends ReplyReading>(note: string, reading: Read): Read {
  const { missing } = reading;
  return missing?.cause === 'unreadable'
    ? { ...reading, missing: { ...missing, detail: `${note} ${missing.detail}` } }
    : reading;
}

/** The values that `parse` gave, or what is wrong with one. A label may go by `decision`, whatever its key. */
function givenIn(parsed: Record<string, unknown>, fields: Fields): Values | string {
  const values: Values = {};
  for (const [key, field] of Object.entries(fields)) {
    const given = parsed[key] ?? (field.kind === 'label' ? parsed.decision : undefined);
    if (field.kind === 'text' || given === undefined || given === null) continue;
    const text = typeof given === 'string' ? given : JSON.stringify(given);
    const value = valueOf({ text, form: 'quoted' }, key, field);
    if (value === undefined)
      return `\`parse\` gave "${excerpt(text)}" as the ${key}, which is not ${expectation(field)}.`;
    values[key] = value;
  }
  return values;
}

/** Reads by the grammar, and asks the reader for a decision or a position that this leaves open. */
async function withReader(
  { reader, templates }: Speaker,
  text: string,
  read: (given?: Values) => ReplyReading,
  fields: Fields,
  { subject, prompt }: Put,
): Promise<Asked> {
  const reading = read();
  const [key, field] = statedFields(fields).find(([name]) => !(name in reading.values)) ?? [];
  const isOpen = key && field && (field.kind === 'label' || field.role === 'position');
  if (!isOpen || reading.missing?.cause !== 'unreadable') return { ...reading, calls: [] };
  if (!reader) return { ...(reading.prose ? noting(NO_READER, reading) : reading), calls: [] };
  const wanted = { subject, key, field, meaning: meaningsIn(prompt, fields)[key] };
  const { values, missing, calls } = await readWith(reader, text, wanted, templates);
  if (callFailed({ missing })) return { ...reading, missing, calls };
  if (key in values) return { ...read(values), readBy: 'reader', calls };
  return { ...noting(`The reader ${missing ? 'gave no usable answer' : 'found none'}.`, reading), calls };
}

async function readAs(speaker: Speaker, completion: Completion, fields: Fields, put: Put): Promise<Asked> {
  const { finish, parsed } = completion;
  if (parsed instanceof Error) return unusable('unreadable', `\`parse\` failed: ${excerpt(parsed.message)}`);
  const given = parsed ? givenIn(parsed, fields) : {};
  if (typeof given === 'string') return unusable('unreadable', given);
  const gave = Object.keys(given).length > 0;
  const handed = parsed ? withoutReasoning(typeof parsed.text === 'string' ? parsed.text : '') : spokenIn(completion);
  if (handed === '' && !gave && finish === 'stop') {
    return unusable(
      'empty',
      parsed ? '`parse` gave neither a `text` nor a `decision`.' : `The agent's message has no text. ${OWN_FORMAT}`,
    );
  }

  const text = handed ?? completion.text;
  // `parse` may only have taken the JSON reply out of an envelope.
  const isData = !gave && (IS_DATA.test(text) || (handed === undefined && completion.structured === true));
  const wantsProse = speaker.manner?.delivery.prose === true;
  const options = { inProse: !isData && (wantsProse || parsed !== undefined) };
  const read = (more?: Values): ReplyReading =>
    readReply({ text, finish }, fields, { ...options, given: { ...given, ...more } });
  const { prose, ...asked } = await withReader(speaker, text, read, fields, put);
  if (!prose) {
    const remedy = isData ? (parsed ? '`parse` gave data as the `text`.' : OWN_FORMAT) : OWN_WORDS;
    return speaker.manner && Object.keys(asked.values).length === 0 ? noting(remedy, asked) : asked;
  }

  // What went into a tool call is not in the text, and the agent must still know what it decided.
  const stated = statedFields(fields).filter(([key]) => key in given);
  const said = stated.length > 0 ? readReply({ text, finish }, fields, options).values : {};
  const unsaid = stated.filter(([key]) => given[key] !== said[key]).map(([key]) => `${lineKeyOf(key)}: ${given[key]}`);
  return {
    ...asked,
    ...(stated.length > 0 && !asked.missing && asked.readBy !== 'reader' && { readBy: 'parse' }),
    ...(wantsProse && { prose: { ...prose, whole: [text, ...unsaid].join('\n').trim() } }),
  };
}

/** Asks a seat in its own manner, and reads the reply in whichever way it allows. */
export function askAgent(speaker: Speaker, query: Query, put: Put): Promise<Asked> {
  const delivery = speaker.manner?.delivery;
  return ask(speaker.chat, {
    ...query,
    delivery,
    retry: delivery?.prose ? speaker.templates.prose.retry : query.retry,
    read: (completion) => readAs(speaker, completion, query.fields, put),
  });
}
