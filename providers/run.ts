import type { CallApiContextParams, CallApiOptionsParams } from 'promptfoo';
import type { Chat } from '../core/session/chat.js';
import type { Chats } from '../core/session/recorder.js';
import type { BaseTranscript } from '../core/transcript/schema.js';
import { storeWanted } from '../host/cache.js';
import type { ChatPool, RunOptions } from '../models/chat/index.js';
import { withExitGuard } from './exit-guard.js';
import { withProgress } from './progress.js';
import type { CastMember } from '../protocols/column.js';

export interface Run {
  pool: ChatPool;
  cast: CastMember[];
  context?: CallApiContextParams;
  options?: CallApiOptionsParams;
}

/** Opens every model first, so that a missing key is found before any call. */
export async function openCast(cast: CastMember[], pool: ChatPool, run: RunOptions): Promise<Chats> {
  const chats = new Map<string, Chat>();
  for (const { id, pinned, occupant } of cast) chats.set(id, await occupant.open(pool, { ...run, pinned }));
  return (id) => chats.get(id) as Chat;
}

export function runWithModels(run: Run, hold: (chats: Chats) => Promise<BaseTranscript>): Promise<BaseTranscript> {
  const { pool, cast, context, options: { abortSignal: signal } = {} } = run;
  return withExitGuard(signal, async () => {
    const chats = await openCast(cast, pool, { useStore: await storeWanted(context), signal });
    return withProgress(context?.logger, (countReply) =>
      hold((seat) => (request) => chats(seat)(request).finally(countReply)),
    );
  });
}
