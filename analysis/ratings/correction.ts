import { sum } from 'simple-statistics';
import { InputError } from '../../core/errors.js';
import { meanOf } from '../../core/measures/values.js';
import { correctedRate, judgeRates, type Rate, type Stratum } from '../../core/stats/corrected.js';
import { columnsOf } from '../results/read.js';
import type { Row } from '../results/row.js';
import { type Agreement, alphaOf, withoutCopiedSheets } from './raters.js';
import { type VerdictRatings, VERDICTS } from './records.js';
import { unitsOf } from './verdict-sample.js';

const CORRECTION_VERSION = 1;

export interface CorrectedColumn {
  label: string;
  /** All its items, those that the judge gave no verdict on, and those that people rated. */
  n: number;
  unjudged: number;
  rated: number;
  /** The share of the judged ones that the judge flagged. */
  judged: number | null;
  corrected: Rate;
  hit: Rate;
  falseAlarm: Rate;
}

/** What people's yes-or-no ratings say of a judged score. */
export interface Correction extends Pick<VerdictRatings, 'score' | 'question' | 'unit'> {
  version: typeof CORRECTION_VERSION;
  raters: number;
  /** The sheet's items, and those that nobody rated. */
  items: number;
  blank: number;
  /** Those on which the raters split evenly. Each counts as half a yes. */
  tied: number;
  alpha: Agreement;
  columns: CorrectedColumn[];
  warnings: string[];
  comments: { item: string; debate: string; rater: string; text: string }[];
}

/** Beyond this share of blanks, the rated items may no longer be a random sample. */
const MOST_BLANK = 0.1;

export function correctionOf(all: VerdictRatings): Correction {
  const { score, question, unit } = all;
  const { raters, items: filled, warnings } = withoutCopiedSheets(all.raters, all.items);
  const items = filled.map((item) => {
    const ratings = item.ratings.filter((rating) => rating !== null);
    const share = meanOf(ratings);
    return { ...item, ratings, label: share === undefined ? undefined : (1 + Math.sign(share - 0.5)) / 2 };
  });
  const columns = [...columnsOf(all.strata)].map(([label, own]): CorrectedColumn => {
    const [flagged, passed, unjudged] = VERDICTS.map((verdict): Stratum => {
      const labels = items.flatMap((item) =>
        item.column === label && item.verdict === verdict ? (item.label ?? []) : [],
      );
      return { size: own.find((each) => each.verdict === verdict)?.size ?? 0, rated: labels.length, yes: sum(labels) };
    }) as [Stratum, Stratum, Stratum];
    const judged = flagged.size + passed.size;
    return {
      label,
      n: judged + unjudged.size,
      unjudged: unjudged.size,
      rated: flagged.rated + passed.rated + unjudged.rated,
      judged: judged > 0 ? flagged.size / judged : null,
      corrected: correctedRate([flagged, passed, unjudged]),
      ...judgeRates(flagged, passed),
    };
  });
  const blank = items.filter(({ label }) => label === undefined).length;
  const skewed = `${blank} of ${items.length} items were left blank. The intervals hold only if those are like the rest, as when a rater stopped part of the way down.`;
  return {
    version: CORRECTION_VERSION,
    ...{ score, question, unit, blank, columns },
    raters: raters.length,
    items: items.length,
    tied: items.filter(({ label }) => label === 0.5).length,
    alpha: alphaOf(items),
    warnings: blank > MOST_BLANK * items.length ? [...warnings, skewed] : warnings,
    comments: filled.flatMap(({ id: item, debate, comments }) =>
      raters.flatMap((rater, index) => (comments[index] ? { item, debate, rater, text: comments[index] } : [])),
    ),
  };
}

/** The weights hold only for the verdicts that the sample was drawn from. */
export function correctionFor(rows: Row[], ratings: VerdictRatings): Correction {
  if (unitsOf(rows, ratings.score).digest === ratings.digest) return correctionOf(ratings);
  throw new InputError(
    `The ratings of ${ratings.score} were drawn from other results, or from another judge's verdicts. Pass the results that the sheet was exported from, or export a new sheet.`,
  );
}
