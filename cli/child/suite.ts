import type { Suite } from '../../host/suite.js';
import { hideFromLog } from './channel.js';

/** Reads a suite, and keeps its secrets out of the log before any of its code runs. */
export async function openSuite(read: () => Suite): Promise<Suite> {
  const suite = read();
  await hideFromLog([suite.columns.map(({ config }) => config), suite.host.env]);
  return suite;
}
