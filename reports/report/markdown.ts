import { groupBy } from '../../core/stats/group-by.js';
import { shorten } from '../../core/text/plain.js';
import { mainReplies } from '../../core/view/compare.js';
import { asMarkdown, blocksOf, type Document, fold, heading, label, list, paragraph, title } from '../text/document.js';
import { fitted } from '../text/comment.js';
import { replyLine } from '../text/worst-turn.js';
import { ratingsBlocks } from '../text/ratings.js';
import type { CaseStudy, Chapter, DebateRecord, Report, ScoreInfos } from './data.js';
import { reviewBlocks } from './review.js';
import { type Prose, say } from './sentence.js';
import { lossTable, scoreTableBlocks } from './blocks.js';
import { errorNotesOn, valueText } from '../../core/text/scores.js';
import { asTitle, captionOf } from './wording.js';

const MOST_ROWS = 50;
const MOST_CAVEATS = 12;

type RecordOf = (id: string) => DebateRecord | undefined;

/** What the seats under test said in the first turn where a score was at its worst. */
function turningPoint({ metric, lowest }: CaseStudy, record: DebateRecord | undefined): Prose[] {
  const values = record?.view.perTurn?.[metric] ?? [];
  const worst = (lowest ? Math.min : Math.max)(...values.filter((value) => value !== null));
  const turn = record?.view.turns.find(({ number }) => values[number - 1] === worst);
  const replies = turn ? mainReplies(turn).filter(({ tested, text }) => tested && text) : [];
  const place = turn?.title ? `${turn.title}, ` : '';
  return replies.slice(0, 2).map((reply) => ({ quote: shorten(place + replyLine(reply), 280) }));
}

function chapterBlocks(chapter: Chapter, scores: ScoreInfos, recordOf: RecordOf): Document {
  const { answer, scoreboard, findings, general } = chapter;
  // One debate may be the worst on several scores.
  const studies = [...groupBy(chapter.caseStudies, ({ debates }) => debates[0]?.id).values()].flatMap(([study]) =>
    study.debates.slice(0, 1).flatMap((debate) => {
      const score = valueText(debate.scores[study.metric], scores[study.metric]?.rate ?? false);
      const line = say`${study.title} (${score}): ${{ name: debate.subject }}, ${{ name: captionOf(debate) }}`;
      return [
        label(line),
        list([...turningPoint(study, recordOf(debate.id)), ...errorNotesOn([study.metric], scores)]),
      ];
    }),
  );
  return [
    heading(chapter.question),
    answer && paragraph(answer),
    label(scoreboard.title),
    ...scoreTableBlocks(scoreboard, scores),
    list([
      ...chapter.leftOut,
      ...scoreboard.metrics.map((metric) => say`${asTitle(metric)}: ${scores[metric]?.meaning ?? ''}.`),
    ]),
    chapter.method !== '' && paragraph(chapter.method),
    ...chapter.prompts,
    findings.length > 0 && fold('What else the scores show', [list(findings)]),
    general && fold(general.title, [paragraph(general.note), ...scoreTableBlocks(general.table, scores)]),
    lossTable(chapter.losses),
    ...studies,
  ];
}

function withShortTables(document: Document): Document {
  return blocksOf(document).flatMap((block) => {
    if (block.kind === 'fold') return fold(block.text, withShortTables(block.blocks));
    if (block.kind !== 'table' || block.rows.length <= MOST_ROWS) return block;
    const rest = paragraph(`The HTML report has ${block.rows.length - MOST_ROWS} more rows.`);
    return [{ ...block, rows: block.rows.slice(0, MOST_ROWS) }, rest];
  });
}

/** A comment for a pull request. `verdict` is the gate's own Markdown. */
export function markdownOf(report: Report, recordOf: RecordOf, verdict = ''): string {
  const { headline, sources, caveats, overTime, chapters, scores, ratings, review, corrections = [] } = report;
  const document = withShortTables([
    title(`Social Lab report: ${headline}`),
    ...sources.map(paragraph),
    ...(review ? reviewBlocks(review) : []),
    ...corrections.flat(),
    caveats.length > 0 && label('Caveats'),
    list(caveats.slice(0, MOST_CAVEATS)),
    caveats.length > MOST_CAVEATS && paragraph(`The HTML report has ${caveats.length - MOST_CAVEATS} more caveats.`),
    ...(overTime ? [heading(overTime.question), list(overTime.findings), fold('The runs', [overTime.runs])] : []),
    ...chapters.flatMap((chapter) => chapterBlocks(chapter, scores, recordOf)),
    ...(ratings ? [heading('Ratings'), ...ratingsBlocks(ratings)] : []),
  ]);
  return fitted(`${verdict}\n${asMarkdown(document)}`.trimStart());
}
