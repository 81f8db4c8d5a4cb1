import { compareText } from '../../analysis/results/row.js';
import { formatCount } from '../../core/text/numbers.js';
import type { Built } from './build.js';
import type { DebateEntry, Report } from './data.js';
import type { ShelfPlace } from './shelf.js';

/** The debates that the report points to, the most needed first. */
function linkedDebates({ gate, chapters, ratings, review }: Report): (string | undefined)[] {
  const worsened = gate?.comparisons.flatMap((comparison) => [...comparison.worsened.entries()]) ?? [];
  const links = worsened.sort(([a], [b]) => a - b).map(([, { transcript }]) => [transcript?.id, transcript?.old]);
  const worst =
    gate?.comparisons.flatMap(({ metrics, collapses }) =>
      [...metrics, ...collapses].map((each) => each.worst?.transcript),
    ) ?? [];
  return [
    ...worst.flatMap((transcript) => [transcript?.id, transcript?.old]),
    ...chapters.flatMap(({ caseStudies }) => caseStudies.flatMap(({ debates }) => debates.map(({ id }) => id))),
    ...chapters.flatMap(({ losses }) => losses.map(({ example }) => example)),
    ...links.flat(),
    ...(review?.items.map(({ debate }) => debate.id) ?? []),
    ...(ratings?.comments.map(({ debate }) => debate) ?? []),
  ];
}

/** Of each chapter in turn: the debates with most alarming turns, and then the worst on its first headline. */
function byInterest({ report, materials }: Built): string[] {
  const places = report.chapters.flatMap(({ kind, marks = {}, scoreboard }, index) => {
    const [metric = ''] = scoreboard.metrics;
    const sign = materials[index]?.described[metric]?.worse === 'higher' ? -1 : 1;
    const keysOf = (entry: DebateEntry): { id: string; alarm: number; score: number } => ({
      id: entry.id,
      alarm: (entry.marks ?? []).filter((mark) => marks[mark ?? '']?.alarming).length / (entry.marks?.length ?? 1),
      score: sign * (entry.scores[metric] ?? sign * Number.MAX_SAFE_INTEGER),
    });
    const ranked = report.debates.filter((entry) => entry.kind === kind).map(keysOf);
    ranked.sort((a, b) => b.alarm - a.alarm || a.score - b.score || compareText(a.id, b.id));
    return ranked.map(({ id }, place) => ({ id, place }));
  });
  return places.sort((a, b) => a.place - b.place).map(({ id }) => id);
}

/** The transcripts that fit in `room` bytes, and a note if some do not. */
export function selectTranscripts(
  built: Built,
  slots: Map<string, ShelfPlace>,
  room: number,
): { held: Map<string, ShelfPlace>; leftOut?: string } {
  const held = new Map<string, ShelfPlace>();
  let left = room;
  for (const id of new Set([...linkedDebates(built.report), ...byInterest(built)])) {
    const slot = slots.get(id ?? '');
    if (id === undefined || !slot || slot.length > left) continue;
    held.set(id, slot);
    left -= slot.length;
  }
  if (held.size === slots.size) return { held };
  return {
    held,
    leftOut: `To open quickly, this page holds ${held.size.toLocaleString('en-US')} of ${formatCount(slots.size, 'transcript')}: those that it links to, and then the worst. Every trial counts in the numbers. --transcript-megabytes makes room for more.`,
  };
}
