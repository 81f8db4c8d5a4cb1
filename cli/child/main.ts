import { once } from 'node:events';
import { UNUSABLE_INPUT } from '../../core/errors.js';
import { releaseProviders } from '../../host/providers/load.js';
import { loadDotEnv } from '../../host/waves.js';
import { keepHeapSmall } from '../heap.js';
import { claimChannel, tellFailure } from './channel.js';
import { type Job, JOBS } from './jobs.js';

async function exitCodeOf({ name, args }: Job): Promise<number> {
  try {
    const run = (await JOBS[name]()) as (...given: Job['args']) => Promise<number>;
    loadDotEnv();
    return await run(...args);
  } catch (error) {
    tellFailure(error);
    return UNUSABLE_INPUT;
  }
}

keepHeapSmall();
const send = claimChannel();
const [job] = (await once(process, 'message')) as [Job];
// A command that was killed must spend no more.
process.on('disconnect', () => process.exit(UNUSABLE_INPUT));
// A promise that nothing can settle then ends the process, as it would anywhere else.
process.channel?.unref();

await send({ exitCode: await exitCodeOf(job) });
await releaseProviders();
process.exit();
