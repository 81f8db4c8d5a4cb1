import type { ComponentChildren, JSX } from 'preact';
import type { Chapter, Loss, OverTimeView } from '../../report/data.js';
import { linkTo } from '../../report/links.js';
import { lossTable } from '../../report/blocks.js';
import { fold, list } from '../../text/document.js';
import { FigureCard } from '../charts/figure-card.js';
import { report } from '../embedded.js';
import { Blocks, Disclosure, Said, Sentences, Table } from '../parts.js';
import { Gate } from './gate.js';
import { Review } from './review.js';
import { Meanings, Scoreboard } from './scoreboard.js';

function Losses({ losses }: { losses: Loss[] }): JSX.Element {
  const { header, rows } = lossTable(losses);
  const linked = losses.map(({ debates, count, example }, index) => [
    ...(rows[index] ?? []).slice(0, -1),
    <a href={linkTo('debates', debates)}>{count}</a>,
    <a href={linkTo('transcript', { id: example })}>Example</a>,
  ]);
  return (
    <div class="losses">
      <h3>Replies that are missing</h3>
      <Table label="Missing replies" header={[...header, 'Read']} rows={linked} />
    </div>
  );
}

function OverTime({ question, findings, figures, runs }: OverTimeView): JSX.Element {
  return (
    <>
      <section class="card over-time">
        <h2>{question}</h2>
        <Blocks name="Runs" blocks={[list(findings), fold('The runs', [runs])]} />
      </section>
      {figures.map((figure) => (
        <FigureCard figure={figure} />
      ))}
    </>
  );
}

/** `children` stand between the answer and its chart. */
function Answer({ chapter, children }: { chapter: Chapter; children?: ComponentChildren }): JSX.Element {
  const { kind, question, title, answer, scoreboard, leftOut, findings, prompts, general, losses, figures } = chapter;
  return (
    <>
      <section class="card" data-chapter={kind}>
        <div class="card-head">
          <h2>{question}</h2>
          <a href={linkTo(kind)}>{title}: all charts</a>
        </div>
        {answer && (
          <p class="answer">
            <Said prose={answer} />
          </p>
        )}
        <Blocks name="Prompts" blocks={prompts.filter((block) => block.kind !== 'table')} />
        <Scoreboard table={scoreboard} prominent />
        <Meanings metrics={scoreboard.metrics} />
        {leftOut.length > 0 && <Sentences sentences={leftOut} />}
        <p class="note">{chapter.method}</p>
        <Blocks name="Prompts" blocks={prompts.filter((block) => block.kind === 'table')} />
        {findings.length > 0 && (
          <Disclosure summary="What else the scores show">
            <Sentences sentences={findings} />
          </Disclosure>
        )}
        {general && (
          <Disclosure summary={general.title}>
            <p class="note">{general.note}</p>
            <Scoreboard table={general.table} />
          </Disclosure>
        )}
        {losses.length > 0 && <Losses losses={losses} />}
      </section>
      {children}
      {figures[0] && <FigureCard figure={figures[0]} />}
    </>
  );
}

export function Overview(): JSX.Element {
  const { headline, sources, gate, review, corrections = [], overTime, chapters, scorers, leftOut } = report;
  const caveats = [...report.caveats, ...(leftOut ? [leftOut] : [])];
  return (
    <>
      <h1>{headline}</h1>
      {sources.map((source) => (
        <p class="quiet">{source}</p>
      ))}
      {gate && <Gate {...gate} />}
      {review && <Review {...review} />}
      {corrections.map((blocks) => (
        <section class="card corrected">
          <Blocks name="Corrected rate" blocks={blocks} />
        </section>
      ))}
      {overTime && <OverTime {...overTime} />}
      {chapters.map((chapter, place) => (
        <Answer chapter={chapter}>
          {place === 0 && caveats.length > 0 && (
            <aside class="caveats" aria-label="Caveats">
              <Sentences sentences={caveats} />
            </aside>
          )}
        </Answer>
      ))}
      {scorers.rows.length > 0 && (
        <section class="card">
          <h2>Scoring models</h2>
          <Table label="Scoring models" {...scorers} />
        </section>
      )}
    </>
  );
}
