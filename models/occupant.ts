import { withoutSecrets } from '../core/credentials.js';
import { shortDigest } from '../core/digest.js';
import { InputError } from '../core/errors.js';
import type { Chat } from '../core/session/chat.js';
import type { Manner } from '../core/session/speaker.js';
import type { Host } from '../host/environment.js';
import { withoutAddress } from '../host/providers/load.js';
import { type AgentSpec, isAgentSpec, type SeatSpec, systemSchema } from './agent/spec.js';
import type { ChatPool, RunOptions } from './chat/pool.js';
import { fileDigest, filesOf, sourceFilesOf } from './source.js';
import { modelFormOf, modelName, type ModelSpec } from './spec.js';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { validate } from '../core/validate.js';
import { readStoredText } from '../files/documents.js';
import { loadParse, type Parse, type ParseFile, withParse } from './agent/parse.js';

/** Whoever sits in a seat, or judges. */
export interface Occupant {
  /** As the transcript names it. */
  name: string;
  /** What else decides how it answers. It is the same on every machine, so that a baseline can hold it. */
  identity: string;
  /** The model whose calls are paid for, if there is one. */
  model?: ModelSpec;
  /** An agent's. */
  manner?: Manner;
  /** Its replies may be words that state no decision. */
  needsReader?: boolean;
  open(pool: ChatPool, run: RunOptions): Promise<Chat>;
}

/** What a config writes in place of a model, for a seat that says fixed lines. */
export const SCRIPTED = 'scripted';

/** Its lines belong to the case, so the protocol recites them and puts them in the case's digest. */
export const SCRIPT: Occupant = {
  name: SCRIPTED,
  identity: shortDigest(SCRIPTED),
  open: () => Promise.resolve(() => Promise.reject(new Error('A script answers no question.'))),
};

export function occupantOf(spec: SeatSpec, host: Host): Occupant {
  return isAgentSpec(spec) ? agentOf(spec, modelOf(spec.agent, host), host) : modelOf(spec, host);
}

function modelOf(spec: ModelSpec, { basePath }: Host): Occupant {
  if (spec === SCRIPTED)
    throw new InputError(`only DualChannel's \`counterpart\` can be "${SCRIPTED}". Name a model here.`);
  const model = modelFormOf(spec);
  const { id = '', config = {} } = model.form === 'promptfoo' ? model : {};
  const settings = withoutAddress(config);
  return {
    name: modelName(spec),
    identity: shortDigest([withoutSecrets(settings), filesOf([id], settings, basePath).map(fileDigest)]),
    model: spec,
    open: (pool, run) => pool.open(spec, run),
  };
}

const FILE = /^file:\/\//;

function systemOf(written: string | undefined, { basePath }: Host): string | undefined {
  if (written === undefined || !FILE.test(written)) return written;
  const path = resolve(basePath, written.replace(FILE, ''));
  return validate(systemSchema, readStoredText(path).replace(/\r\n?/g, '\n'), `system: ${path}`);
}

/** The occupant with more system text, after any that it has. */
export function withSystem(occupant: Occupant, written: string, host: Host): Occupant {
  const { system: own, delivery = { prose: false, oneText: false, newInstance: false } } = occupant.manner ?? {};
  const system = [own, systemOf(written, host)].filter(Boolean).join('\n\n');
  return { ...occupant, identity: shortDigest([occupant.identity, system]), manner: { system, delivery } };
}

function parseFileOf(written: string, { basePath }: Host): ParseFile {
  const [, file = '', name] = /^(.+?)(?::(\w+))?$/.exec(written.replace(FILE, '')) ?? [];
  const path = resolve(basePath, file);
  if (!existsSync(path)) throw new InputError(`parse: ${path}: no such file. Check the path.`);
  return { path, name };
}

/** The agent around `inner`, which is what its `agent` key names. */
function agentOf(spec: AgentSpec, inner: Occupant, host: Host): Occupant {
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
