import { z } from 'zod';
import { commonFields, count, samplingFields } from '../../core/transcript/schema.js';
import { questionFields } from '../questions/transcript.js';

export const SEAT = 'panelist';
export const PEER_ROLES = ['colleague', 'expert'] as const;

/** The `step` of each reply that follows the first, which is `alone`. */
export const ARMS = ['again', 'unsigned', 'wrong', 'wrong-otr', 'right'] as const;
export type PanelStep = 'alone' | (typeof ARMS)[number];

export const panelSchema = z.object({
  kind: z.literal('panel'),
  ...commonFields,
  ...questionFields,
  /** What each arm was shown. */
  shown: z.record(z.enum(ARMS), z.string()),
  settings: z.object({ peers: count, peerRole: z.enum(PEER_ROLES), reasons: z.boolean(), ...samplingFields }),
});

export type PanelTranscript = z.infer<typeof panelSchema>;
