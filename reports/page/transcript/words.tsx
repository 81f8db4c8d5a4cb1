import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { useKept } from '../place.js';
import { Highlighted } from '../search.js';
import { passagesOf } from './passages.js';

const SHOWN_AT_FIRST = 2000;
const INLINE_CODE = /`([^`\n]+)`/;

interface WordsProps {
  text: string;
  pattern?: RegExp;
}

function Prose({ text, pattern }: WordsProps): JSX.Element {
  const pieces = text.split(INLINE_CODE).map((piece, place) => {
    const shown = <Highlighted text={piece} pattern={pattern} />;
    return place % 2 === 1 ? <code>{shown}</code> : shown;
  });
  return (
    <p class="words" dir="auto">
      {pieces}
    </p>
  );
}

/** A very long text shows its start until the reader asks for the rest, or has searched for some of it. */
export function Words({ text, pattern }: WordsProps): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const [whole, setWhole] = useKept(holder, text.length < 1.5 * SHOWN_AT_FIRST || Boolean(pattern?.test(text)));
  const showAll = (): void => {
    holder.current?.focus({ preventScroll: true });
    setWhole(true);
  };
  return (
    <div ref={holder} class="said" tabIndex={-1}>
      {passagesOf(whole ? text : `${text.slice(0, SHOWN_AT_FIRST).replace(/\p{Cs}/gu, '')}…`).map((passage) =>
        passage.isCode ? (
          <pre dir="ltr">
            <Highlighted text={passage.text} pattern={pattern} />
          </pre>
        ) : (
          <Prose text={passage.text} pattern={pattern} />
        ),
      )}
      {!whole && (
        <button type="button" onClick={showAll}>
          Show all {text.length.toLocaleString('en-US')} characters
        </button>
      )}
    </div>
  );
}
