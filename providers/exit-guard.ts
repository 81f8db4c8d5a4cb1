import { UNUSABLE_INPUT } from '../core/errors.js';

const underWay = new Set<{ signal?: AbortSignal }>();

function refuseSuccess(code: number): void {
  if (code !== 0 || [...underWay].every(({ signal }) => signal?.aborted)) return;
  console.error('social-lab: the process ended in the middle of a debate. Did an agent call process.exit?');
  process.exitCode = UNUSABLE_INPUT;
}

/** An agent shares promptfoo's process, and must not end an unfinished eval with exit code 0. */
export async function withExitGuard<Result>(
  signal: AbortSignal | undefined,
  hold: () => Promise<Result>,
): Promise<Result> {
  const debate = { signal };
  if (underWay.add(debate).size === 1) process.on('exit', refuseSuccess);
  try {
    return await hold();
  } finally {
    underWay.delete(debate);
    if (underWay.size === 0) process.off('exit', refuseSuccess);
  }
}
