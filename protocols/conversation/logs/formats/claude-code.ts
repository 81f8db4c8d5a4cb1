import type { FieldValues } from '../../../../files/fields.js';
import { recordOf, wordIn } from '../fields.js';
import { type Format, LINK_ONLY } from './format.js';

/** Lines about the file, which belong to no conversation. */
const BOOKKEEPING =
  /^(?:summary|file-history-snapshot|queue-operation|(?:custom|ai)-title|last-prompt|permission-mode|agent-name)$/;
/** The program writes these in the user's name. */
const NOT_TYPED =
  /^\s*(?:<(?:command-|local-command-|bash-|system-reminder|task-notification|ide_)|\[Request interrupted)/;
/** The model of a message that the program wrote in the assistant's name. */
const SYNTHETIC = '<synthetic>';

function messageOf(line: FieldValues): FieldValues {
  const { role, content, model } = recordOf(line.message);
  if (role === undefined) return LINK_ONLY;
  if (line.isApiErrorMessage === true) return { role, content, is_error: true };
  const isTyped = (part: unknown): boolean =>
    !NOT_TYPED.test(typeof part === 'string' ? part : (wordIn(recordOf(part), ['text']) ?? ''));
  const typed = role === 'user' ? [content].flat().filter(isTyped) : [content].flat();
  const isProgram = line.isMeta === true || line.isCompactSummary === true || model === SYNTHETIC || typed.length === 0;
  return isProgram ? { role: 'system', content } : { role, content: typed, model };
}

/** A line of a session's file. A subagent's talk is a conversation of its own. */
export const claudeCode: Format = {
  names: ['claude-code'],
  fits: (line) =>
    typeof line.type === 'string' &&
    (BOOKKEEPING.test(line.type) ||
      ('sessionId' in line && ('parentUuid' in line || 'role' in recordOf(line.message)))),
  read(line) {
    if (line.uuid === undefined && line.message === undefined) return [];
    const side = line.isSidechain === true ? ` (subagent ${wordIn(line, ['agentId']) ?? 1})` : '';
    const message = { ...messageOf(line), uuid: line.uuid, parent: line.parentUuid ?? line.logicalParentUuid };
    return [{ message, fields: { conversation: `${wordIn(line, ['sessionId'])}${side}` } }];
  },
};
