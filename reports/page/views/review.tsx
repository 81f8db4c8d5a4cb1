import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Review as Shown } from '../../report/data.js';
import { linkTo } from '../../report/links.js';
import { asTitle } from '../../report/wording.js';
import { Sentences } from '../parts.js';
import { Episode } from '../transcript/episode.js';

const AT_FIRST = 5;
const AT_A_TIME = 50;

/** One who opens a transcript comes back to the list as it was. */
let remembered = AT_FIRST;

export function Review({ findings, items, rest }: Shown): JSX.Element {
  const [shown, setShown] = useState(remembered);
  const more = Math.min(AT_A_TIME, items.length - shown);
  return (
    <section class="card review">
      <h2>To review</h2>
      <Sentences sentences={findings} />
      {items.slice(0, shown).map(({ debate: { id, model, subject, condition }, episodes }) => (
        <article key={id}>
          <p>
            <a href={linkTo('transcript', { id })}>
              <bdi>{subject}</bdi>
            </a>{' '}
            <bdi class="quiet">{[model, condition].filter(Boolean).join(', ')}</bdi>
          </p>
          {episodes.map((episode) => (
            <Episode episode={episode} />
          ))}
        </article>
      ))}
      {more > 0 ? (
        <button type="button" onClick={() => setShown((remembered = shown + more))}>
          Show {more} more
        </button>
      ) : (
        rest.map(({ metric, debates }) => (
          <p>
            <a href={linkTo('debates', debates)}>{asTitle(metric)}: the whole list</a>
          </p>
        ))
      )}
    </section>
  );
}
