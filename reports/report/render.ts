import { extname, join } from 'node:path';
import { gateRows } from '../../analysis/gate/gate.js';
import type { GateOptions } from '../../analysis/gate/policy.js';
import { correctionFor } from '../../analysis/ratings/correction.js';
import { readRatings } from '../../analysis/ratings/records.js';
import type { RankingOptions } from '../../analysis/ranking/result.js';
import { columnsOf, readResults } from '../../analysis/results/read.js';
import type { Row } from '../../analysis/results/row.js';
import { runsOf } from '../../analysis/results/runs.js';
import type { GateResult } from '../../analysis/gate/result.js';
import { quoted } from '../../core/text/plain.js';
import { InputError } from '../../core/errors.js';
import { correctionBlocks } from '../text/correction.js';
import { gateMarkdown } from '../text/gate.js';
import { buildReport } from './build.js';
import { tidyCsvOf } from './csv.js';
import type { DebateRecord, Report } from './data.js';
import { outliner } from './debate.js';
import { gateViewOf } from './gate-view.js';
import { htmlOf } from './html.js';
import { markdownOf } from './markdown.js';
import { overTimeOf } from './over-time.js';
import { ratingsViewOf } from './ratings-view.js';
import { selectTranscripts } from './selection.js';
import { Shelf, type ShelfPlace } from './shelf.js';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../../files/paths.js';
import type { Figure } from './figure.js';
import { heading, label, list } from '../text/document.js';
import { asLatex, chunks } from '../text/latex.js';
import { ratingsBlocks } from '../text/ratings.js';
import { scoreTableBlocks } from './blocks.js';

/** With the count that each part repeats, a table then fits the width of a page. */
const SCORES_PER_TABLE = 3;

/** The report's tables, for a paper. */
function latexOf({ chapters, gate, ratings, corrections = [], overTime, scores, sources, caveats }: Report): string {
  return asLatex([
    list([...sources, ...caveats]),
    ...(gate ? [heading(gate.headline), ...gate.replaced, ...gate.blocks] : []),
    ...corrections.flat(),
    ...(overTime ? [heading('The runs'), overTime.runs] : []),
    ...chapters.flatMap(({ title, tables }) => [
      heading(title),
      ...tables.flatMap((whole) => [
        label(`${whole.title}. Means with 95% intervals`),
        ...chunks(whole.metrics, SCORES_PER_TABLE).flatMap((metrics) =>
          scoreTableBlocks({ ...whole, metrics }, scores),
        ),
      ]),
    ]),
    ...(ratings ? [heading('Ratings'), ...ratingsBlocks(ratings)] : []),
  ]);
}

const LONGEST_NAME = 60;

