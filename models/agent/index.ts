import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { shortDigest } from '../../core/digest.js';
import { InputError } from '../../core/errors.js';
import { validate } from '../../core/validate.js';
import { readStoredText } from '../../files/documents.js';
import type { Occupant } from '../occupant.js';
import { fileDigest, sourceFilesOf } from '../source.js';
import type { Host } from '../spec.js';
import { loadParse, type Parse, type ParseFile, withParse } from './parse.js';
import { type AgentSpec, systemSchema } from './spec.js';

const FILE = /^file:\/\//;

function systemOf(written: string | undefined, { basePath }: Host): string | undefined {
  if (written === undefined || !FILE.test(written)) return written;
  const path = resolve(basePath, written.replace(FILE, ''));
  return validate(systemSchema, readStoredText(path).replace(/\r\n?/g, '\n'), `system: ${path}`);
}

function parseFileOf(written: string, { basePath }: Host): ParseFile {
  const [, file = '', name] = /^(.+?)(?::(\w+))?$/.exec(written.replace(FILE, '')) ?? [];
  const path = resolve(basePath, file);
  if (!existsSync(path)) throw new InputError(`parse: ${path}: no such file. Check the path.`);
  return { path, name };
}

/** The agent around `inner`, which is what its `agent` key names. */
export function agentOf(spec: AgentSpec, inner: Occupant, host: Host): Occupant {
  const manner = {
    system: systemOf(spec.system, host),
    delivery: { prose: spec.replies === 'prose', oneText: spec.input === 'text', newInstance: spec.stateful === true },
  };
  const file = spec.parse === undefined ? undefined : parseFileOf(spec.parse, host);
  const parseSource = file && [file.name, sourceFilesOf(`file://${file.path}`, host.basePath).map(fileDigest)];
  let parse: Promise<Parse> | undefined;
  return {
    ...inner,
    identity: shortDigest([inner.identity, manner, parseSource]),
    manner,
    needsReader: manner.delivery.prose || file !== undefined,
    async open(pool, run) {
      const chat = await inner.open(pool, run);
      return file ? withParse(chat, await (parse ??= loadParse(file))) : chat;
    },
  };
}
