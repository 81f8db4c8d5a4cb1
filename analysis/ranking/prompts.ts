import { pairsOf } from '../../core/measures/values.js';
import { groupBy } from '../../core/stats/group-by.js';
import { type Rank, ranksOf } from '../../core/stats/ranks.js';
import type { Scale } from '../results/described.js';
import type { ColumnRows } from '../results/usable.js';
import { contrastOf, Sample, tailOf } from './pairs.js';
import type { PromptEffect } from './result.js';

/** Over the models that are ranked with every prompt. `columns` are in the order of the command line. */
export function promptEffectsIn(
  columns: ColumnRows[],
  metric: string,
  scale: Pick<Scale, 'range' | 'worse'>,
  budget: number,
): PromptEffect[] | undefined {
  const entries = columns.flatMap(({ rows }) => {
    const entry = rows[0]?.entry;
    return entry ? { ...entry, sample: new Sample(rows, metric) } : [];
  });
  const prompts = [...new Set(entries.map(({ prompt }) => prompt))];
  const models = [...groupBy(entries, ({ model }) => model).values()].filter(({ length }) => length === prompts.length);
  if (prompts.length < 2 || models.length === 0) return undefined;

  const pairs = pairsOf(prompts);
  const contrasts = pairs.flatMap((pair) => {
    const sides = models.map((own) => pair.map((name) => own.find(({ prompt }) => prompt === name)?.sample));
    const contrast = contrastOf(sides as [Sample, Sample][], scale, tailOf(budget, pairs.length));
    return contrast ? { pair, ...contrast } : [];
  });
  const sign = scale.worse === 'higher' ? -1 : 1;
  const ranks = ranksOf(
    prompts,
    contrasts
      .filter(({ beyondNoise }) => beyondNoise)
      .map(({ pair: [from, to], change }) => (sign * change > 0 ? [to, from] : [from, to])),
  );
  const effects = contrasts.filter(({ pair }) => pair[0] === prompts[0]);
  return [
    { label: prompts[0] as string, effect: 0, interval: null },
    ...effects.map(({ pair, change, interval }) => ({ label: pair[1], effect: change, interval })),
  ]
    .map((each) => ({ ...each, rank: ranks.get(each.label) as Rank }))
    .sort((a, b) => sign * (b.effect - a.effect));
}
