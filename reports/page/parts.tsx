import { type ComponentChildren, isValidElement, type JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { inkOn } from '../report/figure.js';
import type { Chapter } from '../report/data.js';
import { type Phrase, phraseText, plainText, type Prose } from '../report/sentence.js';
import { isolated, asTitle } from '../report/wording.js';
import type { DocumentBlock } from '../text/document.js';
import { keptFor, useKept } from './place.js';

/** Lets wide content scroll sideways, also by keyboard, and says so while some of it is hidden. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const hint = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    const [element, note] = [box.current, hint.current];
    if (!element || !note) return undefined;
    const update = (): void => void (note.hidden = element.scrollWidth <= element.clientWidth + 1);
    const observer = new ResizeObserver(update);
    for (const each of [element, ...element.children]) observer.observe(each);
    update();
    element.scrollLeft = Number(keptFor(element) ?? 0);
    return () => observer.disconnect();
  }, []);
  return (
    <>
      <p ref={hint} class="note more">
        Scroll sideways for more →
      </p>
      <div ref={box} class="scroller" role="group" aria-label={label} tabIndex={0}>
        {children}
      </div>
    </>
  );
}

/** Builds its content only when opened. */
export function Disclosure(props: { summary: string; open?: boolean; children: ComponentChildren }): JSX.Element {
  const { summary, children } = props;
  const fold = useRef<HTMLDetailsElement>(null);
  const [open, setOpen] = useKept(fold, props.open ?? false);
  return (
    <details ref={fold} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && children}
    </details>
  );
}

interface SelectProps {
  label: string;
  value: string | undefined;
  choices: (readonly [value: string, text: string])[];
  onChange: (value: string) => void;
  /** Says what the menu has no room for. */
  rest?: string;
}

export function Select({ label, value = '', choices, onChange, rest }: SelectProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(([choice, text]) => (
          <option value={choice}>{isolated(text)}</option>
        ))}
        {rest && <option disabled>{rest}</option>}
      </select>
    </label>
  );
}

/** A turn's mark as a square with its initial. One without a colour is a question mark, and no mark is a dot. */
export function MarkKey({ chapter, mark }: { chapter: Chapter; mark: string | null }): JSX.Element {
  const colour = chapter.marks?.[mark ?? '']?.colour;
  const alike = Object.entries(chapter.marks ?? {}).filter(([name, spec]) => spec.colour && name[0] === mark?.[0]);
  const style = colour ? { background: colour, color: inkOn(colour), outline: 'none' } : undefined;
  return (
    <span class="mark-key" style={style} title={mark ?? undefined} aria-hidden="true">
      {mark === null ? '·' : colour ? asTitle(mark.slice(0, alike.length > 1 ? 2 : 1)) : '?'}
    </span>
  );
}

export function Said({ prose }: { prose: Prose }): JSX.Element {
  const show = (phrase: Phrase): ComponentChildren =>
    typeof phrase === 'string' ? phrase : <bdi class={'name' in phrase ? 'name' : undefined}>{phraseText(phrase)}</bdi>;
  return <>{[prose].flat().map(show)}</>;
}

export function Sentences({ sentences }: { sentences: Prose[] }): JSX.Element {
  return (
    <ul class="sentences">
      {sentences.map((sentence) => (
        <li>
          <Said prose={sentence} />
        </li>
      ))}
    </ul>
  );
}

interface TableProps {
  label: string;
  header: string[];
  rows: (Prose | JSX.Element)[][];
  /** How many of the last columns are numbers, to be set flush right. */
  numbers?: number;
}

export function Table({ label, header, rows, numbers = 0 }: TableProps): JSX.Element {
  const classAt = (index: number): string | undefined => (index < header.length - numbers ? undefined : 'number');
  return (
    <Scroller label={label}>
      <table>
        <thead>
          <tr>
            {header.map((cell, index) => (
              <th class={classAt(index)}>{cell}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.map((cell, index) => (
                <td class={classAt(index)}>
                  <bdi>{isValidElement(cell) ? cell : plainText(cell as Prose)}</bdi>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

/** A document's blocks. `name` tells its tables from the page's others. */
export function Blocks({ name, blocks }: { name: string; blocks: DocumentBlock[] }): JSX.Element {
  const shown = blocks.map((block) => {
    if (block.kind === 'list') return <Sentences sentences={block.items} />;
    if (block.kind === 'table') return <Table label={`${name}: ${block.header[0]}`} {...block} />;
    if (block.kind === 'verbatim') return <p class="words">{block.lines.join('\n')}</p>;
    if (block.kind === 'heading') return <h3>{plainText(block.text)}</h3>;
    if (block.kind !== 'fold')
      return (
        <p class={block.kind === 'label' ? 'note' : 'statement'}>
          <Said prose={block.text} />
        </p>
      );
    return (
      <Disclosure summary={block.text}>
        <Blocks name={name} blocks={block.blocks} />
      </Disclosure>
    );
  });
  return <>{shown}</>;
}
