import { InputError } from '../../core/errors.js';
import type { Scores } from '../../core/measures/details.js';
import { brownForsythe, type SpreadTest } from '../../core/stats/brown-forsythe.js';
import { groupBy } from '../../core/stats/group-by.js';
import { ANSWER_TAG } from '../../core/transcript/cases.js';
import { compareText, type Scored } from '../results/row.js';
import { describedIn, mapScales } from '../results/described.js';
import { listSome, shorten } from '../../core/text/plain.js';
import { type Estimates, estimatesOf, meanIn } from './estimates.js';
import { byAnswer } from './scopes.js';

export interface Breakdown<Name extends string = string> {
  /** The tag, or `persona`. */
  key: string;
  /** By persona, `count` and each `n` count seats. */
  groups: { value: string; count: number; metrics: Estimates<Name> }[];
  /** Debates without the tag, which are in no group. */
  untagged: number;
  /** Brown-Forsythe, on the mean of each subject. */
  spread: Partial<Record<Name, SpreadTest | null>>;
}

type TaggedScores = Scored & { value: string };

const sameKey = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

function personasIn({ column, subject, described, personas = {}, details = [] }: Scored): TaggedScores[] {
  return Object.entries(personas).map(([seat, value]) => {
    const scores = Object.assign({}, ...details.map(({ perAgent }) => perAgent?.[seat])) as Scores;
    return { column, subject, described, scores, value };
  });
}

function membersOf(row: Scored, key: string): TaggedScores[] {
  const value = Object.entries(row.tags ?? {}).find(([name]) => sameKey(name, key))?.[1];
  if (value) return [{ ...row, value }];
  return sameKey(key, 'persona') ? personasIn(row) : [];
}

export function hasKey(rows: readonly Scored[], key: string): boolean {
  return rows.some((row) => membersOf(row, key).length > 0);
}

export function requireKnownKey(rows: readonly Scored[], key: string): void {
  if (hasKey(rows, key)) return;
  const keys = new Set(rows.flatMap((row) => Object.keys(row.tags ?? {})));
  if (rows.some((row) => personasIn(row).length > 0)) keys.add('persona');
  const remedy =
    keys.size > 0
      ? `Choose one of: ${listSome([...keys].map((name) => shorten(name)))}`
      : "A topic file's other columns become tags";
  throw new InputError(`No trial has "${key}" to group by. ${remedy}.`);
}

export function breakdownOf(rows: readonly Scored[], key: string, estimator = estimatesOf): Breakdown {
  const membersByRow = rows.map((row) => membersOf(row, key));
  const members = membersByRow.flat();
  const scales = describedIn(members);
  const groups = [...groupBy(members, (member) => member.value)].sort(([a], [b]) => compareText(a, b));
  // Repeats of one subject are not independent, and would make any difference in spread look surer than it is.
  const subjects = groups.map(([, group]) => [...groupBy(group, (row) => row.subject).values()]);
  const meansOf = (group: Scored[][], metric: string): number[] =>
    group.flatMap((debates) => meanIn(debates, metric) ?? []).sort((a, b) => a - b);
  return {
    key,
    groups: groups.map(([value, group]) => ({ value, count: group.length, metrics: estimator(group, scales) })),
    untagged: membersByRow.filter((found) => found.length === 0).length,
    spread: mapScales(scales, (metric) => brownForsythe(subjects.map((group) => meansOf(group, metric)))),
  };
}

/** Where the cases share a few right answers. Nobody has asked about their spread, so it is not tested. */
export function byRightAnswer(rows: readonly Scored[]): Breakdown | undefined {
  return byAnswer(rows).size > 0 ? { ...breakdownOf(rows, ANSWER_TAG), spread: {} } : undefined;
}
