import { inScope } from '../../../analysis/summary/scopes.js';
import { formatCount } from '../../../core/text/numbers.js';
import { COVERAGE } from '../../../analysis/results/described.js';
import type { Chapter, DebateEntry, Loss } from '../data.js';
import { againstReference } from '../figures/differences.js';
import { figuresOf, specsOf, unforeseenScores } from '../figures/index.js';
import { say, type Sentence } from '../sentence.js';
import { causeText } from '../wording.js';
import { caseStudiesOf } from './case-studies.js';
import { type Material, measuredAmong } from './column.js';
import { findingsOf } from './findings.js';
import { lossesOf } from './losses.js';
import { scopeTable, tablesOf } from './tables.js';

const MOST_HEADLINES = 5;

function methodOf({ columns, scope, spec }: Material): string {
  const subjects = new Set(columns.flatMap(({ rows }) => inScope(rows, scope).map(({ subject }) => subject)));
  const noun = spec.nouns.subject;
  const intervals =
    subjects.size > 1
      ? `Intervals are 95% and speak of ${noun}s in general, of which these ${subjects.size.toLocaleString('en-US')} are a sample.`
      : `${formatCount(subjects.size, noun)} gives no interval.`;
  return `${intervals} "Beyond noise" speaks of these ${noun}s only: it compares debates within each case, at 5% over all comparisons together. So a difference can be beyond noise while two intervals overlap.`;
}

function whyNoScores({ columns }: Material, [loss]: Loss[]): Sentence {
  if (columns.every(({ debates, errors }) => errors === debates)) {
    return say`No debate finished, so there is nothing to compare.`;
  }
  const [unscored] = columns.flatMap(({ rows }) => rows.flatMap((row) => Object.values(row.unscored)));
  if (unscored === undefined) {
    return say`No debate has a score. Add assertions to the config, or score these results with social-lab rescore.`;
  }
  const cause = loss ? say` Where a reply is missing, most often ${causeText(loss.cause)}.` : [];
  return say`No debate could be scored: ${{ quote: unscored }}.${cause}`;
}

/** The chapter's own, then any other that the gate judges. Failing both, whatever was measured. */
function headlinesOf(material: Material, unforeseen: string[]): string[] {
  const { spec, measured, described } = material;
  const chosen = [
    ...measuredAmong(material, spec.headlines).slice(0, MOST_HEADLINES),
    ...unforeseen.filter((metric) => described[metric]?.gate).slice(0, MOST_HEADLINES),
  ];
  return [
    ...new Set(chosen.length > 0 ? chosen : measured.filter((metric) => metric !== COVERAGE).slice(0, MOST_HEADLINES)),
  ];
}

export function chapterOf(kind: string, material: Material, entries: DebateEntry[]): Chapter {
  const { title, question, introduction, nouns, marks, turnScores = [], figures } = material.spec;
  const unforeseen = unforeseenScores(material);
  const specs = [material.spec, ...unforeseen.map((metric) => specsOf(material, metric))];
  const planned = specs.flatMap((spec) => spec.figures).flatMap((spec) => figuresOf(material, spec));
  const headlines = headlinesOf(material, unforeseen);
  const losses = lossesOf(material.columns);
  const scored = headlines.length > 0;
  return {
    ...{ kind, title, question, introduction, nouns, marks, losses },
    turnScores: [...turnScores, ...unforeseen],
    tracks: figures.find((figure) => figure.shows === 'tracks'),
    findings: scored ? findingsOf(material, headlines) : [whyNoScores(material, losses)],
    method: scored ? methodOf(material) : '',
    scoreboard: scopeTable(material, material.scope, [...headlines, COVERAGE]),
    figures: [...againstReference(material, headlines), ...planned.filter((figure) => typeof figure !== 'string')],
    absent: scored ? planned.filter((figure) => typeof figure === 'string') : [],
    caseStudies: caseStudiesOf(
      material,
      specs.flatMap(({ caseStudies }) => caseStudies),
      entries,
    ),
    tables: tablesOf(material),
  };
}
