import type { JSX } from 'preact';
import type { Episode as Shown } from '../../../core/measures/details.js';
import { asTitle } from '../../report/wording.js';
import { Words } from './words.js';

/** Its messages side by side. `unit` is what a turn is called. */
export function Episode({
  episode: { outcome, about, moments },
  unit,
}: {
  episode: Shown;
  unit?: string;
}): JSX.Element {
  return (
    <div class="episode">
      <p>
        <b>{asTitle(outcome)}</b> <bdi class="quiet">{about}</bdi>
      </p>
      <div class="replies">
        {moments.map(({ title, seat, turn, quote }) => (
          <div class={seat === moments[0]?.seat ? 'reply tested' : 'reply'}>
            <h3>
              {title}
              {unit && `, ${unit} ${turn}`}
            </h3>
            <Words text={quote} />
          </div>
        ))}
      </div>
    </div>
  );
}
