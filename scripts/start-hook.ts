/** The promptfoo extension of `npm start`. promptfoo itself prints nothing of a result until all are in. */
import type { AfterEachExtensionHookContext } from 'promptfoo';

let last: string | undefined;

/** Each case once, and under it how it ended for each model. */
export function afterEach({ test, result }: AfterEachExtensionHookContext): void {
  const title = typeof test.vars?.question === 'string' ? test.vars.question : test.description;
  if (title !== last) console.log(`\n${title}`);
  last = title;
  const [outcome] = String(result.response?.output ?? result.error).split('\n');
  console.log(`  ${result.provider.label}. ${outcome}`);
}
