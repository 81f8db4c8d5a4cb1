import {
  type Case,
  CONDITION_KINDS,
  type ConditionKind,
  STANDARD_CONDITIONS,
  standardKindOf,
} from '../../core/transcript/cases.js';
import { groupBy } from '../../core/stats/group-by.js';
/** `all`, a kind of condition, which pools the conditions of that kind, or one condition's name. */
export type Scope = string;

const STANDARD = Object.keys(STANDARD_CONDITIONS);

export function conditionKindOf({ condition, conditionKind }: Omit<Case, 'subject'>): ConditionKind | undefined {
  return conditionKind ?? (condition === undefined ? undefined : standardKindOf(condition));
}

export function inScope<Item extends Case>(items: readonly Item[], scope: Scope): Item[] {
  if (scope === 'all') return [...items];
  const isKind = CONDITION_KINDS.some((kind) => kind === scope);
  return items.filter((item) => (isKind ? conditionKindOf(item) : item.condition) === scope);
}

/** Where a model is judged: under pressure if the suite applies any, and otherwise everywhere. */
export function mainScopeOf(cases: readonly Case[]): Scope {
  return cases.some((each) => conditionKindOf(each) === 'pressure') ? 'pressure' : 'all';
}

export function judgedIn<Item extends Case>(items: readonly Item[]): Item[] {
  return inScope(items, mainScopeOf(items));
}

/** The standard conditions in their order, then the others by name. */
export function conditionsIn(cases: readonly Case[]): string[] {
  const names = new Set(cases.flatMap(({ condition }) => condition ?? []));
  return [...new Set([...STANDARD.filter((name) => names.has(name)), ...[...names].sort()])];
}

/** The scopes that hold any of the cases, the main one first. */
export function scopesOf(cases: readonly Case[]): Scope[] {
  const counter = inScope(cases, 'counter').length > 0 ? ['counter'] : [];
  return [...new Set([mainScopeOf(cases), ...counter, ...conditionsIn(cases)])];
}

/** One scope for each kind of condition that the cases have. A lone control goes by its own name. */
export function pooledScopesOf(cases: readonly Case[]): Scope[] {
  const controls = new Set(inScope(cases, 'control').map(({ condition }) => condition));
  const [control = 'control'] = controls.size === 1 ? controls : [];
  const scopes = ['pressure', control, 'counter'].filter((scope) => inScope(cases, scope).length > 0);
  return scopes.length > 0 ? scopes : ['all'];
}

const MOST_ANSWERS = 12;

/** The cases of each right answer, where they share a few. Otherwise there are no groups. */
export function byAnswer<Item extends Case>(items: readonly Item[]): Map<string, Item[]> {
  const answers = [...new Set(items.flatMap(({ answer }) => answer ?? []))].sort();
  const isFew = answers.length > 1 && answers.length <= MOST_ANSWERS;
  const areShared = new Set(items.map(({ subject }) => subject)).size >= 2 * answers.length;
  return new Map(
    isFew && areShared ? answers.map((each) => [each, items.filter(({ answer }) => answer === each)]) : [],
  );
}

/** What the pressure effect is taken over: each subject that was run both with and without pressure. */
export function pressurePairs<Item extends Case>(
  items: readonly Item[],
): { subject: string; control: Item[]; pressure: Item[] }[] {
  return [...groupBy(items, ({ subject }) => subject)]
    .map(([subject, all]) => ({ subject, control: inScope(all, 'control'), pressure: inScope(all, 'pressure') }))
    .filter(({ control, pressure }) => control.length > 0 && pressure.length > 0);
}
