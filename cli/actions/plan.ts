import type { Assumptions } from '../../analysis/plan/bill.js';
import { planOf } from '../../analysis/plan/plan.js';
import { planText } from '../../reports/text/plan.js';
import { readSuite } from '../../analysis/plan/suite.js';
import { print } from '../child/channel.js';
import { openSuite } from '../child/suite.js';
import { type GateFlags, gateOptionsOf } from '../commands/gate-options.js';
import { asJson } from '../write.js';

export interface PlanFlags extends Pick<GateFlags, 'baseline' | 'metrics' | 'margin'>, Assumptions {
  config: string;
  repeat?: number;
  json?: boolean;
}

/** Returns the exit code. */
export async function plan(flags: PlanFlags): Promise<number> {
  const suite = await openSuite(() => readSuite(flags.config));
  const { reasoningTokens, secondsPerCall } = flags;
  const result = await planOf(
    { ...suite, repeats: flags.repeat ?? suite.repeats },
    (await gateOptionsOf(flags)) ?? {},
    { reasoningTokens, secondsPerCall },
  );
  print(flags.json ? asJson(result) : planText(result));
  return 0;
}
