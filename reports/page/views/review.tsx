import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Review as Shown } from '../../report/data.js';
import { linkTo } from '../../report/links.js';
import { asTitle } from '../../report/wording.js';
import { Sentences } from '../parts.js';
import { useFocusLater, useKept } from '../place.js';
import { Episode } from '../transcript/episode.js';

const AT_FIRST = 5;
const AT_A_TIME = 50;

export function Review({ findings, items, rest }: Shown): JSX.Element {
  const card = useRef<HTMLElement>(null);
  const [shown, setShown] = useKept(card, AT_FIRST);
  const focusLater = useFocusLater(card);
  const more = Math.min(AT_A_TIME, items.length - shown);
  const showMore = (): void => {
    focusLater(`article:nth-of-type(${shown + 1}) a`);
    setShown(shown + more);
  };
  return (
    <section ref={card} class="card review">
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
        <button type="button" onClick={showMore}>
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
