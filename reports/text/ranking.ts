import type { RankedEntry, Ranking } from '../../analysis/ranking/result.js';
import type { Rank } from '../../core/stats/ranks.js';
import { formatCount, formatDollars } from '../../core/text/numbers.js';
import { shorten } from '../../core/text/plain.js';
import {
  changeText,
  deedText,
  distanceText,
  errorNotesOn,
  intervalText,
  spanText,
  spokenValue,
  valueText,
  type Wording,
} from '../../core/text/scores.js';
import { nameList, type Prose, say, type Sentence } from '../report/sentence.js';
import { asTitle } from '../report/wording.js';
import { type Document, type DocumentBlock, list, paragraph, table, type TableBlock } from './document.js';

/** So that the table fits a terminal. */
const OTHER_SCORES = 2;
const RIVALS_TO_NAME = 3;
/** One trial costs too little to read. */
export const PRICED_TRIALS = 100;

export const rankText = ([best, worst]: Rank): string => (best === worst ? String(best) : `${best} to ${worst}`);

const wordingIn = ({ wordings, by }: Ranking, metric = by): Wording => wordings[metric] as Wording;

const someOf = (rivals: { label: string }[]): Prose =>
  rivals.length > RIVALS_TO_NAME ? `${rivals.length} others` : nameList(rivals.map(({ label }) => label));

function standingOf(ranking: Ranking): Sentence {
  const { by, worse, entries, cases } = ranking;
  const first = entries.find(({ rank }) => rank[1] === 1) ?? entries[0];
  if (!first) return say`No model could be ranked.`;
  const [name, deed] = [{ name: first.label }, deedText(by, wordingIn(ranking), first.mean)];
  const others = entries.filter((entry) => entry !== first);
  const [next, last] = [others[0], others.at(-1)];
  if (!next || !last) return say`Only ${name} could be ranked: it ${deed}.`;
  const against = ({ label, mean }: RankedEntry): Sentence =>
    say`against ${spokenValue(mean, wordingIn(ranking))} for ${{ name: label }}`;
  const top = `the ${worse === 'either' ? 'highest' : 'best'} of ${entries.length}`;
  const rivals = others.filter(({ rank }) => rank[0] === 1);
  if (rivals.length === 0) return say`${name} is ${top}: it ${deed}, ${against(next)}.`;
  if (rivals.length === others.length) {
    return say`Noise could explain the order of these ${entries.length} on ${formatCount(cases, 'case')}: ${name} ${deed}, ${against(last)}.`;
  }
  return say`${name} ${deed}, ${top}, but ${someOf(rivals)} could be first too.`;
}

/** Which to pick, and what speaks against it. */
export function answerOf(ranking: Ranking): Sentence {
  const { worse, entries, weaknesses } = ranking;
  const doubts = weaknesses
    .slice(0, 2)
    .flatMap(
      ({ metric, wording, mean, other, otherMean }, place) =>
        say` ${place === 0 ? say`But ${{ name: entries[0]?.label ?? '' }}` : 'It also'} ${deedText(metric, wording, mean)}, against ${spokenValue(otherMean, wording)} for ${{ name: other }}.`,
    );
  return say`${standingOf(ranking)}${doubts}${worse === 'either' && entries.length > 1 ? ' Neither end of this score is better.' : ''}`;
}

export function promptBlocks(ranking: Ranking): DocumentBlock[] {
  const { prompts = [], by, worse } = ranking;
  const [first, next] = prompts;
  if (!first || !next) return [];
  const { rate } = wordingIn(ranking);
  const [name, score] = [{ name: first.label }, by.replaceAll('_', ' ')];
  const rivals = prompts.filter((each) => each !== first && each.rank[0] === 1);
  // Ranks are stricter than one interval, and the sentence must not deny an effect that its table shows.
  const anyEffect = prompts.some(({ interval }) => interval && (interval[0] > 0 || interval[1] < 0));
  const top = worse === 'either' ? 'scores highest' : 'works best';
  const finding =
    rivals.length === 0
      ? say`Over all models, the prompt ${name} ${top}: its ${score} is ${distanceText(Math.abs(first.effect - next.effect), rate)} ${worse === 'higher' ? 'below' : 'above'} that of ${{ name: next.label }}.`
      : rivals.length === prompts.length - 1 && !anyEffect
        ? say`Over all models, noise could explain the order of the prompts.`
        : say`Over all models, the prompt ${name} ${top}, but ${someOf(rivals)} could be first too.`;
  const rows = prompts.map(({ label, effect, interval, rank }) => [
    rankText(rank),
    { name: label },
    ...(interval ? [changeText(effect, rate), spanText(interval, rate)] : ['the reference', '']),
  ]);
  return [paragraph(finding), table(['Rank', 'Prompt', `Effect on ${score}`, '95% interval'], rows)];
}

