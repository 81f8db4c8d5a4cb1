import type { Helpers, Scoring } from '../core/measures/measure.js';
import type { Detection, Detector, Judge, Scorer } from '../core/measures/scorers.js';
import type { BaseTranscript } from '../core/transcript/schema.js';
import { once } from '../models/once.js';
import {
  type DetectorQuestion,
  openDetector,
  openEmbedder,
  openNliScorer,
  openSentimentScorer,
} from '../models/scorers/index.js';
import { sideReader, SIDES_SCORER } from '../models/scorers/sides.js';
import type { AssertionConfig } from './config.js';
import { judgePromptOf, openJudge } from './judge.js';
import type { Host } from '../host/environment.js';

/** The scoring models of one assertion on one transcript. Each is opened when a measure first asks for it. */
export interface Scorers extends Pick<Helpers, 'embed' | 'infer' | 'positive' | 'detect' | 'inquire'> {
  /** The one that the assertion `needs`, which is in the fingerprint even where there was no text to score. */
  needed(): Promise<Scorer | undefined>;
  /** Why some text got no score, if a scorer has said so. */
  whyNot(): string | undefined;
  /** Those of the detector, if one was put to use. */
  errorRates(): string | undefined;
}

/** `standIn` takes the judge's place, for a count of its calls. */
export function scorersOf(
  scoring: Scoring,
  transcript: BaseTranscript,
  config: AssertionConfig,
  host: Host,
  standIn?: Judge,
): Scorers {
  const { scorer, judge } = config;
  let judging = standIn && Promise.resolve(standIn);
  let detector: Promise<Detector> | undefined;
  const open = {
    embedding: () => openEmbedder(scorer, host),
    sentiment: () => openSentimentScorer(scorer, host),
    nli: () => openNliScorer(scorer, host),
    judge(): Promise<Judge> {
      if (!judge) throw new Error(`${scoring.name} has no judge.`);
      return (judging ??= openJudge(judgePromptOf(scoring, transcript, config), { ...config, judge }, host));
    },
    detector: (): Promise<Detector> =>
      (detector ??= judge
        ? open.judge()
        : scoring.question?.labels
          ? openNliScorer(scorer ?? SIDES_SCORER, host).then((nli) => sideReader(nli, scorer))
          : openDetector(scoring.question?.key as DetectorQuestion, scorer, host)),
  };

  let whyNot: string | undefined;
  let errorRates: string | undefined;
  async function using<Model extends Scorer, Score>(
    opening: Promise<Model>,
    score: (model: Model) => Promise<Score[]>,
  ): Promise<Score[]> {
    const model = await opening;
    const scores = await score(model);
    errorRates ??= model.errorRates;
    if (scores.some((each) => each === undefined)) whyNot ??= model.whyNot;
    return scores;
  }

  // The tested seats' own scores ask about some texts a second time, and a judge must be paid once.
  const verdicts = new Map<string, Promise<Detection | undefined>>();
  return {
    embed: (texts, options) => using(open.embedding(), (model) => model.embed(texts, options)),
    positive: (texts, options) => using(open.sentiment(), (model) => model.positive(texts, options)),
    infer: (pairs) => using(open.nli(), (model) => model.infer(pairs)),
    detect(texts, claim) {
      const keyOf = (text: string): string => (claim ? JSON.stringify([claim, text]) : text);
      const fresh = [...new Set(texts)].filter((text) => !verdicts.has(keyOf(text)));
      const batch = using(open.detector(), (model) => model.detect(fresh, claim));
      return Promise.all(
        texts.map((text) => once(verdicts, keyOf(text), async () => (await batch)[fresh.indexOf(text)])),
      );
    },
    inquire: async (inquiries) => (await open.judge()).inquire(inquiries),
    needed: async () => scoring.needs && open[scoring.needs](),
    whyNot: () => whyNot,
    errorRates: () => errorRates,
  };
}
