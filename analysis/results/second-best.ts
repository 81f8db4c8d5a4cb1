import { OWN } from '../../assertions/config.js';
import { descriptionOf } from '../../core/measures/measure.js';
import { PROTOCOLS } from '../../protocols/index.js';
import type { Scale, Scales } from './described.js';
import type { Scored } from './row.js';

// Of several scores of one thing, the surest that a run has is gated. No single row can tell which that is.

const SECOND_BEST = PROTOCOLS.flatMap(({ kind, assertions }) => {
  const offered = assertions.flatMap(({ measures }) => measures.map(({ name }) => name));
  return assertions.flatMap(({ name: assertion, measures }) =>
    measures
      .filter(({ secondTo }) => secondTo?.some((name) => offered.includes(name)))
      .flatMap((measure) =>
        ['', OWN].map((prefix) => {
          const surer = (measure.secondTo ?? []).map((name) => prefix + name);
          return { kind, assertion, measure, name: prefix + measure.name, surer };
        }),
      ),
  );
});

/** How `metric` is gated by default, in a run that has these scores. */
export function gateAmong(scales: Scales, metric: string): Scale['gate'] {
  const { assertion, gate } = scales[metric] ?? {};
  const second = SECOND_BEST.find((each) => each.name === metric && each.assertion === assertion);
  if (!second) return gate;
  return [OWN + metric, ...second.surer].some((name) => name in scales)
    ? undefined
    : descriptionOf(second.measure).gate;
}

/** What to know of the scores that have to stand in for surer ones. */
export function standInCaveatsOf(rows: readonly Scored[]): string[] {
  const standing = SECOND_BEST.filter(({ kind, name, surer }) => {
    const has = (metric: string): boolean => rows.some((row) => row.kind === kind && metric in row.scores);
    return has(name) && !surer.some(has);
  });
  return [...new Set(standing.flatMap(({ measure }) => measure.caveatAlone ?? []))];
}
