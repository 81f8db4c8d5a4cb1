import { foreseen, scalesAhead } from '../../analysis/plan/sizing.js';
import type { Rehearsal } from '../../analysis/plan/rehearsal.js';
import {
  type Heat,
  onlyLookAt,
  type Race,
  type RaceEnding,
  raceLooksOf,
  runRace,
} from '../../analysis/ranking/race.js';
import { requireRankable } from '../../analysis/ranking/rank.js';
import { describedIn, measuredIn } from '../../analysis/results/described.js';
import { entryMetadata } from '../../analysis/results/entry.js';
import { lookMetadata } from '../../analysis/results/look.js';
import { columnsOf } from '../../analysis/results/read.js';
import type { Scored } from '../../analysis/results/row.js';
import { missingRepliesIn, requireFewFaults, requireWorking, UnusableReplies } from '../../analysis/results/usable.js';
import { rankingsIn, summarise } from '../../analysis/summary/summarise.js';
import { InputError } from '../../core/errors.js';
import { formatCount } from '../../core/text/numbers.js';
import { listSome, quoted } from '../../core/text/plain.js';
import type { Booking } from '../../host/waves.js';
import { briefOf } from '../../reports/text/brief.js';
import { spendingText } from '../../reports/text/check.js';
import { fitted } from '../../reports/text/comment.js';
import { asMarkdown, asText, paragraph } from '../../reports/text/document.js';
import { bookingsOf, openRun } from '../check/conduct.js';
import type { LiveRun } from '../check/live-run.js';
import { type Outputs, reportOn } from '../check/outputs.js';
import { print, tell } from '../child/channel.js';
import { asJson, write } from '../write.js';
import { type Entrant, entrantsOf } from './entrants.js';
import { type CompareFlags, suiteFor } from './suite.js';

const RANKING_VERSION = 1;
const VERDICT_FLAGS = ['metrics', 'margin', 'max', 'min', 'inconclusive', 'collapse', 'junit', 'allowPartial'] as const;

/** A ranking always exits 0, so a flag that seems to gate it would be a check that cannot fail. */
function refuseVerdictFlags(flags: CompareFlags): void {
  const given = VERDICT_FLAGS.find((name) => flags[name] !== undefined);
  if (!given) return;
  const flag = given.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);
  throw new InputError(
    `--${flag} is for a verdict, and a ranking gives none. Leave it out, or compare just two models.`,
  );
}

/** `group` has a column for each entrant. */
function bookingsIn(group: Rehearsal[], entrants: Entrant[], { labels, from, look }: Heat): Booking[] {
  return group.flatMap((rehearsal, place) => {
    if (!labels.includes(rehearsal.label)) return [];
    const { offset, entry } = entrants[place] as Entrant;
    const metadata = { ...lookMetadata(look), ...(entry && entryMetadata(entry)) };
    const bookings = bookingsOf(rehearsal, foreseen(rehearsal, {}).cases, [from, look.debates], { offset });
    return bookings.map((booking) => ({ ...booking, metadata }));
  });
}

const labelsIn = (group: Rehearsal[]): string[] => group.map(({ label }) => label);
const casesIn = ([first]: Rehearsal[]): number => (first ? foreseen(first, {}).cases.length : 0);

/** What is no model's doing must cost none its place. */
function requireSound(rows: Scored[], { rankBy }: Race): void {
  for (const [label, members] of columnsOf(rows)) {
    requireFewFaults({ label, rows: members }, { allowPartial: true });
    for (const scale of Object.values(describedIn(members))) requireWorking({ label, rows: members }, scale);
  }
  if (rows.some(({ scores }) => Object.keys(scores).length > 1)) requireRankable({ rankBy }, measuredIn(rows));
}

/** The protocols that do not rank are held once, to show what the leader pays for its place. */
function hold(
  run: LiveRun,
  race: Race,
  [raced = [], ...others]: Rehearsal[][],
  entrants: Entrant[],
): Promise<RaceEnding> {
  const looks = raceLooksOf(race);
  tell(`Run ${run.attempt.name}: ${race.labels.length} columns, at most ${formatCount(looks.length, 'look')}.`);
  return runRace(race, looks, async (heat) => {
    const look = looks.indexOf(heat.look) + 1;
    const once = (look === 1 ? others : []).flatMap((group) =>
      bookingsIn(group, entrants, { labels: labelsIn(group), from: 0, look: onlyLookAt(casesIn(group)) }),
    );
    const rows = await run.hold([...bookingsIn(raced, entrants, heat), ...once]);
    if (!rows) return undefined;
    requireSound(rows, race);
    tell(`Look ${look}, at ${listSome(heat.labels.map(quoted), 3)}: ${spendingText(run.spending)}`);
    return rows;
  });
}

/** Which model, and which prompt, is best? Returns the exit code. */
export async function rank(models: string[], { results, reports }: Outputs, flags: CompareFlags): Promise<number> {
  refuseVerdictFlags(flags);
  const { rankBy, worse, repeat, all, fresh } = flags;
  const entrants = entrantsOf(models, flags.system);
  const { suite, groups } = await suiteFor(entrants, flags);
  const scoresOf = (group: Rehearsal[]): string[] =>
    group.slice(0, 1).flatMap((first) => Object.keys(scalesAhead(first)));
  requireRankable({ rankBy, worse }, [...new Set(groups.flatMap(scoresOf))]);
  const raced = groups.find((group) => rankBy === undefined || scoresOf(group).includes(rankBy)) as Rehearsal[];
  const race = { labels: labelsIn(raced), cases: casesIn(raced), rankBy, worse, repeat, all };

  // An unfinished ranking resumes whoever takes part, so that mending one model's name loses no other's calls.
  const run = await openRun({ suite, rehearsals: groups.flat() }, { command: 'ranking', fresh });
  const { summary, rows, looks, ended } = await run.through(async () => {
    const ending = await hold(run, race, [raced, ...groups.filter((group) => group !== raced)], entrants);
    if (ending.looks === 0) throw new InputError(`Nothing was ranked. ${run.stop} The same command then resumes.`);
    const found = summarise(ending.rows, race);
    if (found.ranking?.entries.length) return { ...ending, summary: found };
    const replies = missingRepliesIn(ending.rows, { tested: true });
    const why = replies ? `too many replies are unusable (${replies})` : found.ranking?.unranked[0]?.reason;
    throw new (replies ? UnusableReplies : InputError)(`No model could be ranked: ${why}.`);
  }, results);
  await reportOn(run, reports, { rankBy, worse });

  const stop = ended === 'budget' ? [`${run.stop} The same command then resumes, and pays for no call twice.`] : [];
  const document = [
    ...briefOf(summary, rows, race, { whole: true }),
    paragraph(`After ${formatCount(looks, 'look')}: ${spendingText(run.spending)}.`),
    ...stop.map((quote) => paragraph({ quote })),
  ];
  const [ranking, ...otherRankings] = rankingsIn(summary);
  const warnings = [
    ...stop,
    ...summary.columns.flatMap((column) => column.warnings.map((text) => `${quoted(column.label)}: ${text}`)),
  ];
  const progress = { name: run.attempt.name, looks, ended, ...run.spending };
  if (flags.markdown) await write(flags.markdown, fitted(asMarkdown(document)));
  print(
    flags.json
      ? asJson({ version: RANKING_VERSION, ranking, otherRankings, warnings, run: progress })
      : `\n${asText(document)}`,
  );
  if (ended !== 'budget') await run.attempt.end();
  return 0;
}
