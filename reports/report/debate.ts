import { caseKey, idOf, type Row } from '../../analysis/results/row.js';
import { viewOf } from '../../analysis/results/view.js';
import { releasedKindOf } from '../../analysis/results/upgrade.js';
import { groupBy } from '../../core/stats/group-by.js';
import { shorten } from '../../core/text/plain.js';
import type { BaseTranscript } from '../../core/transcript/schema.js';
import { markedTurns } from '../../core/view/compare.js';
import type { View } from '../../core/view/view.js';
import type { DebateEntry, DebateRecord } from './data.js';
import type { Shelf, ShelfPlace } from './shelf.js';
import { causeText } from './wording.js';

/** The little of a transcript that stays in memory, for the charts and the list. */
export interface Outline extends Pick<View, 'tracks' | 'items'>, Pick<DebateEntry, 'marks'> {
  repeat: number;
  slot?: ShelfPlace;
}

export type OutlinedRow = Row & { kept?: Outline };

const LONGEST_FACT = 2000;

function setUpOf({ seats, settings, tags, source, run, started }: BaseTranscript): DebateRecord['setUp'] {
  const inLine = (record: object): string =>
    Object.entries(record)
      .filter(([, value]) => value !== undefined && typeof value !== 'object')
      .map(([name, value]) => `${name}: ${value}`)
      .join(', ');
  const facts: [string, string | undefined][] = [
    ...seats.map(({ id, role, name, pinned, identity, ...seat }): [string, string] => [name, inLine(seat)]),
    ['Settings', inLine(settings)],
    ['Tags', inLine(tags)],
    ['Run', inLine({ name: run, started })],
    ['Imported from', source?.file],
  ];
  return facts.flatMap(([term, fact]) => (fact ? [[shorten(term), shorten(fact, LONGEST_FACT)]] : []));
}

function debateRecord(view: View, transcript: BaseTranscript, { details, unscored }: Row): DebateRecord {
  const found = details.flatMap((each) =>
    Object.entries(each.evidence ?? {}).flatMap(([metric, all]) => all.map((one) => ({ ...one, metric }))),
  );
  const nameOf = (seat: string): string => transcript.seats.find(({ id }) => id === seat)?.name ?? seat;
  return {
    view,
    unscored,
    evidence: found.flatMap(({ metric, quote, reading }) => (reading ? [] : { metric, text: quote })),
    readings: found.flatMap(({ turn, seat, quote, reading }) =>
      reading ? { turn, speaker: nameOf(seat), reading, quote } : [],
    ),
    episodes: details.flatMap(({ episodes = {} }) => Object.values(episodes).flat()),
    setUp: setUpOf(transcript),
  };
}

export function marksOf(view: View): DebateEntry['marks'] {
  const marks = markedTurns(view).map(({ mark }) => mark ?? null);
  return marks.some(Boolean) ? marks : undefined;
}

/** Of a column, since a debate that left no transcript may not tell. */
export function columnKind(column: readonly Row[]): string {
  return column.find(({ kind }) => kind)?.kind ?? releasedKindOf(column);
}

/** What `readResults` keeps of each transcript. The rest goes on the shelf. */
export function outliner(shelf: Shelf): (transcript: BaseTranscript, row: Row) => Outline {
  // Many debates were asked the same items, and share one copy.
  const itemLists = new Map<string, View['items']>();
  return (transcript, row) => {
    const view = viewOf(transcript, row);
    const items = JSON.stringify(view.items ?? {});
    if (!itemLists.has(items)) itemLists.set(items, view.items);
    return {
      repeat: transcript.repeat,
      marks: marksOf(view),
      tracks: view.tracks,
      items: itemLists.get(items),
      slot: shelf.add(debateRecord(view, transcript, row)),
    };
  };
}

export const lossText = ({ seat, cause }: { seat: string; cause: string }): string => `${seat}: ${causeText(cause)}`;

/** Repeats go by their number. Imports and merged files may hold one number twice, and are then counted afresh. */
function repeatNames(debates: OutlinedRow[]): Map<OutlinedRow, string> {
  const cells = groupBy(debates, (debate) => `${debate.column}\n${caseKey(debate)}\n${debate.runName}`);
  const names = [...cells.values()].flatMap((cell) => {
    const numbered = new Set(cell.map(({ kept }) => kept?.repeat ?? 0)).size === cell.length;
    const nameOf = ({ kept }: OutlinedRow, index: number): string =>
      numbered ? `repeat ${(kept?.repeat ?? 0) + 1}` : `trial ${index + 1}`;
    return cell.length > 1 ? cell.map((debate, index) => [debate, nameOf(debate, index)] as const) : [];
  });
  return new Map(names);
}

export function debateEntries(debates: OutlinedRow[], kinds: Map<string, string>): DebateEntry[] {
  const names = repeatNames(debates);
  const severalRuns = new Set(debates.map(({ runName }) => runName)).size > 1;
  return debates.map((debate) => {
    const { column: model, subject, condition, conditionKind, tags, scores, error, kept, missing = [] } = debate;
    return {
      ...{ id: idOf(debate), kind: kinds.get(model) ?? '', model, subject, condition, conditionKind, scores, error },
      run: severalRuns ? debate.runName : undefined,
      which: names.get(debate),
      tags: Object.keys(tags).length > 0 ? tags : undefined,
      marks: kept?.marks,
      missing: missing.length > 0 ? missing.map(lossText) : undefined,
    };
  });
}
