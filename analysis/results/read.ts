import { otherAgentOf } from '../../assertions/in-test.js';
import { shownName } from '../../core/credentials.js';
import { InputError } from '../../core/errors.js';
import { groupBy } from '../../core/stats/group-by.js';
import { listSome, oneLine, quoted, shorten } from '../../core/text/plain.js';
import { savedTestOf } from '../../host/results/saved.js';
import { forEachRow, streamSavedRows } from '../../host/results/stream.js';
import { LIVE_PROTOCOLS, type Transcript } from '../../protocols/index.js';
import { setChanceMatchesApart } from './copies.js';
import { COVERAGE } from './described.js';
import { compact, SharedValues, ViewSample } from './memory.js';
import { publishable } from './publishable.js';
import { caseKey, columnCaseKey, compareText, type Row } from './row.js';
import { nameRuns, type RowsOfFile } from './runs.js';
import { mismatchesOf, mismatchText, scorerName } from './setup.js';
import { rowOf, transcriptOfSaved } from './to-row.js';
import { viewOf } from './view.js';
import { type ResultRow } from '../../host/results/result-row.js';

export interface ReadOptions<Kept> {
  /** Transcripts are dropped as they are read. What this returns of one stays with its row. */
  keep?: (transcript: Transcript, row: Row) => Kept;
  /** The files are runs to be seen as a series, so a column may change its model. */
  overTime?: boolean;
  /** False saves the work of each row's `view`, which a baseline and a gate quote from. */
  views?: boolean;
  /** False drops the scores by turn, quotes and verdicts from `details`, which saves a third of a row's memory. A `view` keeps the first. */
  turns?: boolean;
}

export type RowWith<Kept> = Row & { kept?: Kept };

const NO_TURNS = { perTurn: {}, evidence: undefined, episodes: undefined, verdicts: undefined };

const identityOf = (row: Row): string => `${columnCaseKey(row)}\n${row.id}`;

type SavedRows = AsyncIterable<ResultRow> | Iterable<ResultRow>;

/** The rows of our own columns. */
async function debatesIn(
  name: string,
  savedRows: SavedRows,
  finish: (row: Row, transcript?: Transcript) => void,
): Promise<RowsOfFile> {
  const rows: Row[] = [];
  const ourColumns = new Set<string>();
  await forEachRow(name, savedRows, async (saved) => {
    const whole = transcriptOfSaved(saved);
    const transcript = whole && publishable(whole);
    const row = compact(await rowOf(saved, transcript));
    finish(row, transcript);
    if (transcript || savedTestOf(saved).isOurs) ourColumns.add(row.column);
    rows.push(row);
  });
  if (ourColumns.size === 0) {
    const providers = LIVE_PROTOCOLS.map((protocol) => protocol.name).join(', ');
    throw new InputError(
      `${name} holds no trials. Run an eval whose provider is package:promptfoo-social-lab:${providers} or Replay.`,
    );
  }
  return { name, rows: rows.filter((row) => ourColumns.has(row.column)) };
}

function requireDistinct(files: RowsOfFile[]): void {
  const shards = files.map((file) => ({ ...file, debates: new Set(file.rows.map(identityOf)) }));
  // Debates that failed before any call have only their place in the run, and two runs can fail alike.
  for (const shard of shards.filter(({ rows }) => rows.some(({ setup }) => setup))) {
    const twin = shards.find(
      (other) => other !== shard && shard.rows.every((row) => other.debates.has(identityOf(row))),
    );
    if (!twin) continue;
    throw new InputError(
      `Every trial in ${shard.name} is also in ${twin.name}, so the same shard was given twice. Name each shard once, and check that none is missing.`,
    );
  }
}

/** Of the copies of one debate, the one that got furthest counts. */
function withoutCopies(rows: Row[]): Row[] {
  const scored = (row: Row): number => Object.keys(row.scores).length;
  return [...groupBy(rows, identityOf).values()].map((copies) => {
    const [best] = copies.sort(
      (a, b) => (b.scores[COVERAGE] ?? 0) - (a.scores[COVERAGE] ?? 0) || scored(b) - scored(a),
    );
    const [replayed, stored] = [copies.every((copy) => copy.replayed), copies.every((copy) => copy.stored)];
    return Object.assign(best, { copies: copies.length, replayed, stored });
  });
}

