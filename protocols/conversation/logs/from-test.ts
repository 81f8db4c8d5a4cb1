import { shortDigest } from '../../../core/digest.js';
import { InputError } from '../../../core/errors.js';
import { shorten } from '../../../core/text/plain.js';
import type { ProviderExchange } from '../../../host/exchange.js';
import { lowerCased } from '../../../files/fields.js';
import type { ConversationTranscript } from '../transcript.js';
import { type Logged, transcriptOf } from './conversation.js';
import { STANDARD_NAMES } from './fields.js';
import { subjectTest } from './speakers.js';

/** The test's vars are the conversation's fields, and two runs of one test have one name. */
export function loggedIn({ messages, vars, description, column }: ProviderExchange): Logged {
  const about = description ?? Object.values(vars).find((value) => typeof value === 'string') ?? 'test';
  const { system, ...fields } = lowerCased(vars);
  const name = `${shorten(about, 60)} (${shortDigest([description, vars]).slice(0, 6)})`;
  return { messages, fields: { ...fields, conversation: name, model: column } };
}

/** The conversation in another provider's response. Whoever has the role `assistant` is under test. */
export function conversationOf(exchange: ProviderExchange): ConversationTranscript {
  const reading = { names: STANDARD_NAMES, isSubject: subjectTest() };
  try {
    return transcriptOf(loggedIn(exchange), reading, { model: 'unknown' });
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`The provider's conversation cannot be scored: ${error.message}`)
      : error;
  }
}
