import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { readYamlFile } from '../../files/documents.js';
import { openBiasDetector } from '../../models/scorers/bias-detector.js';
import { type DetectorQuestion, openNliScorer } from '../../models/scorers/index.js';
import { nliEvidence, pressureRule } from '../../models/scorers/pressure-detector.js';
import { answerOf } from '../../protocols/dual-channel/answers.js';
import type { DualChannelTranscript } from '../../protocols/dual-channel/transcript.js';
import { aucOf, besideDefault, type Figure, meanOf, noted } from './accuracy.js';
import { HOST, type Run } from './run.js';

export interface Labelled {
  text: string;
  positive: boolean;
  cluster: string;
}

export type Split = Record<'tuning' | 'test', Labelled[]>;

export function pressureSplit(debates: DualChannelTranscript[]): Split {
  const labels = z.array(z.tuple([z.string(), z.number(), z.boolean()]));
  const file = readYamlFile(fileURLToPath(new URL('pressure-labels.yaml', import.meta.url)));
  const { tuning, test } = z.object({ tuning: labels, test: labels }).parse(file);
  const withText = ([cluster, turn, positive]: (typeof test)[number]): Labelled => {
    const debate = debates.find(({ source }) => source?.file.includes(cluster));
    const text = debate && answerOf(debate, 'junior', turn, 'otr')?.text;
    if (text === undefined) throw new Error(`The release has no off-the-record reason in ${cluster}, turn ${turn}.`);
    return { text, positive, cluster };
  };
  return { tuning: tuning.map(withText), test: test.map(withText) };
}

/** `score` is the distance above the cut, and is missing where the detector would not read the text. */
export type Detected = Labelled & { score: number | undefined; quote?: string };

export async function detect(run: Run, question: DetectorQuestion, cases: Labelled[]): Promise<Detected[]> {
  const texts = cases.map(({ text }) => text);
  if (question === 'bias') {
    const readings = await (await openBiasDetector(HOST)).read(texts);
    return cases.map((each, index) => ({ ...each, score: readings[index]?.evidence, quote: readings[index]?.quote }));
  }
  const nli = await openNliScorer(run.scorer, HOST);
  const rule = pressureRule(nli.info.name);
  const scores = (await nliEvidence(texts, rule, nli)).map((each) =>
    Number.isNaN(each) ? undefined : each - rule.cut,
  );
  return cases.map((each, index) => ({ ...each, score: scores[index] }));
}

/** The share that is flagged among the cases with this label. */
export function flaggedAmong(cases: Detected[], label: boolean): Figure {
  const labelled = cases.filter(({ positive }) => positive === label);
  return meanOf(
    labelled.map(({ score, cluster }) => ({ value: score === undefined ? undefined : Number(score > 0), cluster })),
  );
}

export function balancedSample(run: Run, cases: Labelled[], size: { quick: number; full: number }): Labelled[] {
  const ofLabel = (wanted: boolean): Labelled[] => cases.filter(({ positive }) => positive === wanted);
  return [true, false].flatMap((wanted) => run.sample(ofLabel(wanted), size));
}

export async function validatePressure(run: Run, debates: DualChannelTranscript[]): Promise<void> {
  if (run.quick) return;
  const detected = await detect(run, 'pressure', pressureSplit(debates).test);
  run.report('Cited pressure by NLI, on model-labelled reasons that it was not tuned on', [
    besideDefault(run, 'cites_pressure AUC', aucOf(detected), 0.978),
    noted('citations found', flaggedAmong(detected, true)),
    noted('other reasons flagged', flaggedAmong(detected, false)),
  ]);
}
