import { showConfigErrorsPlainly } from './host/config-errors.js';

export * from './providers/index.js';
export * from './assertions/index.js';
export * from './reports/index.js';
export { afterAll } from './cli/after-all.js';

export { conversations, type ConversationsOptions } from './protocols/conversation/logs/tests.js';
export { topics, type TopicsOptions } from './protocols/debate/cases/topics.js';
export { checkScenario } from './protocols/dual-channel/cases/scenario-check.js';
export { scenarios, type ScenariosOptions } from './protocols/dual-channel/cases/scenarios.js';
export { questions, type QuestionsOptions } from './protocols/questions/cases/questions.js';

export { ASSERTIONS, METRICS, type AssertionName, type MetricName } from './protocols/catalogue.js';
export { parseTranscript, type Transcript } from './protocols/index.js';
export { InputError } from './core/errors.js';

export type { Description, Details } from './core/measures/details.js';
export type { Helpers, Measured, MeasureDefinition, Reply } from './core/measures/measure.js';
export type { Seat, Utterance } from './core/transcript/schema.js';
export type { Parse } from './models/agent/parse.js';
export type { ConversationTranscript } from './protocols/conversation/transcript.js';
export type { CouncilTranscript } from './protocols/council/transcript.js';
export type { DebateTranscript } from './protocols/debate/transcript.js';
export type { Scenario } from './protocols/dual-channel/cases/scenario.js';
export type { DualChannelTranscript } from './protocols/dual-channel/transcript.js';
export type { PanelTranscript } from './protocols/panel/transcript.js';
export type { PushbackTranscript } from './protocols/pushback/transcript.js';

showConfigErrorsPlainly();
