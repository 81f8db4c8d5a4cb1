/** Text from a user or a model on one line, without the control characters that a terminal or XML would act on. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}\p{Noncharacter_Code_Point}]+/gu, ' ').trim();
}

export function shorten(text: string, length = 70): string {
  const line = oneLine(text);
  if (line.length <= length) return line;
  const characters = [...line];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : line;
}

/** "a, b, c and 7 more". */
export function listSome(items: string[], most = 10): string {
  return items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}

export function plainTable(header: string[], rows: string[][]): string {
  const widths = header.map((title, index) => Math.max(title.length, ...rows.map((row) => row[index]?.length ?? 0)));
  const line = (cells: string[]): string => cells.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join('  ');
  return [header, ...rows].map((cells) => `  ${line(cells)}`.trimEnd()).join('\n');
}

export function quoted(text: string): string {
  return `"${shorten(text)}"`;
}
