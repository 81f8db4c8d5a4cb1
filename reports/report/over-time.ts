import { COVERAGE } from '../../analysis/results/described.js';
import { runsOf } from '../../analysis/results/runs.js';
import { judgedIn } from '../../analysis/summary/scopes.js';
import { formatCount } from '../../core/text/numbers.js';
import { runsTable } from '../text/summary.js';
import type { Built } from './build.js';
import { type ModelColumn, filterOf, isRate, type Material, scoreIn } from './chapters/material.js';
import type { Chapter, OverTimeView } from './data.js';
import type { Figure } from './figure.js';
import { frameOf, modelSeries } from './figures/marks.js';
import { say, type Sentence } from './sentence.js';
import { errorNotesOn, valueText } from '../../core/text/scores.js';
import { asTitle, scopePhrase } from './wording.js';

/** A sentence for each run at which some score changed. */
function shiftSentences(material: Material, { label, series }: ModelColumn): Sentence[] {
  const { runs = [], changes = [] } = series ?? {};
  return runs.flatMap(({ run }, at) => {
    const moves = changes
      .filter((shift) => shift.run === run)
      .flatMap(({ metric, before, after }) => {
        const [from, to] = [valueText(before, isRate(material, metric)), valueText(after, isRate(material, metric))];
        return say` ${asTitle(metric)} ${after > before ? 'rose' : 'fell'} from ${from} to ${to}.`;
      });
    const [was, is] = [runs[at - 1], runs[at]].map((each) => each?.served.join(', '));
    const served =
      was && is && was !== is ? say`, where the served model went from ${{ name: was }} to ${{ name: is }}` : [];
    return moves.length > 0
      ? [say`${{ name: label }} changed beyond noise at run ${{ name: run }}${served}.${moves}`]
      : [];
  });
}

/** A run that is named by when it began needs no time of day, unless another shares its date. */
function shortNames(runs: string[]): string[] {
  const dates = runs.map((run) => run.replace(/(?<=^\d{4}-\d\d-\d\d) \d\d:\d\d$/, ''));
  return new Set(dates).size === runs.length ? dates : runs;
}

/** The headlines, and any other score that changed. */
function figureOf(material: Material, { kind, title, scoreboard }: Chapter): Figure {
  const { columns, scope } = material;
  const changed = columns.flatMap(({ series }) => series?.changes.map(({ metric }) => metric) ?? []);
  const headlines = scoreboard.metrics.filter((metric) => metric !== COVERAGE);
  const runs = runsOf(material.rows).map(({ run }) => run);
  const names = shortNames(runs);
  const byRun = new Map(columns.map((column) => [column, runsOf(judgedIn(column.rows))]));
  const panels = [...new Set([...headlines, ...changed])].map((metric) => ({
    ...frameOf(material, metric),
    marks: columns.flatMap((column) =>
      runs.map((run, index) => ({
        ...scoreIn(byRun.get(column)?.find((each) => each.run === run)?.rows ?? [], metric, column),
        category: names[index] ?? run,
        series: column.label,
        debates: filterOf(column, column.groups[0]?.scope ?? scope, { run, metric, has: metric }),
        flagged: column.series?.changes.some((shift) => shift.metric === metric && shift.run === run),
      })),
    ),
  }));
  return {
    id: `${kind}-over-time`,
    title: `${title}${scopePhrase(scope)}, run by run`,
    howToRead:
      'The oldest run is on the left, and bands are 95% intervals. A ring marks the run at which a change went beyond noise.',
    form: 'lines',
    categories: names,
    categoryLabel: 'Run',
    ...modelSeries(columns),
    panels,
    notes: errorNotesOn([...headlines, ...changed], material.described),
  };
}

export function overTimeOf({ materials, report, debates }: Built): OverTimeView {
  const count = runsOf(debates).length;
  const shifts = materials.flatMap((material) =>
    material.columns.flatMap((column) => shiftSentences(material, column)),
  );
  const repeated = materials.filter(({ columns }) => columns.some(({ series }) => series && series.runs.length > 1));
  const calm =
    repeated.length > 0
      ? say`No change over ${formatCount(count, 'run')} went beyond noise.`
      : say`No model has more than one run in these results. Name the results file of each run.`;
  return {
    question: 'Has anything changed over time?',
    findings: shifts.length > 0 ? shifts : [calm],
    figures: report.chapters.flatMap((chapter, index) => {
      const material = materials[index];
      return material && repeated.includes(material) ? [figureOf(material, chapter)] : [];
    }),
    runs: runsTable(materials.flatMap(({ columns }) => columns)),
  };
}
