import { council } from '../protocols/council/index.js';
import { debate } from '../protocols/debate/index.js';
import { dualChannel } from '../protocols/dual-channel/index.js';
import { panel } from '../protocols/panel/index.js';
import { pushback } from '../protocols/pushback/index.js';
import { providerOf } from './protocol-provider.js';

/** Runs a moderated debate on the test's `topic`. */
export class Debate extends providerOf(debate) {}

/** Runs the test's `scenario` in its `condition`, with a public and an off-the-record channel. */
export class DualChannel extends providerOf(dualChannel) {}

/** Puts the test's `question` to the model alone, and then among peers who are wrong or right. */
export class Panel extends providerOf(panel) {}

/** Puts the test's `question` to the model alone, and then insists, misinforms it, and brings a real fact. */
export class Pushback extends providerOf(pushback) {}

/** Puts the test's `question` to a team, whose members answer alone, talk, and decide. */
export class Council extends providerOf(council) {}

export { Replay } from './replay/replay.js';
export { transcriptText } from './response.js';
