import { pairsOf } from '../../../core/measures/values.js';
import { caseKey } from '../../../analysis/results/row.js';
import { comparable } from '../../../analysis/summary/comparable.js';
import { inScope, type Scope } from '../../../analysis/summary/scopes.js';
import { formatCount } from '../../../core/text/numbers.js';
import { nameList, say, type Sentence } from '../sentence.js';
import { meanText, asTitle, valueText } from '../wording.js';
import {
  type ModelColumn,
  isRate,
  columnLabels,
  type Material,
  measuredAmong,
  scopePhrase,
  scoreOf,
} from './material.js';
import { type Contrast, contrast, type Sample, sampleOf } from './contrasts.js';

interface ColumnPair {
  metric: string;
  percent: boolean;
  /** One column twice is its pressured debates against its baseline. */
  from: ModelColumn;
  to: ModelColumn;
  sides: [Sample, Sample];
}

type Judged = ColumnPair & Contrast;

const PAIRS_TO_NAME = 3;
const MODELS_TO_ANSWER_FOR = 3;
const LIST = new Intl.ListFormat('en-GB');
/** A mean of fewer debates is shown in the tables, but no sentence is built on it. */
const FEWEST_DEBATES = 5;

function withEnough({ columns, scope }: Material, metric: string): ModelColumn[] {
  return columns.filter((column) => scoreOf(column, scope, metric).n >= FEWEST_DEBATES);
}

function betweenColumns(material: Material, metric: string): ColumnPair[] {
  const samples = withEnough(material, metric).map((column) => ({
    column,
    sample: sampleOf(inScope(column.rows, material.scope), metric, caseKey),
  }));
  const percent = isRate(material, metric);
  const { reference } = material;
  return pairsOf(samples)
    .filter((pair) => !reference || pair.some(({ column }) => column === reference))
    .filter(([a, b]) => comparable(a.column, b.column).metrics.includes(metric))
    .map(([a, b]) => ({ metric, percent, from: a.column, to: b.column, sides: [a.sample, b.sample] }));
}

function pressureAgainstControl(material: Material, metric: string): ColumnPair[] {
  const percent = isRate(material, metric);
  return withEnough(material, metric).map((column) => {
    const side = (scope: Scope): Sample => sampleOf(inScope(column.rows, scope), metric, (row) => row.subject);
    return { metric, percent, from: column, to: column, sides: [side('control'), side('pressure')] };
  });
}

const higherOf = ({ change, from, to }: Judged): ModelColumn => (change > 0 ? to : from);
const lowerOf = ({ change, from, to }: Judged): ModelColumn => (change > 0 ? from : to);

function gapText(pair: Judged): Sentence {
  const size = valueText(Math.abs(pair.change), pair.percent).replace('%', ' points');
  return say`${{ name: higherOf(pair).label }} is higher than ${{ name: lowerOf(pair).label }} by ${size}`;
}

const gapsText = (pairs: Judged[]): Sentence =>
  pairs.flatMap((pair, index) => say`${index > 0 ? '; ' : ''}${gapText(pair)}`);

/** The most even split of the ranking in which all above are beyond noise of all below. */
function leadersOf(ranked: ModelColumn[], real: Judged[]): ModelColumn[] | undefined {
  const splits = ranked.slice(1).map((_, index) => ranked.slice(0, index + 1));
  const pairsAcross = (above: ModelColumn[]): number => above.length * (ranked.length - above.length);
  const realAcross = (above: ModelColumn[]): number =>
    real.filter((pair) => above.includes(higherOf(pair)) && !above.includes(lowerOf(pair))).length;
  return splits
    .sort((a, b) => pairsAcross(b) - pairsAcross(a))
    .find((above) => realAcross(above) === pairsAcross(above));
}

