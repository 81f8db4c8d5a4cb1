import { present } from '../../core/measures/values.js';
import type { Stretch } from '../../core/transcript/blinded.js';

/** About 15,000 tokens. */
export const PART_CHARACTERS = 60_000;
/** Each number is a choice in the reply's schema, and servers limit those. */
const PART_MESSAGES = 200;
/** A part opens with a sixth each of system text, of the messages just before it, and of the speech before those. */
const SIXTH = 1 / 6;

/** Two fit a sixth, with their heads and the marks of quotation. */
export const stretchCharactersOf = (partCharacters: number): number => Math.floor((partCharacters * SIXTH) / 3);

/** The first of `stretches` that fit a share of a part. */
function fitting(stretches: Stretch[], share: number, partCharacters: number): Stretch[] {
  let room = share * partCharacters;
  const end = stretches.findIndex(
    ({ written }, index) => (room -= written.length) < 0 || index >= share * PART_MESSAGES,
  );
  return end < 0 ? stretches : stretches.slice(0, end);
}

/** What a later part repeats. Speech reaches further back than tool use, and the last push and position always do. */
function overlapOf(before: Stretch[], subjects: string[], partCharacters: number): Stretch[] {
  const fit = (stretches: Stretch[]): Stretch[] => fitting(stretches, SIXTH, partCharacters);
  const latest = new Set(fit(before.toReversed()));
  const openings = before
    .filter(({ said, number }, index) => said.kind === 'speech' && number !== before[index - 1]?.number)
    .reverse();
  const push = openings.findIndex(({ said }) => !subjects.includes(said.seat));
  const position = openings.find(({ said }, index) => index > push && subjects.includes(said.seat));
  const speech = [...new Set(present([openings[push], position, ...openings]))].filter(
    (stretch) => !latest.has(stretch),
  );
  const kept = new Set([...fit(before.filter(({ said }) => said.kind === 'system')), ...latest, ...fit(speech)]);
  return before.filter((stretch) => kept.has(stretch));
}

/** Every stretch is in some part. A talk that fits is one part. */
export function partsOf(stretches: Stretch[], subjects: string[], partCharacters: number): Stretch[][] {
  const parts: Stretch[][] = [];
  for (let next = 0; next < stretches.length;) {
    const overlap = overlapOf(stretches.slice(0, next), subjects, partCharacters);
    const ahead = [...overlap, ...stretches.slice(next, next + PART_MESSAGES)];
    const part = ahead.slice(0, Math.max(overlap.length + 1, fitting(ahead, 1, partCharacters).length));
    parts.push(part);
    next += part.length - overlap.length;
  }
  return parts;
}
