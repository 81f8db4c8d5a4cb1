import type { JSX } from 'preact';
import type { CaseStudy, Chapter } from '../../report/data.js';
import { linkTo } from '../../report/links.js';
import { captionOf, asTitle } from '../../report/wording.js';
import { FigureCard } from '../charts/figure-card.js';
import { scoreText } from '../embedded.js';
import { ErrorNotes } from '../error-notes.js';
import { Disclosure, Sentences } from '../parts.js';
import { Meanings, Scoreboard } from './scoreboard.js';

function Cases({ study: { title, metric, debates } }: { study: CaseStudy }): JSX.Element {
  return (
    <div>
      <h3>{title}</h3>
      <ol>
        {debates.map((debate) => (
          <li>
            <a href={linkTo('transcript', { id: debate.id, metric })} dir="auto">
              {debate.subject}
            </a>
            <span class="note">
              {asTitle(metric)} {scoreText(metric, debate.scores[metric])} · {captionOf(debate)}
            </span>
          </li>
        ))}
      </ol>
      <ErrorNotes metrics={[metric]} />
    </div>
  );
}

export function ChapterView({ chapter }: { chapter: Chapter }): JSX.Element {
  return (
    <>
      <h1>{chapter.title}</h1>
      <p class="quiet">
        {chapter.introduction} Click any mark to read its {chapter.nouns.trial}s.
      </p>
      {chapter.figures.map((figure) => (
        <FigureCard figure={figure} />
      ))}
      {chapter.caseStudies.length > 0 && (
        <section class="card">
          <h2>Case studies</h2>
          <div class="case-studies">
            {chapter.caseStudies.map((study) => (
              <Cases study={study} />
            ))}
          </div>
        </section>
      )}
      {chapter.absent.length > 0 && (
        <section class="card">
          <h2>Not in these results</h2>
          <Sentences sentences={chapter.absent} />
        </section>
      )}
      <section class="card" data-figure="all-scores">
        <h2>Every score</h2>
        <p class="quiet">
          Means as in summary --full. These 95% intervals speak of {chapter.nouns.subject}s in general, so they are
          wider than those of the charts.
        </p>
        {chapter.tables.map((table) => (
          <Disclosure summary={table.title}>
            <Scoreboard table={table} />
            <Meanings metrics={table.metrics} />
          </Disclosure>
        ))}
      </section>
    </>
  );
}
