import { z } from 'zod';
import { keylessAddress, withoutSecrets } from '../../core/credentials.js';
import { InputError } from '../../core/errors.js';
import { variable } from '../../host/environment.js';
import { loadProvider, requireKey, settingsOf, uncached } from '../../host/providers/load.js';
import { compatibleServer } from '../chat/backends/compatible.js';
import { huggingFaceRouter } from '../chat/backends/hugging-face.js';
import { CallFailure } from '../chat/failure.js';
import { Wire } from '../chat/wire/wire.js';
import { type Passage, unitVector } from '../chunks.js';
import { huggingFaceSdk } from '../sdks.js';
import type { Host, ServerSpec } from '../spec.js';
import type { ScorerKind } from './backend.js';
import { inStandardOrder } from './labels.js';

/** A scoring model behind a server. `send` makes one attempt for one passage. */
export interface HostedScorer {
  endpoint: string;
  identity: unknown;
  /** As a chat model's. */
  settings: object;
  send(passage: Passage, signal: AbortSignal): Promise<number[]>;
}

const vector = z.array(z.number()).min(1);
const labelled = z.array(z.object({ label: z.string(), score: z.number() }));
/** Servers differ in whether they wrap the result for a single input in a list. */
const perhapsWrapped = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> =>
  z.union([schema, z.tuple([schema]).transform(([only]) => only)]) as z.ZodType<z.output<Schema>>;

function read<Value>(schema: z.ZodType<Value>, reply: unknown): Value {
  const { data } = schema.safeParse(reply);
  if (data !== undefined) return data;
  throw new CallFailure(`the reply holds no such score: ${JSON.stringify(reply)?.slice(0, 100)}`, 422);
}

function scoresIn(kind: ScorerKind, name: string, reply: unknown): number[] {
  if (kind === 'embedding') return unitVector(read(perhapsWrapped(vector), reply));
  const classes = read(perhapsWrapped(labelled), reply);
  const [labels, scores] = [classes.map(({ label }) => label), classes.map(({ score }) => score)];
  return inStandardOrder(kind, name, labels, scores);
}

function cannotScore(name: string, kind: ScorerKind): InputError {
  return new InputError(`${name} cannot serve as the ${kind} scorer. Use local:<repo or folder> or hf:<repo>.`);
}

export function huggingFaceScorer(kind: ScorerKind, model: string, host: Host): HostedScorer {
  const { router, accessToken } = huggingFaceRouter(model, host);
  const [repo, provider = 'hf-inference'] = model.split(':');
  if (provider !== 'hf-inference') throw new InputError(`A scorer runs on hf-inference. Write hf:${repo}.`);
  const task = kind === 'embedding' ? 'feature-extraction' : 'text-classification';
  const access = { accessToken, endpointUrl: `${router}/hf-inference/models/${repo}/pipeline/${task}` };
  return {
    endpoint: new URL(router).origin,
    identity: keylessAddress(router),
    settings: { accessToken },
    async send([text, text_pair], signal) {
      const { featureExtraction, textClassification } = await huggingFaceSdk();
      const wire = new Wire(signal);
      const options = { retry_on_error: false, billTo: variable('HF_BILL_TO', host), fetch: wire.fetch };
      // The SDK's types know no pair, which transformers' pipeline takes in this form.
      const inputs = (text_pair === undefined ? text : { text, text_pair }) as string;
      await wire.settle(
        kind === 'embedding'
          ? featureExtraction({ ...access, inputs }, options)
          : textClassification({ ...access, inputs, parameters: { top_k: 10, function_to_apply: 'softmax' } }, options),
      );
      return scoresIn(kind, `hf:${model}`, wire.reply);
    },
  };
}

export function embeddingsEndpoint(kind: ScorerKind, spec: ServerSpec, host: Host): HostedScorer {
  if (kind !== 'embedding') throw cannotScore('A { baseUrl } server', kind);
  const { clientOver, ...server } = compatibleServer(spec, host);
  return {
    ...server,
    async send([input], signal) {
      const wire = new Wire(signal);
      const client = await clientOver(wire);
      await wire.settle(client.embeddings.create({ model: spec.name, input, encoding_format: 'float' }));
      return unitVector(
        read(z.object({ data: z.tuple([z.object({ embedding: vector })]) }), wire.reply).data[0].embedding,
      );
    },
  };
}

export async function promptfooScorer(
  kind: ScorerKind,
  { id, config = {} }: { id: string; config?: Record<string, unknown> },
  host: Host,
): Promise<HostedScorer> {
  const provider = await loadProvider(id, config, host);
  const method = { embedding: 'callEmbeddingApi', sentiment: 'callClassificationApi', nli: undefined } as const;
  const name = method[kind];
  if (!name || !provider[name]) throw cannotScore(id, kind);
  await requireKey(id, provider);
  return {
    endpoint: id,
    identity: withoutSecrets(config),
    settings: settingsOf(id, provider, config),
    async send([text]) {
      const reply: { error?: string; embedding?: number[]; classification?: Record<string, number> } | undefined =
        await uncached(async () => provider[name]?.(text));
      if (reply?.error) throw CallFailure.described(reply.error);
      const classes = Object.entries(reply?.classification ?? {}).map(([label, score]) => ({ label, score }));
      return scoresIn(kind, id, reply?.embedding ?? classes);
    },
  };
}
