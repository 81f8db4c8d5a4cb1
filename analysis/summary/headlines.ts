import { type ChapterSpec, metricsNamedBy } from '../../core/view/chapter.js';
import { COVERAGE, type Scales } from '../results/described.js';

const MOST_HEADLINES = 5;

/** The scores that a chapter does not know of: a user's measures, and other assertions' named scores. */
export function unforeseenAmong({ figures }: ChapterSpec, measured: string[]): string[] {
  const named = figures.flatMap((figure) => [
    ...metricsNamedBy(figure),
    figure.shows === 'scores' && figure.beside?.metric,
  ]);
  return measured.filter((metric) => metric !== COVERAGE && !named.includes(metric));
}

export function rankingScoreOf(spec: ChapterSpec, measured: string[], rankBy = ''): string | undefined {
  return [rankBy, ...(spec.rankBy ?? []), ...spec.headlines].find((metric) => measured.includes(metric));
}

/** The scores of the first table: the one to rank by, a user's own and any other that is gated, then the chapter's. */
export function headlinesOf(spec: ChapterSpec, measured: string[], scales: Scales, rankBy?: string): string[] {
  const among = (metrics: (string | undefined)[]): string[] =>
    metrics.filter((metric): metric is string => measured.includes(metric ?? ''));
  const stands = (metric: string): boolean => {
    const { gate, foreign, assertion } = scales[metric] ?? {};
    return Boolean(gate ?? foreign) || assertion === metric;
  };
  const chosen = [
    ...among([rankingScoreOf(spec, measured, rankBy)]),
    ...unforeseenAmong(spec, measured).filter(stands).slice(0, MOST_HEADLINES),
    ...among(spec.headlines).slice(0, MOST_HEADLINES),
  ];
  const rest = measured.filter((metric) => metric !== COVERAGE).slice(0, MOST_HEADLINES);
  return [...new Set(chosen.length > 0 ? chosen : rest)];
}
