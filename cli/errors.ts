import { columnsOf } from '../analysis/results/read.js';
import type { Scored } from '../analysis/results/row.js';
import { errorTextsIn } from '../analysis/results/warnings.js';
import { quoted } from '../core/text/plain.js';
import { tell } from './child/channel.js';

/** No file that is made from the rows holds a server's or an agent's error, so the log does. `told` are not repeated. */
export function tellErrors(rows: readonly Scored[], told = new Set<string>()): void {
  for (const [label, members] of columnsOf(rows)) {
    for (const line of errorTextsIn(members).map((text) => `Error in ${quoted(label)}: ${text}`)) {
      if (!told.has(line)) tell(line);
      told.add(line);
    }
  }
}
