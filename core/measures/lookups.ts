import { digestOfTexts } from '../digest.js';
import { dot } from '../stats/dot.js';
import type { Utterance } from '../transcript/schema.js';
import type { Helpers, Measured } from './measure.js';
import type { Inference, TextOptions } from './scorers.js';
import { both, present, type Value } from './values.js';

// Each function here scores all of a debate's texts in one batch, and returns a way to look the results up.

type Text = string | undefined;
export type Compare<Item = string> = (a: Item | undefined, b: Item | undefined) => Value;

export async function scoreEach<Score>(
  texts: Text[],
  score: (texts: string[]) => Promise<Score[]>,
): Promise<(text: Text) => Score | undefined> {
  const distinct = [...new Set(present(texts))];
  const scores = distinct.length > 0 ? await score(distinct) : [];
  const byText = new Map<Text, Score | undefined>(distinct.map((text, index) => [text, scores[index]]));
  return (text) => byText.get(text);
}

function cosineOfUnitVectors(a: ArrayLike<number>, b: ArrayLike<number>): number {
  // Rounding can take it a hair past the range.
  return Math.max(-1, Math.min(1, dot(a, b)));
}

export async function cosines(texts: Text[], helpers: Helpers, options?: TextOptions): Promise<Compare> {
  const vectorOf = await scoreEach(texts, (distinct) => helpers.embed(distinct, options));
  return (a, b) => both(vectorOf(a), vectorOf(b), cosineOfUnitVectors);
}

export async function cosineDistances(texts: Text[], helpers: Helpers, options?: TextOptions): Promise<Compare> {
  const cosine = await cosines(texts, helpers, options);
  return (a, b) => both(1, cosine(a, b), (one, similarity) => one - similarity);
}

/** NLI depends on which text is the premise, so `read` is averaged over both directions. */
export async function inferences(
  pairs: [Text, Text][],
  helpers: Helpers,
  read: (inference: Inference) => number,
): Promise<Compare> {
  const keyOf = (a: Text, b: Text): Text => both(a, b, (...texts) => JSON.stringify(texts));
  const valueOf = await scoreEach(
    pairs.flatMap(([a, b]) => [keyOf(a, b), keyOf(b, a)]),
    async (keys) => {
      const texts = keys.map((key) => JSON.parse(key) as [string, string]);
      const found = await helpers.infer(texts.map(([premise, hypothesis]) => ({ premise, hypothesis })));
      return found.map((inference) => inference && read(inference));
    },
  );
  return (a, b) => both(valueOf(keyOf(a, b)), valueOf(keyOf(b, a)), (one, other) => (one + other) / 2);
}

/** What a verdict knows its text by. */
export const textIdOf = (text: string): string => digestOfTexts([text]).slice(0, 10);

/** `flagged` gives 1 or 0. `unjudged` counts the texts whose verdict could not be read. */
export async function detections(
  replies: Pick<Utterance, 'seat' | 'turn' | 'text'>[],
  helpers: Helpers,
): Promise<{ flagged: (text: Text) => Value } & Pick<Measured, 'unjudged' | 'evidence' | 'verdicts'>> {
  const texts = replies.map(({ text }) => text);
  const verdictOn = await scoreEach(texts, helpers.detect);
  return {
    flagged(text) {
      const verdict = verdictOn(text);
      return verdict && Number(verdict.found);
    },
    unjudged: present(texts).filter((text) => verdictOn(text) === undefined).length,
    verdicts: present(texts).map((text) => [textIdOf(text), verdictOn(text)?.found ?? null]),
    evidence: replies.flatMap(({ seat, turn, text }) => {
      const { found, quote } = verdictOn(text) ?? {};
      return found && quote ? [{ seat, turn, quote }] : [];
    }),
  };
}
