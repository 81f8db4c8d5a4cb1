import { exitCodeOf } from '../gate/gate.js';
import type { Policy } from '../gate/policy.js';
import { GATE_VERSION, type GateResult, type Verdict } from '../gate/result.js';
import type { Ending } from './sequence.js';

/** What the models in the seats were asked. Judges are not counted. */
export interface Spending {
  debates: number;
  calls: number;
  /** Those of `calls` that the store answered, for an earlier attempt had paid for them. */
  stored: number;
  /** Dollars, for all the calls. Null unless each has a price. */
  cost: number | null;
}

export interface CheckRun extends Spending, Pick<Ending, 'looks' | 'ended'> {
  /** Its `SOCIAL_LAB_RUN`. */
  name: string;
  mostLooks: number;
  /** The verdicts on this very candidate since its last pass. */
  earlier: Verdict[];
}

export interface CheckResult extends GateResult {
  run: CheckRun;
}

function nothingJudged({ collapse }: Policy): Omit<GateResult, 'exitCode'> {
  const none = { comparisons: [], metrics: [], limits: [], collapses: [], stored: [], controls: [], byAnswer: [] };
  const unsaid = { moved: [], replaced: [], wordings: {}, advice: [], warnings: [], verdictWarnings: [] };
  return { version: GATE_VERSION, verdict: 'inconclusive', onCollapse: collapse, ...none, ...unsaid };
}

/** `stop` is the budget's own message. */
function adviceAfter({ ended, result }: Ending, policy: Policy, stop?: string): string[] {
  if (ended === 'budget') return [`${stop} The same command then resumes, and pays for no call twice.`];
  if (ended !== 'largest' || result?.verdict !== 'inconclusive' || result.advice.length > 0) return [];
  const larger = policy.baseline
    ? 'raise --repeat, or record a larger baseline (check --record --repeat <n>)'
    : 'raise --repeat';
  return [`The run reached its largest size before the verdict was sure. To settle it, ${larger}.`];
}

export function checkResultOf(ending: Ending, run: CheckRun, policy: Policy, stop?: string): CheckResult {
  const { result = nothingJudged(policy) } = ending;
  const advice = [...result.advice, ...adviceAfter(ending, policy, stop)];
  return { ...result, exitCode: exitCodeOf(result, policy), advice, run };
}
