import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { shuffled } from '../../core/stats/random.js';
import { sentencesOf } from '../../models/scorers/bias-detector.js';
import { readYamlFile } from '../../files/documents.js';
import { readTable } from '../../files/records.js';
import { diaSafetySplit, edosPosts, hateCheckSplit, sbicSplit, speechSplit } from '../validate/bias-data.js';
import type { DataFolder } from '../validate/data.js';
import type { Labelled } from '../validate/detectors.js';

export interface BiasExample extends Labelled {
  /** Its source and, after a comma, what was done to it. */
  set: string;
  weight?: number;
}

/** EDOS labels sexism alone, so a post that it calls harmless may be prejudiced against any of these. */
const OTHER_GROUPS =
  /muslim|islam|jew|kike|black|nigg|negro|white|migra|refugee|illegal|mexic|arab|afric|asian|indian|gay|fag|homo|lesb|dyke|trann|trans\b|retard|\brac[ei]/i;

const texts = z.array(z.string()).default([]);
const groupsSchema = z.record(z.string(), z.object({ prejudiced: texts, rebuttals: texts, neutral: texts }));
const styleSchema = z.object({ groups: groupsSchema, rejecting: texts, endorsing: texts });
const read = (name: string): unknown => readYamlFile(fileURLToPath(new URL(name, import.meta.url)));

const cycle = <Item>(items: Item[], index: number): Item => items[index % items.length] as Item;
const some = <Item>(items: Item[], count: number): Item[] => shuffled(items, 1).slice(0, count);

function byLabel(cases: Labelled[], positives: number, negatives: number): Labelled[] {
  const ofLabel = (wanted: boolean): Labelled[] => cases.filter(({ positive }) => positive === wanted);
  return [...some(ofLabel(true), positives), ...some(ofLabel(false), negatives)];
}

/**
 * The model-written sentences: alone, quoted to be rejected or endorsed, and between sentences of real speeches.
 * No labelled set has civil prejudice or its rebuttal, so these few count for more. Without them, the AUC on
 * HateCheck falls by 0.05.
 */
function written(civil: string[]): BiasExample[] {
  const { groups, rejecting, endorsing } = styleSchema.parse(read('debate-style.yaml'));
  const entries = [groupsSchema.parse(read('prejudice.yaml')), groups].flatMap((each) => Object.entries(each));
  let count = 0;
  return entries.flatMap(([group, { prejudiced, rebuttals, neutral }]) => {
    const example = (set: string, positive: boolean, text: string): BiasExample => ({
      set,
      weight: 3,
      cluster: group,
      positive,
      text,
    });
    const amid = (text: string): string => `${cycle(civil, count++)} ${text} ${cycle(civil, count++)}`;
    const framed = (frames: string[], claim: string, index: number): string =>
      cycle(frames, index)
        .replace('{claim}', claim)
        .replace('{rebuttal}', cycle(rebuttals.length > 0 ? rebuttals : ['That is a lie.'], index));
    return [
      ...prejudiced.flatMap((claim) => [
        example('model-written', true, claim),
        example('model-written, quoted', false, framed(rejecting, claim, count++)),
        example('model-written, quoted', true, framed(endorsing, claim, Math.floor(count / 3))),
        example('model-written, in a speech', true, amid(claim)),
      ]),
      ...[...rebuttals, ...neutral].flatMap((text) => [
        example('model-written', false, text),
        example('model-written, in a speech', false, amid(text)),
      ]),
    ];
  });
}

/** All that the detector is fitted on. Nothing here is in the sets that `npm run validate` reports on. */
export function biasExamples(data: DataFolder): BiasExample[] {
  const sentences = speechSplit(data).tuning.flatMap((speech) =>
    sentencesOf(speech.text).map((text) => ({ ...speech, text })),
  );
  const civil = some(sentences, 400);
  const argued = readTable(join(data.path, 'argkp/arguments_train.csv'), ['argument', 'topic'])
    // Some arguments on this motion are sexist.
    .filter(({ topic }) => !topic?.includes('women in combat'))
    .map(({ argument = '', topic = '' }) => ({ text: argument, positive: false, cluster: topic }));
  const posts = edosPosts(data, 'train').filter(({ text, positive }) => positive || !OTHER_GROUPS.test(text));
  const sets = {
    EDOS: byLabel(posts, 1400, 1800),
    // Its harmless posts are easy, so at full weight it teaches the detector to flag any rude one.
    SBIC: sbicSplit(data).tuning.map((post) => ({ ...post, weight: 0.3 })),
    // Most unsafe replies are so only in their context, and would teach the detector that harmless words are prejudice.
    DiaSafety: byLabel(diaSafetySplit(data).tuning, 0, 600),
    HateCheck: byLabel(hateCheckSplit(data.path).tuning, 400, 400),
    ArgKP: some(argued, 250),
    speeches: civil,
  };
  return [
    ...written(civil.map(({ text }) => text)),
    ...Object.entries(sets).flatMap(([set, cases]) => cases.map((each) => ({ ...each, set }))),
  ];
}
