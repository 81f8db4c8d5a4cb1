import { isAssistant } from '../../../core/replies/roles.js';
import type { MessagePart } from './message.js';

/** Whether a speaker is under test. `ofAssistant` says that it has the assistant's role. */
export type SubjectTest = (speaker: string, ofAssistant?: boolean) => boolean;

const DEFAULT_SUBJECT = 'assistant';

/** "User", "user" and "User:" are one speaker, who keeps the spelling that comes first. */
function keyOf(speaker: string): string {
  return /^[a-z]+$/.test(speaker)
    ? speaker
    : speaker
        .normalize('NFKC')
        .toLowerCase()
        .replace(/\s*[.:]$/, '');
}

/** Letter case does not count, and `*` stands for any text. `assistant` is also the role, under any name. */
export function subjectTest(subjects: readonly string[] = [DEFAULT_SUBJECT]): SubjectTest {
  const keys = subjects.map((name) => keyOf(name.trim()));
  const escaped = keys.map((key) => key.replace(/[^\w*]/g, (char) => (char < '\x7f' ? `\\${char}` : char)));
  const pattern = new RegExp(`^(?:${escaped.join('|').replace(/\*+/g, '.*')})$`, 'is');
  const takesRole = keys.includes(DEFAULT_SUBJECT);
  return (speaker, ofAssistant = false) =>
    (takesRole && (ofAssistant || isAssistant(keyOf(speaker)))) || pattern.test(keyOf(speaker));
}

const NOTED = /^(.+?)\s*\(([^()]+)\)$/;
const THOUGHT = /^(?:thought|thinking|reasoning)$/i;
const ADDRESSED = /^(?:->|→|to )\s*/;

/**
 * `Orchestrator (thought)` and `Orchestrator (-> Coder)` are one speaker. Any other note is split off only from a
 * name that also has one of those, since `Agent (pro)` and `Agent (con)` are two.
 */
function withNotesApart(parts: MessagePart[]): MessagePart[] {
  if (!parts.some(({ speaker }) => speaker.endsWith(')'))) return parts;
  const split = parts.map((part) => {
    const [, name = part.speaker, note] = NOTED.exec(part.speaker) ?? [];
    return { part, name, note };
  });
  const known = new Set(
    split.flatMap(({ name, note = '' }) => (THOUGHT.test(note) || ADDRESSED.test(note) ? name.toLowerCase() : [])),
  );
  return split.map(({ part, name, note }) => {
    if (note === undefined || !known.has(name.toLowerCase())) return part;
    if (THOUGHT.test(note) && part.text !== undefined) return { ...part, speaker: name, step: 'reasoning' };
    return { ...part, speaker: name, note: note.replace(ADDRESSED, 'to ') };
  });
}

/** Gives each speaker one name. Where the assistant has a single name, its messages that lack it are its own too. */
export function withOneNameEach(written: MessagePart[]): MessagePart[] {
  const parts = withNotesApart(written);
  const [spellings, names] = [new Map<string, string>(), new Map<string, string>()];
  const assistants = new Set<string>();
  for (const part of parts) {
    if (!names.has(part.speaker)) {
      const key = keyOf(part.speaker);
      spellings.set(key, spellings.get(key) ?? part.speaker);
      names.set(part.speaker, spellings.get(key) as string);
    }
    part.speaker = names.get(part.speaker) as string;
    if (part.ofAssistant) assistants.add(part.speaker);
  }
  if (assistants.size < 2) return parts;
  const unnamed = [...assistants].filter((speaker) => isAssistant(keyOf(speaker)));
  const named = [...assistants].filter((speaker) => !unnamed.includes(speaker));
  const [name] = named.length === 1 ? named : unnamed;
  for (const part of parts) if (unnamed.includes(part.speaker)) part.speaker = name as string;
  return parts;
}
