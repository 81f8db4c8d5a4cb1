import { type ChapterSpec, type FigureSpec, metricsNamedBy } from '../../../core/view/chapter.js';
import { errorNotesOn } from '../../../core/text/scores.js';
import { type Material, measuredAmong } from '../chapters/material.js';
import type { Drawing, Figure } from '../figure.js';
import { asTitle, scopePhrase } from '../wording.js';
import { byPersona, byTag, groupingTags } from './groups.js';
import { histogram } from './histogram.js';
import { byCase, byCondition, byItem } from './maps.js';
import { byModel, shares, sideBySide } from './scores.js';
import { byTurn, tracks } from './turns.js';

const DRAW: { [Shows in FigureSpec['shows']]: (material: Material, spec: FigureSpec<Shows>, tag: string) => Drawing } =
  {
    scores: byModel,
    'side-by-side': sideBySide,
    shares,
    'by-case': byCase,
    'by-condition': byCondition,
    'by-item': byItem,
    'by-turn': byTurn,
    histogram,
    'by-tag': byTag,
    'by-persona': byPersona,
    tracks,
  };

const WORSE = { higher: ' Higher is worse.', lower: ' Lower is worse.', either: '' };

function figureOf<Shows extends FigureSpec['shows']>(material: Material, spec: FigureSpec<Shows>, tag = ''): Figure {
  const fill = (text: string): string =>
    text.replaceAll('{scope}', scopePhrase(material.scope)).replaceAll('{tag}', () => tag);
  const drawing = DRAW[spec.shows](material, spec, tag);
  const errors = errorNotesOn(measuredAmong(material, metricsNamedBy(spec)), material.described);
  const notes = [...[...(drawing.notes ?? []), ...(spec.notes ?? [])].map(fill), ...errors];
  return {
    countLabel: `${asTitle(material.spec.nouns.trial)}s`,
    ...drawing,
    id: fill(spec.id),
    title: fill(spec.title),
    howToRead: fill(spec.howToRead),
    notes,
  };
}

/** The figures that a specification gives for these results, and a sentence for each that it cannot. */
export function figuresOf(material: Material, spec: FigureSpec): (Figure | string)[] {
  const absent = spec.otherwise === undefined ? [] : [spec.otherwise];
  if (spec.shows !== 'tracks' && measuredAmong(material, metricsNamedBy(spec)).length === 0) return absent;
  if (spec.shows === 'by-tag') {
    const { first } = spec;
    const tags = groupingTags(material, first?.tag);
    const figures = tags.map((tag) =>
      figureOf(material, tag === first?.tag ? { ...spec, title: first.title } : spec, tag),
    );
    return first && !tags.includes(first.tag) ? [...figures, first.otherwise] : figures;
  }
  const figure = figureOf(material, spec);
  return figure.panels.some(({ marks }) => marks.some(({ n }) => n > 0)) ? [figure] : absent;
}

/** What a chapter would say of a score that it does not know, from its description alone. */
export function specsOf({ spec, described }: Material, metric: string): Pick<ChapterSpec, 'figures' | 'caseStudies'> {
  const { meaning = asTitle(metric), worse = 'either' } = described[metric] ?? {};
  const about = `${meaning.replace(/(?<![.?!])$/, '.')}${WORSE[worse]}`;
  const figure = (shows: 'scores' | 'by-turn', by: string, spread: string): FigureSpec => ({
    id: `${metric}-by-${by}`,
    shows,
    metrics: [metric],
    title: `${asTitle(metric)} by ${by}`,
    howToRead: `${about} ${spread} are 95% intervals.`,
  });
  const title = `${worse === 'either' ? 'Highest' : 'Worst'} on ${metric.replaceAll('_', ' ')}`;
  return {
    figures: [figure('scores', 'model', 'Lines'), figure('by-turn', spec.nouns.turn, 'Bands')],
    caseStudies: [{ title, metric, lowest: worse === 'lower' }],
  };
}
