import { InputError } from '../../core/errors.js';
import { secretsOfProvider } from '../../host/provider-keys.js';
import type { SeatSpec } from '../../models/agent/spec.js';
import { modelFormOf, type ModelSpec } from '../../models/spec.js';
import { modelIn } from '../model-flag.js';
import { BASELINE, type CiSystem, CONFIG, pathFrom, type RepositoryLayout, shellWord } from './layout.js';

/** The environment variables that a workflow must pass on for a model to answer. */
export function secretsOf(spec: ModelSpec): string[] {
  const model = modelFormOf(spec);
  const named = JSON.stringify(spec).match(/(?<=\{\{\s*env\.)[A-Z_][A-Z0-9_]*(?=\s*\}\})/g) ?? [];
  if (model.form === 'promptfoo') return [...secretsOfProvider(model.id, model.config), ...named];
  if (model.form === 'server') return model.server.apiKeyEnv ? [model.server.apiKeyEnv, ...named] : named;
  return model.form === 'hf' ? ['HF_TOKEN'] : [];
}

export function secretsFor(models: SeatSpec[]): string[] {
  const secrets = [...new Set(models.map(modelIn).flatMap(secretsOf))];
  if (secrets.every((name) => /^[A-Z_][A-Z0-9_]*$/.test(name))) return secrets;
  throw new InputError(
    '`apiKeyEnv` or `apiKeyEnvar` must be the name of an environment variable in capitals, not the key.',
  );
}

/** The paths of a workflow. Its commands run in the package's folder, and git and GitHub's actions start at the root. */
export function pathsView(layout: RepositoryLayout): object {
  const { root, packageFolder, folder, name, slug, workflow } = layout;
  const fromRoot = (file: string): string => pathFrom(root, folder, file);
  const fromPackage = (file: string): string => shellWord(pathFrom(packageFolder, folder, file));
  const lock = pathFrom(root, packageFolder, 'package-lock.json');
  const directory = pathFrom(root, packageFolder);
  return {
    ...{ name, slug, workflow, lock, directory, base: directory && `${directory}/` },
    configPath: fromPackage(CONFIG),
    baseline: fromPackage(BASELINE),
    rootConfig: fromRoot(CONFIG),
    rootBaseline: fromRoot(BASELINE),
  };
}

/** Each file from the root, with its template. */
export function workflowsOf(
  { workflow }: RepositoryLayout,
  ci: CiSystem,
  full: boolean,
  downloads: boolean,
): [string, string][] {
  const main: [string, string] = [workflow, `${ci}-${full ? 'full' : 'cheap'}`];
  // On GitHub, a pull request can read the caches of the default branch, and not those of another pull request.
  return ci === 'github' && downloads ? [main, [workflow.replace(/\.yml$/, '-models.yml'), 'github-models']] : [main];
}
