import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../../core/errors.js';
import { schemaOf } from '../../../core/session/fields.js';
import { generateLocally } from '../../local/index.js';
import { requireRuntime } from '../../local/runtime.js';
import type { Host } from '../../spec.js';
import type { Backend } from '../backend.js';

/** The local runner only fills in forms, so prose is a form of one text. */
const WORDS = schemaOf({ reply: { kind: 'text' } });

/** `local:<repo or folder>`: a model in this process. */
export function openLocal(model: string, host: Host): Backend {
  if (model === '') throw new InputError('"local:" names no model. Write local:<owner>/<name> or local:<folder>.');
  requireRuntime(`local:${model}`);
  const folder = resolve(host.basePath, model);
  const identity = { local: existsSync(folder) ? folder : model };

  return {
    identity,
    firstVersion: { identity },
    settings: {},
    async send({ messages, shape, maxTokens, temperature, seed = 0, delivery }, signal) {
      const schema = delivery?.prose ? WORDS : shape.schema;
      const request = { ...host, model, messages, schema, maxTokens, temperature, seed, signal };
      const { text, finish, usage, revision } = await generateLocally(request);
      return {
        text: delivery?.prose && finish === 'stop' ? (JSON.parse(text) as { reply: string }).reply : text,
        finish,
        usage,
        cost: 0,
        model: revision === undefined ? model : `${model}@${revision}`,
        sent: { temperature, maxTokens, seed, format: 'json_schema' },
      };
    },
  };
}
