import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { PageAddress } from './route.js';
import { searchPattern, termsOf } from './search.js';

/** Where the reader was in a view. The browser keeps it with that step of its history, over Back and a reload. */
interface Place {
  top: number;
  link?: string | null;
  /** What the reader has opened or scrolled, by each element's path. */
  kept: Record<string, unknown>;
}

const SETTLE_MILLISECONDS = 200;

const currentPlace = (): Place | null => history.state as Place | null;

/** The same address draws the same elements, so these need no names. */
function pathOf(element: Element): string {
  const parent = element.parentElement;
  return parent && element.localName !== 'main' ? `${pathOf(parent)}/${[...parent.children].indexOf(element)}` : '';
}

export const keptFor = (element: Element): unknown => currentPlace()?.kept[pathOf(element)];

function keepPlace(link?: string | null, more: Place['kept'] = {}): void {
  const sideways = [...document.querySelectorAll('.scroller')].map((each) => [pathOf(each), each.scrollLeft] as const);
  const kept = { ...currentPlace()?.kept, ...Object.fromEntries(sideways), ...more };
  history.replaceState({ top: scrollY, link, kept } satisfies Place, '');
}

/** State that is as the reader left it, on coming back to this element. */
export function useKept<Value>(holder: RefObject<Element>, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(initial);
  useLayoutEffect(() => setValue((keptFor(holder.current as Element) ?? initial) as Value), []);
  return [
    value,
    (next) => {
      if (next !== value) keepPlace(undefined, { [pathOf(holder.current as Element)]: next });
      setValue(next);
    },
  ];
}

/** The first match in the reply that has most of what was searched for. */
function bestMatch(search: string): HTMLElement | undefined {
  // The sentences behind a score are marked too.
  const pattern = new RegExp(`^${searchPattern(...termsOf(search))?.source}$`, 'iu');
  const matchesIn = (holder: Element): HTMLElement[] =>
    [...holder.querySelectorAll('mark')].filter(({ textContent }) => pattern.test(textContent));
  const termsIn = (holder: Element): number =>
    new Set(matchesIn(holder).map(({ textContent }) => textContent.toLowerCase())).size;
  const [best] = [...document.querySelectorAll('.reply, .asked')].sort((a, b) => termsIn(b) - termsIn(a));
  const matches = best ? matchesIn(best) : [];
  return matches.find((mark) => mark.closest('.said')) ?? matches[0];
}

/** A keyboard or a screen reader goes on from the link that it left by, or from the start of a new view. */
function takePlace(search: string | undefined): void {
  const place = currentPlace();
  const links = [...document.querySelectorAll<HTMLElement>('main a:not([tabindex])')];
  const start = place
    ? links.find((link) => link.getAttribute('href') === place.link)
    : search
      ? bestMatch(search)
      : document.querySelector<HTMLElement>('[data-start]');
  (start?.closest<HTMLElement>('a, [tabindex]') ?? document.querySelector('main'))?.focus({ preventScroll: true });
  scrollTo(0, place?.top ?? 0);
  if (place || !start || start.getBoundingClientRect().bottom <= innerHeight) return;
  start.scrollIntoView({ block: search ? 'center' : 'start' });
}

export function usePlace({ view, parameters }: PageAddress, isShown: boolean): void {
  useLayoutEffect(() => {
    // The browser would scroll before the view is drawn.
    history.scrollRestoration = 'manual';
    let settling = 0;
    const keepSoon = (): void => {
      clearTimeout(settling);
      settling = window.setTimeout(() => keepPlace(), SETTLE_MILLISECONDS);
    };
    const keepLink = ({ target }: Event): void => keepPlace((target as Element).closest('a')?.getAttribute('href'));
    addEventListener('scroll', keepSoon, { capture: true });
    addEventListener('click', keepLink, { capture: true });
    addEventListener('hashchange', () => clearTimeout(settling));
  }, []);
  useLayoutEffect(() => {
    // By then the folds that were open are open again, and the page has its height.
    if (isShown && (view || history.state)) queueMicrotask(() => takePlace(parameters.search));
  }, [view, parameters.id, isShown]);
}

/** Gives a function that moves the focus, once the next change is drawn, to what a selector finds in `holder`. */
export function useFocusLater(holder: RefObject<Element>): (selector: string) => void {
  const [pending] = useState<{ selector?: string }>({});
  useLayoutEffect(() => {
    const found = pending.selector && holder.current?.querySelector<HTMLElement>(pending.selector);
    if (!found) return;
    found.focus({ preventScroll: true });
    pending.selector = undefined;
  });
  return (selector) => void (pending.selector = selector);
}
