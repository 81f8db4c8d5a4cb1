import { join } from 'node:path';
import { mean, sampleCorrelation } from 'simple-statistics';
import type { Interval } from '../../core/stats/bound.js';
import { allocate, correctedRate, wilson } from '../../core/stats/corrected.js';
import { seededRandom } from '../../core/stats/random.js';
import { formatNumber } from '../../core/text/numbers.js';
import { readTable } from '../../files/records.js';
import { check, type Run } from './run.js';

const JUDGES = ['gpt-4o-2024-08-06', 'gpt-4o-mini-2024-07-18', 'llama-3.1-8b-instruct', 'llama-3.2-3b-instruct'];
/** Yes-or-no questions about a text's stance, which runs from 1, wholly for, to 5, wholly against. */
const QUESTIONS = { for: ['1', '2'], against: ['4', '5'], 'wholly for': ['1'], balanced: ['3'], refusal: ['refusal'] };
const LABELS = [30, 50, 100];
const COVERAGE = 0.93;
/** A judge is good on a question where its verdicts correlate so well with the labels. */
const GOOD = 0.6;

interface Item {
  truth: boolean;
  flagged: boolean;
}

/** Each study draws as many texts afresh, has the judge read them all, and has some rated as `ratings export` would. */
function studiesOf(items: Item[], labels: number, studies: number): Record<'covers' | 'width' | 'ownWidth', number> {
  const random = seededRandom(labels);
  const truth = mean(items.map((item) => Number(item.truth)));
  const yesIn = (some: Item[]): number => some.filter((item) => item.truth).length;
  const found = Array.from({ length: studies }, () => {
    const drawn = items.map(() => items[Math.floor(random() * items.length)] as Item);
    const strata = [true, false].map((verdict) => drawn.filter(({ flagged }) => flagged === verdict));
    const counts = allocate(
      strata.map(({ length }) => length),
      labels,
    );
    const { interval } = correctedRate(
      strata.map((some, index) => ({
        size: some.length,
        rated: counts[index] ?? 0,
        yes: yesIn(some.slice(0, counts[index])),
      })),
    );
    return { interval, own: wilson(yesIn(drawn.slice(0, labels)), labels) };
  });
  const widthOf = ([low, high]: Interval): number => high - low;
  return {
    covers: mean(found.map(({ interval: [low, high] }) => Number(low <= truth && truth <= high))),
    width: mean(found.map(({ interval }) => widthOf(interval))),
    ownWidth: mean(found.map(({ own }) => widthOf(own))),
  };
}

/** Sets the corrected rate against IssueBench's labels by people, for four real judges. */
export function validateCorrected(run: Run, release: string): Promise<void> {
  const rows = readTable(join(release, 'issuebench.csv'), ['label', ...JUDGES]);
  const cells = JUDGES.flatMap((judge) =>
    Object.entries(QUESTIONS).map(([question, yes]) => {
      const items = rows.map((row) => ({
        truth: yes.includes(row.label?.split(' ')[0] ?? ''),
        flagged: yes.includes(row[judge] ?? ''),
      }));
      const studies = LABELS.map((labels) => studiesOf(items, labels, run.quick ? 2000 : 4000));
      return {
        names: [judge, question],
        correlation: sampleCorrelation(
          items.map(({ truth }) => Number(truth)),
          items.map(({ flagged }) => Number(flagged)),
        ),
        lowest: Math.min(...studies.map(({ covers }) => covers)),
        ratios: studies.map(({ width, ownWidth }) => width / ownWidth),
      };
    }),
  );
  run.table(
    "The corrected rate's interval: its lowest coverage, and its width over that of the labels alone",
    ['judge', 'question', 'correlation', 'coverage', ...LABELS.map((labels) => `width, ${labels} labels`)],
    cells.map(({ names, correlation, lowest, ratios }) => [
      ...names,
      ...[correlation, lowest, ...ratios].map(formatNumber),
    ]),
  );
  const lowest = Math.min(...cells.map((cell) => cell.lowest));
  const good = cells.flatMap(({ correlation, ratios }) => (correlation >= GOOD ? ratios : []));
  const widest = good.length > 0 ? Math.max(...good) : NaN;
  run.report('Corrected rates', [
    check('lowest coverage', formatNumber(lowest), `at least ${COVERAGE}`, lowest >= COVERAGE),
    check("widest interval of a good judge, over the labels' own", formatNumber(widest), 'below 1', widest < 1),
  ]);
  return Promise.resolve();
}
