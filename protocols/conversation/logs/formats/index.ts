import { autoGen } from './autogen.js';
import { chatGpt } from './chatgpt.js';
import { claudeCode } from './claude-code.js';
import { claude } from './claude.js';
import type { Format } from './format.js';
import { gateway } from './gateway.js';
import { inspect } from './inspect.js';
import { langfuse } from './langfuse.js';
import { langSmith } from './langsmith.js';
import { otel } from './otel.js';

/** The first that fits a value reads it. */
export const FORMATS: readonly Format[] = [
  otel,
  langfuse,
  langSmith,
  inspect,
  chatGpt,
  claude,
  claudeCode,
  autoGen,
  gateway,
];

/** These are, or may be, plain lists of messages, whose shapes and parts are known in any format. */
export const AS_LISTS = ['messages', 'langchain', 'vercel', 'sharegpt', 'autogen', 'bedrock', 'otel'];

export const FORMAT_NAMES = [...new Set([...FORMATS.flatMap(({ names }) => names), ...AS_LISTS])].sort();
