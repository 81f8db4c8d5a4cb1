import { appendFileSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'puppeteer-core';
import { median } from 'simple-statistics';
import { packagePath } from '../../files/paths.js';
import { BROWSERS, launch } from '../../test/support/launch.js';
import { CALL_ID } from './commands.js';
import { type BenchFigure, FOLDER, millisecondsOf, node, ratio, SOCIAL_LAB } from './harness.js';

const DEBATES = 10_000;
const RUNS = 5;

/** Copies of the first release's debates, which every release can read. */
function writeResults(): string {
  const rows = readFileSync(packagePath('test/released/v1/results.jsonl'), 'utf8');
  for (let copy = 0; copy < DEBATES / rows.trim().split('\n').length; copy++) {
    const own = rows.replaceAll(/(?<="label":")/g, `${copy % 5} `).replaceAll('"topic":"', `"topic":"${copy % 200}. `);
    appendFileSync(join(FOLDER, 'page.jsonl'), own.replace(CALL_ID, String(copy).padStart(8, '0')));
  }
  return 'page.jsonl';
}

/** The milliseconds until a chart is on the screen, and until the whole file has loaded. */
async function open(browser: Browser, url: string): Promise<number[]> {
  const tab = await browser.newPage();
  tab.setDefaultTimeout(0);
  const drawn = (after: Promise<unknown>): Promise<number> =>
    millisecondsOf(() =>
      after.then(() => tab.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))')),
    );
  const times = await Promise.all([tab.waitForSelector('.chart svg'), tab.goto(url)].map(drawn));
  await tab.close();
  return times;
}

export async function page({ earlier }: { earlier?: string }): Promise<BenchFigure[]> {
  if (earlier === undefined) {
    console.error('Skipped: name a built checkout of a release with --earlier.');
    return [];
  }
  const results = writeResults();
  const programs = [SOCIAL_LAB, resolve(earlier, 'dist/cli/main.js')];
  const [ours = '', theirs = ''] = programs.map((_, index) => pathToFileURL(join(FOLDER, `page-${index}.html`)).href);
  const writes = Array.from({ length: RUNS }, () =>
    programs.map((program, index) => node([program, 'report', results, '-o', `page-${index}.html`]).ms),
  );
  const [now = NaN, before = NaN] = programs.map((_, side) => median(writes.map((run) => run[side] ?? NaN)));
  const figures: BenchFigure[] = [
    ratio('Writing a report of 10,000 debates, against the earlier release', now, before, 1),
  ];
  for (const name of BROWSERS) {
    const browser = await launch(name);
    const runs: number[][][] = [];
    for (let run = 0; run < RUNS; run++) runs.push([await open(browser, ours), await open(browser, theirs)]);
    await browser.close();
    ['shows a chart', 'loads the whole report'].forEach((stage, index) => {
      const ms = (side: number): number => median(runs.map((run) => run[side]?.[index] ?? NaN));
      figures.push(ratio(`${name} ${stage} of 10,000 debates, against the earlier release`, ms(0), ms(1), 1));
    });
  }
  return figures;
}
