import type { JSX } from 'preact';
import { groupBy } from '../../../core/stats/group-by.js';
import { formatCount } from '../../../core/text/numbers.js';
import { markedTurns } from '../../../core/view/compare.js';
import type { View } from '../../../core/view/view.js';
import type { Chapter, DebateEntry, DebateRecord } from '../../report/data.js';
import { coloured, type Figure } from '../../report/figure.js';
import { asTitle, turnTitle } from '../../report/wording.js';
import { report, scoreText } from '../embedded.js';
import { ErrorNotes } from '../error-notes.js';
import { Disclosure, MarkKey } from '../parts.js';
import { metricsOf } from '../views/filter.js';
import { Episode } from './episode.js';

export interface Shown {
  debate: DebateEntry;
  record: DebateRecord | undefined;
  caption: string;
}

/** One debate's tracks, if its chapter draws any and it has a value. */
export function tracksFigure({ tracks: spec, nouns }: Chapter, { tracks = [] }: View): Figure | undefined {
  const marks = tracks.flatMap(({ speaker, values }) =>
    values.map((value, turn) => ({ value: value ?? undefined, n: 1, category: turnTitle(turn), series: speaker })),
  );
  if (!spec || marks.every(({ value }) => value === undefined)) return undefined;
  return {
    ...spec,
    form: 'lines',
    categories: [...new Set(marks.map(({ category }) => category))],
    categoryLabel: asTitle(nouns.turn),
    series: coloured(tracks.map(({ speaker }) => speaker)),
    seriesLabel: spec.speaker,
    panels: [{ title: '', axis: spec.axis, percent: false, domain: spec.domain, marks }],
  };
}

/** The whole debate at a glance, with a way to jump to each turn. A `brief` one folds its scores away. */
export function Summary({
  chapter,
  debate,
  record,
  caption,
  brief,
}: Shown & { chapter: Chapter; brief: boolean }): JSX.Element {
  const scored = metricsOf([debate]);
  const unscored = Object.entries(record?.unscored ?? {});
  const tiles = (
    <dl class="tiles">
      {scored.map((metric) => (
        <div title={report.scores[metric]?.meaning}>
          <dt>{asTitle(metric)}</dt>
          <dd>{scoreText(metric, debate.scores[metric])}</dd>
        </div>
      ))}
    </dl>
  );
  const turns = record ? markedTurns(record.view) : [];
  const jump = (place: number): void => {
    const turn = document.querySelector<HTMLElement>(
      `[data-whose="${debate.id}"] [data-turn="${turns[place]?.number}"]`,
    );
    turn?.focus({ preventScroll: true });
    turn?.scrollIntoView();
  };
  return (
    <section class="card summary">
      <h2>{caption}</h2>
      {debate.error !== undefined && (
        <p class="missing">
          This {chapter.nouns.trial} could not finish: {debate.error}
        </p>
      )}
      {!record && debate.error === undefined && <p class="missing">This transcript is not here. {report.leftOut}</p>}
      <p class="verdict">
        {debate.marks && (
          <span class="marks">
            {debate.marks.map((mark, index) => (
              <button
                type="button"
                disabled={!record}
                aria-label={`${turns[index]?.title ?? `${asTitle(chapter.nouns.turn)} ${index + 1}`}: ${mark ?? 'no mark'}`}
                onClick={() => jump(index)}
              >
                <MarkKey chapter={chapter} mark={mark} />
              </button>
            ))}
          </span>
        )}
        {record?.view.summary}
      </p>
      {brief ? scored.length > 0 && <Disclosure summary="Scores">{tiles}</Disclosure> : tiles}
      {record?.episodes?.map((episode) => (
        <Episode episode={episode} unit={chapter.nouns.turn} />
      ))}
      <ErrorNotes metrics={scored} />
      {record?.evidence?.map(({ metric, text }) => (
        <p class="note evidence">
          Behind {asTitle(metric).toLowerCase()}: <q dir="auto">{text}</q>
        </p>
      ))}
      {unscored.length > 0 && (
        <Disclosure summary={formatCount(unscored.length, 'missing score')} open={scored.length < 2}>
          {[...groupBy(unscored, ([, reason]) => reason)].map(([reason, alike]) => (
            <p class="note">
              {alike.map(([metric]) => asTitle(metric)).join(', ')}: {reason}
            </p>
          ))}
        </Disclosure>
      )}
      {record?.setUp && (
        <Disclosure summary="Set-up">
          <dl class="facts">
            {record.setUp.flatMap(([term, fact]) => [<dt dir="auto">{term}</dt>, <dd dir="auto">{fact}</dd>])}
          </dl>
        </Disclosure>
      )}
    </section>
  );
}
