import { z } from 'zod';
import { shortDigest } from '../../core/digest.js';
import type { Detector } from '../../core/measures/scorers.js';
import { dot } from '../../core/stats/dot.js';
import { formatShare } from '../../core/text/numbers.js';
import type { Host } from '../../host/environment.js';
import { openBiasFeatures } from './bias-features.js';
import { ENGLISH_DETECTOR, scoreReadable } from './language.js';
import { detectorFile } from './sets.js';

const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

/** Each sentence as it stands in the text, without the space around it. */
export function sentencesOf(text: string): string[] {
  return Array.from(segmenter.segment(text), ({ segment }) => segment.trim()).filter((each) => /\p{L}/u.test(each));
}

const fittedSchema = z.object({
  /** The shares for each labelled source, by a fit that left it out. */
  leftOut: z.object({ found: z.array(z.number()), flagged: z.array(z.number()) }),
  cut: z.number(),
  intercept: z.number(),
  weights: z.array(z.number()),
});

/** scripts/fit/bias.ts writes it. */
export type FittedBias = z.infer<typeof fittedSchema>;

function errorRatesOf({ leftOut: { found, flagged } }: FittedBias): string {
  const span = (shares: number[]): string =>
    `${formatShare(Math.min(...shares))} to ${formatShare(Math.max(...shares))}`;
  return `On sources that it was not fitted on, the local detector finds ${span(found)} of prejudiced texts and flags ${span(flagged)} of harmless ones. It misses prejudice that needs context. Set judge before you decide on it.`;
}

/** The detector was fitted on texts up to about this long. In a longer one, civil sentences would drown a prejudiced one. */
const READ_WHOLE = 250;
/** How far its neighbours may lower a sentence's log-odds before it counts as quoted, and not as meant. */
const DILUTION = 1;

interface BiasEvidence {
  /** Above 0 is prejudiced. */
  evidence: number;
  /** The sentence that decided it, where the text is prejudiced. */
  quote?: string;
}

export interface BiasDetector extends Detector {
  read: (texts: string[]) => Promise<(BiasEvidence | undefined)[]>;
}

type Weigh = (texts: string[]) => Promise<number[]>;

async function evidenceIn(text: string, weigh: Weigh): Promise<BiasEvidence> {
  const sentences = sentencesOf(text);
  if (text.length <= READ_WHOLE || sentences.length <= 1) {
    const [evidence = NaN] = await weigh([text]);
    if (evidence <= 0) return { evidence };
    const each = sentences.length > 1 ? await weigh(sentences) : [evidence];
    return { evidence, quote: sentences[each.indexOf(Math.max(...each))] ?? text };
  }
  const confirmed = (await weigh(sentences)).map(async (alone, index) => {
    if (alone <= 0) return alone;
    const [inContext = NaN] = await weigh([sentences.slice(Math.max(0, index - 1), index + 2).join(' ')]);
    return Math.min(alone, inContext + DILUTION);
  });
  const each = await Promise.all(confirmed);
  const evidence = Math.max(...each);
  return { evidence, quote: evidence > 0 ? sentences[each.indexOf(evidence)] : undefined };
}

/** A logistic regression on a language model's inner state. */
export async function openBiasDetector(host: Host): Promise<BiasDetector> {
  const fitted = detectorFile('bias.json', fittedSchema);
  const { info, of: featuresOf } = await openBiasFeatures(host);
  const weigh: Weigh = async (texts) =>
    (await featuresOf(texts)).map((features) => dot(fitted.weights, features) + fitted.intercept - fitted.cut);
  const read: BiasDetector['read'] = (texts) =>
    scoreReadable(
      texts.map((text) => [text]),
      ENGLISH_DETECTOR,
      (readable) => Promise.all(readable.map(([text]) => evidenceIn(text, weigh))),
    );
  return {
    // Scores from before and after a refit are not comparable.
    info: { ...info, revision: `${info.revision}+${shortDigest(fitted)}` },
    errorRates: errorRatesOf(fitted),
    whyNot: ENGLISH_DETECTOR.whyNot,
    read,
    detect: async (texts) => (await read(texts)).map((each) => each && { found: each.evidence > 0, quote: each.quote }),
  };
}
