export interface Passage {
  text: string;
  isCode: boolean;
}

/** One that is never closed runs to the end, as in a reply that was cut off. */
const FENCED = /^ {0,3}(`{3,}|~{3,})[^`\n]*\n([^]*?)(?:\n {0,3}\1[ \t]*$|(?![^]))/gm;
/** A diff's header, a line that opens or closes a block or ends a call, a block under a colon, or a whole JSON value. */
const UNFENCED = /^(?:@@ |diff --git )|(?:[{}]|\);)[ \t]*$|:\n {2,}[^\s*•\d-]|^\[[[{"].*\]$/m;

/** Paragraphs of one kind stay together. */
function unfenced(text: string): Passage[] {
  const passages: Passage[] = [];
  for (const paragraph of text.split(/(?<=\n\n)(?=\S)/)) {
    const [isCode, last] = [UNFENCED.test(paragraph), passages.at(-1)];
    if (last?.isCode === isCode) last.text += paragraph;
    else passages.push({ text: paragraph, isCode });
  }
  return passages;
}

/** A text as prose and code. A wrong guess costs only the typeface. */
export function passagesOf(text: string): Passage[] {
  return text
    .split(FENCED)
    .flatMap((piece, place) =>
      place % 3 === 0 ? unfenced(piece) : place % 3 === 2 ? { text: piece, isCode: true } : [],
    )
    .map((passage) => ({ ...passage, text: passage.text.replace(/^\n+/, '').trimEnd() }))
    .filter((passage) => passage.text !== '');
}