/** Each chart as an SVG file in `folder`, drawn by the page's own code. */
async function figureFilesOf(report: Report, folder: string): Promise<{ path: string; content: string }[]> {
  const bundle = pathToFileURL(packagePath('dist/reports/page/figure-file.js')).href;
  const { svgFileOf } = (await import(bundle)) as { svgFileOf: (figure: Figure) => string };
  const figures = [
    ...report.chapters.flatMap(({ kind, figures: own }) =>
      own.map((figure) => ({ ...figure, id: `${kind}-${figure.id}` })),
    ),
    ...(report.overTime?.figures ?? []),
    ...(report.ratings ? [report.ratings.figure] : []),
  ];
  const taken = new Map<string, number>();
  return figures.map((figure) => {
    // An id may hold the name of a tag or of a score, which users choose.
    const name = [...figure.id.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')].slice(0, LONGEST_NAME).join('');
    const count = (taken.get(name) ?? 0) + 1;
    taken.set(name, count);
    return { path: join(folder, `${name}${count > 1 ? `_${count}` : ''}.svg`), content: svgFileOf(figure) };
  });
}

export interface ReportOptions extends RankingOptions {
  /** The ending of each chooses its format. */
  output?: string[];
  /** A folder, for each chart as SVG. */
  figures?: string;
  /** Files from `ratings import`. */
  ratings?: string[];
  /** Puts the gate's verdict at the top. */
  gate?: GateOptions;
  /** Shows the runs as a series. */
  overTime?: boolean;
  /** The label of the column that the others are set against. */
  reference?: string;
  /** The room for transcripts in the page. */
  transcriptMegabytes: number;
}

type Write = (path: string, content: string | Iterable<string | Buffer>) => Promise<void>;

const FORMATS = ['.html', '.md', '.csv', '.tex'] as const;

function formatOf(path: string): (typeof FORMATS)[number] {
  const format = FORMATS.find((ending) => ending === extname(path).toLowerCase());
  if (format) return format;
  throw new InputError(`${path} names no format that a report has. End it in one of: ${FORMATS.join(', ')}.`);
}

function* recordsOn(shelf: Shelf, slots: Map<string, ShelfPlace>): Generator<[string, Buffer]> {
  for (const [id, slot] of slots) yield [id, shelf.take(slot)];
}

/** Pooled with the runs before it, a change in the last one would be watered down. */
function gateLastRun(rows: Row[], options: GateOptions): GateResult {
  const last = [...columnsOf(rows).values()].flatMap((column) => runsOf(column).slice(-1));
  const result = gateRows(
    last.flatMap((run) => run.rows),
    options,
  );
  const note = `This verdict is on the last run alone: ${[...new Set(last.map(({ run }) => quoted(run)))].join(', ')}.`;
  return { ...result, warnings: [note, ...result.warnings], verdictWarnings: [note, ...result.verdictWarnings] };
}

async function writeFrom(
  shelf: Shelf,
  results: string[],
  options: ReportOptions,
  write: Write,
): Promise<string | undefined> {
  const outputs = (options.output ?? []).map((path) => ({ path, format: formatOf(path) }));
  const rated = options.ratings?.map(readRatings) ?? [];
  const [ratings, second] = rated.filter((each) => 'pairs' in each);
  if (second) throw new InputError('--ratings names two files that rate pairs of answers. A report shows one.');
  const { overTime, reference, rankBy, worse } = options;
  const debates = await readResults(results, { keep: outliner(shelf), overTime, views: options.gate !== undefined });
  const verdict = options.gate && (overTime ? gateLastRun : gateRows)(debates, options.gate);
  const built = buildReport(debates, { reference, rankBy, worse, by: overTime ? 'run' : undefined });
  const { report, subsets } = built;
  const slots = new Map(
    report.debates.flatMap(({ id }, index) => {
      const slot = built.debates[index]?.kept?.slot;
      return slot ? [[id, slot]] : [];
    }),
  );
  const explained = verdict && gateViewOf(verdict, built);
  report.gate = explained?.view;
  for (const chapter of report.chapters) {
    // A ranking has other levels than a gate, so it might seem to deny the verdict on the same two columns.
    const labels = chapter.scoreboard.rows.map(({ model }) => model);
    const isJudged =
      labels.length === 2 &&
      verdict?.comparisons.some(({ baseline, candidate }) =>
        labels.every((each) => [baseline.label, candidate.label].includes(each)),
      );
    if (isJudged) chapter.answer = undefined;
  }
  report.oldDebates = explained?.old.map(({ entry }) => entry);
  report.overTime = overTime ? overTimeOf(built) : undefined;
  report.ratings = ratings && ratingsViewOf(ratings, built);
  report.corrections = rated.flatMap((each) =>
    'pairs' in each ? [] : [correctionBlocks(correctionFor(debates, each))],
  );
  const { held, leftOut } = selectTranscripts(built, slots, options.transcriptMegabytes * 1e6);
  for (const { entry, record } of explained?.old ?? []) held.set(entry.id, shelf.add(record));

  const recordOf = (id: string): DebateRecord | undefined => {
    const slot = slots.get(id);
    return slot && (JSON.parse(shelf.take(slot).toString()) as DebateRecord);
  };
  const render = {
    '.html': () => htmlOf({ ...report, leftOut }, subsets.toJSON(), recordsOn(shelf, held)),
    '.md': () => markdownOf(report, recordOf, verdict && gateMarkdown(verdict)),
    '.csv': () => tidyCsvOf(debates),
    '.tex': () => latexOf(report),
  };
  for (const { path, format } of outputs) await write(path, render[format]());
  const figures = options.figures === undefined ? [] : await figureFilesOf(report, options.figures);
  for (const { path, content } of figures) await write(path, content);
  return outputs.some(({ format }) => format === '.html') ? leftOut : undefined;
}

/** Writes each file that was asked for, and returns what the person who asked should know. */
export async function writeReports(
  results: string[],
  options: ReportOptions,
  write: Write,
): Promise<string | undefined> {
  const shelf = new Shelf();
  try {
    return await writeFrom(shelf, results, options, write);
  } finally {
    shelf.close();
  }
}
