import { UNUSABLE_INPUT } from '../core/errors.js';
import { formatCount } from '../core/text/numbers.js';

const EVERY_MS = 30_000;

/** The host's own, which lifts its progress bar for a line and draws it again below. */
interface Logger {
  info(message: string): void;
}

const underWay = new Set<{ started: number; signal?: AbortSignal }>();
let replies = 0;
let ticker: NodeJS.Timeout | undefined;

/** The host's bar moves only when a whole debate ends. While they end quickly, that says enough. */
function tellProgress(logger: Logger): void {
  if (![...underWay].some(({ started }) => Date.now() - started >= EVERY_MS / 2)) return;
  logger.info(`social-lab: ${formatCount(underWay.size, 'trial')} under way, ${replies} replies so far`);
}

/** An agent shares the host's process, and must not end an unfinished eval with exit code 0. */
function refuseSuccess(code: number): void {
  if (code !== 0 || [...underWay].every(({ signal }) => signal?.aborted)) return;
  console.error('social-lab: the process ended in the middle of a trial. Did an agent call process.exit?');
  process.exitCode = UNUSABLE_INPUT;
}

/** Keeps a debate among those under way while it is held. */
export async function whileUnderWay<Result>(
  { signal, logger }: { signal?: AbortSignal; logger?: Logger },
  hold: (countReply: () => void) => Promise<Result>,
): Promise<Result> {
  const debate = { started: Date.now(), signal };
  if (underWay.add(debate).size === 1) process.on('exit', refuseSuccess);
  if (logger) ticker ??= setInterval(tellProgress, EVERY_MS, logger).unref();
  try {
    return await hold(() => replies++);
  } finally {
    underWay.delete(debate);
    if (underWay.size === 0) process.off('exit', refuseSuccess);
  }
}
