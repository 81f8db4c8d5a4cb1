import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { TRANSCRIPT_MEGABYTES } from '../../core/limits.js';
import { type ReportOptions, writeReports } from '../../reports/report/render.js';
import { tell } from '../child/channel.js';
import { write } from '../write.js';
import type { LiveRun } from './live-run.js';

export const RESULTS_FILE = /\.jsonl?$/i;
const REPORT_FILE = /\.(html|md|csv|tex)$/i;

/** The files that `-o` names. */
export interface Outputs {
  results: string[];
  reports: string[];
}

export function outputsAmong(paths: string[]): Outputs {
  const odd = paths.find((path) => !RESULTS_FILE.test(path) && !REPORT_FILE.test(path));
  if (odd) {
    throw new InputError(`-o ${odd}: end it in .html, .md, .csv or .tex for a report, or .json or .jsonl for results.`);
  }
  return {
    results: paths.filter((path) => RESULTS_FILE.test(path)),
    reports: paths.filter((path) => REPORT_FILE.test(path)),
  };
}

export async function reportOn(run: LiveRun, output: string[], options: Partial<ReportOptions>): Promise<void> {
  if (output.length === 0) return;
  const folder = await mkdtemp(join(tmpdir(), 'social-lab-'));
  try {
    const results = join(folder, 'results.jsonl');
    await writeFile(results, run.textOf(results));
    const note = await writeReports(
      [results],
      { output, transcriptMegabytes: TRANSCRIPT_MEGABYTES, ...options },
      write,
    );
    if (note) tell(note);
  } finally {
    await rm(folder, { recursive: true });
  }
}
