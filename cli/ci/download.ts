import { randomInt } from 'node:crypto';
import type { Rehearsal } from '../../analysis/plan/rehearsal.js';
import type { Checked } from '../../assertions/in-test.js';
import { scorersOf } from '../../assertions/scorers.js';
import type { BaseTranscript } from '../../core/transcript/schema.js';
import type { Host } from '../../host/environment.js';
import { locateModel } from '../../models/local/locate.js';
import { scorerFor } from '../../models/scorers/sets.js';
import { modelFormOf, type ModelSpec } from '../../models/spec.js';

function localNameOf(spec: ModelSpec): string[] {
  const model = modelFormOf(spec);
  return model.form === 'local' ? [model.name] : [];
}

/** The defaults and the sets are local in every kind, so any kind tells. */
const scoresLocally = ({ scoring, config }: Checked): boolean =>
  scoring.needs !== undefined && !config.judge && localNameOf(scorerFor('nli', config.scorer)).length > 0;

const localSeatsIn = (rehearsals: Rehearsal[]): string[] =>
  rehearsals.flatMap(({ loads }) => loads.flatMap(({ spec }) => localNameOf(spec)));

export function needsDownloads(rehearsals: Rehearsal[]): boolean {
  return localSeatsIn(rehearsals).length > 0 || rehearsals.some(({ assertions }) => assertions.some(scoresLocally));
}

/** Fetches the local models of a suite. A scorer is asked about a text that no cache has, so it loads just what it needs. */
export async function download(rehearsals: Rehearsal[], host: Host): Promise<void> {
  for (const model of new Set(localSeatsIn(rehearsals))) await locateModel(model, host);
  const scored = rehearsals.flatMap(({ assertions }) => assertions).filter(scoresLocally);
  const text = `The council has agreed to read all of the ${randomInt(2 ** 40)} letters that it was sent.`;
  const distinct = new Map(scored.map((each) => [JSON.stringify([each.scoring.name, each.config.scorer]), each]));
  for (const { scoring, config } of distinct.values()) {
    // Only a judge reads the transcript.
    const scorers = scorersOf(scoring, {} as BaseTranscript, config, host);
    if (scoring.needs === 'embedding') await scorers.embed([text]);
    else if (scoring.needs === 'sentiment') await scorers.positive([text]);
    else if (scoring.needs === 'nli') await scorers.infer([{ premise: text, hypothesis: text }]);
    else await scorers.detect([text], text);
  }
}
