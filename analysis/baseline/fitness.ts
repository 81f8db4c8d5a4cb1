import { mean } from 'simple-statistics';
import { InputError } from '../../core/errors.js';
import { formatShare } from '../../core/text/numbers.js';
import { quoted } from '../../core/text/plain.js';
import { COVERAGE, valuesOf } from '../results/described.js';
import { gapOf, type Scored } from '../results/row.js';
import {
  type ColumnRows,
  missingRepliesIn,
  requireFewFaults,
  requireWhole,
  requireWorking,
  TOLERATED_SILENCE,
  UnusableReplies,
} from '../results/usable.js';
import { faultsIn } from '../results/warnings.js';
import { judgedIn } from '../summary/scopes.js';
import { debatesIn, type KeptColumn } from './baseline.js';

// What a baseline lacks, a candidate may lack too. So a run that an outage spoilt would let anything pass.

/** Lower than for a new baseline, so that one that was accepted with --allow-partial needs that flag only once. */
const LEAST_COVERAGE_IN_USE = 0.5;

export interface Allowances {
  allowPartial?: boolean;
  /** Only the unusable replies of the seats under test. */
  allowUnusable?: boolean;
}

export function unusableShareOf(debates: readonly Pick<Scored, 'scores'>[]): number {
  const shares = valuesOf(debates, COVERAGE);
  return shares.length > 0 ? 1 - mean(shares) : 0;
}

function requireAnswered({ label, rows }: ColumnRows): void {
  const held = judgedIn(rows).filter(({ fault, recorded }) => !fault && !recorded);
  const unusable = unusableShareOf(held);
  if (unusable <= TOLERATED_SILENCE) return;
  throw new UnusableReplies(
    `${formatShare(unusable)} of the replies of ${quoted(label)} are unusable (${missingRepliesIn(held, { tested: true })}), as in an outage, so it cannot be a baseline. See them with social-lab try. If the model really answers so, pass --allow-partial.`,
  );
}

function requireJudged({ label, rows }: ColumnRows): void {
  const judged = judgedIn(rows).filter(({ fault }) => !fault);
  const spoilt = judged.flatMap(({ details = [] }) => details.filter(({ unjudged }) => unjudged));
  for (const { assertion, described = {} } of new Map(spoilt.map((each) => [each.assertion, each])).values()) {
    const [metric = ''] = Object.keys(described);
    const lacking = mean(judged.map((row) => gapOf(row, metric))) - unusableShareOf(judged);
    if (lacking <= TOLERATED_SILENCE) continue;
    throw new InputError(
      `In ${quoted(label)}, the judge of ${assertion} gave no readable verdict on ${formatShare(lacking)} of what it was shown, so this cannot be a baseline. Run it again, which asks only for those, or choose another judge.`,
    );
  }
}

/** Part of a run would leave the rest ungated. */
export function requireFitForBaseline(column: ColumnRows, { allowPartial, allowUnusable }: Allowances): void {
  const { label, rows } = column;
  if (rows.every(({ scores, fault }) => fault || scores[COVERAGE] === 0)) {
    const Refusal = rows.some(({ fault }) => !fault || fault.kind === 'counterpart') ? UnusableReplies : InputError;
    const replies = missingRepliesIn(
      rows.filter(({ fault }) => !fault),
      { tested: true },
    );
    throw new Refusal(
      [
        `No trial of ${quoted(label)} is usable${replies && ` (${replies})`}, so it cannot be a baseline.`,
        ...faultsIn(rows, { verbatim: true }),
        'Mend that, and run it again.',
      ].join(' '),
    );
  }
  if (allowPartial) return;
  requireFewFaults(column, {});
  requireWhole(column);
  if (!allowUnusable) requireAnswered(column);
  for (const assertion of new Set(rows.flatMap(({ failures }) => Object.keys(failures ?? {})))) {
    requireWorking(column, { assertion });
  }
  requireJudged(column);
}

/** For a baseline in use, or the column that stands for one. A log is as it is. */
export function requireAnsweredBaseline({ label, cases, setup }: KeptColumn): void {
  const unusable = unusableShareOf(debatesIn(judgedIn(cases)));
  if (setup?.study !== undefined || 1 - unusable >= LEAST_COVERAGE_IN_USE) return;
  throw new UnusableReplies(
    `${formatShare(unusable)} of the replies of the baseline ${quoted(label)} are unusable, as in an outage, so a pass against it would say little. Record it again. If the model really answers so, pass --allow-partial.`,
  );
}
