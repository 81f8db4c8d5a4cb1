import { groupBy } from '../../core/stats/group-by.js';
import type { Case } from '../../core/transcript/cases.js';
import { caseKey, compareText, type Scored, type Setup } from './row.js';
import { type Mismatch, mismatchesInCommon, mismatchesOf, scorerNamesIn } from './setup.js';

/** How a column's debates were held and scored. What old results or an old baseline cannot tell is absent. */
export interface Fingerprint {
  model?: string;
  subjectIdentity?: string;
  served?: string[];
  setup?: Setup;
  observed?: Setup;
  /** By assertion. */
  scorers: Record<string, string>;
  cases: (Case & Pick<Scored, 'briefing'>)[];
}

export interface FingerprintChanges {
  /** In what a comparison holds fixed: the settings, the scorers, the seats that are not under test, the cases' texts. */
  fixed: Mismatch[];
  /** The cases whose text is among those. */
  reworded: string[];
  /** In the temperature or the reply format that a seat was really sent. */
  sent: (Mismatch & { seat: string; setting: string })[];
  /** In what is under test: its name, its config or source, and what its server called it. */
  tested: Partial<Record<'model' | 'source' | 'served', Mismatch>>;
}

export function sortedByKey<Value>(entries: [string, Value][]): Record<string, Value> {
  return Object.fromEntries(entries.sort(([a], [b]) => compareText(a, b)));
}

const distinct = <Item>(items: (Item | undefined)[]): Item[] =>
  [...new Set(items)].filter((item) => item !== undefined).sort();

/** A field that changed during the run lists all its values. */
function observedOver(rows: readonly Scored[]): Setup {
  const entries = [...new Set(rows.map((row) => row.observed))].flatMap((observed) => Object.entries(observed ?? {}));
  const fields = [...groupBy(entries, ([field]) => field)];
  return sortedByKey(
    fields.map(([field, seen]) => [field, distinct(seen.flatMap(([, value]) => String(value).split(', '))).join(', ')]),
  );
}

/** All but the `cases`, in the order in which a baseline lists it. */
export function fingerprintOf(rows: readonly Scored[]): Omit<Fingerprint, 'cases'> {
  const { model, subjectIdentity, setup } = rows.find((row) => row.setup) ?? {};
  return {
    model,
    subjectIdentity,
    served: distinct(rows.flatMap((row) => row.served?.split(', '))),
    setup: setup && sortedByKey(Object.entries(setup)),
    observed: observedOver(rows.filter(({ fault }) => !fault)),
    scorers: sortedByKey(Object.entries(scorerNamesIn(rows))),
  };
}

function settingChanges(before?: Setup, after?: Setup): Mismatch[] {
  if (!before || !after) return [];
  // Two protocols differ in most of their settings, which says nothing more.
  if (before.kind !== after.kind) return mismatchesOf({ kind: before.kind }, { kind: after.kind });
  // An agent that takes to prose gains a reader, and one that takes to JSON loses it.
  const reader = before.reader ?? after.reader;
  return mismatchesOf({ reader, ...before }, { reader, ...after });
}

function textsOf({ cases }: Fingerprint): Partial<Setup> {
  return Object.fromEntries(cases.map((each) => [caseKey(each), each.briefing]));
}

function testedOf({ model, subjectIdentity, served }: Fingerprint): Partial<Setup> {
  return { model: model || undefined, source: subjectIdentity, served: served?.join(', ') || undefined };
}

export function changesBetween(before: Fingerprint, after: Fingerprint): FingerprintChanges {
  const observed = mismatchesInCommon(before.observed, after.observed);
  const sent = observed.flatMap((each) => {
    const [seat = '', setting] = each.field.split('.sent.');
    return setting === undefined ? [] : { ...each, seat, setting };
  });
  const texts = mismatchesInCommon(textsOf(before), textsOf(after));
  const tested = mismatchesInCommon(testedOf(before), testedOf(after));
  return {
    fixed: [
      ...settingChanges(before.setup, after.setup),
      ...mismatchesInCommon(before.scorers, after.scorers).map((each) => ({ ...each, field: `${each.field}.scorer` })),
      ...observed.filter(({ field }) => !sent.some((each) => each.field === field)),
      ...texts.map((each) => ({ ...each, field: `the text of ${each.field}` })),
    ],
    reworded: texts.map(({ field }) => field),
    sent,
    tested: Object.fromEntries(tested.map((each) => [each.field, each])),
  };
}
