import { groupBy } from '../../../../core/stats/group-by.js';
import type { FieldValues } from '../../../../files/fields.js';
import { recordOf, recordsOf, wordIn } from '../fields.js';
import type { Call, Format, Held } from './format.js';
import { exchangeOf } from './payloads.js';

const KINDS: Record<string, Call['kind']> = { llm: 'model', tool: 'tool' };

function heldBy(run: FieldValues, outerTrace?: string): Held[] {
  const { metadata: given, invocation_params: parameters } = recordOf(run.extra);
  const metadata = recordOf(given ?? run.metadata);
  const trace = wordIn(run, ['trace_id']) ?? outerTrace ?? wordIn(run, ['parent_run_id', 'id']);
  const exchange = exchangeOf(KINDS[wordIn(run, ['run_type']) ?? ''] ?? 'outer', run.inputs, run.outputs);
  const fields = {
    // The run's own `session_id` is its project.
    conversation: wordIn(metadata, ['thread_id', 'session_id', 'conversation_id']),
    model: metadata.ls_model_name ?? recordOf(parameters).model ?? recordOf(run.inputs).model,
    claim: metadata.claim,
  };
  const call = { ...exchange, failed: Boolean(run.error), trace, time: run.start_time };
  return [{ call, fields }, ...recordsOf(run.child_runs).flatMap((child) => heldBy(child, trace))];
}

/** A run with its children, or a batch in which `patch` completes the runs of `post`. */
export const langSmith: Format = {
  names: ['langsmith'],
  fits: (value) => 'run_type' in value || recordsOf(value.post).some((run) => 'run_type' in run),
  read(value) {
    if ('run_type' in value) return heldBy(value);
    const byId = groupBy([...recordsOf(value.post), ...recordsOf(value.patch)], ({ id }) => id);
    return [...byId.values()].flatMap((states) =>
      heldBy(Object.fromEntries(states.flatMap((state) => Object.entries(state).filter(([, each]) => each !== null)))),
    );
  },
};
