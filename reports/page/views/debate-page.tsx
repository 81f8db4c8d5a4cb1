import type { JSX } from 'preact';
import { shorten } from '../../../core/text/plain.js';
import { type TurnDifference, firstDifference } from '../../../core/view/compare.js';
import type { DebateEntry } from '../../report/data.js';
import { linkTo, type TranscriptLink } from '../../report/links.js';
import { captionOf, asTitle } from '../../report/wording.js';
import { FigureCard } from '../charts/figure-card.js';
import { hasRecord, recordOf, report, scoreText } from '../embedded.js';
import { Select } from '../parts.js';
import { searchPattern, termsOf } from '../search.js';
import { type Shown, Summary, tracksFigure } from '../transcript/summary.js';
import { Turn } from '../transcript/turn.js';
import { Words } from '../transcript/words.js';

const LONGEST_HEADING = 200;

function shownOf(debate: DebateEntry, side = ''): Shown {
  return { debate, record: recordOf(debate.id), caption: side + captionOf(debate) };
}

function differenceText({ in: what }: TurnDifference, turn: string, metric = ''): string {
  const differing = { score: asTitle(metric).toLowerCase(), decisions: 'what was decided', words: 'its words' };
  return `First ${turn} that differs in ${differing[what]}`;
}

export function DebatePage({ id, beside, old, metric, search }: TranscriptLink): JSX.Element {
  const debate = report.debates.find((entry) => entry.id === id);
  const chapter = report.chapters.find(({ kind }) => kind === debate?.kind);
  if (!debate || !chapter) {
    return (
      <>
        <h1>This report has no such transcript</h1>
        <a href={linkTo('debates')}>See all transcripts</a>
      </>
    );
  }
  const { subject, condition, kind } = debate;
  const others = report.debates
    .filter((entry) => entry !== debate && entry.kind === kind && entry.subject === subject && hasRecord(entry.id))
    .sort((a, b) => Number(b.condition === condition) - Number(a.condition === condition));
  const before = [...(report.oldDebates ?? []), ...others].find((entry) => entry.id === old);
  const isAbridged = before !== undefined && !others.includes(before);
  const cases = report.gate?.comparisons.flatMap(({ worsened, metrics: checks, collapses }) => [
    ...worsened,
    ...[...checks, ...collapses].flatMap(({ worst }) => worst ?? []),
  ]);
  const moved = before && cases?.find(({ transcript }) => transcript?.id === id && transcript.metric === metric);
  const shown = before
    ? [shownOf(before, 'Old: '), shownOf(debate, 'New: ')]
    : [debate, ...others.filter((entry) => entry.id === beside)].map((entry) => shownOf(entry));
  const views = shown.map(({ record }) => record?.view);
  const difference = views[0] && views[1] && firstDifference(views[0], views[1], metric);
  const turns = [...new Set(views.flatMap((view) => view?.turns.map(({ number }) => number) ?? []))];
  const tracks = views.map((view) => view && tracksFigure(chapter, view));
  const metrics = [...new Set([...(metric ? [metric] : []), ...chapter.turnScores])];
  const terms = termsOf(search);
  const patterns = shown.map(({ record }) =>
    searchPattern(...terms, ...(record?.evidence ?? []).map(({ text }) => text)),
  );
  const title = views.findLast(Boolean)?.title ?? subject;
  const isLong = title.length > LONGEST_HEADING || title.trim().includes('\n');
  return (
    <>
      <div class="card-head toolbar">
        <h1 class="subject" dir="auto">
          {isLong ? shorten(title, LONGEST_HEADING / 2) : title}
        </h1>
        {others.length > 0 && !before && (
          <Select
            label="Show beside it"
            value={beside}
            choices={[['', 'Nothing'], ...others.map((entry) => [entry.id, captionOf(entry)] as const)]}
            onChange={(other) => location.replace(linkTo('transcript', { id, beside: other, metric, search }))}
          />
        )}
      </div>
      {moved && (
        <p class="quiet">
          {asTitle(moved.metric)} in <bdi>{moved.name}</bdi> went from {scoreText(moved.metric, moved.baseline)} to{' '}
          {scoreText(moved.metric, moved.candidate)}. A typical old {chapter.nouns.trial} stands beside the worst new
          one.
          {isAbridged && ' A baseline keeps only the start of each reply under test.'}
        </p>
      )}
      <div class={shown.length > 1 ? 'transcripts pair' : 'transcripts'}>
        {isLong && (
          <section class="card asked" aria-label={`The ${chapter.nouns.subject} in full`}>
            <Words text={title} pattern={patterns[0]} />
          </section>
        )}
        {shown.map((each) => (
          <Summary key={each.debate.id} chapter={chapter} brief={isAbridged} {...each} />
        ))}
        {tracks.some(Boolean) && tracks.map((figure) => <div>{figure && <FigureCard figure={figure} />}</div>)}
        {turns
          .sort((a, b) => a - b)
          .flatMap((number) =>
            shown.map(({ debate: { id: whose }, record, caption }, side) => {
              const turn = record?.view.turns.find((each) => each.number === number);
              const differs = difference?.turn === number;
              return (
                <div
                  key={`${whose} ${number}`}
                  data-whose={whose}
                  data-start={(before && differs) || undefined}
                  tabIndex={-1}
                >
                  {record && turn && (
                    <Turn
                      {...{
                        chapter,
                        turn,
                        metrics,
                        view: record.view,
                        readings: record.readings,
                        pattern: patterns[side],
                      }}
                      caption={shown.length > 1 ? caption : undefined}
                      difference={differs ? differenceText(difference, chapter.nouns.turn, metric) : undefined}
                    />
                  )}
                </div>
              );
            }),
          )}
      </div>
    </>
  );
}
