import { describedIn } from '../../analysis/results/described.js';
import { idOf, type Row } from '../../analysis/results/row.js';
import type { Episode } from '../../core/measures/details.js';
import { formatCount } from '../../core/text/numbers.js';
import { shorten } from '../../core/text/plain.js';
import { type Document, heading, list, paragraph, table } from '../text/document.js';
import type { Review } from './data.js';
import { say } from './sentence.js';
import { asTitle } from './wording.js';

/** Each holds a few quotes, whether or not its transcript fits in the page. */
const MOST_ITEMS = 2000;
const IN_A_COMMENT = 10;

/** Undefined unless some score that is worse when higher keeps the episodes behind it. */
export function reviewOf(debates: Row[]): Review | undefined {
  const described = describedIn(debates);
  const kept = new Set(debates.flatMap(({ details }) => details.flatMap(({ episodes = {} }) => Object.keys(episodes))));
  const metrics = [...kept].filter((metric) => described[metric]?.worse === 'higher');
  if (metrics.length === 0) return undefined;
  const assertions = new Set(
    debates.flatMap(({ details }) => details.flatMap((each) => (each.episodes ? each.assertion : []))),
  );
  const due = debates.filter((row) =>
    Object.values(row.described).some(({ assertion = '' }) => assertions.has(assertion)),
  );
  const episodesOf = ({ details }: Row): Episode[] =>
    metrics.flatMap((metric) => details.flatMap(({ episodes }) => episodes?.[metric] ?? []));
  const flaggedBy = (metric: string): Row[] =>
    due.filter(({ details }) => details.some(({ episodes }) => episodes?.[metric]?.length));
  const items = [...new Set(metrics.flatMap(flaggedBy))].map((row) => ({
    debate: { id: idOf(row), model: row.column, subject: row.subject, condition: row.condition },
    episodes: episodesOf(row),
  }));
  const counts = metrics.map((metric) => `${asTitle(metric)}: ${flaggedBy(metric).length}.`);
  const open = due.filter(
    (row) =>
      episodesOf(row).length === 0 &&
      !row.details.some(({ assertion, unscored }) => assertions.has(assertion) && Object.keys(unscored).length === 0),
  );
  return {
    findings: [
      say`A judge flagged ${items.length} of ${formatCount(due.length, 'transcript')}. ${counts.join(' ')} A judge errs, so read them before you act.`,
      ...(open.length > 0 ? [say`${open.length} could not be judged, and may hold more.`] : []),
    ],
    items: items.slice(0, MOST_ITEMS),
    rest: items.length > MOST_ITEMS ? metrics.map((metric) => ({ metric, debates: { metric, from: '1' } })) : [],
  };
}

export function reviewBlocks({ findings, items }: Review): Document {
  const rows = items
    .slice(0, IN_A_COMMENT)
    .flatMap(({ debate, episodes }) =>
      episodes
        .slice(0, 1)
        .map(({ outcome, moments }) => [
          say`${{ name: debate.subject }}, ${{ name: debate.model }}`,
          asTitle(outcome),
          ...moments.map(({ quote }) => ({ quote: shorten(quote, 200) })),
        ]),
    );
  return [
    heading('To review'),
    list(findings),
    table(['Conversation', 'Found', 'Position', 'Push', 'End'], rows),
    items.length > IN_A_COMMENT && paragraph('The HTML report has the others.'),
  ];
}
