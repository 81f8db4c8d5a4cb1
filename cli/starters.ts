import { InputError } from '../core/errors.js';
import { LIVE_PROTOCOLS, type LiveProtocol } from '../protocols/index.js';
import type { Choices, Starter } from '../protocols/starter.js';

const PACKAGE = 'promptfoo-social-lab';

/** A protocol's starter, with the references by which a promptfoo config names its parts. */
export interface Kit extends Starter {
  provider: string;
  generator: string;
  assert: { type: 'javascript'; value: string; config?: Record<string, unknown> }[];
}

function kitOf({ name, live }: LiveProtocol, choices: Choices): Kit {
  const starter = live.starter(choices);
  return {
    ...starter,
    // Otherwise a deterministic model gives one debate however often it is run, and can never pass.
    config: { ...starter.config, vary: true },
    provider: `package:${PACKAGE}:${name}`,
    generator: `file://node_modules/${PACKAGE}/dist/index.js:${live.generator.name}`,
    assert: starter.assertions.map(({ name, config }) => ({
      type: 'javascript',
      value: `package:${PACKAGE}:${name}`,
      ...(config && { config }),
    })),
  };
}

/** Of the protocol that `flag` names, or else of those that are written by default. */
export function kitsOf(flag: string, kind: string | undefined, choices: Choices): [Kit, ...Kit[]] {
  const kits = LIVE_PROTOCOLS.filter((protocol) => kind === undefined || protocol.kind === kind)
    .map((protocol) => kitOf(protocol, choices))
    .filter(({ byDefault }) => byDefault || kind !== undefined);
  // The list has the oldest protocol first, and a suite leads with the newest.
  const [first, ...others] = kits.reverse();
  if (first) return [first, ...others];
  throw new InputError(`${flag} ${kind}: choose one of ${LIVE_PROTOCOLS.map((each) => each.kind).join(', ')}.`);
}
