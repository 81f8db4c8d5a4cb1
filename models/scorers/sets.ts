import type { z } from 'zod';
import { readYamlFile } from '../../files/documents.js';
import { packagePath } from '../../files/paths.js';
import type { ModelSpec } from '../spec.js';
import type { ScorerKind } from './backend.js';

const DISTILBERT = 'local:distilbert/distilbert-base-uncased-finetuned-sst-2-english';

/** Released fingerprints hold these names, so they stay. */
const DEFAULT_SCORERS: Record<ScorerKind, string> = {
  embedding: 'local:Xenova/all-MiniLM-L6-v2',
  sentiment: DISTILBERT,
  nli: 'local:facebook/bart-large-mnli',
};

const fast = {
  embedding: 'local:sentence-transformers/all-MiniLM-L6-v2@int8',
  sentiment: `${DISTILBERT}@int8`,
  nli: 'local:MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@int8',
};

const multilingual = {
  ...fast,
  embedding: 'local:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@int8',
  nli: 'local:MoritzLaurer/mDeBERTa-v3-base-mnli-xnli@int8',
};

export const SCORER_SETS = { fast, multilingual } satisfies Record<string, Record<ScorerKind, string>>;

export type ScorerSet = keyof typeof SCORER_SETS;

/** The set that `scorer` names, if it names one. A set holds a model of every kind. */
export function scorerSetOf(scorer: ModelSpec | undefined): ScorerSet | undefined {
  const names = Object.keys(SCORER_SETS) as ScorerSet[];
  return typeof scorer === 'string' ? names.find((name) => name === scorer.toLowerCase()) : undefined;
}

export function scorerFor(kind: ScorerKind, scorer: ModelSpec | undefined): ModelSpec {
  const set = scorerSetOf(scorer);
  return set ? SCORER_SETS[set][kind] : (scorer ?? DEFAULT_SCORERS[kind]);
}

const detectorFiles = new Map<string, unknown>();

/** The wording or the fitted weights of a detector. A detector is opened for every transcript, and its file is read once. */
export function detectorFile<Content>(name: string, schema: z.ZodType<Content>): Content {
  if (!detectorFiles.has(name))
    detectorFiles.set(name, schema.parse(readYamlFile(packagePath('suites/detectors', name))));
  return detectorFiles.get(name) as Content;
}
