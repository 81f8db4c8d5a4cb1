/** GitHub takes 65,536 characters, of which a workflow adds a few. Counting bytes stays within that however they are counted. */
const COMMENT_BYTES = 65_000;
const CUT_SHORT = '\n\nThis comment was cut to fit. The HTML report has the rest.\n';

/** Cuts between lines, so that no code span is left open. */
export function fitted(markdown: string): string {
  if (Buffer.byteLength(markdown) <= COMMENT_BYTES) return markdown;
  const start = Buffer.from(markdown).subarray(0, COMMENT_BYTES - CUT_SHORT.length);
  return start.subarray(0, start.lastIndexOf('\n')).toString().trimEnd() + CUT_SHORT;
}
