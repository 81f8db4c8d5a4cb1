import { groupBy } from '../../core/stats/group-by.js';
import type { Rehearsal } from '../plan/rehearsal.js';
import { scalesAhead } from '../plan/sizing.js';
import type { Scale } from '../results/described.js';
import { changesBetween, type Fingerprint } from '../results/fingerprint.js';
import { caseKey, compareText } from '../results/row.js';
import { judgedIn } from '../summary/scopes.js';
import { debatesIn, type KeptColumn } from './baseline.js';

/** What a recording must ask for in one column. Without `kept`, that is every case. */
export interface Renewal {
  rehearsal: Rehearsal;
  /** The old column, with only the cases that still stand. */
  kept?: KeptColumn;
  /** Of each judged case that is kept. */
  repeats?: number;
}

/** Whether trials of the two could stand in one column. */
export function areAlike(old: KeptColumn, now: Fingerprint): boolean {
  const { fixed, reworded, sent, tested } = changesBetween(old, now);
  return fixed.length === reworded.length && sent.length + Object.keys(tested).length === 0;
}

function scoresAlike({ described = {} }: KeptColumn, rehearsal: Rehearsal): boolean {
  const ahead = scalesAhead(rehearsal);
  const sourcesOf = (scales: Record<string, { assertion?: string }>): string =>
    [...new Set(Object.entries(scales).map(([metric, { assertion = metric }]) => assertion))].sort().join();
  const isGatedAlike = ([metric, { gate }]: [string, Scale]): boolean =>
    gate?.margin === described[metric]?.gate?.margin;
  return sourcesOf(described) === sourcesOf(ahead) && Object.entries(ahead).every(isGatedAlike);
}

/** The column's cases that the config still has as they were, if all else about the column is as it was too. */
function standingIn(old: KeptColumn, rehearsal: Rehearsal, repeat: number | undefined): Renewal | undefined {
  const { cases, subject } = rehearsal;
  const repeats = Math.round(debatesIn(judgedIn(old.cases)).length / judgedIn(old.cases).length);
  if (old.version !== undefined || (repeat ?? repeats) !== repeats || !scoresAlike(old, rehearsal)) return undefined;
  if (!areAlike(old, { ...subject, setup: cases[0]?.setup, scorers: {}, cases: [] })) return undefined;
  const written = groupBy(cases, caseKey);
  const standing = old.cases.filter(
    (each) => written.has(caseKey(each)) && written.get(caseKey(each))?.[0].briefing === each.briefing,
  );
  return standing.length > 0 ? { rehearsal, kept: { ...old, cases: standing }, repeats } : undefined;
}

/** The cases that a renewal must run. */
export function casesToRun({ rehearsal, kept }: Renewal): Rehearsal['cases'] {
  const standing = new Set(kept?.cases.map(caseKey));
  return rehearsal.cases.filter((each) => !standing.has(caseKey(each)));
}

/**
 * Where the config shows what has changed since `old`, only that is recorded. Where it shows nothing, the change lies
 * behind a name, and all is.
 */
export function renewalsOf(rehearsals: Rehearsal[], old: KeptColumn[], repeat?: number): Renewal[] {
  const renewals = rehearsals.map((rehearsal): Renewal => {
    const column = old.find(({ label }) => label === rehearsal.label);
    return (column && standingIn(column, rehearsal, repeat)) ?? { rehearsal };
  });
  const isUntouched = (renewal: Renewal): boolean =>
    casesToRun(renewal).length === 0 &&
    renewal.kept?.cases.length === old.find(({ label }) => label === renewal.kept?.label)?.cases.length;
  const isAllUntouched = renewals.length === old.length && renewals.every(isUntouched);
  return isAllUntouched ? rehearsals.map((rehearsal) => ({ rehearsal })) : renewals;
}

/** The kept cases, and those that were recorded now with their own date. */
export function joined(kept: KeptColumn, added: KeptColumn | undefined): KeptColumn {
  const dated =
    added?.cases.map(({ debates, typical, ...each }) => ({ ...each, recorded: added.recorded, debates, typical })) ??
    [];
  return {
    ...kept,
    described: { ...added?.described, ...kept.described },
    cases: [...kept.cases, ...dated].sort((a, b) => compareText(caseKey(a), caseKey(b))),
  };
}
