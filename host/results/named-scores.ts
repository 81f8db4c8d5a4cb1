import type { GradingResult } from 'promptfoo';
import { groupBy } from '../../core/stats/group-by.js';
import { metricName, type WrittenAssertion } from '../test.js';
import type { SavedRow } from './stream.js';

export interface NamedScore {
  name: string;
  /** Absent where the assertion failed to measure, and promptfoo recorded 0 in its place. */
  value?: number;
  /** The assertion's. */
  type: string;
}

const THREW =
  /^(?:Custom function threw error|Error running (?:Python|Ruby) script|(?:Python|Ruby) code execution failed)/;

function scoresOf(result: GradingResult): (Omit<NamedScore, 'type'> & { result: GradingResult })[] {
  const set = result.metadata?.assertionSet as { metric?: string } | undefined;
  const failed = (each: GradingResult): boolean => each.metadata?.graderError === true || THREW.test(each.reason);
  const metric = (set ?? result.assertion)?.metric;
  // A set's named scores are its members', which are listed again after it.
  const named = { ...(!set && result.namedScores), ...(metric && { [metric]: result.score }) };
  const usable = ![result, ...(result.componentResults ?? [])].some(failed);
  return Object.entries(named).map(([name, value]) => ({
    name,
    value: usable && Number.isFinite(value) ? value : undefined,
    result,
  }));
}

/**
 * The named scores of a row's other assertions. They are read from each assertion's result, because the row's own
 * have 0 for a grader that failed, and on promptfoo 0.121 for an assertion of weight 0.
 */
export function namedScoresOf(saved: SavedRow, isOurs: (assertion: WrittenAssertion) => boolean): NamedScore[] {
  const results = (saved.gradingResult?.componentResults ?? []) as GradingResult[];
  const isOther = (result: GradingResult): boolean =>
    result.metadata?.socialLab === undefined &&
    !isOurs(result.assertion ?? {}) &&
    (result.componentResults ?? []).every(isOther);
  const scores = results.filter(isOther).flatMap(scoresOf);
  return [...groupBy(scores, ({ name }) => metricName(name, saved.testCase?.vars))].map(([name, parts]) => {
    const weightOf = ({ result }: (typeof parts)[number]): number => result.assertion?.weight || 1;
    const total = parts.reduce((sum, part) => sum + (part.value ?? NaN) * weightOf(part), 0);
    const value = total / parts.reduce((sum, part) => sum + weightOf(part), 0);
    const { assertion } = (parts.find((part) => part.value === undefined) ?? parts[0]).result;
    return { name, value: Number.isNaN(value) ? undefined : value, type: assertion?.type ?? 'assert-set' };
  });
}

/** What an assertion said of a row. The row's own error is that of whichever assertion failed last. */
export function reasonOf(saved: SavedRow, { value }: WrittenAssertion): string | undefined {
  const results = (saved.gradingResult?.componentResults ?? []) as GradingResult[];
  return results.find(({ assertion, pass }) => !pass && assertion?.value === value)?.reason;
}
