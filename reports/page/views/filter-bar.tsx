import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { shorten } from '../../../core/text/plain.js';
import type { Chapter, DebateEntry } from '../../report/data.js';
import { type DebateFilter, linkTo } from '../../report/links.js';
import { scopeTitle, asTitle } from '../../report/wording.js';
import { report, subsetOf } from '../embedded.js';
import { Select } from '../parts.js';
import { tagTexts } from './filter.js';

type Choice = readonly [value: string, text: string];

/** A tag with a value of its own for each case would fill the menu. */
const MOST_CHOICES = 300;

function menusFor(
  { nouns }: Chapter,
  debates: DebateEntry[],
): [key: keyof DebateFilter, label: string, choices: Choice[]][] {
  const among = (valuesOf: (debate: DebateEntry) => (string | null | undefined)[], textOf = shorten): Choice[] =>
    [...new Set(debates.flatMap(valuesOf))]
      .filter((value) => typeof value === 'string')
      .sort()
      .map((value) => [value, textOf(value)]);
  const states: Choice[] = [
    ['incomplete', 'Some are missing'],
    ...among(({ missing = [] }) => missing),
    ['errored', `The ${nouns.trial} errored`],
  ];
  return [
    ['model', 'Model', among(({ model }) => [model], String)],
    ['condition', 'Condition', among(({ condition, conditionKind }) => [condition, conditionKind], scopeTitle)],
    ['subject', asTitle(nouns.subject), among(({ subject }) => [subject])],
    ['run', 'Run', among(({ run }) => [run])],
    ['mark', `Has a ${nouns.turn} marked`, among(({ marks = [] }) => marks)],
    ['tag', 'Tag', among(tagTexts)],
    ['state', 'Replies', states],
  ];
}

/** A link may ask for a value that the menu has no room for. */
function withChosen(choices: Choice[], chosen: string | undefined): Choice[] {
  return !chosen || choices.some(([value]) => value === chosen) ? choices : [[chosen, shorten(chosen)], ...choices];
}

interface FilterBarProps {
  chapter: Chapter;
  debates: DebateEntry[];
  metrics: string[];
  filter: DebateFilter;
}

export function FilterBar({ chapter, debates, metrics, filter }: FilterBarProps): JSX.Element {
  const menus = useMemo(() => menusFor(chapter, debates), [chapter, debates]);
  const search = useRef<HTMLInputElement>(null);
  // The address lags behind fast typing, so it fills the box only when the reader is elsewhere.
  useLayoutEffect(() => {
    if (search.current && search.current !== document.activeElement) search.current.value = filter.search ?? '';
  }, [filter.search]);
  const show = (next: DebateFilter): void => location.replace(linkTo('debates', next));
  const change = (changes: DebateFilter): void => show({ ...filter, pages: '', ...changes });
  const bounds = [filter.from && `from ${filter.from}`, filter.below && `below ${filter.below}`].filter(Boolean);
  return (
    <form class="card filters" role="search" onSubmit={(event) => event.preventDefault()}>
      <label class="field wide">
        <span>Search the transcripts</span>
        <input
          ref={search}
          type="search"
          placeholder='words, "a phrase" or a tag'
          dir="auto"
          onInput={(event) => change({ search: event.currentTarget.value })}
        />
      </label>
      {report.chapters.length > 1 && (
        <Select
          label="Provider"
          value={filter.kind}
          choices={report.chapters.map(({ kind, title }) => [kind, title])}
          onChange={(kind) => show({ kind, search: filter.search })}
        />
      )}
      {menus
        .filter(([, , choices]) => choices.length > 0)
        .map(([key, label, choices]) => (
          <Select
            key={key}
            label={label}
            value={filter[key]}
            choices={[['', 'Any'], ...withChosen(choices.slice(0, MOST_CHOICES), filter[key])]}
            rest={choices.length > MOST_CHOICES ? `${choices.length - MOST_CHOICES} more: search for them` : undefined}
            onChange={(value) => change({ [key]: value })}
          />
        ))}
      <Select
        label="Sort by"
        value={filter.metric}
        choices={metrics.map((metric) => [metric, asTitle(metric)])}
        onChange={(metric) => change({ metric, from: '', below: '', has: '' })}
      />
      <Select
        label="Order"
        value={filter.order}
        choices={[
          ['', 'Highest first'],
          ['lowest', 'Lowest first'],
        ]}
        onChange={(order) => change({ order })}
      />
      <p class="clear">
        {filter.has &&
          `Only ${chapter.nouns.trial}s ${subsetOf(filter.has) ? 'with' : 'that were scored on'} ${filter.has.replaceAll('_', ' ')}. `}
        {bounds.length > 0 && `Only ${asTitle(filter.metric ?? '').toLowerCase()} ${bounds.join(' to ')}. `}
        <a href={linkTo('debates', { kind: filter.kind })}>Clear filters</a>
      </p>
    </form>
  );
}
