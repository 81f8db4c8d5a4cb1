import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../core/errors.js';

const INSTALLED = 'node_modules/promptfoo-social-lab';
const NAME = 'social-lab';
/** These mean the same in a shell, YAML, GitHub's expressions and promptfoo's globs, inside single quotes. */
const PLAIN_PATH = /^(?!-)[\p{L}\p{M}\p{N} _.@/-]*$/u;

const isPlainPath = (path: string): boolean => path.split('/').every((part) => PLAIN_PATH.test(part));

export type CiSystem = 'github' | 'gitlab';

export const CONFIG = 'promptfooconfig.yaml';
export const BASELINE = 'baseline.json';
export const GITLAB_PIPELINE = '.gitlab-ci.yml';

/** Where the parts of a suite lie in a repository. The folders are absolute. */
export interface RepositoryLayout {
  /** CI reads workflows only here. */
  root: string;
  /** Where npm and npx run. */
  packageFolder: string;
  /** The config's. */
  folder: string;
  /** From `folder` up to `root`. */
  folders: string[];
  /** Tells a further suite's workflow from the first. */
  slug?: string;
  /** The workflow's name, and its file from `root`. */
  name: string;
  workflow: string;
}

const upFrom = (folder: string): string[] => [folder, ...(dirname(folder) === folder ? [] : upFrom(dirname(folder)))];

const holding = (name: string, folders: string[]): string | undefined =>
  folders.find((folder) => existsSync(join(folder, name)));

/** As a config or a workflow writes it, on any system. */
export const pathFrom = (start: string, ...path: string[]): string =>
  relative(start, join(...path)).replaceAll(sep, '/');

/** A path as one word of a shell. */
export const shellWord = (path: string): string => (/^[\w./-]+$/.test(path) ? path : `'${path}'`);

export function repositoryLayoutOf(given: string, ci: CiSystem): RepositoryLayout {
  const folder = resolve(given);
  const above = upFrom(folder);
  const root = holding('.git', above) ?? (above.includes(resolve()) ? resolve() : folder);
  const folders = above.slice(0, above.indexOf(root) + 1);
  if (!isPlainPath(pathFrom(root, folder))) {
    throw new InputError(
      `A workflow cannot name the folder ${given}. Choose one with only letters, digits, spaces and _ . @ - in its path.`,
    );
  }
  // In npm's workspaces, the package and the lockfile lie above the nearest package.json.
  const packageFolder =
    holding('package-lock.json', folders) ?? holding(INSTALLED, folders) ?? holding('package.json', folders) ?? root;
  const fileOf = (name: string): string => `${ci === 'github' ? '.github/workflows' : '.gitlab'}/${name}.yml`;
  // GitLab reads one file, which includes any others.
  const isSole = ci === 'gitlab' && !existsSync(join(root, GITLAB_PIPELINE));
  const isFurther = folder !== root && (ci === 'gitlab' ? !isSole : existsSync(join(root, fileOf(NAME))));
  const words = pathFrom(root, folder)
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ['suite'];
  const slug = isFurther ? words.join('-') : undefined;
  const name = slug ? `${NAME}-${slug}` : NAME;
  return { root, packageFolder, folder, folders, slug, name, workflow: isSole ? GITLAB_PIPELINE : fileOf(name) };
}

/** A reference to a file of the package, from the config's folder: promptfoo does not look in the folders above it. */
export function installedPath({ folder, packageFolder }: RepositoryLayout, reference: string): string {
  const home = holding(INSTALLED, upFrom(folder)) ?? packageFolder;
  return reference.replace(INSTALLED, pathFrom(folder, home, INSTALLED));
}
