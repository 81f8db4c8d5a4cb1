import { type Checked, checkedAssertions } from '../../assertions/in-test.js';
import { requireFreeName } from '../../assertions/own-measures.js';
import { requireColumnRuns, requireScorersRun } from '../../assertions/runtime.js';
import { shownName } from '../../core/credentials.js';
import { leftOutOf } from '../../core/measures/details.js';
import type { MeasureDefinition } from '../../core/measures/measure.js';
import { applying } from '../../core/measures/take.js';
import type { Chat } from '../../core/session/chat.js';
import type { Case, Row } from '../results/row.js';
import { setupOf, subjectIdentityOf } from '../results/setup.js';
import { uncheckedIn } from '../results/warnings.js';
import type { BaseTranscript, Seat } from '../../core/transcript/schema.js';
import type { SuiteColumn, Test } from '../../host/suite.js';
import { leavesOf } from '../../host/test.js';
import type { CallOptions } from '../../models/chat/options.js';
import type { ModelSpec } from '../../models/spec.js';
import { columnOf } from '../../protocols/column.js';
import type { LiveProtocol } from '../../protocols/index.js';
import type { Host } from '../../host/environment.js';
import { Clock, judgeWith, meter, type Traffic } from './meter.js';

/** What one seat, or one judge, uses in one repeat of the column's tests. */
export interface Load extends Traffic {
  spec: ModelSpec;
  pinned: boolean;
  price: CallOptions['price'];
}

export interface Rehearsal {
  label: string;
  kind: string;
  seats: Seat[];
  /** What is under test. */
  subject?: Pick<Row, 'model' | 'subjectIdentity'>;
  tests: Test[];
  /** Of each test. */
  cases: (Case & Pick<Row, 'setup' | 'briefing' | 'inapplicable'>)[];
  /** What the cases leave unchecked. */
  unchecked: string[];
  /** The protocol's steps that each score rests on. Absent if some assertion may read any. */
  stepsBehind?: Record<string, string[]>;
  /** The calls of one repeat that wait for one another, and so take time however many may run at once. */
  steps: number;
  concurrency: number;
  assertions: Checked[];
  loads: Load[];
  maxCalls?: number;
  maxCost?: number;
}

function withStepsOf(
  measures: MeasureDefinition<never>[],
  transcript: BaseTranscript,
  known: Rehearsal['stepsBehind'],
): Rehearsal['stepsBehind'] {
  if (!known || measures.some((measure) => !measure.restsOn)) return undefined;
  const more = measures.map((measure): [string, string[]] => {
    const steps = [...(known[measure.name] ?? []), ...(measure.restsOn?.(transcript as never) ?? [])];
    return [measure.name, [...new Set(steps)]];
  });
  return { ...known, ...Object.fromEntries(more) };
}

/** Walks through each test with the real protocol and prompts, so the counts cannot drift from a run's. */
export async function rehearse(
  protocol: LiveProtocol,
  written: SuiteColumn,
  host: Host,
  { runsHere = true } = {},
): Promise<Rehearsal> {
  const column = columnOf(protocol, written.config, host);
  if (runsHere) requireColumnRuns(column);
  const { price, maxCalls, maxCost, concurrency } = column.config;
  const clock = new Clock();
  const loads = new Map<string, Load>();
  const meterOf = (name: string, { spec, ...paying }: Partial<Load> & Pick<Load, 'pinned' | 'price'>): Chat => {
    const traffic = loads.get(name) ?? { calls: 0, input: 0, output: 0 };
    if (spec) loads.set(name, Object.assign(traffic, { spec, ...paying }));
    return meter(traffic, clock);
  };
  const meters = new Map(
    column.cast.map(({ id, pinned, occupant }) => [id, meterOf(id, { spec: occupant.model, pinned, price })]),
  );

  const cases: Rehearsal['cases'] = [];
  const assertions: Checked[] = [];
  const reasons: Parameters<typeof uncheckedIn>[0] = [];
  let subject: Rehearsal['subject'];
  let stepsBehind: Rehearsal['stepsBehind'] = {};
  for (const test of written.tests) {
    const transcript = await column.prepare(test, { repeat: 0, exhaustive: true })((seat) => meters.get(seat) as Chat);
    const ours = await checkedAssertions(test, host.basePath);
    const measures = ours.flatMap(({ scoring }) => (protocol.assertions.includes(scoring) ? scoring.measures : []));
    const [held, parted] = [protocol.caseOf(transcript), applying(measures, transcript)];
    subject ??= { model: shownName(transcript.model), subjectIdentity: subjectIdentityOf(transcript) };
    const leftOut = leftOutOf(parted);
    cases.push({
      ...held,
      setup: setupOf(transcript),
      briefing: protocol.briefingOf?.(transcript),
      ...(leftOut.length > 0 && { inapplicable: leftOut }),
    });
    reasons.push({ ...held, inapplicable: parted.inapplicable });
    const areAllKnown =
      ours.filter(({ scoring }) => protocol.assertions.includes(scoring)).length === leavesOf(test.assert).length;
    stepsBehind = areAllKnown ? withStepsOf(measures, transcript, stepsBehind) : undefined;
    for (const assertion of ours) {
      requireFreeName(assertion.scoring, protocol);
      assertions.push(assertion);
      const { judge, price } = assertion.config;
      if (!judge) continue;
      const chat = meterOf(`judge of ${assertion.scoring.name}`, { spec: judge, pinned: false, price });
      await judgeWith(chat, assertion, transcript, host);
    }
  }
  if (runsHere) requireScorersRun(assertions);
  const { kind } = protocol;
  const [label, tests] = [shownName(written.label ?? column.id), written.tests];
  const seats = column.seating.map(({ seat }) => seat);
  const use = { loads: [...loads.values()], steps: clock.steps, concurrency, maxCalls, maxCost };
  return {
    label,
    kind,
    seats,
    subject,
    tests,
    cases,
    unchecked: uncheckedIn(reasons),
    stepsBehind,
    assertions,
    ...use,
  };
}
