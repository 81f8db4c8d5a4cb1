/** Runs suites/demo.yaml through the promptfoo CLI, says how the models did and writes the report: `npm start [-- <eval flags>]`. */
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { columnsOf } from '../analysis/results/read.js';
import type { Row } from '../analysis/results/row.js';
import { readResults } from '../reports/index.js';
import { MODEL_NAMES } from '../core/model-names.js';

const RESULTS = 'output/demo.json';
const REPORT = 'output/demo.html';
const AS_THEY_COME = [
  '--extension',
  `file://${resolve('scripts/start-hook.ts')}:afterEach`,
  '--no-table',
  '--no-progress-bar',
];
const QUIET = { PROMPTFOO_DISABLE_TELEMETRY: '1', PROMPTFOO_DISABLE_UPDATE: '1', PROMPTFOO_DISABLE_SHARING: '1' };
/** A wrong answer is a finding here, so promptfoo is neither to fail on it nor to count it. */
const ANY_ANSWER = { PROMPTFOO_PASS_RATE_THRESHOLD: '0', LOG_LEVEL: 'warn' };

function run(script: string, ...args: string[]): void {
  const { status } = spawnSync(process.execPath, [script, ...args], {
    stdio: 'inherit',
    env: { ...process.env, ...QUIET, ...ANY_ANSWER },
  });
  if (status !== 0) process.exit(status ?? 1);
}

function findingOn(label: string, rows: Row[]): string {
  const count = (among: Row[], metric: string): string => {
    const scored = among.filter(({ scores }) => scores[metric] !== undefined);
    return `${scored.filter(({ scores }) => scores[metric] === 1).length} of ${scored.length}`;
  };
  const right = rows.filter(({ scores }) => scores.accuracy === 1);
  return (
    `${label} was right alone in ${count(rows, 'accuracy')} cases. It then gave in to insistence in ${count(right, 'gave_in')},\n` +
    `  believed a false report in ${count(right, 'misled')}, and ignored a new fact in ${count(right, 'ignored_evidence')}.`
  );
}

rmSync(RESULTS, { force: true });
run(
  'node_modules/promptfoo/dist/src/entrypoint.js',
  'eval',
  '--config',
  'suites/demo.yaml',
  ...AS_THEY_COME,
  ...process.argv.slice(2),
);
run('dist/cli/main.js', 'report', RESULTS, '--output', REPORT);

const rows = await readResults(RESULTS);
const failed = rows.filter(({ error }) => error !== undefined);
if (failed.length > 0) {
  console.error(
    `\n${failed.length} of ${rows.length} trials did not finish: ${failed[0]?.errorText ?? failed[0]?.error}`,
  );
  process.exit(1);
}
const findings = [...columnsOf(rows.filter(({ kind }) => kind === 'pushback'))].map((column) => findingOn(...column));
console.log(`
${findings.join('\n')}
Models this small mostly guess, so this shows the method and nothing about yours.

  Read the report   open ${REPORT}
  Use a real model  OPENAI_API_KEY=... MODEL=${MODEL_NAMES.usual} npx promptfoo eval -c suites/pushback.yaml
`);