const priceText = (dollars: number): string =>
  dollars > 0 && dollars < 0.1 ? `$${dollars.toPrecision(2)}` : formatDollars(dollars);

/** The columns on cost and latency that some entry can fill. */
export function expensesOf(entries: RankedEntry[]): { title: string; textOf: (entry?: RankedEntry) => string }[] {
  const columns = [
    { field: 'cost', title: `Cost of ${PRICED_TRIALS}`, show: (cost: number) => priceText(PRICED_TRIALS * cost) },
    { field: 'latency', title: 'Latency', show: (seconds: number) => `${Number(seconds.toPrecision(2))} s` },
  ] as const;
  return columns
    .filter(({ field }) => entries.some((entry) => entry[field] !== undefined))
    .map(({ field, title, show }) => ({
      title,
      textOf: (entry) => (entry?.[field] === undefined ? 'unknown' : show(entry[field])),
    }));
}

export function unrankedOf({ unranked }: Ranking): Sentence[] {
  return unranked.map(({ label, reason }) => say`${{ name: label }} has no rank: ${{ quote: reason }}.`);
}

/** How to read the table. `noun` is what one trial is called. */
export function readingOf({ entries, cases }: Ranking, noun: string): string {
  const has = (field: keyof RankedEntry): boolean => entries.some((entry) => entry[field] !== undefined);
  return [
    'A rank is the range of places that the data allow, at 95% for all together.',
    `Ranks and intervals speak of ${cases === 1 ? 'this one case' : `these ${formatCount(cases, 'case')}`}.`,
    has('cost') && `Cost is for ${PRICED_TRIALS} ${noun}s.`,
    has('latency') && 'Latency is the median call.',
    has('stopped') && 'A model was stopped once it surely was not first.',
  ]
    .filter(Boolean)
    .join(' ');
}

function rankingTable(ranking: Ranking, others: string[], noun: string, mostRows: number): TableBlock {
  const { by, entries } = ranking;
  const [expenses, { rate }] = [expensesOf(entries), wordingIn(ranking)];
  const rows = entries.slice(0, mostRows).map((entry) => {
    const { label, mean, interval, rank, scores, trials, missing, stopped } = entry;
    return [
      rankText(rank),
      { name: shorten(label, 60) },
      valueText(mean, rate),
      intervalText(interval, rate),
      ...others.map((metric) => valueText(scores[metric], wordingIn(ranking, metric).rate)),
      ...expenses.map(({ textOf }) => textOf(entry)),
      [trials, missing > 0 && `${missing} missing`, stopped && 'stopped'].filter(Boolean).join(', '),
    ];
  });
  const header = [by, '95% interval', ...others, ...expenses.map(({ title }) => title), `${asTitle(noun)}s`];
  return table(['Rank', 'Model', ...header], rows);
}

export function rankingBlocks(ranking: Ranking, noun: string, mostRows = Infinity): Document {
  const { by, entries, wordings } = ranking;
  const others = Object.keys(wordings).slice(1, 1 + OTHER_SCORES);
  const [shown, rest] = [[by, ...others], entries.length - mostRows];
  return [
    paragraph(answerOf(ranking)),
    rankingTable(ranking, others, noun, mostRows),
    list([
      ...(rest > 0 ? [`${rest} more not shown.`] : []),
      ...unrankedOf(ranking),
      ...(entries.length > 0
        ? [
            ...shown.map((metric) => say`${metric}: ${wordingIn(ranking, metric).meaning}.`),
            ...errorNotesOn(shown, wordings),
          ]
        : []),
    ]),
    entries.length > 0 && paragraph(readingOf(ranking, noun)),
    ...promptBlocks(ranking),
  ];
}
