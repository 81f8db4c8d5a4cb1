import { InputError } from '../../core/errors.js';
import { groupBy } from '../../core/stats/group-by.js';
import { quoted } from '../../core/text/plain.js';
import { COVERAGE, metricsIn } from '../results/described.js';
import { BUILT_IN, hadGaps } from '../results/upgrade.js';
import { caseKey, type Scored } from '../results/row.js';
import { type Column, missingRepliesIn } from '../results/usable.js';
import { meanIn } from '../summary/estimates.js';
import { judgedIn } from '../summary/scopes.js';
import { debatesIn, type KeptColumn, type KeptDebate } from './baseline.js';

const isFlawed = ({ scores }: KeptDebate): boolean => (scores[COVERAGE] ?? 1) < 1;

/** Version 1 counts every seat's replies, and a fall that other seats cause is still no regression. */
function recounted(
  { label, rows }: Column,
  baseline: KeptColumn,
  margin = BUILT_IN[COVERAGE]?.gate?.margin ?? 0,
): Scored[] {
  const counted = rows.map((row) =>
    row.releasedCoverage === undefined || row.fault
      ? row
      : { ...row, scores: { ...row.scores, [COVERAGE]: row.releasedCoverage } },
  );
  const least = (meanIn(debatesIn(judgedIn(baseline.cases)), COVERAGE) ?? 0) - margin;
  const falls = (debates: Scored[]): boolean =>
    (meanIn(
      judgedIn(debates).filter(({ fault }) => !fault),
      COVERAGE,
    ) ?? 1) < least;
  if (!falls(counted) || falls(rows)) return counted;
  throw new InputError(
    `In ${quoted(label)}, seats that are not under test gave too many unusable replies (${missingRepliesIn(rows, { tested: false })}), and the baseline's coverage counts those too. Mend that, or write a new baseline.`,
  );
}

/** Both sides of a comparison with a version 1 baseline, in its terms. What it does not tell is taken from the candidate. */
export function inVersion1(
  baseline: KeptColumn,
  candidate: Column,
  margin?: number,
): { baseline: KeptColumn; rows: Scored[] } {
  const rows = recounted(candidate, baseline, margin);
  // A debate with every reply had no gap. Another is taken to have had what the candidate's have.
  const flawed = rows.filter((row) => !row.fault && isFlawed(row));
  const usualGaps = metricsIn(flawed).flatMap((metric) => {
    const gaps = flawed.flatMap((row) => (metric in row.scores ? { scores: { gap: row.gaps?.[metric] ?? 0 } } : []));
    return hadGaps(metric) ? [] : [[metric, meanIn(gaps, 'gap')] as const];
  });
  const byCase = groupBy(rows, caseKey);
  const cases = baseline.cases.map((each) => {
    // Equal scores are taken for copies only where the candidate's repeats are.
    const repeats = byCase.get(caseKey(each)) ?? [];
    const repeatsItself = repeats.length > 1 && repeats.every(({ words }) => words && words === repeats[0]?.words);
    const debates = each.debates.map((debate) => ({
      ...debate,
      ...(isFlawed(debate) && { gaps: { ...Object.fromEntries(usualGaps), ...debate.gaps } }),
      ...(repeatsItself && { words: JSON.stringify(debate.scores) }),
    }));
    return { ...each, debates };
  });
  return { baseline: { ...baseline, cases }, rows };
}
