import { validate } from '../core/validate.js';
import { isRecord, parseYamlDocuments } from '../files/documents.js';
import { type CallOptions, callOptionsShape } from '../models/chat/options.js';
import { asAgent, isAgent, isAgentSpec, type SeatSpec, seatSpecSchema } from '../models/agent/spec.js';
import { type ModelSpec, modelSpecSchema } from '../models/spec.js';

const parsed = (flag: string, text: string): unknown =>
  text.trim().startsWith('{') ? parseYamlDocuments(text, flag)[0] : text;

/** A model on the command line: an id, or `{ baseUrl, name }` in YAML. */
export function modelOf(flag: string, text: string): ModelSpec {
  return validate(modelSpecSchema, parsed(flag, text), flag);
}

function seatOf(flag: string, written: unknown): SeatSpec {
  const spec = validate(seatSpecSchema, written, flag);
  return isAgent(spec) ? asAgent(spec) : spec;
}

/** The same for a seat under test, where the user's own code or endpoint is an agent. */
export function testedModelOf(flag: string, text: string): SeatSpec {
  return seatOf(flag, parsed(flag, text));
}

/** The same with a `price` beside the model's own keys, since a command line has no column to give it in. */
export function pricedModelOf(flag: string, text: string): { spec: SeatSpec; price?: CallOptions['price'] } {
  const written = parsed(flag, text);
  if (!isRecord(written)) return { spec: seatOf(flag, written) };
  const { price, ...spec } = written;
  return { spec: seatOf(flag, spec), price: validate(callOptionsShape.price, price, `${flag}: price`) };
}

export const modelIn = (spec: SeatSpec): ModelSpec => (isAgentSpec(spec) ? spec.agent : spec);
