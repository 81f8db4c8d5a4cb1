import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '../../files/paths.js';
import { PAGE_ID, type Report, REPORT_SCRIPT_ID, type Subsets, SUBSETS_SCRIPT_ID } from './data.js';

const readBundle = (name: string): string => readFileSync(packagePath('dist/reports/page', name), 'utf8');

/** Records go out in pieces of about this size, since a write for each would cost more than all else. */
const PIECE_BYTES = 2 ** 20;

/** With no "<" in it, nothing that a model said can end the element. */
export const scriptJson = (value: unknown): string => JSON.stringify(value).replaceAll('<', '\\u003c');

const opening = (id: string): string => `<script type="application/json" id="${id}">`;
const jsonScript = (id: string, value: unknown): string => `${opening(id)}${scriptJson(value)}</script>`;

/** The shell of the page. `records` holds the `scriptJson` of each `DebateRecord`, by the debate's id. */
export function* htmlOf(
  report: Report,
  subsets: Subsets,
  records: Iterable<[id: string, json: Buffer]>,
): Generator<string | Buffer> {
  const script = readBundle('main.js');
  const scriptHash = createHash('sha256').update(script).digest('base64');
  // The policy lets the page run its own script and no other, and load nothing.
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-${scriptHash}'; style-src 'unsafe-inline'; img-src data:">
<title>Social Lab report: ${report.headline}</title>
<link rel="icon" href="data:,">
<style>${readBundle('index.css')}</style>
</head>
<body>
<div id="${PAGE_ID}"><p>This report needs JavaScript. Download the file and open it in a browser.</p></div>
${jsonScript(REPORT_SCRIPT_ID, report)}
${jsonScript(SUBSETS_SCRIPT_ID, subsets)}
<script type="module" async>${script}</script>
<div hidden>`;
  // The transcripts come last, so that the charts need not wait for them.
  let [pieces, bytes]: [Buffer[], number] = [[], 0];
  for (const [id, json] of records) {
    pieces.push(Buffer.from(opening(id)), json, Buffer.from('</script>\n'));
    bytes += json.length;
    if (bytes < PIECE_BYTES) continue;
    yield Buffer.concat(pieces);
    [pieces, bytes] = [[], 0];
  }
  yield Buffer.concat(pieces);
  yield '</div>\n</body>\n</html>\n';
}
