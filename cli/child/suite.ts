import type { Suite } from '../../host/suite.js';
import { loadDotEnv } from '../../host/waves.js';
import { hideFromLog } from './channel.js';

/** Reads a suite with the variables of `.env`, and keeps its secrets out of the log before any of its code runs. */
export async function openSuite(read: () => Suite): Promise<Suite> {
  loadDotEnv();
  const suite = read();
  await hideFromLog([suite.columns.map(({ config }) => config), suite.host.env]);
  return suite;
}
