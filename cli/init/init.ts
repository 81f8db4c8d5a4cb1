import { existsSync, readFileSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { basename, join, relative, resolve, sep } from 'node:path';
import { dump, load } from 'js-yaml';
import Mustache from 'mustache';
import { rehearseSuite } from '../../analysis/plan/plan.js';
import { foreseen } from '../../analysis/plan/sizing.js';
import { suiteOf } from '../../analysis/plan/suite.js';
import { InputError } from '../../core/errors.js';
import { MODEL_NAMES } from '../../core/model-names.js';
import { repeatsToPass } from '../../core/stats/power.js';
import { isRecord } from '../../files/documents.js';
import { packagePath } from '../../files/paths.js';
import { isAgent, type SeatSpec } from '../../models/agent/spec.js';
import { modelName } from '../../models/spec.js';
import { type CasesFlags, casesOf } from '../cases-flags.js';
import { modelIn, modelOf, testedModelOf } from '../model-flag.js';
import { type Kit, kitsOf } from '../starters.js';
import { write } from '../write.js';
import { needsDownloads } from '../ci/download.js';
import {
  BASELINE,
  type CiSystem,
  CONFIG,
  GITLAB_PIPELINE,
  installedPath,
  type RepositoryLayout,
  repositoryLayoutOf,
  pathFrom,
  shellWord,
} from './layout.js';
import { unhideTarball } from './tarball.js';
import { pathsView, secretsFor, workflowsOf } from './workflows.js';

export interface InitFlags extends CasesFlags {
  ci: CiSystem;
  model?: string[];
  counterpart?: string;
  only?: string;
  full?: boolean;
  rounds?: number;
  turns?: number;
  shards?: number;
}

const SCHEMA = 'node_modules/promptfoo-social-lab/schemas/promptfooconfig.json';

function fill(template: string, view: object): string {
  const textOf = (name: string): string => readFileSync(packagePath('suites/init', `${name}.mustache`), 'utf8');
  // promptfoo and GitHub both use double braces.
  return Mustache.render(textOf(template), view, textOf, { tags: ['<%', '%>'], escape: String });
}

/** A value as YAML on one line. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (isRecord(value)) return `{ ${linesOf(value).join(', ')} }`;
  // Inside brackets, fewer characters may go unquoted.
  return dump([value], { flowLevel: 0, lineWidth: -1 }).trim().slice(1, -1);
}

function linesOf(fields: object): string[] {
  return Object.entries(fields).flatMap(([name, value]) =>
    value === undefined ? [] : `${inline(name)}: ${inline(value)}`,
  );
}

function configView(kits: Kit[], models: SeatSpec[], layout: RepositoryLayout): object {
  return {
    schema: installedPath(layout, SCHEMA),
    columns: models.flatMap((model) =>
      kits.map(({ provider, label, config }) => ({
        provider,
        label: inline(models.length > 1 ? `${label}: ${modelName(modelIn(model))}` : label),
        model: inline(model),
        config: linesOf(config),
      })),
    ),
    suites: kits.map(({ generator, label, cases, assert }) => ({
      generator: installedPath(layout, generator),
      label,
      cases: linesOf(cases),
      assert: assert.map(inline),
    })),
  };
}

function requireRoom(paths: string[]): void {
  const existing = paths.filter((path) => existsSync(path));
  if (existing.length === 0) return;
  throw new InputError(`Nothing was written, because of ${existing.join(', ')}. Move that, or name another folder.`);
}

function nextSteps(folder: string, full: boolean, secrets: string[]): string {
  const [config, baseline] = [CONFIG, BASELINE].map((file) => shellWord(pathFrom(resolve(), folder, file)));
  const [suite, against] = folder === resolve() ? ['', ''] : [` -c ${config}`, ` --baseline ${baseline}`];
  const steps = full
    ? [`npx promptfoo eval${suite}`, `npx social-lab baseline results.jsonl -o ${baseline}`]
    : [
        `npx social-lab check --record${suite}${against}   # write the baseline`,
        `npx social-lab check${suite}${against}   # after a change`,
      ];
  const keys = secrets.length > 0 ? `Set ${secrets.join(' and ')}, here and as a secret of your CI. ` : '';
  return [`${keys}Next:`, `npx social-lab plan${suite}   # what it will cost`, ...steps].join('\n  ');
}

type Cases = NonNullable<ReturnType<typeof casesOf>>;

/** The user's cases as they were `given`, and as the config names them. CI has only what is in the repository. */
function ownCasesOf(
  flags: InitFlags,
  { root, folder }: RepositoryLayout,
): { given: Cases; written: Cases; copy: boolean } | undefined {
  const given = casesOf(flags);
  if (!given) return undefined;
  if ((flags.rounds ?? flags.turns ?? flags.counterpart) !== undefined) {
    throw new InputError('--rounds, --turns and --counterpart are for debates, and --cases writes none. Remove them.');
  }
  const copy = !given.file.startsWith(join(root, sep));
  return { given, written: { ...given, file: copy ? basename(given.file) : pathFrom(folder, given.file) }, copy };
}

export async function init(folder: string, flags: InitFlags): Promise<void> {
  const { ci, only, rounds, turns, full = false, shards = 4 } = flags;
  const models = (flags.model ?? [MODEL_NAMES.usual]).map((text) => testedModelOf('--model', text));
  if (new Set(models.map(modelIn).map(modelName)).size < models.length) {
    throw new InputError('Two --model flags name the same model. Remove one.');
  }
  const ownCode = models.some(isAgent);
  // An agent is what changes, so it cannot be its own counterpart.
  const named = flags.counterpart ?? (full && !ownCode ? (flags.model?.[0] ?? MODEL_NAMES.usual) : undefined);
  const counterpart = named === undefined ? undefined : modelOf('--counterpart', named);
  const secrets = secretsFor(counterpart ? [...models, counterpart] : models);
  const layout = repositoryLayoutOf(folder, ci);
  const own = ownCasesOf(flags, layout);
  const choices = { full, counterpart, rounds, turns };
  const kits = kitsOf('--only', only, { ...choices, cases: own?.written, files: true });
  const files = Object.assign({}, ...kits.map((kit) => kit.files)) as Record<string, string>;

  // The same suite without its files, so that nothing is written unless it can run.
  const trial = fill(CONFIG, {
    ...configView(kitsOf('--only', only, { ...choices, cases: own?.given, files: false }), models, layout),
    repeats: 1,
  });
  const rehearsals = await rehearseSuite(suiteOf(load(trial), join(folder, CONFIG)), { runsHere: false });
  const repeats = repeatsToPass(rehearsals.flatMap((rehearsal) => foreseen(rehearsal, {}).forecasts));
  const downloads = needsDownloads(rehearsals);
  const view = {
    ...configView(kits, models, layout),
    ...pathsView(layout),
    ...{ full, ownCode, repeats, secrets, shards },
    shardList: Array.from({ length: shards }, (_, index) => index + 1).join(', '),
    downloads,
    lacksSecrets: secrets.map((name) => `secrets.${name} == ''`).join(' || '),
  };
  const texts = Object.entries({ [CONFIG]: fill(CONFIG, view), ...files }).map(
    ([name, text]) => [join(folder, name), text] as const,
  );
  const workflows = workflowsOf(layout, ci, full, downloads).map(
    ([path, template]) => [relative('', join(layout.root, path)), fill(template, view)] as const,
  );
  requireRoom([
    ...[...texts, ...workflows].map(([path]) => path),
    ...(own?.copy ? [join(folder, own.written.file)] : []),
  ]);
  for (const [path, text] of [...texts, ...workflows]) await write(path, text);
  if (own?.copy) await copyFile(own.given.file, join(folder, own.written.file));
  for (const warning of new Set(rehearsals.flatMap(({ unchecked }) => unchecked))) console.warn(`Warning: ${warning}`);
  const copied = own?.copy
    ? [`Your cases lie outside the repository, so the config reads a copy: ${join(folder, own.written.file)}`]
    : [];
  const included =
    ci === 'gitlab' && layout.workflow !== GITLAB_PIPELINE
      ? [`Add this to ${GITLAB_PIPELINE}:\n  include:\n    - local: ${layout.workflow}`]
      : [];
  console.log([...copied, ...included, ...unhideTarball(layout), nextSteps(layout.folder, full, secrets)].join('\n'));
}
