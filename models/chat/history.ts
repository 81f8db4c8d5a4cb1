import type { Message } from '../../core/session/chat.js';

/** No language has this many characters to a token, so a server that counts fewer tokens has not read them all. */
const MOST_CHARACTERS_PER_TOKEN = 7;
/** No window is smaller, so a lower count is one that means something else. */
const SMALLEST_FULL_WINDOW = 1000;

/** Whether a server that counted `read` tokens of input has plainly dropped part of the history. */
export function wasCut(messages: Message[], read = 0): boolean {
  const characters = messages.reduce((total, { content }) => total + content.length, 0);
  return read >= SMALLEST_FULL_WINDOW && characters > read * MOST_CHARACTERS_PER_TOKEN;
}
