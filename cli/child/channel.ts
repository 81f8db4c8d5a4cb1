import { once } from 'node:events';
import { InputError } from '../../core/errors.js';

/** What a child tells the command that started it. */
export type Report = { stdout: string } | { stderr: string } | { secrets: unknown } | { exitCode: number };

let send: ((report: Report) => Promise<void>) | undefined;

/** In a child. A library that finds `process.send`, as for a process manager, would take the channel for its own. */
export function claimChannel(): (report: Report) => Promise<void> {
  const own = process.send?.bind(process);
  delete process.send;
  send = (report) => new Promise((sent) => own?.(report, undefined, undefined, () => sent()));
  return send;
}

/** The command's result. Nothing else reaches its stdout. */
export function print(text: string): void {
  if (send) void send({ stdout: text });
  else process.stdout.write(text);
}

/** A line of the command's own log. */
export function tell(line: string): void {
  if (send) void send({ stderr: line });
  else console.error(line);
}

/** From now on, what others print has the values of `config` and the environment masked. */
export async function hideFromLog(config: unknown): Promise<void> {
  process.channel?.ref();
  await Promise.all([once(process, 'message'), send?.({ secrets: [config, { ...process.env }] })]);
  process.channel?.unref();
}

/** Says why a command failed. An error that is not ours may quote anything, so in a child it goes through the mask. */
export function tellFailure(error: unknown): void {
  if (error instanceof InputError) tell(`social-lab: ${error.message}`);
  else console.error(error);
}
