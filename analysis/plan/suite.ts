import { InputError } from '../../core/errors.js';
import { readYamlFile } from '../../files/documents.js';
import { type Suite, suiteIn } from '../../host/suite.js';
import { LIVE_PROTOCOLS } from '../../protocols/index.js';

const EXPORTS = {
  providers: LIVE_PROTOCOLS.map(({ name }) => name),
  generators: [...new Set(LIVE_PROTOCOLS.map(({ live }) => live.generator))],
};

export function suiteOf(document: unknown, path: string): Suite {
  return suiteIn(document, path, EXPORTS);
}

export function readSuite(path: string): Suite {
  if (!/\.(ya?ml|json)$/i.test(path)) throw new InputError(`${path}: plan, check and try read a YAML or JSON config.`);
  return suiteOf(readYamlFile(path), path);
}
