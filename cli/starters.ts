import { InputError } from '../core/errors.js';
import { LIVE_PROTOCOLS, type LiveProtocol } from '../protocols/index.js';
import { generator as questionsGenerator } from '../protocols/questions/cases/questions.js';
import type { Choices, Starter } from '../protocols/starter.js';

const PACKAGE = 'promptfoo-social-lab';

/** A protocol's starter, with the references by which a promptfoo config names its parts. */
export interface Kit extends Starter {
  protocol: LiveProtocol;
  provider: string;
  generator: string;
  assert: { type: 'javascript'; value: string; config?: Record<string, unknown> }[];
}

function kitOf(protocol: LiveProtocol, choices: Choices): Kit {
  const { name, live } = protocol;
  const starter = live.starter(choices);
  return {
    ...starter,
    protocol,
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
  const picked = kind !== undefined;
  const fitting = LIVE_PROTOCOLS.filter(({ live }) => !choices.cases || live.generator === questionsGenerator);
  const kits = fitting
    .filter((protocol) => !picked || protocol.kind === kind)
    .map((protocol) => kitOf(protocol, { ...choices, picked }))
    .filter(({ byDefault }) => byDefault || picked);
  // The list has the oldest protocol first, and a suite leads with the newest.
  const [first, ...others] = kits
    .reverse()
    .sort((a, b) => Number(a.supplement ?? false) - Number(b.supplement ?? false));
  if (first) return [first, ...others];
  const kinds = fitting.map((each) => each.kind).join(', ');
  throw new InputError(`${flag} ${kind}: ${choices.cases ? 'with --cases, ' : ''}choose one of ${kinds}.`);
}
