import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Baseline } from '../../analysis/baseline/baseline.js';
import { type Prospect, prospectsAgainst } from '../../analysis/check/schedule.js';
import type { WavePart } from '../../analysis/check/sequence.js';
import { rehearseSuite } from '../../analysis/plan/plan.js';
import type { Rehearsal } from '../../analysis/plan/rehearsal.js';
import { policyAhead } from '../../analysis/plan/sizing.js';
import { readSuite } from '../../analysis/plan/suite.js';
import { columnNamed } from '../../analysis/results/read.js';
import { caseKey } from '../../analysis/results/row.js';
import { judgedIn } from '../../analysis/summary/scopes.js';
import { InputError } from '../../core/errors.js';
import { listSome, quoted } from '../../core/text/plain.js';
import type { Suite } from '../../host/suite.js';
import type { Booking } from '../../host/waves.js';
import { spendingText } from '../../reports/text/check.js';
import { openSuite, print } from '../child/channel.js';
import { gateOptionsOf } from '../commands/gate-options.js';
import { asJson, replace, requireAllWritable, requireReplaceable } from '../write.js';
import { announce, bookingsOf, conduct, type Job, openRun, RESULTS_FILE, type RunFlags } from './conduct.js';
import { record, requireWholeSuite } from './record.js';

export interface CheckFlags extends RunFlags {
  config: string;
  baseline: string;
  record?: boolean;
}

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

async function suiteToRun({ config, candidate }: CheckFlags): Promise<Omit<Job, 'policy'>> {
  const suite = await openSuite(readSuite(config));
  const all = await rehearseSuite(suite);
  const twin = all.find(({ label }, place) => all.findIndex((other) => other.label === label) < place);
  if (twin) throw new InputError(`Two providers are called ${quoted(twin.label)}. Give each a label of its own.`);
  const rehearsals = candidate === undefined ? all : [columnNamed(all, candidate)];
  const idle = rehearsals.find(({ tests }) => tests.length === 0);
  if (idle) throw new InputError(`No test runs on ${quoted(idle.label)}. Check the tests' "providers".`);
  const columns = suite.columns.filter((_, place) => rehearsals.includes(all[place] as Rehearsal));
  return { suite: { ...suite, columns }, rehearsals };
}

async function recordBaseline(job: Job, outputs: string[], flags: CheckFlags): Promise<number> {
  job.rehearsals.forEach(requireWholeSuite);
  requireReplaceable(flags.baseline, [flags.config]);
  const run = await openRun(job, { command: 'baseline', fresh: flags.fresh });
  await replace(flags.baseline, await run.through(() => record(run, job, flags.repeat), outputs));
  await run.attempt.end();
  print(
    flags.json
      ? asJson({ baseline: flags.baseline, run: { name: run.attempt.name, ...run.spending } })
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

async function checkAgainst(baseline: Baseline, job: Job, outputs: string[], flags: CheckFlags): Promise<number> {
  const { rehearsals, policy } = job;
  const prospects = prospectsAgainst(baseline, rehearsals, policy);
  const against = [baseline, policy.metrics, policy.margins];
  const run = await openRun(job, { command: 'check', against, fresh: flags.fresh });
  const book = ({ schedule: { label, cases }, from, look, steps }: WavePart): Booking[] =>
    bookingsOf(columnNamed(rehearsals, label), cases, [from, look.debates], steps);
  const result = await conduct(run, { policy, prospects, repeat: flags.repeat, book }, outputs);
  for (const warnings of [result.warnings, result.verdictWarnings])
    warnings.push(...casesBeyond(prospects, rehearsals));
  return announce(result, run, flags);
}

/** Returns the exit code. */
export async function check(flags: CheckFlags): Promise<number> {
  const { suite, rehearsals } = await suiteToRun(flags);
  const outputs = outputsOf(suite, flags);
  const path = flags.record ? undefined : flags.baseline;
  if (path !== undefined && !existsSync(path)) {
    throw new InputError(
      `The baseline ${path} does not exist. Write it with: social-lab check --record --baseline ${path}`,
    );
  }
  const policy = policyAhead(rehearsals, await gateOptionsOf({ ...flags, baseline: path }));
  const job = { suite, rehearsals, policy };
  return policy.baseline ? checkAgainst(policy.baseline, job, outputs, flags) : recordBaseline(job, outputs, flags);
}
