import { pairsOf } from '../../core/measures/values.js';
import { bootstrapInterval, ordinalAlpha } from '../../core/stats/agreement.js';
import type { Interval } from '../../core/stats/bound.js';
import { groupBy } from '../../core/stats/group-by.js';
import { seededRandom } from '../../core/stats/random.js';
import { quoted } from '../../core/text/plain.js';

export interface Agreement {
  /** The rows behind it. */
  n: number;
  value: number | null;
  interval: Interval | null;
}

/** One row of the sheets, with what each rater wrote in it. */
interface Filled {
  debate: string;
  ratings: (number | null)[];
  comments?: (string | null)[];
}

/** A sheet that repeats another in every rating and comment is a copy, however it was saved, and counts once. */
export function withoutCopiedSheets<Item extends Filled>(
  raters: string[],
  items: Item[],
): { raters: string[]; items: Item[]; warnings: string[] } {
  const sheets = raters.map((name, index) => ({
    name: quoted(name),
    content: JSON.stringify(items.map(({ ratings, comments }) => [ratings[index], comments?.[index]])),
  }));
  const originals = sheets.map(({ content }) => sheets.find((other) => other.content === content));
  const counted = <Each>(byRater: Each[]): Each[] => byRater.filter((_, index) => originals[index] === sheets[index]);
  return {
    raters: counted(raters),
    items: items.map((item) => ({ ...item, ratings: counted(item.ratings), comments: counted(item.comments ?? []) })),
    warnings: sheets.flatMap((sheet, index) =>
      originals[index] === sheet
        ? []
        : `${sheet.name} repeats ${originals[index]?.name} exactly, so it is taken for a copy and left out. If another person filled it in, add a comment to it.`,
    ),
  };
}

/** On a scale of five, people who work alone rarely agree on so many pairs without one exception. */
const TOO_MANY_ALIKE = 20;

export function twinsAmong(raters: string[], pairs: Filled[]): string[] {
  return pairsOf([...raters.entries()]).flatMap(([[a, first], [b, second]]) => {
    const alike = pairs.flatMap(({ ratings }) => (ratings[a] && ratings[b] ? ratings[a] === ratings[b] : []));
    return alike.length >= TOO_MANY_ALIKE && alike.every(Boolean)
      ? `${quoted(first)} and ${quoted(second)} agree on all ${alike.length} pairs that both rated. Check that they are from two people.`
      : [];
  });
}

/** Turns of one debate are alike, so they are resampled together. */
export function agreementOf<Item extends { debate: string }>(
  pairs: Item[],
  statistic: (items: Item[]) => number | null,
): Agreement {
  const debates = [...groupBy(pairs, ({ debate }) => debate).values()];
  return { n: pairs.length, value: statistic(pairs), interval: bootstrapInterval(debates, statistic, seededRandom(1)) };
}

/** Krippendorff's alpha, over the rows with two ratings or more. */
export function alphaOf(items: { debate: string; ratings: number[] }[]): Agreement {
  const shared = items.filter(({ ratings }) => ratings.length > 1);
  return agreementOf(shared, (some) => ordinalAlpha(some.map(({ ratings }) => ratings)));
}
