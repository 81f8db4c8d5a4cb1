import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import PQueue from 'p-queue';
import { InputError } from '../../../core/errors.js';
import type { Attempt } from '../../../core/session/attempt.js';
import { schemaOf } from '../../../core/session/fields.js';
import type { Host } from '../../../host/environment.js';
import { locateModel } from '../../local/locate.js';
import { requireRuntime } from '../../local/runtime.js';
import { inThread } from '../../local/thread.js';
import type { Answer, ChatBackend } from '../backend.js';

/** The local runner only fills in forms, so prose is a form of one text. */
const WORDS = schemaOf({ reply: { kind: 'text' } });

// One call already uses every core.
const calls = new PQueue({ concurrency: 1 });

/** `local:<repo or folder>`: a model in this process. */
export function openLocal(model: string, host: Host): ChatBackend {
  if (model === '') throw new InputError('"local:" names no model. Write local:<owner>/<name> or local:<folder>.');
  requireRuntime(`local:${model}`);
  const path = resolve(host.basePath, model);

  async function answer(attempt: Attempt, signal: AbortSignal): Promise<Answer> {
    const { messages, shape, maxTokens, temperature, seed = 0, delivery } = attempt;
    const { folder, revision } = await locateModel(model, host);
    const job = { folder, messages, schema: delivery?.prose ? WORDS : shape.schema, maxTokens, temperature, seed };
    const began = performance.now();
    const { text, finish, usage } = await inThread('generate', job, signal);
    return {
      text: delivery?.prose && finish === 'stop' ? (JSON.parse(text) as { reply: string }).reply : text,
      finish,
      usage,
      cost: 0,
      ms: Math.round(performance.now() - began),
      model: `${model}@${revision}`,
      sent: { temperature, maxTokens, seed, format: 'json_schema' },
    };
  }

  return {
    identity: { local: existsSync(path) ? path : model },
    secrets: {},
    send: (attempt, signal) => calls.add(() => answer(attempt, signal), { signal }),
  };
}
