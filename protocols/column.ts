import { resolve } from 'node:path';
import { shortDigest } from '../core/digest.js';
import { InputError } from '../core/errors.js';
import type { Chat } from '../core/session/chat.js';
import { type Chats, READER } from '../core/session/recorder.js';
import type { AgentTemplates, Speakers } from '../core/session/speaker.js';
import { overrideTemplates, type Templates } from '../core/session/templates.js';
import { type BaseTranscript, TRANSCRIPT_VERSION } from '../core/transcript/schema.js';
import { validate } from '../core/validate.js';
import { isRecord, readYamlFile } from '../files/documents.js';
import type { WrittenTest } from '../host/test.js';
import type { ChatPool, RunOptions } from '../models/chat/pool.js';
import { type Occupant, occupantOf } from '../models/occupant.js';
import { builtInTemplates } from '../models/templates.js';
import type { CommonConfig } from './common-config.js';
import { LIVE_PROTOCOLS, type LiveProtocol } from './index.js';
import type { Occasion } from './protocol.js';
import { modelUnderTest, type Seating } from './seating.js';
import { stepsWantedIn } from './wanted-steps.js';
import type { Host } from '../host/environment.js';

export interface CastMember {
  id: string;
  pinned: boolean;
  occupant: Occupant;
}

/** One provider of a config: a protocol, with its settings checked and its seats filled. */
export interface Column {
  id: string;
  config: CommonConfig;
  seating: Seating[];
  /** All whose `Chats` a debate needs: the seats, and the reader if a seat has use for one. */
  cast: CastMember[];
  prepare(
    test: WrittenTest,
    when: Pick<BaseTranscript, 'repeat' | 'run'> & Pick<Occasion, 'exhaustive'>,
  ): (chats: Chats) => Promise<BaseTranscript>;
}

/** One file may hold the prompts of several protocols. */
export function templatesOf(prompts: string | undefined, basePath: string): Templates {
  if (prompts === undefined) return builtInTemplates();
  const path = resolve(basePath, prompts.replace(/^file:\/\//, ''));
  const openSections = LIVE_PROTOCOLS.flatMap(({ live }) => Object.entries(live.openSections ?? {}));
  return overrideTemplates(builtInTemplates(), readYamlFile(path), path, Object.fromEntries(openSections));
}

/** What a judge is told, as far as `templates` differ from ours. */
export function judgePromptsOf(templates: Templates): BaseTranscript['judgePrompts'] {
  const told = ({ judge, shared }: Templates): Record<string, string> => ({ ...judge, retry: shared.retry });
  const ours = told(builtInTemplates());
  const own = Object.entries(told(templates)).filter(([key, text]) => text !== ours[key]);
  return own.length > 0 ? Object.fromEntries(own) : undefined;
}

const AGENT_OPTIONS = ['system', 'replies', 'input', 'stateful', 'parse'];

function homeOf(key: string): string | undefined {
  return AGENT_OPTIONS.includes(key)
    ? `\`${key}\` belongs to an agent: model: { agent: <the model>, ${key}: ... }`
    : undefined;
}

function castOf(seating: Seating[], { reader }: CommonConfig, host: Host): CastMember[] {
  const seats = seating.map(({ seat: { id, pinned }, occupant }) => ({ id, pinned, occupant }));
  if (reader === undefined || !seating.some(({ occupant }) => occupant.needsReader)) return seats;
  return [...seats, { id: READER, pinned: true, occupant: occupantOf(reader, host) }];
}

function speakersOf(chats: Chats, cast: CastMember[], { language }: CommonConfig, templates: AgentTemplates): Speakers {
  const member = (wanted: string): CastMember | undefined => cast.find(({ id }) => id === wanted);
  const reader = member(READER) && chats(READER);
  return (seat) => ({ chat: chats(seat), manner: member(seat)?.occupant.manner, reader, language, templates });
}

/** Puts the language and the reader into the fingerprint. A column with neither keeps the one that it has. */
function withSetUp(
  transcript: BaseTranscript,
  cast: CastMember[],
  { language }: CommonConfig,
  templates: AgentTemplates,
): BaseTranscript {
  const reader = cast.find(({ id }) => id === READER)?.occupant;
  return {
    ...transcript,
    settings: {
      ...transcript.settings,
      ...(language && { language }),
      ...(reader && { reader: `${reader.name}@${shortDigest([reader.identity, templates.reader])}` }),
    },
    ...(language && { prompts: shortDigest([transcript.prompts, templates.language]) }),
  };
}

function withDefaulted(transcript: BaseTranscript, config: CommonConfig, written: unknown): BaseTranscript {
  const holds = (options: unknown, name: string): boolean => isRecord(options) && options[name] !== undefined;
  const defaulted = Object.keys(transcript.settings).filter((name) => holds(config, name) && !holds(written, name));
  return defaulted.length > 0 ? { ...transcript, defaulted } : transcript;
}

export function columnOf({ name, live }: LiveProtocol, written: unknown, host: Host): Column {
  const subject = `The ${name} config`;
  const config = validate(live.config, written, subject, homeOf);
  const templates = templatesOf(config.prompts, host.basePath) as AgentTemplates;
  let seating: Seating[];
  let cast: CastMember[];
  try {
    seating = live.seating(config, host);
    cast = castOf(seating, config, host);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${subject}: ${error.message}`) : error;
  }
  // How an agent is addressed is part of the agent, so one in prose can be set against a model in JSON.
  const seats = seating.map(({ seat }) =>
    seat.agent ? { ...seat, identity: shortDigest([seat.identity, templates.prose, templates.oneText]) } : seat,
  );
  const model = modelUnderTest(seats);
  const fixed = { version: TRANSCRIPT_VERSION, model, seats, judgePrompts: judgePromptsOf(templates) } as const;
  return {
    id: `social-lab:${name}:${model}`,
    config,
    seating,
    cast,
    prepare(test, { exhaustive, ...when }) {
      const header = { ...fixed, ...when, started: new Date().toISOString() };
      const wantedSteps = stepsWantedIn(test.metadata);
      const hold = live.prepare(config, test, { header, templates, host, wantedSteps, exhaustive });
      return async (chats) => {
        const held = await hold(speakersOf(chats, cast, config, templates));
        return withDefaulted(withSetUp(held, cast, config, templates), config, written);
      };
    },
  };
}

/** Opens every model first, so that a missing key is found before any call. */
export async function openCast(cast: CastMember[], pool: ChatPool, run: RunOptions): Promise<Chats> {
  const chats = new Map<string, Chat>();
  for (const { id, pinned, occupant } of cast) chats.set(id, await occupant.open(pool, { ...run, pinned }));
  return (id) => chats.get(id) as Chat;
}
