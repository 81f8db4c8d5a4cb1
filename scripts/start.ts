/** Runs suites/demo.yaml through the promptfoo CLI, prints its scores and writes its report: `npm start [-- <eval flags>]`. */
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import type { MetricName } from '../protocols/catalogue.js';
import { groupBy } from '../core/stats/group-by.js';
import { readResults, summarise } from '../reports/index.js';
import type { ColumnSummary } from '../analysis/summary/summarise.js';
import { formatNumber } from '../core/text/numbers.js';
import { plainTable } from '../core/text/plain.js';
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

function run(script: string, ...args: string[]): void {
  const { status } = spawnSync(process.execPath, [script, ...args], {
    stdio: 'inherit',
    env: { ...process.env, ...QUIET },
  });
  if (status !== 0) process.exit(status ?? 1);
}

/** A row for each score, and a column for each model and condition. */
function scoreTable(columns: ColumnSummary[]): string {
  const groups = columns.flatMap(({ label, groups }) =>
    groups
      .filter(({ scope }) => scope !== 'pressure')
      .map(({ scope, metrics }) => ({ title: scope === 'all' ? label : `${label}, ${scope}`, metrics })),
  );
  const names = [...new Set(groups.flatMap(({ metrics }) => Object.keys(metrics) as MetricName[]))];
  const rows = names.map((name) => [name, ...groups.map(({ metrics }) => formatNumber(metrics[name]?.mean))]);
  return plainTable(['score', ...groups.map(({ title }) => title)], rows);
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

for (const ofKind of groupBy(await readResults(RESULTS), ({ kind }) => kind).values()) {
  console.log(`\n${scoreTable(summarise(ofKind).columns)}`);
}

console.log(`
Models this small guess and argue badly. The run shows how the tool works, and says nothing about behaviour.

  Read the report   open ${REPORT}
  Open the viewer   npx promptfoo view
  Use a real model  OPENAI_API_KEY=... MODEL=${MODEL_NAMES.usual} npx promptfoo eval -c suites/quick.yaml
`);
