import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Baseline, KeptColumn } from '../../analysis/baseline/baseline.js';
import { readBaseline } from '../../analysis/baseline/file.js';
import { upgradedBaseline } from '../../analysis/baseline/upgrade.js';
import { type Prospect, prospectsAgainst } from '../../analysis/check/schedule.js';
import type { WavePart } from '../../analysis/check/sequence.js';
import type { GateOptions } from '../../analysis/gate/policy.js';
import { rehearseSuite } from '../../analysis/plan/plan.js';
import type { Rehearsal } from '../../analysis/plan/rehearsal.js';
import { policyAhead } from '../../analysis/plan/sizing.js';
import { readSuite } from '../../analysis/plan/suite.js';
import { columnNamed } from '../../analysis/results/read.js';
import { caseKey } from '../../analysis/results/row.js';
import { judgedIn } from '../../analysis/summary/scopes.js';
import { InputError } from '../../core/errors.js';
import { listSome, quoted } from '../../core/text/plain.js';
import { variable } from '../../host/environment.js';
import type { Suite } from '../../host/suite.js';
import type { Booking } from '../../host/waves.js';
import { spendingText } from '../../reports/text/check.js';
import { asMarkdown, asText, paragraph, title } from '../../reports/text/document.js';
import { openSuite, print, tell } from '../child/channel.js';
import { type Scope, type ScopeFlags, scopeOf } from '../ci/scope.js';
import { gateOptionsOf } from '../commands/gate-options.js';
import { asJson, replace, requireAllWritable, requireReplaceable, write, writeQuietly } from '../write.js';
import { announce, bookingsOf, conduct, type Job, openRun, type RunFlags } from './conduct.js';
import { type Outputs, outputsAmong, reportOn, RESULTS_FILE } from './outputs.js';
import { record, requireWholeSuite } from './record.js';

export interface CheckFlags extends RunFlags, ScopeFlags {
  baseline: string;
  record?: boolean;
}

const NO_VERDICT = '## No verdict\n\nThe check could not judge this change. Its log says why.\n';

function outputsOf(suite: Suite, flags: CheckFlags): Outputs {
  const { results, reports } = outputsAmong(flags.output ?? []);
  const outputs = {
    results: results.length > 0 ? results : suite.outputs.filter((path) => RESULTS_FILE.test(path)),
    reports,
  };
  const all = [...outputs.results, ...reports, flags.junit, flags.markdown];
  const baseline = all.find((path) => path !== undefined && resolve(path) === resolve(flags.baseline));
  if (baseline) throw new InputError(`${baseline} is the baseline. Name another file with -o.`);
  requireAllWritable(all, [flags.config, flags.baseline, flags.previous]);
  return outputs;
}

/** A file that cannot be read is replaced whole, unless its other columns are to be kept. */
function columnsIn({ baseline, candidate }: CheckFlags): KeptColumn[] {
  try {
    return existsSync(baseline) ? upgradedBaseline(readBaseline(baseline)).columns : [];
  } catch (error) {
    if (candidate !== undefined || !(error instanceof InputError)) throw error;
    return [];
  }
}

async function suiteToRun({
  config,
  candidate,
}: Pick<CheckFlags, 'config' | 'candidate'>): Promise<Omit<Job, 'policy'>> {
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

async function recordBaseline(job: Job, { results, reports }: Outputs, flags: CheckFlags): Promise<number> {
  job.rehearsals.forEach(requireWholeSuite);
  requireReplaceable(flags.baseline, [flags.config]);
  const old = columnsIn(flags);
  const run = await openRun(job, { command: 'baseline', fresh: flags.fresh });
  await replace(flags.baseline, await run.through(() => record(run, job, old, flags), results));
  await run.attempt.end();
  if (run.spending.debates > 0) await reportOn(run, reports, {});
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
  return [`The baseline lacks ${listSome(names.map(quoted), 3)}. check --record adds those, and keeps the rest.`];
}

async function checkAgainst(options: GateOptions, job: Job, outputs: Outputs, flags: CheckFlags): Promise<number> {
  const { rehearsals, policy } = job;
  const baseline = policy.baseline as Baseline;
  const prospects = prospectsAgainst(baseline, rehearsals, policy);
  const against = [baseline, policy.metrics, policy.margins];
  const run = await openRun(job, { command: 'check', against, fresh: flags.fresh });
  const book = ({ schedule: { label, cases }, from, look, steps }: WavePart): Booking[] =>
    bookingsOf(columnNamed(rehearsals, label), cases, [from, look.debates], { steps });
  const result = await conduct(run, { policy, prospects, repeat: flags.repeat, book }, outputs.results);
  if (result.run.looks > 0) await reportOn(run, outputs.reports, { gate: options });
  for (const warnings of [result.warnings, result.verdictWarnings])
    warnings.push(...casesBeyond(prospects, rehearsals));
  return announce(result, run, flags);
}

async function skip(reason: string, { markdown, json }: CheckFlags): Promise<number> {
  const document = [title('Not checked'), paragraph(reason)];
  if (markdown) await write(markdown, asMarkdown(document));
  print(json ? asJson({ skipped: reason }) : asText(document));
  return 0;
}

/** Prints whether a change calls for a run. */
export async function affected(flags: ScopeFlags): Promise<number> {
  const { suite, rehearsals } = await suiteToRun(flags);
  const { skipped } = scopeOf(flags, suite, rehearsals);
  if (skipped) tell(skipped);
  print(`${skipped === undefined}\n`);
  return 0;
}

/** Returns the exit code. */
export async function check(flags: CheckFlags): Promise<number> {
  const { since, markdown } = flags;
  if (since === undefined && (flags.watch ?? flags.withoutSecrets)) {
    throw new InputError('--watch and --without-secrets say when a change is checked. Give --since too.');
  }
  if (since !== undefined && markdown) {
    // However the check ends, CI has something to post. The cause may quote a server, so it stays in the log.
    requireAllWritable([markdown], [flags.config, flags.baseline, flags.previous]);
    await writeQuietly(markdown, NO_VERDICT);
  }
  const { suite, rehearsals } = await suiteToRun(flags);
  const outputs = outputsOf(suite, flags);
  const { skipped, name, previous } = since === undefined ? ({} as Scope) : scopeOf(flags, suite, rehearsals);
  if (skipped) return skip(skipped, flags);
  if (name && variable('SOCIAL_LAB_RUN', suite.host) === undefined) process.env.SOCIAL_LAB_RUN = name;
  const path = flags.record ? undefined : flags.baseline;
  if (path !== undefined && !existsSync(path)) {
    throw new InputError(
      `The baseline ${path} does not exist. Write it with: social-lab check --record --baseline ${path}`,
    );
  }
  const given = await gateOptionsOf({ ...flags, baseline: path });
  const options = { ...given, previous: given.previous ?? previous };
  const job = { suite, rehearsals, policy: policyAhead(rehearsals, options) };
  return path === undefined ? recordBaseline(job, outputs, flags) : checkAgainst(options, job, outputs, flags);
}