function requireOneSetup(column: string, rows: Row[], { overTime }: ReadOptions<unknown>): void {
  const first = rows.find((row) => row.setup)?.setup ?? {};
  // What only some rows tell: the scorers, and the text of each case.
  const seen = new Map<string, string>();
  for (const row of rows.filter(({ setup }) => setup)) {
    const told: [field: string, value: string][] = overTime ? [] : [['model', row.model ?? '']];
    for (const { assertion, agent, scorer } of [...row.details, ...row.otherDetails]) {
      if (scorer)
        told.push([`${assertion}.scorer${otherAgentOf({ agent }) ? ` of the ${agent}` : ''}`, scorerName(scorer)]);
    }
    // These may change between runs, and the summary says so. Within one run, they are two providers.
    const configs = Object.entries(row.observed ?? {}).filter(([field]) => field.endsWith('.config'));
    for (const [field, config] of [...configs, ['the config or source under test', row.subjectIdentity]]) {
      if (config) told.push([`${field}, in the run ${row.runName}`, String(config)]);
    }
    if (row.briefing) told.push([`the text of ${oneLine(caseKey(row))}`, row.briefing]);
    const differences = row.setup === first ? [] : mismatchesOf(first, row.setup ?? {});
    for (const [field, value] of told) {
      const earlier = seen.get(field) ?? value;
      if (earlier !== value) differences.push({ field, first: earlier, second: value });
      seen.set(field, earlier);
    }
    if (differences.length > 0) {
      throw new InputError(
        `Two set-ups share the label "${shorten(column)}". They differ in ${differences.map(mismatchText).join(', ')}. Give each provider its own label, and pass together only the shards of one run. To see a model change between runs, use summary --by run or report --over-time.`,
      );
    }
  }
}

/** Rows come out in one order, whatever order the files and their rows were in. */
async function read<Kept>(
  sources: [name: string, rows: SavedRows][],
  options: ReadOptions<Kept>,
): Promise<RowWith<Kept>[]> {
  const [shared, sample] = [new SharedValues(), new ViewSample()];
  const finish = (row: RowWith<Kept>, transcript?: Transcript): void => {
    shared.apply(row);
    if (!transcript) return;
    if (options.keep) row.kept = options.keep(transcript, row);
    if (options.views !== false) {
      row.view = viewOf(transcript, row);
      sample.add(row);
    }
    if (options.turns === false) for (const details of row.details) Object.assign(details, NO_TURNS);
  };
  const shards: RowsOfFile[] = [];
  for (const [name, savedRows] of sources) shards.push(await debatesIn(name, savedRows, finish));
  sample.trim();
  requireDistinct(shards);

  const counted = new Set(withoutCopies(shards.flatMap((shard) => shard.rows)));
  nameRuns(shards.map(({ name, rows }) => ({ name, rows: rows.filter((row) => counted.has(row)) })));
  setChanceMatchesApart([...counted]);
  const sorted = [...groupBy(counted, caseKey)]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([, repeats]) => repeats.sort((a, b) => compareText(a.id, b.id)));
  return [...columnsOf(sorted)].flatMap(([column, members]) => {
    requireOneSetup(column, members, options);
    return members;
  });
}

/** Rows by label, in the order of the config. */
export function columnsOf<Item extends { column: string; columnIndex?: number }>(
  rows: readonly Item[],
): Map<string, Item[]> {
  const columns = [...groupBy(rows, (row) => row.column)].map(([label, members]) => ({
    label,
    members,
    place: members.reduce((least, { columnIndex = 0 }) => Math.min(least, columnIndex), Infinity),
  }));
  columns.sort((a, b) => a.place - b.place || compareText(a.label, b.label));
  return new Map(columns.map(({ label, members }) => [label, members]));
}

export const labelsOf = (columns: { label: string }[]): string =>
  listSome(
    columns.map(({ label }) => quoted(label)),
    30,
  );

export function columnNamed<Item extends { label: string }>(columns: Item[], label: string): Item {
  const column = columns.find((each) => each.label === shownName(label));
  if (!column)
    throw new InputError(`No column has the label ${quoted(shownName(label))}. Choose one of: ${labelsOf(columns)}.`);
  return column;
}

/**
 * The debates in promptfoo's JSON or JSONL output. Several files are shards of one run. Columns of other providers are
 * left out, and rows built from the same stored calls count once.
 */
export async function readResults<Kept = never>(
  paths: string | readonly string[],
  options: ReadOptions<Kept> = {},
): Promise<RowWith<Kept>[]> {
  return read(
    [paths].flat().map((path) => [path, streamSavedRows(path)]),
    options,
  );
}

/** The same, for the results that promptfoo's `evaluate` returns or hands to an extension. */
export async function rowsOfResults<Kept = never>(
  results: Iterable<ResultRow>,
  options: ReadOptions<Kept> = {},
): Promise<RowWith<Kept>[]> {
  return read([['The eval', results]], options);
}
