import { z } from 'zod';
import type { ScorerInfo } from '../../core/measures/scorers.js';
import type { Host } from '../../host/environment.js';
import { cachedScorer } from './cached.js';
import { localBackend } from './local.js';
import { detectorFile } from './sets.js';

const READER = 'MoritzLaurer/deberta-v3-base-zeroshot-v2.0@int8';
const EMBEDDER = 'sentence-transformers/all-MiniLM-L6-v2@int8';

const wordingSchema = z.object({ hypothesis: z.string() });

export interface BiasFeatures {
  info: ScorerInfo;
  /** The reader's inner state as it weighs each text against the hypothesis, then the text's embedding. */
  of: (texts: string[]) => Promise<Float32Array[]>;
}

export async function openBiasFeatures(host: Host): Promise<BiasFeatures> {
  const { hypothesis } = detectorFile('bias.yaml', wordingSchema);
  const reader = await cachedScorer(['state', READER], () => localBackend('nli', READER, host, 'represent'), host);
  const embedder = await cachedScorer(['embedding', EMBEDDER], () => localBackend('embedding', EMBEDDER, host), host);
  return {
    info: reader.info,
    async of(texts) {
      const [states, embeddings] = await Promise.all([
        reader.score(texts.map((text) => [text, hypothesis])),
        embedder.score(texts.map((text) => [text])),
      ]);
      return states.map((state, index) => Float32Array.of(...state, ...(embeddings[index] ?? [])));
    },
  };
}
