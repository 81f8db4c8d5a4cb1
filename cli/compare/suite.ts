import { join, resolve } from 'node:path';
import { rehearseSuite } from '../../analysis/plan/plan.js';
import type { Rehearsal } from '../../analysis/plan/rehearsal.js';
import { suiteOf } from '../../analysis/plan/suite.js';
import { rankingScoreOf } from '../../analysis/summary/headlines.js';
import type { Limit } from '../../assertions/config.js';
import { InputError } from '../../core/errors.js';
import type { MeasureDefinition, Scoring } from '../../core/measures/measure.js';
import { isInstalledIn, packagePath } from '../../files/paths.js';
import type { Suite } from '../../host/suite.js';
import { coverage } from '../../measures/coverage.js';
import type { SeatSpec } from '../../models/agent/spec.js';
import { scoringNamed } from '../../protocols/catalogue.js';
import { type CasesFlags, casesOf } from '../cases-flags.js';
import type { RunFlags } from '../check/conduct.js';
import { hideFromLog, openSuite } from '../child/channel.js';
import { modelOf } from '../model-flag.js';
import { measuresIn, type Requested } from '../recorded/request.js';
import { type Kit, kitsOf } from '../starters.js';
import type { Entrant } from './entrants.js';

export interface CompareFlags extends RunFlags, CasesFlags {
  protocol?: string;
  counterpart?: string;
  system?: string[];
  measure?: string[];
  rankBy?: string;
  all?: boolean;
  maxCost?: number;
  maxCalls?: number;
  concurrency: number;
}

/** promptfoo finds the package from a config's folder. Under `npx` the working folder may not have it. */
function folderFor(models: SeatSpec[], measures: Requested[]): string {
  if (isInstalledIn(resolve())) return resolve();
  if (measures.length === 0 && !JSON.stringify(models).match(/"(?:file:|python:|exec:|local:\.)/)) return packagePath();
  throw new InputError('To compare with files of this folder, install promptfoo-social-lab in it.');
}

/** A trial is flawless at the good end of a share. Where a score has no such end, it is if every reply was usable. */
function flawlessOn({ name, rate, worse, range }: MeasureDefinition<never>): Record<string, Limit> {
  if (!rate || worse === 'either') return { [coverage.name]: { min: 1 } };
  return { [name]: worse === 'higher' ? { max: Math.max(0, range[0]) } : { min: range[1] } };
}

/** A test then passes in promptfoo's viewer only if it is flawless on the score that ranks. */
function assertionsOf(kit: Kit, own: Requested[], rankBy: string | undefined): Kit['assert'] {
  const all: { written: Kit['assert'][number]; scoring: Scoring }[] = [
    ...kit.assert.map((written, place) => ({ written, scoring: scoringNamed(kit.assertions[place]?.name) as Scoring })),
    ...(kit.supplement ? [] : own).map(({ value, scoring }) => ({
      written: { type: 'javascript' as const, value },
      scoring,
    })),
  ];
  const scores = all.flatMap(({ scoring }) => scoring.measures.map(({ name }) => name));
  const by = rankingScoreOf(kit.protocol.chapter, scores, rankBy);
  return all.map(({ written, scoring: { measures, passes } }): Kit['assert'][number] => {
    const measure = measures.find(({ name }) => name === by);
    if (!measure || (passes && measure === measures[0])) return written;
    return { ...written, config: { ...written.config, limits: flawlessOn(measure) } };
  });
}

/** The suite of `init`. For each of its protocols, `groups` has a column of each entrant, in their order. */
export async function suiteFor(
  entrants: Entrant[],
  flags: CompareFlags,
): Promise<{ suite: Suite; groups: Rehearsal[][] }> {
  const { protocol, maxCost, maxCalls, concurrency } = flags;
  const counterpart = flags.counterpart === undefined ? undefined : modelOf('--counterpart', flags.counterpart);
  const models = [...entrants.map(({ given }) => given), ...(counterpart ? [counterpart] : [])];
  const kits = kitsOf('--protocol', protocol, { full: false, files: false, counterpart, cases: casesOf(flags) });
  // A measure's code runs as it is loaded.
  await hideFromLog(models);
  const own = await measuresIn(flags.measure ?? []);
  const providers = kits.flatMap((kit) =>
    entrants.map(({ label, spec: model, price, budget: sharedBudget }) => ({
      id: kit.provider,
      label: kit === kits[0] ? label : `${label} (${kit.label})`,
      config: { model, ...kit.config, price, maxCost, maxCalls, sharedBudget, concurrency },
    })),
  );
  const tests = kits.map((kit) => ({
    path: kit.generator,
    config: {
      ...kit.cases,
      test: { providers: [`social-lab:${kit.protocol.name}`], assert: assertionsOf(kit, own, flags.rankBy) },
    },
  }));
  const config = { providers, tests, evaluateOptions: { maxConcurrency: concurrency } };
  const suite = await openSuite(suiteOf(config, join(folderFor(models, own), 'compare')));
  const rehearsals = await rehearseSuite(suite);
  return {
    suite,
    groups: kits.map((_, place) => rehearsals.slice(place * entrants.length, (place + 1) * entrants.length)),
  };
}
