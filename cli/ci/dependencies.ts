import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import type { Rehearsal } from '../../analysis/plan/rehearsal.js';
import { readYamlFile } from '../../files/documents.js';
import type { Suite } from '../../host/suite.js';
import { isAgent } from '../../models/agent/spec.js';

export interface Dependencies {
  /** The files and folders that the suite names, and the config itself. */
  paths: string[];
  /** It runs a user's code, or names files in a way that cannot be followed. So any file may matter. */
  isOpen: boolean;
}

const LONGEST_PATH = 1000;
/** What we read as data, and that so can import nothing. A folder has no ending. */
const DATA = /(?:\.(?:ya?ml|json[l5]?|[ct]sv|txt|md)|[\\/][^.\\/]+)$/i;
/** Another package may be one of this repository, and a pattern or a template may name any file. */
const UNFOLLOWED = /^package:(?!promptfoo-social-lab:)|^file:\/\/.*[*{]/;

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** Any text of the config or its tests that names something on disk counts. One too many costs only a run. */
export function dependenciesOf(config: string, suite: Suite, rehearsals: Rehearsal[]): Dependencies {
  const { basePath } = suite.host;
  const texts = [...new Set(textsIn([readYamlFile(config), suite.columns]))].filter(
    (text) => text.trim() !== '' && text.length < LONGEST_PATH,
  );
  const named = texts
    .flatMap((text) => [text, text.replace(/^\w+:(?:\/\/)?/, '').replace(/:\w+$/, '')])
    .filter(Boolean)
    .map((text) => resolve(basePath, text))
    .filter((path) => !path.split(sep).includes('node_modules') && existsSync(path))
    .filter((path) => !suite.outputs.some((output) => resolve(output) === path || resolve(basePath, output) === path));
  const leadsOn = (path: string): boolean =>
    !DATA.test(path) || (/\.(?:ya?ml|json)$/i.test(path) && readFileSync(path, 'utf8').includes('file://'));
  const hasAgent = rehearsals.some(
    ({ seats, loads }) => seats.some(({ agent }) => agent) || loads.some(({ spec }) => isAgent(spec)),
  );
  return {
    paths: [...new Set([resolve(config), ...named].flatMap((path) => [path, realpathSync(path)]))],
    isOpen: hasAgent || texts.some((text) => UNFOLLOWED.test(text)) || named.some(leadsOn),
  };
}
