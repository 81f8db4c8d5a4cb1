import type { JSX } from 'preact';
import { errorNotesOn } from '../../core/text/scores.js';
import { report } from './embedded.js';

/** How often the detectors behind these scores err. */
export function ErrorNotes({ metrics }: { metrics: string[] }): JSX.Element {
  return (
    <>
      {errorNotesOn(metrics, report.scores).map((note) => (
        <p class="note">{note}</p>
      ))}
    </>
  );
}
