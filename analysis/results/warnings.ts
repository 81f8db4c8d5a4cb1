import { sum } from 'simple-statistics';
import type { Details } from '../../core/measures/details.js';
import { groupBy } from '../../core/stats/group-by.js';
import { formatCount } from '../../core/text/numbers.js';
import { listSome, quoted, shorten } from '../../core/text/plain.js';
import { absentFromSuite, shortOfRepeats } from './completeness.js';
import { lastLookOf } from './look.js';
import type { Fault } from './fault.js';
import { IN_THE_RESULTS } from './publishable.js';
import { type Case, caseKey, compareText, type Scored } from './row.js';
import { runsOf } from './runs.js';
import { standInCaveatsOf } from './second-best.js';

const DAY_MS = 86_400_000;

const FAULTS: Record<Fault['kind'], string> = {
  setup: 'never started, because of an error in the config or the environment',
  call: 'did not finish, because a call failed',
  counterpart: 'had a seat that is not under test and gave no usable reply half of the time or more',
};

/** The text that comes most often. */
export function commonest(texts: string[]): string {
  const groups = [...groupBy(texts, (text) => text)].sort(
    (a, b) => b[1].length - a[1].length || compareText(a[0], b[0]),
  );
  return shorten(groups[0]?.[0] ?? '', 400).replace(/\.$/, '');
}

/** A sentence for each kind of fault. Only a log may have them `verbatim`, with the server's or the agent's words. */
export function faultsIn(rows: readonly Scored[], { verbatim = false } = {}): string[] {
  const faults = rows.flatMap(({ fault, errorText }) => {
    if (!fault || !verbatim || !errorText || fault.kind === 'counterpart') return fault ?? [];
    return { ...fault, detail: [fault.seat, errorText].filter(Boolean).join(': ') };
  });
  return [...groupBy(faults, ({ kind }) => kind)].map(
    ([kind, alike]) =>
      `${alike.length} of ${formatCount(rows.length, 'trial')} ${FAULTS[kind]}: ${commonest(alike.map(({ detail }) => detail))}.`,
  );
}

/** Why each assertion broke in the debates where it did, by its name. */
function failuresIn(rows: readonly Scored[]): Map<string, string[]> {
  const all = rows.flatMap(({ failures }) => Object.entries(failures ?? {}));
  return new Map([...groupBy(all, ([name]) => name)].map(([name, alike]) => [name, alike.map(([, text]) => text)]));
}

/** The commonest error of the debates and of each assertion, word for word. Only a log may have these. */
export function errorTextsIn(rows: readonly Scored[]): string[] {
  const kinds = [rows.flatMap(({ errorText }) => errorText ?? []), ...failuresIn(rows).values()];
  return kinds.flatMap((texts) => (texts.length > 0 ? `${commonest(texts)}.` : []));
}

function poolingIn(rows: readonly Scored[], overTime: boolean): (string | false)[] {
  const runs = runsOf(rows).map(({ run }) => quoted(run));
  const dates = rows.flatMap(({ started }) => started ?? []).sort();
  const [first = '', last = ''] = [dates[0], dates.at(-1)];
  const isLong = Date.parse(last) - Date.parse(first) > DAY_MS;
  const period = isLong ? `, from ${first.slice(0, 10)} to ${last.slice(0, 10)}` : '';
  const apart = overTime
    ? 'The series shows them apart.'
    : 'To see them apart, use summary --by run or report --over-time.';
  const varying = (what: string, valueOf: (row: Scored) => string | undefined): string | false => {
    const values = [...new Set(rows.map(valueOf))].flatMap((value) => (value ? quoted(value) : []));
    return values.length > 1 && `These numbers pool different ${what}: ${listSome(values.sort(), 5)}.`;
  };
  const observed = new Set([...new Set(rows.map((row) => row.observed))].flatMap((each) => Object.keys(each ?? {})));
  return [
    runs.length > 1
      ? `These numbers pool ${runs.length} runs${period}: ${listSome(runs.sort(), 5)}. ${apart}`
      : isLong && `These numbers pool trials of different days${period}.`,
    varying('models', ({ model }) => model),
    varying('versions of the config or source under test', ({ subjectIdentity }) => subjectIdentity),
    varying('served models', ({ served }) => served),
    ...[...observed].map((field) => varying(`values of ${field}`, (row) => row.observed?.[field]?.toString())),
  ];
}

/** What the cases leave unchecked. Each item is a case, with the reason for each score that it cannot have. */
export function uncheckedIn(items: (Case & Pick<Details, 'inapplicable'>)[]): string[] {
  const all = new Set(items.map(caseKey)).size;
  const lacks = items.flatMap((each) =>
    Object.entries(each.inapplicable ?? {}).map(([metric, why]) => ({ each, metric, why })),
  );
  return [...groupBy(lacks, ({ why }) => why)].map(([why, alike]) => {
    const [metrics, cases] = [
      new Set(alike.map(({ metric }) => metric)),
      new Set(alike.map(({ each }) => caseKey(each))),
    ];
    return `${cases.size} of ${formatCount(all, 'case')} cannot be scored on ${[...metrics].join(', ')}: ${why}.`;
  });
}

function inapplicableIn({ subject, condition, details = [] }: Scored): Case & Pick<Details, 'inapplicable'> {
  return {
    subject,
    condition,
    inapplicable: Object.assign({}, ...details.map((each) => each.inapplicable)) as Details['inapplicable'],
  };
}

/** What a reader of one column's numbers should know. */
export function warningsAbout(rows: readonly Scored[], { overTime = false } = {}): string[] {
  const errors = rows.flatMap(({ error, fault }) => (fault ? [] : (error ?? [])));
  const copies = sum(rows.map((row) => (row.copies ?? 1) - 1));
  const worded = rows.filter((row) => row.words);
  const echoes = worded.length - new Set(worded.map((row) => `${caseKey(row)}\n${row.words}`)).size;
  // A check runs only the judged cases, and may stop within a repeat.
  const shortfall = lastLookOf(rows) ? undefined : (absentFromSuite(rows) ?? shortOfRepeats(rows));
  const outOfAll = (count: number): string => `${count} of ${formatCount(rows.length, 'trial')}`;
  return [
    shortfall !== undefined && `This column ${shortfall}. A shard is missing, or the run was cut short or filtered.`,
    ...faultsIn(rows),
    errors.length > 0 && `${outOfAll(errors.length)} did not finish, and count as coverage 0: ${commonest(errors)}.`,
    ...[...failuresIn(rows)].map(
      ([assertion, failed]) =>
        `The assertion ${assertion} failed to score ${outOfAll(failed.length)}: ${IN_THE_RESULTS}.`,
    ),
    ...standInCaveatsOf(rows),
    ...uncheckedIn(rows.map(inapplicableIn)),
    ...poolingIn(rows, overTime),
    copies > 0 && `Left out ${formatCount(copies, 'row')} built from the same stored calls as another.`,
    echoes > 0 &&
      `${formatCount(echoes, 'trial')} repeated another word for word. Copies count in a mean, but add no certainty. Set vary: true, so that each repeat is worded anew.`,
    ...new Set(rows.flatMap(({ details = [] }) => details.flatMap(({ caveat }) => caveat ?? []))),
  ].filter((warning) => warning !== false);
}