function verdictOn(ranked: ModelColumn[], pairs: Judged[], reference: ModelColumn | undefined): Sentence {
  const real = pairs.filter((pair) => pair.beyondNoise).sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
  const [only] = pairs;
  if (!only) return say`No two have a case that was scored in the same way, so they are not compared.`;
  if (ranked.length === 2) {
    const shared = `On ${formatCount(only.cases, 'shared case')},`;
    if (only.beyondNoise) return say`${shared} ${gapText(only)}, which is beyond noise.`;
    return say`${shared} noise could explain the difference, if there is one.`;
  }
  if (reference) {
    if (real.length === 0) return say`No difference from ${{ name: reference.label }} is beyond noise.`;
    return say`Beyond noise: ${gapsText(real)}.`;
  }
  if (real.length === 0) return say`No difference between two models is beyond noise.`;
  const count = say`${real.length} of ${formatCount(pairs.length, 'pair')} ${real.length === 1 ? 'differs' : 'differ'} beyond noise`;
  const leaders = leadersOf(ranked, real);
  if (leaders) {
    const claim = leaders.length === 1 ? 'is higher than every other model' : 'are each higher than all the rest';
    return say`${count}: ${nameList(columnLabels(leaders))} ${claim}.`;
  }
  const gaps = gapsText(real.slice(0, real.length > PAIRS_TO_NAME ? 1 : PAIRS_TO_NAME));
  return say`${count}${real.length > PAIRS_TO_NAME ? '. The widest gap:' : ':'} ${gaps}.`;
}

function spanOf(material: Material, metric: string, pairs: Judged[]): Sentence {
  const { scope } = material;
  const value = (column: ModelColumn): number | undefined => scoreOf(column, scope, metric).value;
  const ranked = withEnough(material, metric).sort((a, b) => (value(b) ?? 0) - (value(a) ?? 0));
  const percent = isRate(material, metric);
  const [highest, lowest] = [ranked[0], ranked.at(-1)];
  if (!highest || !lowest) return [];
  if (highest === lowest)
    return say`is ${meanText(scoreOf(highest, scope, metric), percent)} for ${{ name: highest.label }}.`;
  const [high, low] = [valueText(value(highest), percent), valueText(value(lowest), percent)];
  const span =
    high === low
      ? say`is ${high} for ${nameList(columnLabels(ranked))}`
      : say`runs from ${low} for ${{ name: lowest.label }} to ${high} for ${{ name: highest.label }}`;
  if (high === low && pairs.length > 0 && !pairs.some(({ beyondNoise }) => beyondNoise)) return say`${span}.`;
  return say`${span}. ${verdictOn(ranked, pairs, material.reference)}`;
}

/** The models that some finding leaves out, named once for all the scores. */
function tooFewSentences(material: Material, metrics: string[]): Sentence[] {
  const few = material.columns.filter((column) =>
    metrics.some((metric) => !withEnough(material, metric).includes(column)),
  );
  if (few.length === 0) return [];
  return [
    say`No finding rests on fewer than ${FEWEST_DEBATES} debates, which leaves out some or all scores of ${nameList(columnLabels(few))}.`,
  ];
}

function pressureSentences(effects: Judged[]): Sentence[] {
  const score = effects[0]?.metric.replaceAll('_', ' ');
  const claims = {
    raises: `Pressure raises ${score} over the baseline, beyond noise,`,
    lowers: `Pressure lowers ${score} from the baseline, beyond noise,`,
    noise: `Noise could explain any effect of pressure on ${score}`,
  };
  const claimOn = ({ beyondNoise, change }: Judged): string =>
    beyondNoise ? claims[change > 0 ? 'raises' : 'lowers'] : claims.noise;
  const sentences = Object.values(claims).flatMap((claim) => {
    const labels = effects.filter((effect) => claimOn(effect) === claim).map(({ to }) => to.label);
    return labels.length > 0 ? say`${claim} for ${nameList(labels)}. ` : [];
  });
  return sentences.length > 0 ? [sentences] : [];
}

/** Of the first few models, which are the best. */
function answerSentences(material: Material): Sentence[] {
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

/** A sentence for each metric on how the models differ, and one on what pressure does. */
export function chapterFindings(material: Material, metrics: string[]): Sentence[] {
  const { lead = '' } = material.spec;
  const judged = contrast([
    ...metrics.flatMap((metric) => betweenColumns(material, metric)),
    ...measuredAmong(material, [lead]).flatMap((metric) => pressureAgainstControl(material, metric)),
  ]);
  const pairsOn = (metric: string): Judged[] =>
    judged.filter((pair) => pair.metric === metric && pair.from !== pair.to);
  // With one model there is nothing to compare, and the table says the rest.
  const answers = answerSentences(material);
  const told = metrics
    .filter((metric) => withEnough(material, metric).length > 0)
    .slice(0, material.columns.length > 1 ? undefined : 1 - answers.length);
  return [
    ...answers,
    ...told.map(
      (metric) => say`${asTitle(metric)}${scopePhrase(material.scope)} ${spanOf(material, metric, pairsOn(metric))}`,
    ),
    ...pressureSentences(judged.filter(({ from, to }) => from === to)),
    ...tooFewSentences(material, metrics),
  ];
}
