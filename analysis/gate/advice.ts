import { sum } from 'simple-statistics';
import { type Forecast, repeatsToPass } from '../../core/stats/power.js';
import { missingRepliesIn } from '../results/usable.js';
import { commonest, faultsIn } from '../results/warnings.js';
import { gapOf } from '../results/row.js';
import { COVERAGE } from '../results/described.js';
import { judgedIn } from '../summary/scopes.js';
import type { Matchup } from './matchup.js';
import type { FreshRun, MetricVerdict } from './result.js';
import { spreadIn, studySpreadOf } from './spread.js';

function forecastsOf({ judged, metrics }: Matchup): Forecast[] {
  const samples = judged.flatMap(({ baseline, candidate }) => [baseline, candidate]);
  // Without repeats, the two sides of a case are the nearest thing to them.
  const repeated = samples.some((debates) => debates.length > 1)
    ? samples
    : judged.map((each) => [...each.baseline, ...each.candidate]);
  return metrics.flatMap((gated) => {
    const seen = spreadIn(repeated, gated.metric);
    // A handful of debates tells less about the spread than the studies do.
    const spread = samples.flat().length < 20 ? (studySpreadOf(gated.metric) ?? seen) : seen;
    return spread ? [{ ...gated, ...spread, cases: judged.length }] : [];
  });
}

/** Large enough for an unchanged model to pass, and at least twice the smaller side, which was not enough. */
export function freshRunOf(matchups: Matchup[]): FreshRun | undefined {
  const needed = repeatsToPass(matchups.flatMap(forecastsOf));
  if (needed === null) return undefined;
  const judged = matchups.flatMap((matchup) => matchup.judged);
  const repeatsOf = (side: 'baseline' | 'candidate'): number =>
    sum(judged.map((each) => each[side].length)) / judged.length;
  const repeats = Math.max(needed, Math.ceil(2 * Math.min(repeatsOf('baseline'), repeatsOf('candidate'))));
  return { repeats, debates: repeats * judged.length, newBaseline: repeatsOf('baseline') < repeats };
}

function whyMissing({ rows }: Matchup, metrics: string[]): string {
  const lacking = judgedIn(rows).filter((row) => row.fault ?? metrics.some((metric) => gapOf(row, metric) > 0));
  if (lacking.length === 0) return 'It is the baseline that lacks them: write a new one.';
  const replies = missingRepliesIn(lacking, { tested: true }) || missingRepliesIn(lacking, { tested: false });
  const told = commonest(lacking.flatMap(({ unscored }) => metrics.flatMap((metric) => unscored?.[metric] ?? [])));
  const unjudged = lacking.some(({ details }) => details?.some((each) => each.unjudged));
  return [
    ...faultsIn(rows),
    replies && `Unusable replies: ${replies}.`,
    told && `The commonest reason given: ${told}.`,
    unjudged && 'A judge gave no readable verdict on some texts.',
    'Mend that and run again, or leave those scores out with --metrics.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** What stands in the way of a pass in one column, where more repeats would not remove it. */
export function adviceOn(matchup: Matchup, all: MetricVerdict[]): string[] {
  const verdicts = all.filter(({ column }) => column === matchup.candidate.label);
  const missing = verdicts.flatMap(({ metric, obstacle }) => (obstacle === 'missing' ? metric : []));
  const silence = verdicts.some(({ metric, verdict }) => metric === COVERAGE && verdict === 'regression');
  const replies = silence && missingRepliesIn(judgedIn(matchup.rows), { tested: true });
  return [
    replies
      ? `Unusable replies: ${replies}.`
      : missing.length > 0 &&
        `Scores of ${missing.join(', ')} are missing, and more repeats will not bring them back. ${whyMissing(matchup, missing)}`,
    verdicts.some(({ obstacle }) => obstacle === 'copies') &&
      'Most repeats are word-for-word copies, which are no new evidence. Set vary: true, or add topics or scenarios, and write a new baseline.',
  ].filter((advice) => advice !== false);
}
