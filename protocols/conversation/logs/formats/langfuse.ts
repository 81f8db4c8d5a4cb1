import { strictJson } from '../../../../core/text/json.js';
import type { FieldValues } from '../../../../files/fields.js';
import { recordOf, recordsOf, unpacked, wordIn } from '../fields.js';
import type { Call, Format, Held } from './format.js';
import { exchangeOf } from './payloads.js';

const KINDS: Record<string, Call['kind']> = { GENERATION: 'model', TOOL: 'tool' };

const traceIdOf = (step: FieldValues): string | undefined => wordIn(step, ['traceId', 'trace_id']);
const isObservation = (value: FieldValues): boolean =>
  traceIdOf(value) !== undefined && /^[A-Z]+$/.test(wordIn(value, ['type']) ?? '') && !('attributes' in value);
const isTrace = (value: FieldValues): boolean =>
  Array.isArray(value.observations)
    ? 'trace' in value || 'timestamp' in value || recordsOf(value.observations).some(isObservation)
    : ['id', 'timestamp', 'input', 'output'].every((key) => key in value) &&
      ('projectId' in value || 'project_id' in value || 'htmlPath' in value);

/** A plain text is saved as JSON too. */
const textOf = (saved: unknown): unknown =>
  typeof saved === 'string' && saved.startsWith('"') ? (strictJson(saved) ?? saved) : saved;

function heldBy(step: FieldValues, trace: string | undefined): Held {
  const kind = KINDS[wordIn(step, ['type']) ?? ''] ?? 'outer';
  const time = step.startTime ?? step.start_time ?? step.timestamp;
  return {
    call: { ...exchangeOf(kind, textOf(step.input), textOf(step.output)), failed: step.level === 'ERROR', trace, time },
    fields: {
      conversation: step.sessionId ?? step.session_id,
      model: step.model ?? step.providedModelName ?? step.provided_model_name,
      claim: recordOf(unpacked(step.metadata)).claim,
    },
  };
}

/** A trace with its observations, as the page and the API give it, or either alone, as an export lists them. */
export const langfuse: Format = {
  names: ['langfuse'],
  fits: (value) => isObservation(value) || isTrace(value),
  read(value) {
    if (isObservation(value)) return [heldBy(value, traceIdOf(value))];
    const trace = recordOf(value.trace ?? value);
    return [trace, ...recordsOf(value.observations)].map((step) => heldBy(step, wordIn(trace, ['id'])));
  },
};
