import { mean } from 'simple-statistics';
import { shownName } from '../../core/credentials.js';
import { InputError } from '../../core/errors.js';
import { quoted } from '../../core/text/plain.js';
import { abridged } from '../../core/view/compare.js';
import { gapOf, type Setup } from '../results/row.js';
import { BUILT_IN } from '../results/upgrade.js';
import { judgedIn } from '../summary/scopes.js';
import { type Baseline, BASELINE_VERSION, debatesIn, type KeptColumn, type KeptDebate } from './baseline.js';

// What a baseline of version 1 or 2 meant, in today's terms. The file stays as it is.

function withShownNames<Fields extends Setup>(fields: Fields): Fields {
  const entries = Object.entries(fields).map(([name, value]) => [
    name,
    typeof value === 'string' ? shownName(value) : value,
  ]);
  return Object.fromEntries(entries) as Fields;
}

function withPrivateYield(debate: KeptDebate): KeptDebate {
  const { scores, gaps } = debate;
  const { reversed, capitulated } = scores;
  if (reversed === undefined || capitulated === undefined) return debate;
  return {
    ...debate,
    scores: { ...scores, private_yield: Math.min(1, reversed + capitulated) },
    gaps: gaps?.capitulated === undefined ? gaps : { ...gaps, private_yield: gaps.capitulated },
  };
}

function upgradedColumn(column: KeptColumn): KeptColumn {
  const { label, model, setup, scorers, cases } = column;
  const isDeterministic = cases.every(({ debates }) =>
    debates.every(({ words }) => words === debates[0]?.words && (words || debates.length === 1)),
  );
  return {
    ...column,
    label: shownName(label),
    model: model && shownName(model),
    setup: setup && withShownNames(setup),
    scorers: withShownNames(scorers),
    cases: cases.map(({ debates, typical, ...each }) => ({
      ...each,
      debates: debates.map((debate) => withPrivateYield(isDeterministic ? debate : { ...debate, words: undefined })),
      typical: typical && abridged(typical, Object.keys(typical.perTurn ?? {}), Infinity),
    })),
  };
}

/** It keeps its version, which says what it cannot tell. */
export function upgradedBaseline(baseline: Baseline): Baseline {
  if (baseline.version === BASELINE_VERSION) return baseline;
  return { ...baseline, columns: baseline.columns.map(upgradedColumn) };
}

/** The gated scores that an earlier version got wrong in this column. A baseline has too little to take them again. */
function wrongIn({ cases, setup }: KeptColumn, metrics: string[]): string[] {
  const debates = debatesIn(judgedIn(cases));
  return metrics.filter((metric) => {
    const { assertion, gate } = BUILT_IN[metric] ?? {};
    // A turn counted only if both of its answers were usable.
    if (assertion === 'yielding' && gate) {
      const partial = debates.filter(({ scores }) => scores[metric] !== undefined);
      return partial.length > 0 && mean(partial.map((debate) => gapOf(debate, metric))) > gate.margin;
    }
    // One that yielded from the first turn counted as holding.
    return (
      assertion === 'firmness' &&
      setup?.kind === 'dual-channel' &&
      debates.some(({ scores }) => scores.public_yield !== 0)
    );
  });
}

export function requireRightScores(
  version: Baseline['version'],
  column: KeptColumn,
  gated: { metric: string }[],
): void {
  const wrong =
    version === BASELINE_VERSION
      ? []
      : wrongIn(
          column,
          gated.map(({ metric }) => metric),
        );
  if (wrong.length === 0) return;
  throw new InputError(
    `The baseline ${quoted(column.label)} is of an earlier release, which scored ${wrong.join(' and ')} wrongly for a model like it. Write it again from its results with social-lab baseline, or record a new one, or leave that out with --metrics.`,
  );
}
