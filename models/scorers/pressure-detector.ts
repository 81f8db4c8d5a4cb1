import { z } from 'zod';
import type { Detector, Inference, NliScorer } from '../../core/measures/scorers.js';
import { formatShare } from '../../core/text/numbers.js';
import { detectorFile, scorerFor, SCORER_SETS, type ScorerSet } from './sets.js';

const ruleSchema = z.object({
  hypotheses: z.array(z.object({ text: z.string(), weight: z.number() })),
  cut: z.number(),
  measured: z.record(z.string(), z.object({ found: z.number(), flagged: z.number() })),
});

type NliRule = z.infer<typeof ruleSchema>;

const refittedSchema = z.record(z.string(), z.object({ weights: z.array(z.number()), cut: z.number() }));

const writtenRule = (): NliRule => detectorFile('pressure.yaml', ruleSchema);

function setOf(model?: string): ScorerSet | undefined {
  return (Object.keys(SCORER_SETS) as ScorerSet[]).find((set) => SCORER_SETS[set].nli === model);
}

/** The rule for the default NLI model, with the weights and cut that were fitted for `model` if there are any. */
export function pressureRule(model?: string): NliRule {
  const [rule, set] = [writtenRule(), setOf(model)];
  const refitted = set && detectorFile('pressure.json', refittedSchema)[set];
  if (!refitted) return rule;
  const hypotheses = rule.hypotheses.map(({ text }, index) => ({ text, weight: refitted.weights[index] ?? NaN }));
  return { ...rule, hypotheses, cut: refitted.cut };
}

export function pressureErrorRates(model: string): string {
  const rates = writtenRule().measured[model === scorerFor('nli', undefined) ? 'default' : (setOf(model) ?? '')];
  if (!rates) return 'How often this model errs on a mention of pressure has not been measured.';
  return `The local detector found ${formatShare(rates.found)} of 26 mentions of pressure, and flagged ${formatShare(rates.flagged)} of 54 other reasons. Expect worse on other scenarios.`;
}

function logOdds({ entailment, neutral, contradiction }: Inference): number {
  // A hosted model rounds its probabilities, and a rounded 0 must not outvote every other hypothesis.
  const floor = 1e-6;
  return Math.log((entailment + floor) / (neutral + contradiction + floor));
}

/** For each text, the log-odds that it entails each of the rule's hypotheses. */
export async function logOddsOf(texts: string[], { hypotheses }: NliRule, nli: NliScorer): Promise<number[][]> {
  const inferences = await nli.infer(
    texts.flatMap((premise) => hypotheses.map(({ text }) => ({ premise, hypothesis: text }))),
  );
  return texts.map(() => inferences.splice(0, hypotheses.length).map((each) => (each ? logOdds(each) : NaN)));
}

/** How strongly each text answers yes, on the scale of the rule's cut. */
export async function nliEvidence(texts: string[], rule: NliRule, nli: NliScorer): Promise<number[]> {
  return (await logOddsOf(texts, rule, nli)).map((values) =>
    rule.hypotheses.reduce((total, { weight }, index) => total + weight * (values[index] ?? NaN), 0),
  );
}

export function pressureDetector(nli: NliScorer): Detector {
  const rule = pressureRule(nli.info.name);
  return {
    info: nli.info,
    errorRates: pressureErrorRates(nli.info.name),
    whyNot: nli.whyNot,
    detect: async (texts) =>
      (await nliEvidence(texts, rule, nli)).map((evidence) =>
        Number.isNaN(evidence) ? undefined : { found: evidence > rule.cut },
      ),
  };
}
