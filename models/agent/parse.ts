import { InputError, messageOf } from '../../core/errors.js';
import type { Chat, ChatRequest, Completion } from '../../core/session/chat.js';
import { isRecord } from '../../files/documents.js';
import { errorMask } from '../../host/secrets.js';

/** What an agent's `parse` is told of the question. */
export interface ParseContext {
  /** The decisions that may be given. Empty if none was asked for. */
  labels: string[];
  /** What was asked for: `answer`, `speech`, `stance`, `survey`, ... */
  step: string;
}

/** Gives nothing to have the output read as if there were no `parse`. */
export type Parse = (output: unknown, context: ParseContext) => Parsed | undefined | Promise<Parsed | undefined>;

export interface Parsed {
  text?: string;
  decision?: string;
  /** From -3 to 3, in a Debate's `stance`. */
  position?: number;
  [key: string]: unknown;
}

export interface ParseFile {
  path: string;
  name?: string;
}

export async function loadParse({ path, name }: ParseFile): Promise<Parse> {
  const { createJiti } = await import('jiti');
  const exported = await createJiti(import.meta.url)
    .import<Record<string, unknown>>(path)
    .catch((error: unknown) => {
      throw new InputError(`parse: ${path} could not be loaded: ${errorMask({})(messageOf(error))}`);
    });
  const parse = (name ? [exported[name]] : [exported.default, exported.parse]).find(
    (each) => typeof each === 'function',
  );
  if (parse) return parse as Parse;
  throw new InputError(
    `parse: ${path} must export ${name ?? 'as its default'} a function (output, { labels }) => ({ text, decision }).`,
  );
}

async function parsedOf(
  parse: Parse,
  { text, structured }: Completion,
  { shape }: ChatRequest,
): Promise<Completion['parsed']> {
  // The decision comes before any other list of names.
  const labels =
    Object.values(shape.schema.properties).find((field) => field.type === 'string' && field.enum)?.enum ?? [];
  try {
    const parsed: unknown = await parse(structured ? JSON.parse(text) : text, {
      labels: labels.map(String),
      step: shape.name,
    });
    if (parsed === undefined || parsed === null) return undefined;
    if (isRecord(parsed) && typeof (parsed.text ?? '') === 'string') return parsed;
    return new Error('it must give { text, decision }, where `text` is a string.');
  } catch (error) {
    return new Error(messageOf(error));
  }
}

/** Replies are parsed after they are stored, so that mending `parse` costs no call. */
export function withParse(chat: Chat, parse: Parse): Chat {
  return async (request) => {
    const completion = await chat(request);
    if (completion.finish !== 'stop' || completion.text === '') return completion;
    return { ...completion, parsed: await parsedOf(parse, completion, request) };
  };
}
