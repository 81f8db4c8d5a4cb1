import { basename, dirname, relative, resolve } from 'node:path';
import type { Baseline } from '../../analysis/baseline/baseline.js';
import { parseBaseline } from '../../analysis/baseline/file.js';
import type { Rehearsal } from '../../analysis/plan/rehearsal.js';
import { shortDigest } from '../../core/digest.js';
import { InputError } from '../../core/errors.js';
import { listSome } from '../../core/text/plain.js';
import type { Suite } from '../../host/suite.js';
import { dependenciesOf } from './dependencies.js';
import { isWithin, Repository } from './git.js';

export interface ScopeFlags {
  config: string;
  baseline: string;
  /** The commit that a change is set against. An empty one, as CI gives outside a pull request, always runs. */
  since?: string;
  watch?: string[];
  withoutSecrets?: boolean;
}

/** What a CI job has to do about a change. */
export interface Scope {
  /** Why nothing need run, if so. */
  skipped?: string;
  /** Tells this candidate from others, where its config does not. */
  name?: string;
  /** The baseline at the commit that the change is set against. */
  previous?: Baseline;
}

const MANIFESTS = ['package.json', 'package-lock.json', 'npm-shrinkwrap.json', 'yarn.lock', 'pnpm-lock.yaml'];
/** The pipelines that `init` writes. */
const PIPELINE = /^(?:\.gitlab-ci\.yml|\.(?:gitlab|github\/workflows)\/social-lab[^/]*\.yml)$/;

/** Either way, since git lists a submodule as one path. */
const overlap = (first: string, second: string): boolean => isWithin(first, second) || isWithin(second, first);

export function scopeOf(flags: ScopeFlags, suite: Suite, rehearsals: Rehearsal[]): Scope {
  const { since, watch = [], withoutSecrets } = flags;
  const { basePath } = suite.host;
  const repository = new Repository(basePath);
  const shown = (path: string): string => repository.nameOf(path);
  const { paths, isOpen } = dependenciesOf(flags.config, suite, rehearsals);
  const baseline = resolve(flags.baseline);
  const [contents, watched] = [repository.contents(), watch.map((path) => resolve(path))];
  const absent = watched.find((path) => !contents.some(([file]) => overlap(path, file)));
  if (absent !== undefined)
    throw new InputError(`--watch ${relative('', absent)}: git tracks no file there. Name a file or a folder.`);

  const isTool = (path: string): boolean =>
    PIPELINE.test(shown(path)) || (MANIFESTS.includes(basename(path)) && isWithin(dirname(path), basePath));
  const named = [...paths, baseline, resolve('.env'), ...watched];
  const isOfSuite = (path: string): boolean =>
    named.some((each) => overlap(each, path)) || (isOpen && watch.length === 0 && shown(path) !== 'README.md');

  // The store cannot see all that a user's code depends on, so a change to any of it makes a new candidate.
  const parts = contents.filter(([path]) => path !== baseline && (isOfSuite(path) || isTool(path)));
  const name =
    isOpen || watch.length > 0 ? shortDigest(parts.map(([path, digest]) => [shown(path), digest])) : undefined;
  const base = since ? repository.baseOf(since) : undefined;
  const changed =
    base === undefined ? [] : [...repository.changedSince(base), ...repository.untracked([...paths, baseline])];
  const [ofSuite, tools] = [changed.filter(isOfSuite), changed.filter(isTool)];

  if (base !== undefined && ofSuite.length === 0) {
    if (tools.length === 0) return { skipped: 'Nothing that the suite depends on has changed.' };
    if (withoutSecrets)
      return { skipped: `Nothing was gated: this run has no secrets, and only ${listSome(tools.map(shown))} changed.` };
  }
  if (withoutSecrets) {
    throw new InputError(
      "Nothing was gated, because this run has no secrets. Review a fork's change, then push it to a branch of this repository. Dependabot needs the secrets among its own.",
    );
  }
  const before = base !== undefined && changed.includes(baseline) ? repository.textAt(base, baseline) : undefined;
  return { name, previous: before === undefined ? undefined : parseBaseline(before, `${shown(baseline)} at ${since}`) };
}
