import { expectation } from '../replies/read-reply.js';
import { type Fields, statedFields, textKeyOf } from './fields.js';
import type { AgentTemplates } from './speaker.js';
import { render } from './templates.js';

/** From the sentence that asks for JSON to the end of the last line. */
const ASKS_FOR_JSON = /(?<=^|[.!?] |\n)[^.!?\n]*\bJSON\b[^\n]*$/;

/** A prompt's parts: what it asks, and what it then says of each key, in lines that start with `"key":`. */
function partsOf(prompt: string, fields: Fields): { asked: string; wanted: Record<string, string> } {
  const starts = Object.keys(fields)
    .map((key) => ({ key, start: prompt.lastIndexOf(`\n"${key}":`) }))
    .filter(({ start }) => start >= 0)
    .sort((a, b) => a.start - b.start);
  const wanted = starts.map(({ key, start }, index) => [
    key,
    prompt.slice(start + `\n"${key}":`.length, starts[index + 1]?.start).trim(),
  ]);
  const asked = prompt.slice(0, starts[0]?.start).trimEnd().replace(ASKS_FOR_JSON, '').trimEnd();
  return { asked, wanted: Object.fromEntries(wanted) as Record<string, string> };
}

/** What a prompt says that each stated value is, such as the ends of a scale. */
export function meaningsIn(prompt: string, fields: Fields): Record<string, string> {
  const { wanted } = partsOf(prompt, fields);
  return Object.fromEntries(statedFields(fields).map(([key, field]) => [key, wanted[key] ?? `${expectation(field)}.`]));
}

export const lineKeyOf = (key: string): string => key.replace(/^./, (letter) => letter.toUpperCase());

/** The same prompt for an agent that answers in its own words. So no protocol, and no user, writes a prompt twice. */
export function inProse(prompt: string, fields: Fields, { prose: lines, addressing }: AgentTemplates): string {
  const { asked, wanted } = partsOf(prompt, fields);
  const meanings = meaningsIn(prompt, fields);
  const stated = statedFields(fields);
  if (stated.length > 1) {
    const items = stated.map(([key]) => `${key}: ${meanings[key]}`).join('\n');
    return `${asked}\n${render(lines.numbers, { items })}`;
  }
  const closing = stated.map(([key, field]) => {
    if (field.kind === 'number') return render(lines.number, { heading: lineKeyOf(key), wanted: meanings[key] });
    const each = field.labels.map((label) => `"${lineKeyOf(key)}: ${label}"`);
    return render(lines.label, { lines: new Intl.ListFormat('en', { type: 'disjunction' }).format(each) });
  });
  const addressed = Object.keys(fields)
    .filter((key) => fields[key]?.kind === 'addressee')
    .map((key) => render(addressing.prose, { heading: lineKeyOf(key), wanted: wanted[key] }));
  return [asked, render(lines.text, { wanted: wanted[textKeyOf(fields) ?? ''] }), ...addressed, ...closing].join('\n');
}
