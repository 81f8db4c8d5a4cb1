import { spawnSync } from 'node:child_process';
import { relative, resolve, sep } from 'node:path';
import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';

/** Undefined if git fails, or is not installed. */
function git(folder: string, ...args: string[]): string | undefined {
  const options = { cwd: folder, encoding: 'utf8', maxBuffer: LIMITS.documentBytes } as const;
  const { status, stdout } = spawnSync('git', ['--literal-pathspecs', ...args], options);
  return status === 0 ? stdout : undefined;
}

export const headCommit = (folder: string): string | undefined => git(folder, 'rev-parse', '--verify', 'HEAD')?.trim();

/** The repository that a folder lies in. Its paths are absolute. */
export class Repository {
  readonly root: string;

  constructor(folder: string) {
    const root = git(folder, 'rev-parse', '--show-toplevel')?.trim();
    if (!root) throw new InputError(`--since needs git, and ${folder} is in no repository that git can read.`);
    this.root = resolve(root);
  }

  /** Where the checked-out commit left the history of `ref`. */
  baseOf(ref: string): string {
    const base = git(this.root, 'merge-base', '--end-of-options', ref, 'HEAD')?.trim();
    if (base) return base;
    throw new InputError(
      `--since ${ref}: git finds no such commit behind this one. In a shallow clone, fetch more history.`,
    );
  }

  /** The tracked files that differ from the commit. */
  changedSince(commit: string): string[] {
    return this.pathsFrom('diff', '--name-only', '--no-renames', '-z', commit, '--');
  }

  /** Those that git knows nothing of, among and below these paths. */
  untracked(paths: string[]): string[] {
    const inside = paths.filter((path) => isWithin(this.root, path));
    const outside = paths.filter((path) => !inside.includes(path));
    return [...outside, ...(inside.length > 0 ? this.pathsFrom('ls-files', '--others', '-z', '--', ...inside) : [])];
  }

  /** Each tracked file with a digest of its content. */
  contents(): [path: string, digest: string][] {
    const lines = this.output('ls-files', '--stage', '-z').split('\0').filter(Boolean);
    return lines.map((line) => [
      resolve(this.root, line.slice(line.indexOf('\t') + 1)),
      line.slice(0, line.indexOf('\t')),
    ]);
  }

  /** As git writes it: from the root, with slashes. */
  nameOf(path: string): string {
    return relative(this.root, path).replaceAll(sep, '/');
  }

  /** Undefined if the commit has no such file. */
  textAt(commit: string, path: string): string | undefined {
    const name = this.nameOf(path);
    const exists = isWithin(this.root, path) && this.output('ls-tree', commit, '--', name) !== '';
    return exists ? this.output('show', `${commit}:${name}`) : undefined;
  }

  private output(...args: string[]): string {
    const text = git(this.root, ...args);
    if (text === undefined) throw new InputError(`git ${args[0]} failed in ${this.root}. Run it there to see why.`);
    return text;
  }

  private pathsFrom(...args: string[]): string[] {
    const names = this.output(...args)
      .split('\0')
      .filter(Boolean);
    return names.map((name) => resolve(this.root, name));
  }
}

/** Or is that very folder. */
export const isWithin = (folder: string, path: string): boolean => `${path}${sep}`.startsWith(`${folder}${sep}`);
