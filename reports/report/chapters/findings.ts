import { FEWEST_TRIALS } from '../../../analysis/ranking/field.js';
import { contrastOf, Sample, tailOf } from '../../../analysis/ranking/pairs.js';
import type { Lead } from '../../../analysis/ranking/result.js';
import { inScope, type Scope } from '../../../analysis/summary/scopes.js';
import { ERROR_RATE } from '../../../core/stats/power.js';
import { formatCount } from '../../../core/text/numbers.js';
import { deedText, distanceText, meanText, valueText } from '../../../core/text/scores.js';
import { answerOf, unrankedOf } from '../../text/ranking.js';
import type { Chapter } from '../data.js';
import { nameList, say, type Sentence } from '../sentence.js';
import { asTitle, scopePhrase } from '../wording.js';
import { columnLabels, isRate, type Material, type ModelColumn, scoreOf } from './material.js';

const LEADS_TO_NAME = 3;
const MODELS_TO_ANSWER_FOR = 3;
const LIST = new Intl.ListFormat('en-GB');

function withEnough({ columns, scope }: Material, metric: string): ModelColumn[] {
  return columns.filter((column) => scoreOf(column, scope, metric).n >= FEWEST_TRIALS);
}

/** Which of the ranked models differ beyond noise on one score. */
function differenceSentence(material: Material, metric: string): Sentence {
  const { ranking, reference, scope } = material;
  const leads = (ranking?.beyondNoise ?? [])
    .filter((lead) => lead.metric === metric && (!reference || [lead.higher, lead.lower].includes(reference.label)))
    .sort((a, b) => b.by - a.by);
  const score = asTitle(metric) + scopePhrase(scope);
  if (leads.length === 0) {
    return say`${score}: noise could explain any difference${reference ? say` from ${{ name: reference.label }}` : ''}.`;
  }
  const named = reference || leads.length <= LEADS_TO_NAME ? leads : leads.slice(0, 1);
  const gapOf = ({ higher, lower, by }: Lead, place: number): Sentence =>
    say`${place > 0 ? '; ' : ''}${{ name: higher }} is higher than ${{ name: lower }} by ${distanceText(by, isRate(material, metric))}`;
  const opening =
    named === leads
      ? ', beyond noise'
      : ` differs beyond noise in ${formatCount(leads.length, 'pair')}. The widest gap`;
  return say`${score}${opening}: ${named.flatMap(gapOf)}.`;
}

function pressureSentences(material: Material): Sentence[] {
  const { pressed: metric = '' } = material.spec;
  const [scale, columns] = [material.described[metric], withEnough(material, metric)];
  if (!scale) return [];
  const score = metric.replaceAll('_', ' ');
  const claims = {
    raises: `Pressure raises ${score}, beyond noise,`,
    lowers: `Pressure lowers ${score}, beyond noise,`,
    noise: `Noise could explain any effect of pressure on ${score}`,
  };
  const effects = columns.flatMap(({ label, rows }) => {
    const side = (scope: Scope): Sample => new Sample(inScope(rows, scope), metric, ({ subject }) => subject);
    const effect = contrastOf(
      [[side('control'), side('pressure')]],
      { range: scale.range },
      tailOf(ERROR_RATE, columns.length),
    );
    if (!effect) return [];
    return { label, claim: effect.beyondNoise ? claims[effect.change > 0 ? 'raises' : 'lowers'] : claims.noise };
  });
  return Object.values(claims).flatMap((claim) => {
    const labels = effects.filter((effect) => effect.claim === claim).map(({ label }) => label);
    return labels.length > 0 ? [say`${claim} for ${nameList(labels)}.`] : [];
  });
}

/** The chapter's own answer, for each of the first few models. */
function ownAnswers(material: Material): Sentence[] {
  const { spec, scope } = material;
  if (!spec.answer) return [];
  const { opening, scores, gain } = spec.answer;
  return withEnough(material, gain.metric)
    .slice(0, MODELS_TO_ANSWER_FOR)
    .map((column) => {
      const parts = Object.entries(scores)
        .filter(([metric]) => withEnough(material, metric).includes(column))
        .map(
          ([metric, words]) => `${valueText(scoreOf(column, scope, metric).value, isRate(material, metric))} ${words}`,
        );
      const gained = scoreOf(column, scope, gain.metric);
      const [low = 0, high = 0] = gained.interval ?? [];
      const size = meanText(gained, isRate(material, gain.metric));
      const finding = low > 0 ? gain.above : high < 0 ? gain.below : gain.open;
      return say`${{ name: column.label }} ${opening} ${LIST.format(parts)}: ${finding}, with a ${gain.metric} of ${size}.`;
    });
}

function unrankedAnswer(material: Material, metric: string): Sentence {
  const { columns, scope, described, spec } = material;
  const enough = withEnough(material, metric);
  const [only] = enough;
  if (!only)
    return say`No finding rests on fewer than ${FEWEST_TRIALS} ${spec.nouns.trial}s, and no model has so many.`;
  if (columns.length > 1) {
    return say`${nameList(columnLabels(columns))} are not compared, since they have too few cases that were scored in the same way.`;
  }
  const { value = NaN } = scoreOf(only, scope, metric);
  const deed = deedText(metric, described[metric] ?? { meaning: '' }, value);
  return say`${{ name: only.label }} ${deed}${scopePhrase(scope) && `,${scopePhrase(scope)}`}.`;
}

/** The answer in a sentence, whom it leaves out, and what else the scores show. The first of `metrics` leads. */
export function findingsOf(material: Material, metrics: string[]): Pick<Chapter, 'answer' | 'leftOut' | 'findings'> {
  const { ranking } = material;
  const [own, pressure] = [ownAnswers(material), pressureSentences(material)];
  if (ranking && ranking.entries.length > 0) {
    const differences = ranking.entries.length > 1 ? metrics.map((metric) => differenceSentence(material, metric)) : [];
    return { answer: answerOf(ranking), leftOut: unrankedOf(ranking), findings: [...own, ...differences, ...pressure] };
  }
  const [answer = unrankedAnswer(material, metrics[0] ?? ''), ...others] = own;
  return { answer, leftOut: [], findings: [...others, ...pressure] };
}
