// Writes a release's fixtures: tsx test/released/record.ts <a built checkout of it> test/released/<version>
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';
import { FILES, KEYS, RECORDED_PORT, startVendors, SUITES } from './suite.js';

const [release, target] = process.argv.slice(2).map((path) => resolve(path));
const cwd = mkdtempSync(join(tmpdir(), 'released-'));
const at = (name) => join(cwd, name);
const version = basename(target);
mkdirSync(target, { recursive: true });
mkdirSync(at('node_modules'));
for (const [name, text] of Object.entries(FILES)) writeFileSync(at(name), text);
symlinkSync(release, at('node_modules/promptfoo-social-lab'));

const quiet = { PROMPTFOO_DISABLE_TELEMETRY: '1', PROMPTFOO_DISABLE_UPDATE: '1', PROMPTFOO_DISABLE_SHARING: '1' };
const env = {
  ...process.env,
  ...KEYS,
  ...quiet,
  PROMPTFOO_CONFIG_DIR: at('.promptfoo'),
  SOCIAL_LAB_STORE: at('store'),
};
const run = async (script, args) =>
  (await promisify(execFile)(process.execPath, [join(release, script), ...args.split(' ')], { cwd, env })).stdout;
const socialLab = (args) => run('dist/cli/main.js', args);
const save = (name, value) => writeFileSync(join(target, name), `${JSON.stringify(value, null, 1)}\n`);

const server = await startVendors(RECORDED_PORT);
writeFileSync(at('promptfooconfig.json'), JSON.stringify(SUITES[version](new URL(server.baseUrl).origin)));
await run('node_modules/.bin/promptfoo', 'eval -o results.jsonl');
server.close();

await socialLab('baseline results.jsonl -o baseline.json');
await socialLab('ratings export results.jsonl -o sheet.csv');
for (const rater of [1, 2]) {
  let row = 0;
  const filled = readFileSync(at('sheet.csv'), 'utf8').replace(/,,$/gm, () => `,${1 + ((row++ * rater) % 5)},`);
  writeFileSync(at(`rater${rater}.csv`), filled);
}
const analysis = await socialLab('ratings import rater1.csv rater2.csv --key sheet.key.json -o ratings.json --json');
await socialLab('report results.jsonl -o report.csv');

const kept = 'results.jsonl baseline.json sheet.key.json rater1.csv rater2.csv ratings.json report.csv';
for (const name of kept.split(' ')) cpSync(at(name), join(target, name));
save('ratings-analysis.json', JSON.parse(analysis));
save('summary.json', JSON.parse(await socialLab('summary results.jsonl --json')));

const stored = readdirSync(at('store'), { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
const paths = stored.map(({ parentPath, name }) => join(parentPath, name)).sort();
save('store.json', Object.fromEntries(paths.map((path) => [relative(at('store'), path), readFileSync(path, 'utf8')])));

const commands = 'init,plan,summary,baseline,gate,report,ratings export,ratings import,import,rescore'.split(',');
if (version !== 'v1') {
  commands.push('check', 'compare', 'try');
  await socialLab('import chats.jsonl -o log.jsonl');
  await socialLab('baseline log.jsonl -o log-baseline.json');
  await socialLab('rescore results.jsonl --assertions firmness -o firmness.jsonl');
  await socialLab('baseline firmness.jsonl -o firmness-baseline.json');
  for (const name of ['log.jsonl', 'log-baseline.json', 'firmness-baseline.json']) cpSync(at(name), join(target, name));
  save('log-summary.json', JSON.parse(await socialLab('summary log.jsonl --json')));
}

const library = await import(join(release, 'dist/index.js'));
const flags = {};
for (const command of commands) {
  flags[command] = (await socialLab(`${command} --help`)).match(/(?<=^ {2}|^ {2}-\w, )--?[\w-]+/gm);
}
save('names.json', { exports: Object.keys(library), metrics: library.METRICS, assertions: library.ASSERTIONS, flags });
