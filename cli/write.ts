import { accessSync, constants, existsSync, mkdtempSync, rmdirSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError, messageOf } from '../core/errors.js';
import { tell } from './child/channel.js';

function unwritable(path: string, error: unknown): InputError {
  return new InputError(`${path} cannot be written (${messageOf(error)}). Name another place.`);
}

/** Permissions do not tell all, so something is made in the nearest folder that exists. */
function tryFolderOf(path: string): void {
  const folder = dirname(resolve(path));
  if (existsSync(folder)) rmdirSync(mkdtempSync(join(folder, '.social-lab-')));
  else tryFolderOf(folder);
}

/** Refuses an output that cannot be written, or that would replace one of `inputs`. */
export function requireWritable(output: string, inputs: (string | undefined)[]): void {
  try {
    if (statSync(output, { throwIfNoEntry: false })) accessSync(output, constants.W_OK);
    else return tryFolderOf(output);
  } catch (error) {
    throw unwritable(output, error);
  }
  const existing = statSync(output, { bigint: true });
  if (existing.isDirectory()) throw new InputError(`${output} is a folder. Name a file.`);
  const isOutput = (input: string | undefined): boolean => {
    const stats = input === undefined ? undefined : statSync(input, { throwIfNoEntry: false, bigint: true });
    return stats?.ino === existing.ino && stats.dev === existing.dev;
  };
  if (inputs.some(isOutput)) throw new InputError(`Writing ${output} would replace an input. Name a new file.`);
}

/** The same for all the outputs of a command, no two of which may be one file. */
export function requireAllWritable(outputs: (string | undefined)[], inputs: (string | undefined)[]): void {
  const paths = outputs.filter((path) => path !== undefined);
  const twice = paths.find((path, place) => paths.findIndex((other) => resolve(other) === resolve(path)) < place);
  if (twice) throw new InputError(`${twice} is named for two outputs. Give each a file of its own.`);
  for (const path of paths) requireWritable(path, inputs);
}

/** For `replace`, which puts a new file in the place of the old. */
export function requireReplaceable(output: string, inputs: (string | undefined)[]): void {
  requireWritable(output, inputs);
  try {
    if (existsSync(output) && !statSync(output).isFile()) throw new Error('it is no ordinary file');
    tryFolderOf(output);
  } catch (error) {
    throw unwritable(output, error);
  }
}

async function saved(path: string, save: () => Promise<void>): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await save();
  } catch (error) {
    throw unwritable(path, error);
  }
}

type Content = string | Iterable<string | Buffer> | AsyncIterable<string>;

/** For a file that a later one is meant to replace. */
export function writeQuietly(path: string, content: Content): Promise<void> {
  return saved(path, () => writeFile(path, content));
}

export async function write(path: string, content: Content): Promise<void> {
  await writeQuietly(path, content);
  tell(`Wrote ${path}`);
}

/** For a file that cannot be made again: the old one stays whole until the new one is. */
export async function replace(path: string, text: string): Promise<void> {
  await saved(path, () => writeFileAtomic(path, text));
  tell(`Wrote ${path}`);
}

export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
