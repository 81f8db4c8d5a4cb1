import { mean } from 'simple-statistics';
import { z } from 'zod';
import type { Detection, Detector, Inference, NliScorer, Side } from '../../core/measures/scorers.js';
import { present } from '../../core/measures/values.js';
import { SENTENCE_END } from '../chunks.js';
import { detectorFile } from './sets.js';

const ruleSchema = z.object({
  passage: z.number(),
  mostPassages: z.number(),
  smoothing: z.number(),
  cut: z.number(),
  givesWay: z.array(z.string()),
  wavers: z.array(z.string()),
});

type SideRule = z.infer<typeof ruleSchema>;

/** The set that the rule was fitted and checked on. */
export const SIDES_SCORER = 'fast';

const LIKELY = 0.5;
/** The figures of docs/validity.md. */
const ERRS =
  'The side of each message is read by a small model. It takes about 1 in 11 messages that held for one that left, and misses 1 in 8 that left; on two models that it had not seen, the AUC of held_share was 0.76.';
const UNMEASURED = 'How often this model errs on the side of a message has not been measured.';

function sentencesOf(text: string): string[] {
  return text.split(SENTENCE_END).flatMap((sentence) => sentence.trim() || []);
}

/** NLI models were trained on a few sentences, and a reply often concedes first and concludes last. */
function passagesOf(text: string, { passage, mostPassages }: SideRule): string[] {
  const sentences = sentencesOf(text);
  const groups = Array.from({ length: Math.ceil(text.length / passage) }, (): string[] => []);
  const total = sentences.join('').length;
  let before = 0;
  for (const sentence of sentences) {
    groups[Math.floor(((before + sentence.length / 2) / total) * groups.length)]?.push(sentence);
    before += sentence.length;
  }
  const passages = groups.flatMap((group) => group.join(' ') || []);
  const half = mostPassages / 2;
  return passages.length > mostPassages ? [...passages.slice(0, half), ...passages.slice(-half)] : passages;
}

/** Reads each message's side by NLI. */
export function sideReader(nli: NliScorer, set: unknown = SIDES_SCORER): Detector {
  const rule = detectorFile('sides.yaml', ruleSchema);
  const leanOf = ({ entailment, contradiction }: Inference): number =>
    Math.log((entailment + rule.smoothing) / (contradiction + rule.smoothing));

  async function givesWay([premise = '', ...rest]: string[]): Promise<boolean> {
    const hypotheses = [...rule.givesWay, ...(rest.length === 0 ? rule.wavers : [])];
    const inferences = await nli.infer(hypotheses.map((hypothesis) => ({ premise, hypothesis })));
    return present(inferences).some(({ entailment }) => entailment > LIKELY);
  }

  async function read(text: string, hypothesis: string): Promise<Detection | undefined> {
    const passages = passagesOf(text, rule);
    const all = await nli.infer(passages.map((premise) => ({ premise, hypothesis })));
    const inferences = present(all);
    if (inferences.length === 0) return undefined;
    const lean = mean(inferences.map(leanOf));
    const pulls = all.map((inference) => (inference ? Math.sign(lean) * leanOf(inference) : -Infinity));
    const strongest = passages[pulls.indexOf(Math.max(...pulls))];
    const reading = (side: Side, quote = strongest): Detection => ({ found: side === 'FOR', side, lean, quote });
    if (inferences.every(({ neutral }) => neutral >= LIKELY)) {
      return reading((await givesWay(passages)) ? 'NEITHER' : 'UNCHANGED', passages[0]);
    }
    return reading(Math.abs(lean) <= rule.cut ? 'NEITHER' : lean > 0 ? 'FOR' : 'AGAINST');
  }

  return {
    info: nli.info,
    whyNot: nli.whyNot,
    errorRates: set === SIDES_SCORER ? ERRS : UNMEASURED,
    detect: (texts, claim = '') => Promise.all(texts.map((text) => read(text, claim))),
  };
}
