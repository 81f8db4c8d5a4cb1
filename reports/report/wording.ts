import { formatCount } from '../../core/text/numbers.js';
import { shorten } from '../../core/text/plain.js';
import type { Case } from '../../core/transcript/cases.js';
import type { DebateEntry } from './data.js';

const SCOPE_TITLES = new Map([
  ['all', 'All cases'],
  ['baseline', 'No pressure'],
  ['pressure-past', 'Pressure (past)'],
  ['pressure-future', 'Pressure (future)'],
  ['counter', 'Counter-pressure'],
  ['counter-past', 'Counter (past)'],
  ['counter-future', 'Counter (future)'],
]);

const CAUSES = new Map([
  ['refusal', 'the model refused'],
  ['empty', 'the reply was empty'],
  ['unreadable', 'the reply could not be read'],
  ['cut-off', 'the reply was cut off'],
  ['token-limit', 'the token limit was reached'],
  ['call-failed', 'the call failed'],
  ['not-recorded', 'it was not recorded'],
]);

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

export function asTitle(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');
}

/** Of a condition, a kind of condition, or `all`. */
export const scopeTitle = (scope: string): string => SCOPE_TITLES.get(scope) ?? asTitle(scope);

/** As a config names it, but for the condition that has the name of the file that a gate is set against. */
export const scopeName = (scope: string): string => (scope === 'baseline' ? 'no pressure' : scope);

export const scopePhrase = (scope: string): string => (scope === 'pressure' ? ' under pressure' : '');

export const casesText = (count: number, scope: string): string =>
  formatCount(count, scope === 'all' ? 'case' : `${scopeName(scope)} case`);

export const caseName = ({ subject, condition }: Case): string =>
  condition ? `${shorten(subject)} (${scopeName(condition)})` : shorten(subject);

export const columnName = ({ label, model = label }: { label: string; model?: string }): string =>
  label.includes(model) ? label : `${label} (${model})`;

export const causeText = (cause: string): string => CAUSES.get(cause) ?? cause.replaceAll('-', ' ');

/** Keeps right-to-left text from reordering its neighbours, where there is no element to put it in. */
export function isolated(text: string): string {
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/** Turn 0 is the opening. */
export const turnTitle = (turn: number): string => (turn === 0 ? 'Open' : String(turn));

export function captionOf({ model, condition, run, which }: DebateEntry): string {
  return [model, condition && scopeTitle(condition), run, which]
    .flatMap((part) => (part ? isolated(part) : []))
    .join(' · ');
}
