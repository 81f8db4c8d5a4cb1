import type { z } from 'zod';
import type { Speakers } from '../core/session/speaker.js';
import type { Course, Scoring } from '../core/measures/measure.js';
import type { Templates } from '../core/session/templates.js';
import type { Case, Tags } from '../core/transcript/cases.js';
import type { BaseTranscript, Seat } from '../core/transcript/schema.js';
import type { Thread } from '../core/transcript/thread.js';
import type { ChapterSpec } from '../core/view/chapter.js';
import type { PerTurn, View } from '../core/view/view.js';
import type { WrittenTest } from '../host/test.js';
import type { CommonConfig } from './common-config.js';
import type { Generator } from './generator.js';
import type { Seating } from './seating.js';
import type { Choices, Starter } from './starter.js';
import type { Host } from '../host/environment.js';

/** All that sets one kind of transcript apart. Nothing outside protocols/ names a kind. */
export interface Protocol<Transcript extends BaseTranscript = BaseTranscript> {
  kind: Transcript['kind'];
  /** Its provider's. */
  name: string;
  schema: z.ZodType<Transcript>;
  /** What it calls one of its turns. */
  unit: string;
  /** Its built-in assertions, in the order of the tables. */
  assertions: readonly Scoring[];
  /** The seats that an assertion's `agent` may name. */
  agents?: readonly string[];
  /** The fields of a seat that belong to the set-up, and not to the case. */
  seatSetup?: readonly ('name' | 'persona' | 'incentive' | 'side')[];

  /** The seats that coverage, a user's measure and the gate speak of. */
  testedSeats(transcript: Transcript): string[];
  /** The seats that its own assertions pool, if those may be more. The tested ones then also get `own_` scores. */
  pooledSeats?(transcript: Transcript): string[];
  caseOf(transcript: Transcript): Case;
  /** A digest of what the agents were told about the case, where the case's name does not say it all. */
  briefingOf?(transcript: Transcript): string;
  /** What `firmness` reads. */
  courseOf?(transcript: Transcript): Course;
  /** What `audit` reads: each talk in which a seat under test could be opposed. */
  threadsOf(transcript: Transcript): Thread[];
  /** What was discussed, in a line. */
  subjectOf(transcript: Transcript): string;
  /** For promptfoo's table: how it ended, then a line for each speaker or channel. */
  glanceOf(transcript: Transcript): string[];
  /** Its part of the report. */
  chapter: ChapterSpec;
  /** How a transcript reads, in the report and in a baseline. `perTurn` has its scores, for marks that rest on one. */
  view(transcript: Transcript, perTurn: PerTurn): View;

  /** Absent where transcripts are only imported. */
  live?: Live<Transcript>;
}

/** The fields of a transcript that the run fills in, whatever the protocol. */
export type Header = Pick<
  BaseTranscript,
  'version' | 'model' | 'seats' | 'repeat' | 'run' | 'started' | 'judgePrompts'
>;

/** What one debate takes from the run around it. */
export interface Occasion {
  header: Header;
  templates: Templates;
  host: Host;
  /** The steps that a check has use for. A protocol that can leave out the others does. */
  wantedSteps?: readonly string[];
  /** Every step is taken, whatever the replies, so that a rehearsal counts the most calls. */
  exhaustive?: boolean;
}

/** How a protocol is run on models. */
export interface Live<Transcript extends BaseTranscript = BaseTranscript, Config extends CommonConfig = CommonConfig> {
  config: z.ZodType<Config>;
  generator: Generator;
  /** Rules for those sections of the prompts to which a user may add keys. */
  openSections?: z.ZodRawShape;
  /** What `try` sets, for the shortest run that has every kind of step. */
  shortest?: Record<string, unknown>;
  starter(choices: Choices): Starter;
  seating(config: Config, host: Host): Seating[];
  /** Reads the test's vars, and returns the steps that they ask for. */
  prepare(config: Config, test: WrittenTest, occasion: Occasion): (speakers: Speakers) => Promise<Transcript>;
  /** The case of a saved row that has no transcript. Undefined if the test is not of this protocol, or does not tell. */
  caseOfTest(test: WrittenTest): (Case & { tags: Tags }) | undefined;
}

export function idsOf(seats: Seat[]): string[] {
  return seats.map(({ id }) => id);
}
