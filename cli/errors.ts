import type { Scored } from '../analysis/results/row.js';
import { errorTextsIn } from '../analysis/results/warnings.js';
import { tell } from './child/channel.js';

/** No file that is made from the rows holds a server's or an agent's error, so the log does. `told` are not repeated. */
export function tellErrors<Rows extends Scored[]>(rows: Rows, told = new Set<string>()): Rows {
  for (const text of errorTextsIn(rows)) {
    if (!told.has(text)) tell(`Error: ${text}`);
    told.add(text);
  }
  return rows;
}
