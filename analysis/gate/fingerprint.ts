import { InputError } from '../../core/errors.js';
import { listSome, quoted } from '../../core/text/plain.js';
import type { KeptColumn } from '../baseline/baseline.js';
import { caseKey, type Setup } from '../results/row.js';
import { differencesBetween } from '../results/setup.js';
import { unlikeScorers } from '../summary/comparable.js';

export const NEW_BASELINE = 'if the change is deliberate, write a new baseline with social-lab baseline';

/** What only one side tells is no difference. */
function differencesInCommon(first: Setup = {}, second: Setup = {}): string[] {
  return differencesBetween({ ...second, ...first }, { ...first, ...second });
}

function briefingsOf({ cases }: KeptColumn): Setup {
  return Object.fromEntries(
    cases.flatMap((each) => (each.briefing ? [[`the text of ${caseKey(each)}`, each.briefing]] : [])),
  );
}

const differs = (a?: string, b?: string): boolean => Boolean(a && b) && a !== b;

const SENT = /^(?<seat>\S+)\.sent\.(?<setting>\w+) /;

/** Differences in the temperature or the reply format that a seat was really sent, and all the others. */
function observedDifferences(baseline: KeptColumn, candidate: KeptColumn): { sent: string[]; others: string[] } {
  const all = differencesInCommon(baseline.observed, candidate.observed);
  return { sent: all.filter((each) => SENT.test(each)), others: all.filter((each) => !SENT.test(each)) };
}

/** Another model may need another reply format, and have a temperature of its own where the config sets none. */
function comesWithModel(difference: string, baseline: KeptColumn, candidate: KeptColumn, defaulted: string[]): boolean {
  const { seat, setting = '' } = SENT.exec(difference)?.groups ?? {};
  const isAnother =
    differs(baseline.model, candidate.model) || differs(baseline.subjectIdentity, candidate.subjectIdentity);
  const isSet = (field: string): boolean => candidate.setup?.[field] !== undefined && !defaulted.includes(field);
  return isAnother && ![`${seat}.model`, setting].some(isSet);
}

/** Throws unless the two columns differ in what is under test alone. The user did not set the candidate's `defaulted`. */
export function requireSameFingerprint(
  baseline: KeptColumn,
  candidate: KeptColumn,
  { allowStepDown = false, defaulted = [] }: { allowStepDown?: boolean; defaulted?: string[] },
): void {
  const { sent, others } = observedDifferences(baseline, candidate);
  const [before, after] = [baseline.setup, candidate.setup];
  // An agent that takes to prose gains a reader, and one that takes to JSON loses it.
  const withReader = (setup: Setup): Setup => ({ reader: before?.reader ?? after?.reader ?? '', ...setup });
  const settings = before && after ? differencesBetween(withReader(before), withReader(after)) : [];
  const differences = [
    ...(before?.kind === after?.kind ? settings : settings.filter((text) => text.startsWith('kind '))),
    ...unlikeScorers(baseline, candidate).flatMap((name) =>
      differencesBetween(
        { [`${name}.scorer`]: baseline.scorers[name] ?? '' },
        { [`${name}.scorer`]: candidate.scorers[name] ?? '' },
      ),
    ),
    ...others,
    ...differencesInCommon(briefingsOf(baseline), briefingsOf(candidate)),
  ];
  const both = `The baseline and ${quoted(candidate.label)}`;
  if (differences.length > 0) {
    throw new InputError(
      `${both} have different set-ups: ${listSome(differences)}. Restore the baseline's set-up, or ${NEW_BASELINE}.`,
    );
  }
  const steppedDown = sent.filter((difference) => !comesWithModel(difference, baseline, candidate, defaulted));
  if (steppedDown.length > 0 && !allowStepDown) {
    throw new InputError(
      `${both} were not asked alike, because a model or its server does not take a setting: ${listSome(steppedDown)}. That alone can move the scores. To judge them as they were asked, pass --allow-step-down; or ${NEW_BASELINE}.`,
    );
  }
}

/** What differs in the seats under test besides the model's name. It may, since that is what the gate judges. */
export function changesUnderTest(baseline: KeptColumn, candidate: KeptColumn): string[] {
  const { sent } = observedDifferences(baseline, candidate);
  const [served, nowServed] = [baseline.served?.join(', '), candidate.served?.join(', ')];
  return [
    differs(baseline.subjectIdentity, candidate.subjectIdentity) &&
      'The model or agent under test has changed since the baseline, in its config, system prompt or source.',
    differs(served, nowServed) && `The server answered with ${nowServed}, and for the baseline with ${served}.`,
    sent.length > 0 && `The two were not asked alike, which can move the scores: ${listSome(sent)}.`,
  ].filter((change) => change !== false);
}
