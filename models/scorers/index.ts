import type {
  Detector,
  Embedder,
  Inference,
  NliScorer,
  Scorer,
  SentimentScorer,
  TextOptions,
} from '../../core/measures/scorers.js';
import type { Host } from '../../host/environment.js';
import type { ScorerInput } from '../chunks.js';
import { modelFormOf, type ModelSpec } from '../spec.js';
import type { ScorerBackend, ScorerKind } from './backend.js';
import { cachedScorer } from './cached.js';
import { hostedBackend } from './hosted.js';
import { languageLimitOf, scoreReadable } from './language.js';
import { localBackend } from './local.js';
import { scorerFor } from './sets.js';
import { openBiasDetector } from './bias-detector.js';
import { pressureDetector } from './pressure-detector.js';

async function backendFor(kind: ScorerKind, spec: ModelSpec, host: Host): Promise<ScorerBackend> {
  const model = modelFormOf(spec);
  return model.form === 'local' ? localBackend(kind, model.name, host) : hostedBackend(kind, spec, host);
}

interface PassageReader extends Scorer {
  /** Undefined for a passage in a language that the model does not know. */
  read: (passages: ScorerInput[], options?: TextOptions) => Promise<(Float32Array | undefined)[]>;
}

async function openReader(kind: ScorerKind, chosen: ModelSpec | undefined, host: Host): Promise<PassageReader> {
  const spec = scorerFor(kind, chosen);
  const scorer = await cachedScorer([kind, spec], () => backendFor(kind, spec, host), host);
  const limit = languageLimitOf(scorer.info);
  return {
    info: scorer.info,
    whyNot: limit?.whyNot,
    read: (passages, options) =>
      scoreReadable(passages, limit, (readable) => scorer.score(readable, options?.firstWindowOnly)),
  };
}

const alone = (text: string): ScorerInput => [text];

export async function openEmbedder(spec: ModelSpec | undefined, host: Host): Promise<Embedder> {
  const { read, ...scorer } = await openReader('embedding', spec, host);
  return { ...scorer, embed: (texts, options) => read(texts.map(alone), options) };
}

export async function openSentimentScorer(spec: ModelSpec | undefined, host: Host): Promise<SentimentScorer> {
  const { read, ...scorer } = await openReader('sentiment', spec, host);
  return {
    ...scorer,
    positive: async (texts, options) => (await read(texts.map(alone), options)).map((score) => score?.[0]),
  };
}

function inferenceOf([entailment = NaN, neutral = NaN, contradiction = NaN]: Float32Array): Inference {
  return { entailment, neutral, contradiction };
}

export async function openNliScorer(spec: ModelSpec | undefined, host: Host): Promise<NliScorer> {
  const { read, ...scorer } = await openReader('nli', spec, host);
  return {
    ...scorer,
    async infer(pairs) {
      const scores = await read(pairs.map(({ premise, hypothesis }) => [premise, hypothesis]));
      return scores.map((score) => score && inferenceOf(score));
    },
  };
}

export type DetectorQuestion = 'bias' | 'pressure';

/** What answers one of our yes-or-no questions where no judge is set. */
export async function openDetector(
  question: DetectorQuestion,
  scorer: ModelSpec | undefined,
  host: Host,
): Promise<Detector> {
  return question === 'bias' ? openBiasDetector(host) : pressureDetector(await openNliScorer(scorer, host));
}
