import { sum } from 'simple-statistics';
import { COVERAGE } from '../../../analysis/results/described.js';
import { compareText, idOf } from '../../../analysis/results/row.js';
import { headlinesOf, unforeseenAmong } from '../../../analysis/summary/headlines.js';
import { inScope } from '../../../analysis/summary/scopes.js';
import { groupBy } from '../../../core/stats/group-by.js';
import { formatCount } from '../../../core/text/numbers.js';
import { sourcesOf } from '../caveats.js';
import type { CaseStudy, Chapter, DebateEntry, Loss } from '../data.js';
import { lossText } from '../debate.js';
import { figuresOf, specsOf } from '../figures/index.js';
import { againstExpense, againstReference } from '../figures/ranking.js';
import { promptBlocks, readingOf } from '../../text/ranking.js';
import { say, type Sentence } from '../sentence.js';
import { causeText } from '../wording.js';
import { type ModelColumn, filterOf, type Material, rangeOf } from './material.js';
import { findingsOf } from './findings.js';
import { firstTable, scopeTable, tablesOf } from './tables.js';

const DEBATES_PER_STUDY = 3;

/** Why replies are missing, by model, seat and cause. The most frequent comes first. */
function lossesOf(columns: ModelColumn[]): Loss[] {
  const losses = columns.flatMap((column) => {
    const found = column.rows.flatMap((row) => (row.missing ?? []).map((missing) => ({ ...missing, row })));
    return [...groupBy(found, lossText)].map(([state, debates]) => {
      const { seat, cause, row } = debates.reduce((worst, each) => (each.count > worst.count ? each : worst));
      return {
        ...{ model: column.label, seat, cause, example: idOf(row) },
        replies: sum(debates.map(({ count }) => count)),
        debates: filterOf(column, 'all', { state }),
        count: debates.length,
      };
    });
  });
  return losses.sort((a, b) => b.replies - a.replies);
}

function caseStudiesOf(
  material: Material,
  studies: Material['spec']['caseStudies'],
  entries: DebateEntry[],
): CaseStudy[] {
  return studies.flatMap(({ title, metric, lowest }) => {
    const [bottom, top] = rangeOf(material, metric);
    // A debate that shows none of a thing is no example of it.
    const none = lowest ? top : bottom < 0 && top > 0 && Number.isFinite(top) ? 0 : bottom;
    const score = ({ scores }: DebateEntry): number => (lowest ? -1 : 1) * (scores[metric] ?? NaN);
    const ranked = entries
      .map((entry) => ({ entry, value: score(entry) }))
      .filter(({ value }) => value > (lowest ? -none : none))
      .sort((a, b) => b.value - a.value || compareText(a.entry.id, b.entry.id))
      .map(({ entry }) => entry);
    return ranked.length > 0 ? [{ title, metric, lowest, debates: ranked.slice(0, DEBATES_PER_STUDY) }] : [];
  });
}

function methodOf({ ranking, spec }: Material): string {
  return ranking?.entries.length
    ? readingOf(ranking, spec.nouns.trial)
    : 'Intervals are 95%, and speak of these cases.';
}

/** The first table again, as `summary --full` has it. */
function generalOf(material: Material, metrics: string[]): Chapter['general'] {
  const { rows, scope, spec } = material;
  const { size } = new Set(inScope(rows, scope).map(({ subject }) => subject));
  const noun = spec.nouns.subject;
  return {
    title: `For ${noun}s in general`,
    note:
      size > 1
        ? `These 95% intervals take the ${formatCount(size, noun)} as a sample of all such ${noun}s, so they are wider.`
        : `One ${noun} says nothing of others, and gives no interval.`,
    table: scopeTable(material, scope, metrics),
  };
}

function whyNoScores({ columns, rows }: Material, [loss]: Loss[]): Sentence {
  if (columns.every(({ debates, errors }) => errors === debates)) {
    return say`No trial finished, so there is nothing to compare.`;
  }
  const [unscored] = rows.flatMap((row) => Object.values(row.unscored));
  if (unscored === undefined) {
    return say`No trial has a score. Add assertions to the config, or score these results with social-lab rescore.`;
  }
  const cause = loss ? say` Where a reply is missing, most often ${causeText(loss.cause)}.` : [];
  return say`No trial could be scored: ${{ quote: unscored }}.${cause}`;
}

export function chapterOf(material: Material, entries: DebateEntry[], rankBy?: string): Chapter {
  const { kind, columns, ranking } = material;
  const { title, question, introduction, nouns, marks, turnScores = [], figures } = material.spec;
  const unforeseen = unforeseenAmong(material.spec, material.measured);
  const specs = [material.spec, ...unforeseen.map((metric) => specsOf(material, metric))];
  const planned = specs.flatMap((spec) => spec.figures).flatMap((spec) => figuresOf(material, spec));
  const headlines = headlinesOf(material.spec, material.measured, material.described, rankBy);
  const losses = lossesOf(columns);
  const picks = ranking && ranking.worse !== 'either' && ranking.entries.length > 2;
  const scored = headlines.length > 0;
  const drawn = [
    ...againstReference(material, headlines),
    ...againstExpense(material),
    ...planned.filter((figure) => typeof figure !== 'string'),
  ];
  const credit = sourcesOf(columns).join(' ');
  const studies = specs.flatMap(({ caseStudies }) => caseStudies);
  const own = entries.filter((entry) => entry.kind === kind);
  return {
    question: picks && !material.spec.answer ? `${title}: which model does best?` : question,
    ...{ kind, title, introduction, nouns, marks, losses },
    turnScores: [...turnScores, ...unforeseen],
    tracks: figures.find((figure) => figure.shows === 'tracks'),
    ...(scored
      ? findingsOf(material, headlines)
      : { answer: whyNoScores(material, losses), leftOut: [], findings: [] }),
    prompts: ranking ? promptBlocks(ranking) : [],
    method: scored ? methodOf(material) : '',
    scoreboard: firstTable(material, [...headlines, COVERAGE]),
    general: scored ? generalOf(material, headlines) : undefined,
    figures: drawn.map((figure) => ({ ...figure, credit })),
    absent: scored ? planned.filter((figure) => typeof figure === 'string') : [],
    caseStudies: caseStudiesOf(material, studies, own),
    tables: tablesOf(material),
  };
}
