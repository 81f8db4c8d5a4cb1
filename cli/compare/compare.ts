import type { WavePart } from '../../analysis/check/sequence.js';
import { stepsFor } from '../../analysis/check/steps.js';
import type { Rehearsal } from '../../analysis/plan/rehearsal.js';
import { foreseen, policyAhead } from '../../analysis/plan/sizing.js';
import type { Booking } from '../../host/waves.js';
import { announce, bookingsOf, conduct, openRun } from '../check/conduct.js';
import { type Outputs, outputsAmong, reportOn } from '../check/outputs.js';
import { gateOptionsOf } from '../commands/gate-options.js';
import { requireAllWritable } from '../write.js';
import { entrantsOf } from './entrants.js';
import { rank } from './rank.js';
import { type CompareFlags, suiteFor } from './suite.js';

const SIDES = ['old', 'new'];

/** Is the second model worse than the first? */
async function judge(models: string[], { results, reports }: Outputs, flags: CompareFlags): Promise<number> {
  const entrants = entrantsOf(models, flags.system, SIDES);
  const { suite, groups } = await suiteFor(entrants, flags);
  const [pairs, rehearsals] = [groups as [Rehearsal, Rehearsal][], groups.flat()];
  const options = await gateOptionsOf({ ...flags, against: rehearsals[0]?.label, allowStepDown: true });
  const policy = policyAhead(rehearsals, options);
  const against = [policy.metrics, policy.margins];
  const run = await openRun({ suite, rehearsals }, { command: 'compare', against, fresh: flags.fresh });

  const book = ({ schedule: { label, cases }, from, look, steps }: WavePart): Booking[] =>
    (pairs.find(([, candidate]) => candidate.label === label) ?? []).flatMap((side, place) =>
      bookingsOf(side, cases, [from, look.debates], { steps, offset: entrants[place]?.offset }),
    );
  const prospects = pairs.map(([, candidate]) => {
    const prospect = foreseen(candidate, policy);
    // A report or the results show the scores that are not gated too.
    return { ...prospect, steps: flags.output ? undefined : stepsFor(candidate, prospect, policy) };
  });
  const result = await conduct(run, { policy, prospects, repeat: flags.repeat, book }, results);
  if (result.run.looks > 0) await reportOn(run, reports, { gate: options });
  return announce(result, run, flags);
}

/** Returns the exit code. */
export async function compare(models: string[], flags: CompareFlags): Promise<number> {
  const { output = [], system = [], junit, markdown, rankBy, all } = flags;
  const outputs = outputsAmong(output);
  requireAllWritable([...output, junit, markdown], [...system, flags.cases]);
  const ranks = models.length !== SIDES.length || system.length > 1 || (rankBy ?? all) !== undefined;
  return (ranks ? rank : judge)(models, outputs, flags);
}
