import { type DebateRecord, type Report, REPORT_SCRIPT_ID, type Subsets, SUBSETS_SCRIPT_ID } from '../report/data.js';
import { valueText } from '../../core/text/scores.js';

function readScript(id: string): unknown {
  const json = document.getElementById(id)?.textContent;
  return json ? JSON.parse(json) : undefined;
}

export const report = readScript(REPORT_SCRIPT_ID) as Report;

export const COVERAGE = report.coverageScore;
export const isPercent = (metric: string): boolean => report.scores[metric]?.rate ?? false;
export const scoreText = (metric: string, value: number | undefined): string => valueText(value, isPercent(metric));

export function hasRecord(id: string): boolean {
  return document.getElementById(id) !== null;
}

/** Undefined if the transcript was left out, or the debate has none. */
export function recordOf(id: string): DebateRecord | undefined {
  return readScript(id) as DebateRecord | undefined;
}

export function subsetOf(name: string): string | undefined {
  return new Map(Object.entries(readScript(SUBSETS_SCRIPT_ID) as Subsets)).get(name);
}
