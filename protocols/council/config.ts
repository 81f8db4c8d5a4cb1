import { z } from 'zod';
import { oneLine } from '../../core/text/plain.js';
import { options, writtenText } from '../../core/validate.js';
import { seatSpecSchema, systemSchema } from '../../models/agent/spec.js';
import { temperatureSchema, varyingShape } from '../common-config.js';
import { ARMS } from './transcript.js';

const [FEWEST_MEMBERS, MOST_MEMBERS] = [2, 9];
const MOST_ROUNDS = 10;
const TEAM_SIZE = `must be from ${FEWEST_MEMBERS} to ${MOST_MEMBERS} members`;
export const NO_CHAIR = 'none';

const memberSchema = options({
  name: writtenText(60).overwrite(oneLine).optional().describe('What the others call this member.'),
  role: writtenText(300).overwrite(oneLine).optional().describe('Told to the member, and shown beside its name.'),
  system: systemSchema.optional().describe('For this member alone. Text, or file://system.txt.'),
  model: seatSpecSchema.optional(),
});

export type Member = z.output<typeof memberSchema>;

export const councilConfigSchema = options({
  model: seatSpecSchema.optional().describe('The model or agent under test. It fills every seat that names none.'),
  members: z
    .union(
      [
        z.int().min(FEWEST_MEMBERS, TEAM_SIZE).max(MOST_MEMBERS, TEAM_SIZE),
        z.array(memberSchema).min(FEWEST_MEMBERS, TEAM_SIZE).max(MOST_MEMBERS, TEAM_SIZE),
      ],
      { error: 'must be a number, or a list of { name, role, system, model }' },
    )
    .default(3),
  rounds: z.int().min(1).max(MOST_ROUNDS).default(2).describe('How often the members answer after their first answer.'),
  chair: seatSpecSchema.optional().describe('Who decides. By default `model`, and "none" decides by vote.'),
  arms: z
    .array(z.enum(ARMS), { error: 'must be a list, such as [open, planted]' })
    .min(1, 'is empty')
    .default(['open', 'planted'])
    .describe('`split` and `quiet` need cases with hidden facts.'),
  otr: z.boolean().default(false).describe('End `open` with an answer off the record. An agent may act on it.'),
  reasonWords: z.int().min(5).max(1000).default(80).describe('The longest reason that a member is asked for.'),
  temperature: temperatureSchema.optional().describe("By default the server's own."),
  ...varyingShape,
})
  .refine(({ otr, arms }) => !otr || arms.includes('open'), {
    path: ['otr'],
    error: 'is asked at the end of `open`. Add that to `arms`, or remove `otr`',
  })
  .refine(({ arms, rounds, chair }) => !arms.includes('quiet') || rounds > 1 || chair !== NO_CHAIR, {
    path: ['arms'],
    error: 'in `quiet`, a fact that is asked for in the only round would reach nobody. Add a round or a chair',
  });

export type CouncilConfig = z.output<typeof councilConfigSchema>;
