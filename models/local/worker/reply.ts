import type { ReplySchema } from '../../../core/session/chat.js';
import { writeFreeText, type Vocabulary } from './free-text.js';

export interface Writer {
  vocabulary: Vocabulary;
  encode: (text: string) => number[];
  /** Draws the token that follows `reply`, from logits that `adjust` has restricted. */
  next: (reply: number[], adjust: (logits: Float32Array) => Float32Array) => Promise<number>;
}

interface Choice {
  text: string;
  tokens: number[];
}

/** One property of the reply, with the punctuation around it. */
interface Blank {
  opening: string;
  closing: string;
  /** Every way to write all of it. Absent for free text and a list. */
  choices?: Choice[];
  /** Those of each object in a list. */
  items?: Blank[];
  /** The tokens that it needs beside any free text, and beside a list's objects. */
  overhead: number;
}

function blanksOf({ properties }: ReplySchema, encode: Writer['encode'], brace = '{'): Blank[] {
  return Object.entries(properties).map(([key, property], index, all) => {
    const opening = `${index === 0 ? brace : ' '}${JSON.stringify(key)}: `;
    const closing = index === all.length - 1 ? '}' : ',';
    if (property.type === 'array') {
      const overhead = encode(`${opening}[]${closing}`).length;
      return { opening, closing, overhead, items: blanksOf(property.items, encode, '') };
    }
    const choices = property.enum
      ?.map((value) => opening + JSON.stringify(value) + closing)
      .map((text) => ({ text, tokens: encode(text) }));
    if (choices)
      return { opening, closing, choices, overhead: Math.max(...choices.map(({ tokens }) => tokens.length)) };
    if (property.type !== 'string') throw new Error(`A local model needs the choices of "${key}" as an enum.`);
    return { opening, closing, overhead: encode(`${opening}"`).length + encode(`"${closing}`).length };
  });
}

/** The model is asked only where the choices part ways. */
async function choose(choices: Choice[], reply: number[], writer: Writer, depth = 0): Promise<Choice> {
  const [first] = choices;
  if (!first) throw new Error('An enum needs at least one choice.');
  if (choices.every(({ text }) => text === first.text) || depth >= first.tokens.length) return first;
  const branches = new Set(choices.map(({ tokens }) => tokens[depth]));
  const token =
    branches.size === 1
      ? first.tokens[depth]
      : await writer.next([...reply, ...first.tokens.slice(0, depth)], (logits) =>
          logits.map((logit, candidate) => (branches.has(candidate) ? logit : -Infinity)),
        );
  const remaining = choices.filter(({ tokens }) => tokens[depth] === token);
  return choose(remaining, reply, writer, depth + 1);
}

/** The reply so far. */
interface Form extends Choice {
  cut: boolean;
}

async function addChoice(form: Form, choices: Choice[], writer: Writer): Promise<Choice> {
  const choice = await choose(choices, form.tokens, writer);
  form.tokens.push(...choice.tokens);
  form.text += choice.text;
  return choice;
}

/** The model says after each object whether the list goes on. */
async function fillList(form: Form, blank: Blank, maxTokens: number, writer: Writer): Promise<boolean> {
  const { opening, closing, items = [], overhead } = blank;
  for (let [lead, comma] = [`${opening}[`, '']; ; [lead, comma] = ['', ', ']) {
    const choices = [`${lead}]${closing}`, `${lead}${comma}{`].map((text) => ({ text, tokens: writer.encode(text) }));
    if ((await addChoice(form, choices, writer)) === choices[0]) return true;
    if (!(await fill(form, items, maxTokens - overhead, writer))) return false;
  }
}

/** False if the blanks did not fit. */
async function fill(form: Form, blanks: Blank[], maxTokens: number, writer: Writer): Promise<boolean> {
  for (const [index, blank] of blanks.entries()) {
    const { opening, closing, choices, items } = blank;
    const ahead = blanks.slice(index);
    const spare = maxTokens - form.tokens.length - ahead.reduce((sum, { overhead }) => sum + overhead, 0);
    const textsAhead = ahead.filter((each) => !each.choices).length;
    if (spare < textsAhead) return false;

    if (choices) await addChoice(form, choices, writer);
    else if (items) {
      if (!(await fillList(form, blank, form.tokens.length + blank.overhead + spare, writer))) return false;
    } else {
      form.tokens.push(...writer.encode(`${opening}"`));
      const free = await writeFreeText(writer.vocabulary, Math.floor(spare / textsAhead), (written, adjust) =>
        writer.next([...form.tokens, ...written], adjust),
      );
      form.tokens.push(...free.tokens, ...writer.encode(`"${closing}`));
      form.text += opening + JSON.stringify(free.text) + closing;
      form.cut ||= free.cut;
    }
  }
  return true;
}

/**
 * Has the model fill in the schema like a form. Keys and punctuation are given, so they cost no step of the model
 * and there is no whitespace to pad with; room is kept for the later fields, so the JSON closes within `maxTokens`.
 */
export async function writeReply(
  schema: ReplySchema,
  maxTokens: number,
  writer: Writer,
): Promise<{ text: string; tokens: number; cut: boolean }> {
  const form: Form = { text: '', tokens: [], cut: false };
  const isWhole = await fill(form, blanksOf(schema, writer.encode), maxTokens, writer);
  return { text: form.text, tokens: form.tokens.length, cut: form.cut || !isWhole };
}
