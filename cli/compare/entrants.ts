import { existsSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import type { Entry } from '../../analysis/results/entry.js';
import { InputError } from '../../core/errors.js';
import { VARIANT_PERIOD } from '../../core/session/variants.js';
import { asAgent, type SeatSpec } from '../../models/agent/spec.js';
import type { CallOptions } from '../../models/chat/options.js';
import { modelName } from '../../models/spec.js';
import { modelIn, pricedModelOf } from '../model-flag.js';

/** As a system prompt, it stands for having none. */
const NO_PROMPT = 'none';
/** Every pair is compared after every wave. */
const MOST_ENTRANTS = 100;

/** One model with one system prompt. */
export interface Entrant {
  label: string;
  /** As it was given, and with the prompt. */
  given: SeatSpec;
  spec: SeatSpec;
  price?: CallOptions['price'];
  /** Its model's, which all of its prompts share. */
  budget: string;
  /** Added to each repeat's number. A model that is named twice would else get the same stored replies twice. */
  offset: number;
  /** Present where there are several prompts. */
  entry?: Entry;
}

function promptsOf(files: string[]): { name: string; system?: string }[] {
  const paths = files.map((file) => (file === NO_PROMPT ? undefined : resolve(file.replace(/^file:\/\//, ''))));
  return files.map((file, place) => {
    const path = paths[place];
    if (paths.indexOf(path) < place) throw new InputError(`--system ${file} is given twice. Remove one.`);
    if (path === undefined) return { name: NO_PROMPT };
    if (!existsSync(path)) {
      throw new InputError(`--system ${file}: no such file. Name a text file with the prompt, or ${NO_PROMPT}.`);
    }
    const { name } = parse(path);
    const isShared = files.some((other, at) => at !== place && parse(other).name === name);
    return { name: isShared ? file : name, system: `file://${path}` };
  });
}

/** Every model with every prompt. With `sides`, those name the models in the labels. */
export function entrantsOf(texts: string[], systems: string[] = [], sides?: string[]): Entrant[] {
  const count = texts.length * Math.max(1, systems.length);
  if (count < 2) throw new InputError('There is nothing to compare. Name two models or more, or give --system twice.');
  if (count > MOST_ENTRANTS) {
    throw new InputError(
      `These models and prompts make ${count} columns, and the limit is ${MOST_ENTRANTS}. Name fewer.`,
    );
  }
  const prompts = promptsOf(systems);
  const models = texts.map((text, place) =>
    pricedModelOf(sides ? `The ${sides[place]} model` : `Model ${place + 1}`, text),
  );
  const names = models.map(({ spec }) => modelName(modelIn(spec)));
  return models.flatMap(({ spec: given, price }, place) => {
    const name = names[place] as string;
    const earlier = names.slice(0, place).filter((other) => other === name).length;
    const model = sides ? `${sides[place]}: ${name}` : earlier > 0 ? `${name} (${earlier + 1})` : name;
    const common = { given, price, budget: sides?.[place] ?? `model ${place + 1}`, offset: earlier * VARIANT_PERIOD };
    if (prompts.length === 0) return { ...common, label: model, spec: given };
    return prompts.map(({ name: prompt, system }) => ({
      ...common,
      spec: { ...asAgent(given), system },
      ...(prompts.length > 1 ? { label: `${model} + ${prompt}`, entry: { model, prompt } } : { label: model }),
    }));
  });
}
