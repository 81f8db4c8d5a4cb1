import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { WavePart } from '../../analysis/check/sequence.js';
import { stepsFor } from '../../analysis/check/steps.js';
import type { GateOptions } from '../../analysis/gate/policy.js';
import { rehearseSuite } from '../../analysis/plan/plan.js';
import type { Rehearsal } from '../../analysis/plan/rehearsal.js';
import { foreseen, policyAhead } from '../../analysis/plan/sizing.js';
import { suiteOf } from '../../analysis/plan/suite.js';
import { InputError } from '../../core/errors.js';
import { TRANSCRIPT_MEGABYTES } from '../../core/limits.js';
import { VARIANT_PERIOD } from '../../core/session/variants.js';
import { isInstalledIn, packagePath } from '../../files/paths.js';
import type { Suite } from '../../host/suite.js';
import type { Booking } from '../../host/waves.js';
import type { SeatSpec } from '../../models/agent/spec.js';
import { modelName } from '../../models/spec.js';
import { writeReports } from '../../reports/report/render.js';
import { type CasesFlags, casesOf } from '../cases-flags.js';
import { openSuite, tell } from '../child/channel.js';
import { gateOptionsOf } from '../commands/gate-options.js';
import { modelIn, modelOf, testedModelOf } from '../model-flag.js';
import { type Kit, kitsOf } from '../starters.js';
import { requireAllWritable, write } from '../write.js';
import { announce, bookingsOf, conduct, openRun, RESULTS_FILE, type RunFlags } from './conduct.js';
import type { LiveRun } from './live-run.js';

export interface CompareFlags extends RunFlags, CasesFlags {
  protocol?: string;
  counterpart?: string;
  maxCost?: number;
  maxCalls?: number;
  concurrency: number;
}

const SIDES = ['old', 'new'];
const REPORT_FILE = /\.(html|md|csv|tex)$/i;

/** promptfoo finds the package from a config's folder. Under `npx` the working folder may not have it. */
function folderFor(models: SeatSpec[]): string {
  if (isInstalledIn(resolve())) return resolve();
  if (!JSON.stringify(models).match(/"(?:file:|python:|exec:|local:\.)/)) return packagePath();
  throw new InputError('To compare files of this folder, install promptfoo-social-lab in it.');
}

/** For each protocol, the old model's column and then the new one's. */
function suiteFor(texts: [string, string], flags: CompareFlags): Suite {
  const models = texts.map((text, place) => testedModelOf(`The ${SIDES[place]} model`, text));
  const { protocol, maxCost, maxCalls, concurrency } = flags;
  const counterpart = flags.counterpart === undefined ? undefined : modelOf('--counterpart', flags.counterpart);
  const kits = kitsOf('--protocol', protocol, { full: false, files: false, counterpart, cases: casesOf(flags) });
  const labelOf = (place: number, kit: Kit): string =>
    `${SIDES[place]}: ${modelName(modelIn(models[place] as SeatSpec))}${kit === kits[0] ? '' : ` (${kit.label})`}`;
  const providers = kits.flatMap((kit) =>
    models.map((model, place) => {
      const config = { model, ...kit.config, maxCost, maxCalls, sharedBudget: SIDES[place], concurrency };
      return { id: kit.provider, label: labelOf(place, kit), config };
    }),
  );
  const tests = kits.map((kit) => ({
    path: kit.generator,
    config: { ...kit.cases, test: { providers: SIDES.map((_, place) => labelOf(place, kit)), assert: kit.assert } },
  }));
  const config = { providers, tests, evaluateOptions: { maxConcurrency: concurrency } };
  return suiteOf(config, join(folderFor(counterpart ? [...models, counterpart] : models), 'compare'));
}

async function reportOn(run: LiveRun, output: string[], gate: GateOptions): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'social-lab-'));
  try {
    const results = join(folder, 'results.jsonl');
    await writeFile(results, run.textOf(results));
    const note = await writeReports([results], { output, gate, transcriptMegabytes: TRANSCRIPT_MEGABYTES }, write);
    if (note) tell(note);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Returns the exit code. */
export async function compare(models: [string, string], flags: CompareFlags): Promise<number> {
  const { output = [], junit, markdown, fresh } = flags;
  const odd = output.find((path) => !RESULTS_FILE.test(path) && !REPORT_FILE.test(path));
  if (odd)
    throw new InputError(`-o ${odd}: end it in .html, .md, .csv or .tex for a report, or .json or .jsonl for results.`);
  requireAllWritable([...output, junit, markdown], []);
  const suite = await openSuite(suiteFor(models, flags));
  const rehearsals = await rehearseSuite(suite);
  const [old, candidate] = rehearsals as [Rehearsal, Rehearsal];
  const options = await gateOptionsOf({ ...flags, against: old.label, allowStepDown: true });
  const policy = policyAhead(rehearsals, options);
  const against = [policy.metrics, policy.margins];
  const run = await openRun({ suite, rehearsals, policy }, { command: 'compare', against, fresh });
  // A model that is compared with itself gets other repeats of the same variants, or the store would answer both alike.
  const offset = old.seats[0]?.model === candidate.seats[0]?.model ? VARIANT_PERIOD : 0;
  const book = ({ schedule: { label, cases }, from, look, steps }: WavePart): Booking[] => {
    const place = rehearsals.findIndex((each) => each.label === label);
    return rehearsals.slice(place - 1, place + 1).flatMap((side, isNew) =>
      bookingsOf(side, cases, [from, look.debates], steps).map((each) => ({
        ...each,
        repeat: each.repeat + isNew * offset,
      })),
    );
  };
  const prospects = rehearsals.flatMap((rehearsal, place) => {
    if (place % SIDES.length === 0) return [];
    const prospect = foreseen(rehearsal, policy);
    // A report or the results show the scores that are not gated too.
    return { ...prospect, steps: output.length > 0 ? undefined : stepsFor(rehearsal, prospect, policy) };
  });
  const design = { policy, prospects, repeat: flags.repeat, book };
  const results = output.filter((path) => RESULTS_FILE.test(path));
  const result = await conduct(run, design, results);
  const reports = output.filter((path) => REPORT_FILE.test(path));
  if (reports.length > 0 && result.run.looks > 0) await reportOn(run, reports, options);
  return announce(result, run, flags);
}
