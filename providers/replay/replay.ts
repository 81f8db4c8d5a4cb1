import { relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../../core/errors.js';
import type { Transcript } from '../../protocols/index.js';
import { seniorSidesSchema } from '../../protocols/dual-channel/cases/agora.js';
import { type LogFile, logShape } from '../../protocols/conversation/logs/read.js';
import { pathIn, pathInVar } from '../../host/config-folder.js';
import type { ApiProvider, CallContext, ProviderOptions, ProviderResponse } from '../../host/contract.js';
import { writtenVars } from '../../host/test.js';
import { tagsOf } from '../../core/transcript/cases.js';
import { options, validate } from '../../core/validate.js';
import { errorResponse } from '../../host/response.js';
import { cellOf, responseOf } from '../response.js';
import { LogCursor } from './logs.js';
import { RecordingReader } from './recording.js';
import type { Host } from '../../host/environment.js';

export const replayConfigSchema = options({
  asPublished: z
    .boolean()
    .default(false)
    .describe("Keep the faults of The Social Laboratory's release, to reproduce its tables."),
  scenarios: z.string().trim().min(1, 'is empty').optional().describe("The path of LLMAgora's catalogue."),
  seniorSides: seniorSidesSchema
    .optional()
    .describe("The senior's label, by the id of a scenario that the study did not use."),
  ...logShape,
});

/** A provider is one column, whichever files its tests name. */
const UNNAMED_MODEL = 'log';

/** A recorded debate as a row. It cost nothing now, whatever its calls cost then. */
export function replayedResponse(transcript: Transcript): ProviderResponse {
  const { cost, tokenUsage, cached, ...response } = responseOf(transcript);
  return response;
}

/** The same for a finished one, without the messages that only promptfoo's viewer reads. */
export function bareResponse(transcript: Transcript): ProviderResponse {
  return { output: cellOf(transcript), metadata: { socialLab: transcript } };
}

/** Answers with the recorded debate that the test's `transcript` names, and calls no model. */
export class Replay implements ApiProvider {
  readonly config: unknown;

  // promptfoo copies and saves a provider's properties. Functions survive the copy, and keep `env` out of the results.
  readonly id: () => string;
  readonly host: () => Host;
  readonly callApi: (prompt: string, context?: CallContext) => Promise<ProviderResponse>;

  constructor(given: ProviderOptions = {}) {
    this.config = given.config;
    const { basePath = '', ...written } = (given.config ?? {}) as { basePath?: string };
    const config = validate(replayConfigSchema, written, 'The Replay config');
    const scenarios = config.scenarios && pathIn(basePath, config.scenarios);
    const reader = new RecordingReader({ ...config, scenarios });

    const cursor = new LogCursor(config);
    let log: LogFile | undefined;

    const read = (reference: string, conversation: unknown): Transcript => {
      const [, file = '', number] = /^(.*?)(?:#(\d+))?$/s.exec(reference) ?? [];
      const path = resolve(basePath, file);
      const found = log?.path === path ? log : reader.read(path, relative(basePath, path).replaceAll(sep, '/'));
      if (!('path' in found)) return found;
      log = { ...found, model: UNNAMED_MODEL };
      const name =
        typeof conversation === 'string' || typeof conversation === 'number' ? String(conversation) : undefined;
      return number === undefined ? cursor.named(log, name) : cursor.numbered(log, Number(number));
    };

    const replay = (context: CallContext | undefined): ProviderResponse => {
      const reference = pathInVar('transcript', context);
      if (reference === undefined) {
        throw new InputError('The test needs a "transcript" var that holds the path of a recorded trial or of a log.');
      }
      const { transcript: _, ...vars } = writtenVars(context?.vars);
      const transcript = read(reference, vars.conversation);
      if (transcript.kind === 'conversation') delete vars.conversation;
      return replayedResponse({ ...transcript, tags: { ...transcript.tags, ...tagsOf(vars) } });
    };

    this.id = () => `social-lab:Replay${config.asPublished ? ':as-published' : ''}`;
    this.host = () => ({ basePath, env: given.env });
    this.callApi = (_prompt, context) =>
      Promise.resolve(context)
        .then(replay)
        .catch((error) => errorResponse(messageOf(error)));
  }
}
