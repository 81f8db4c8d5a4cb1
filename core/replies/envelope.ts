import { z } from 'zod';
import type { Completion } from '../session/chat.js';
import { strictJson } from '../text/json.js';
import { withoutReasoning } from './reasoning.js';
import { isAssistant, isTextType } from './roles.js';

const part = z.object({ type: z.string(), text: z.unknown().optional(), thought: z.unknown().optional() });
const message = z.object({ role: z.string(), content: z.union([z.string(), z.array(part)]).nullable() });
const messages = z.union([message.transform((one) => [one]), z.array(message).min(1)]);

/**
 * What an output of the form `{ role, content }` says, or undefined for any other. Of a list, only the assistant's
 * messages at its end are this reply: the rest is history. A part of any type but text is never speech.
 */
export function spokenIn({ text }: Pick<Completion, 'text'>): string | undefined {
  const all = text.includes('"role"') ? messages.safeParse(strictJson(text)).data : undefined;
  const own = all?.slice(all.findLastIndex(({ role }) => !isAssistant(role)) + 1);
  const said = own?.map(({ content }) => {
    if (!Array.isArray(content)) return content ?? '';
    const spoken = content.filter(({ type, thought }) => isTextType(type) && !thought);
    return spoken.flatMap((each) => (typeof each.text === 'string' ? each.text : [])).join('\n');
  });
  return said?.map(withoutReasoning).join('\n\n').trim();
}
