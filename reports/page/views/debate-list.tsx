import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { formatCount } from '../../../core/text/numbers.js';
import type { Chapter, DebateEntry } from '../../report/data.js';
import { type DebateFilter, linkTo } from '../../report/links.js';
import { valueText } from '../../../core/text/scores.js';
import { captionOf, asTitle } from '../../report/wording.js';
import { COVERAGE, hasRecord, report, scoreText } from '../embedded.js';
import { ErrorNotes } from '../error-notes.js';
import { MarkKey } from '../parts.js';
import { useFocusLater } from '../place.js';
import { matchExcerpt, Highlighted, searchPattern, termsOf } from '../search.js';
import { FilterBar } from './filter-bar.js';
import { applyFilter, metricsOf } from './filter.js';

const PAGE_SIZE = 50;

function Item(props: { chapter: Chapter; debate: DebateEntry; metric: string; search?: string }): JSX.Element {
  const { chapter, debate, metric, search } = props;
  const { id, subject, marks, scores, error } = debate;
  const terms = termsOf(search);
  const pattern = searchPattern(...terms);
  return (
    <li>
      <div>
        <a href={linkTo('transcript', { id, search })} dir="auto">
          {subject}
        </a>
        <span class="note">
          {captionOf(debate)}
          {error !== undefined && <span class="warning"> · errored</span>}
          {error === undefined && scores[COVERAGE] !== 1 && ` · ${valueText(scores[COVERAGE], true)} of replies usable`}
          {error === undefined && !hasRecord(id) && ' · transcript left out'}
        </span>
        {pattern && (
          <p class="excerpt" dir="auto">
            <Highlighted text={matchExcerpt(debate, terms)} pattern={pattern} />
          </p>
        )}
      </div>
      {marks && (
        <span class="marks" role="img" aria-label={`Turns: ${marks.map((mark) => mark ?? 'no mark').join(', ')}`}>
          {marks.map((mark) => (
            <MarkKey chapter={chapter} mark={mark} />
          ))}
        </span>
      )}
      <span class="value">{scoreText(metric, scores[metric])}</span>
    </li>
  );
}

export function DebateList({ filter: given }: { filter: DebateFilter }): JSX.Element | null {
  const chapter = report.chapters.find(({ kind }) => kind === given.kind) ?? report.chapters[0];
  const kind = chapter?.kind;
  const debates = useMemo(() => report.debates.filter((debate) => debate.kind === kind), [kind]);
  const metrics = useMemo(() => metricsOf(debates), [debates]);
  const metric =
    [given.metric, chapter?.scoreboard.metrics[0]].find((name) => name && metrics.includes(name)) ?? COVERAGE;
  const filter = { ...given, kind, metric };
  const found = useMemo(() => applyFilter(filter, metric), [given]);
  const pages = Number(filter.pages) || 1;
  const list = useRef<HTMLUListElement>(null);
  const focusLater = useFocusLater(list);
  const showMore = (): void => {
    focusLater(`li:nth-child(${pages * PAGE_SIZE + 1}) a`);
    location.replace(linkTo('debates', { ...filter, pages: `${pages + 1}` }));
  };
  if (!chapter) return null;
  return (
    <>
      <h1>Transcripts</h1>
      {report.leftOut && <p class="quiet">{report.leftOut}</p>}
      <FilterBar chapter={chapter} debates={debates} metrics={metrics} filter={filter} />
      <section class="card">
        <div class="card-head">
          <h2 aria-live="polite">
            {found.length.toLocaleString('en-US')} of {formatCount(debates.length, chapter.nouns.trial)}
          </h2>
          <span class="quiet">{asTitle(metric)}</span>
        </div>
        {chapter.marks && (
          <p class="note mark-legend">
            Each {chapter.nouns.turn}:
            {Object.keys(chapter.marks).map((mark) => (
              <span>
                <MarkKey chapter={chapter} mark={mark} /> {mark}
              </span>
            ))}
          </p>
        )}
        <ErrorNotes metrics={[metric]} />
        <ul ref={list} class="debates">
          {found.slice(0, pages * PAGE_SIZE).map((debate) => (
            <Item key={debate.id} chapter={chapter} debate={debate} metric={metric} search={filter.search} />
          ))}
        </ul>
        {found.length > pages * PAGE_SIZE && (
          <button type="button" onClick={showMore}>
            Show more
          </button>
        )}
      </section>
    </>
  );
}
