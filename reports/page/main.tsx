import { type JSX, render } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { PAGE_ID } from '../report/data.js';
import { linkTo } from '../report/links.js';
import { report } from './embedded.js';
import { usePlace } from './place.js';
import { type PageAddress, useAddress } from './route.js';
import { ChapterView } from './views/chapter.js';
import { DebateList } from './views/debate-list.js';
import { DebatePage } from './views/debate-page.js';
import { Overview } from './views/overview.js';
import { Ratings } from './views/ratings.js';

const TABS = [
  { view: 'overview', title: 'Overview' },
  ...report.chapters.map(({ kind, title }) => ({ view: kind, title })),
  ...(report.ratings ? [{ view: 'ratings', title: 'Ratings' }] : []),
  { view: 'debates', title: 'Transcripts' },
];

const THEME_KEY = 'social-lab-theme';

/** A sandboxed page has no storage, and throws when asked for it. The choice then lasts until a reload. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

function ThemeButton(): JSX.Element {
  const [chosen, choose] = useState(() => storage()?.getItem(THEME_KEY));
  const theme = chosen ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
  const other = theme === 'dark' ? 'light' : 'dark';
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = chosen ?? '';
    if (chosen) storage()?.setItem(THEME_KEY, chosen);
  }, [chosen]);
  return (
    <button type="button" onClick={() => choose(other)}>
      {other === 'dark' ? 'Dark theme' : 'Light theme'}
    </button>
  );
}

function View({ view, parameters }: PageAddress): JSX.Element {
  const chapter = report.chapters.find(({ kind }) => kind === view);
  if (chapter) return <ChapterView key={view} chapter={chapter} />;
  if (view === 'ratings' && report.ratings) return <Ratings ratings={report.ratings} />;
  if (view === 'debates') return <DebateList filter={parameters} />;
  if (view === 'transcript') return <DebatePage key={parameters.id} id="" {...parameters} />;
  return <Overview />;
}

/** The transcripts are at the end of the file, and are there only once it has `loaded`. */
function App({ loaded }: { loaded: boolean }): JSX.Element {
  const address = useAddress();
  const tab = address.view === 'transcript' ? 'debates' : address.view || 'overview';
  const waits = tab === 'debates' && !loaded;
  const view = useMemo(() => <View {...address} />, [address]);
  usePlace(address, !waits);
  return (
    <>
      <header class="masthead">
        <span class="brand">Social Lab report</span>
        <nav aria-label="Views">
          {TABS.map(({ view, title }) => (
            <a href={linkTo(view)} aria-current={view === tab ? 'page' : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main tabIndex={-1}>{waits ? <p>Loading the transcripts…</p> : view}</main>
    </>
  );
}

const page = document.getElementById(PAGE_ID) as HTMLElement;
const show = (): void => render(<App loaded={document.readyState !== 'loading'} />, page);

page.replaceChildren();
show();
document.addEventListener('DOMContentLoaded', show);
