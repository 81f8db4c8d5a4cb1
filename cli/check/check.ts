import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Baseline } from '../../analysis/baseline/baseline.js';
import { prospectsAgainst } from '../../analysis/check/fit.js';
import type { GateOptions } from '../../analysis/gate/rules.js';
import { rehearseSuite } from '../../analysis/plan/plan.js';
import type { Rehearsal } from '../../analysis/plan/rehearsal.js';
import { requireKnownRules } from '../../analysis/plan/sizing.js';
import { readSuite } from '../../analysis/plan/suite.js';
import { columnNamed } from '../../analysis/results/read.js';
import { caseKey } from '../../analysis/results/row.js';
import { judgedIn } from '../../analysis/summary/scopes.js';
import { InputError } from '../../core/errors.js';
import { listSome, quoted } from '../../core/text/plain.js';
import type { Prospect } from '../../analysis/check/schedule.js';
import type { Order } from '../../analysis/check/sequence.js';
import type { Suite } from '../../host/suite.js';
import { spendingText } from '../../reports/text/check.js';
import { print } from '../child/channel.js';
import { openSuite } from '../child/suite.js';
import { gateOptionsOf } from '../commands/gate-options.js';
import { asJson, replace, requireAllWritable, requireReplaceable } from '../write.js';
import { beginAttempt } from './attempts.js';
import { bookingsOf } from './bookings.js';
import { announce, conduct, type RunFlags } from './conduct.js';
import { LiveRun } from './live-run.js';
import { record, requireWholeSuite } from './record.js';

export interface CheckFlags extends RunFlags {
  config: string;
  baseline: string;
  output?: string[];
  record?: boolean;
}

/** A suite that is fit to run. */
interface Job {
  suite: Suite;
  rehearsals: Rehearsal[];
  outputs: string[];
}

const RESULTS_FILE = /\.jsonl?$/i;
const labelsOf = ({ rehearsals }: Job): string[] => rehearsals.map(({ label }) => label);

function outputsOf(suite: Suite, flags: CheckFlags): string[] {
  const ofConfig = suite.outputs.filter((path) => RESULTS_FILE.test(path));
  const outputs = flags.output ?? ofConfig;
  const other = outputs.find((path) => !RESULTS_FILE.test(path));
  if (other) throw new InputError(`-o ${other}: results are written as .json or .jsonl. "report" makes other formats.`);
  const all = [...outputs, flags.junit, flags.markdown];
  const baseline = all.find((path) => path !== undefined && resolve(path) === resolve(flags.baseline));
  if (baseline) throw new InputError(`${baseline} is the baseline. Name another file with -o.`);
  requireAllWritable(all, [flags.config, flags.baseline]);
  return outputs;
}

async function jobOf(flags: CheckFlags): Promise<Job> {
  const suite = await openSuite(() => readSuite(flags.config));
  const all = await rehearseSuite(suite);
  const twin = all.find(({ label }, place) => all.findIndex((other) => other.label === label) < place);
  if (twin) throw new InputError(`Two providers are called ${quoted(twin.label)}. Give each a label of its own.`);
  const rehearsals = flags.candidate === undefined ? all : [columnNamed(all, flags.candidate)];
  const idle = rehearsals.find(({ tests }) => tests.length === 0);
  if (idle) throw new InputError(`No test runs on ${quoted(idle.label)}. Check the tests' "providers".`);
  const columns = suite.columns.filter((_, place) => rehearsals.includes(all[place] as Rehearsal));
  return { suite: { ...suite, columns }, rehearsals, outputs: outputsOf(suite, flags) };
}

async function recordBaseline(job: Job, flags: CheckFlags): Promise<number> {
  const { suite, rehearsals, outputs } = job;
  const rules = (await gateOptionsOf({ ...flags, baseline: undefined })) ?? {};
  requireKnownRules(rehearsals, rules);
  rehearsals.forEach(requireWholeSuite);
  requireReplaceable(flags.baseline, [flags.config]);
  const attempt = await beginAttempt({ command: 'baseline', fresh: flags.fresh }, rehearsals, suite.host);
  const run = await LiveRun.open(suite, labelsOf(job), attempt);
  const text = await run.through(() => record(run, rehearsals, rules, flags), outputs);
  await replace(flags.baseline, text);
  await attempt.end();
  print(
    flags.json
      ? asJson({ baseline: flags.baseline, run: { name: attempt.name, ...run.spending } })
      : `The baseline took ${spendingText(run.spending)}. Commit ${flags.baseline}.\n`,
  );
  return 0;
}

/** The gate cannot warn of these, since they are never run. */
function casesBeyond(prospects: Prospect[], rehearsals: Rehearsal[]): string[] {
  const names = prospects.flatMap(({ label, cases }) => {
    const [known, written] = [new Set(cases.map(caseKey)), columnNamed(rehearsals, label).cases];
    return judgedIn(written).flatMap((each) => (known.has(caseKey(each)) ? [] : caseKey(each)));
  });
  if (names.length === 0) return [];
  return [`The baseline lacks ${listSome(names.map(quoted), 3)}. To check those too, run check --record.`];
}

async function checkAgainst(job: Job, flags: CheckFlags): Promise<number> {
  const { suite, rehearsals, outputs } = job;
  if (!existsSync(flags.baseline)) {
    throw new InputError(
      `The baseline ${flags.baseline} does not exist. Write it with: social-lab check --record --baseline ${flags.baseline}`,
    );
  }
  const options = (await gateOptionsOf(flags)) as GateOptions & { baseline: Baseline };
  const { baseline } = options;
  requireKnownRules(rehearsals, options);
  const prospects = prospectsAgainst(baseline, rehearsals, options);
  const against = [baseline, options.metrics, options.margins];
  const attempt = await beginAttempt({ command: 'check', against, fresh: flags.fresh }, rehearsals, suite.host);
  const run = await LiveRun.open(suite, labelsOf(job), attempt);
  const book = ({ schedule: { label, cases }, from, look }: Order): ReturnType<typeof bookingsOf> =>
    bookingsOf(columnNamed(rehearsals, label), cases, [from, look.debates]);
  const result = await run.through(() => conduct({ prospects, options, run, book }, flags), outputs);
  result.warnings.push(...casesBeyond(prospects, rehearsals));
  return announce(result, run.attempt, flags);
}

/** Returns the exit code. */
export async function check(flags: CheckFlags): Promise<number> {
  return (flags.record ? recordBaseline : checkAgainst)(await jobOf(flags), flags);
}
