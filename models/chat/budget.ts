import { BudgetStop, InputError } from '../../core/errors.js';
import { quoted } from '../../core/text/plain.js';
import { isLost, type Answer } from './backend.js';
import type { CallOptions } from './options.js';

type Priced = Pick<Answer, 'usage' | 'cost' | 'billed'>;

/** A model that loses this many replies before any has a cost is taken to report none. */
const MOST_LOST_UNPRICED = 20;

function atPrice(
  { input, output, cacheRead = 0, cacheWrite = 0 }: NonNullable<Answer['usage']>,
  price: NonNullable<CallOptions['price']>,
): number {
  const cached = cacheRead * (price.cacheRead ?? price.input) + cacheWrite * (price.cacheWrite ?? price.input);
  return ((input - cacheRead - cacheWrite) * price.input + cached + output * price.output) / 1_000_000;
}

/** What was charged comes first, then the column's `price`, then promptfoo's. For a pinned seat the last two swap. */
export function costOf(
  { usage, cost, billed }: Priced,
  price: CallOptions['price'],
  pinned: boolean,
): number | undefined {
  if (!price || (cost && (billed || pinned))) return cost;
  // A released store may hold the zeros that some providers report in place of counts.
  return usage?.input ? atPrice(usage, price) : cost || undefined;
}

interface Tally {
  calls: number;
  dollars: number;
}

const sharedTallies = new Map<string, Tally>();

/** What one column may spend in one run. */
export class Budget {
  private readonly spent: Tally = { calls: 0, dollars: 0 };
  /** By model: the highest cost of a call, and the lost replies that came before any had one. */
  private readonly dearest = new Map<string, number>();
  private readonly lost = new Map<string, number>();
  /** Why a call's cost was not known. */
  private unmetered?: string;

  constructor(private readonly limits: Pick<CallOptions, 'maxCalls' | 'maxCost' | 'sharedBudget'>) {
    const { sharedBudget } = limits;
    if (sharedBudget === undefined) return;
    this.spent = sharedTallies.get(sharedBudget) ?? this.spent;
    sharedTallies.set(sharedBudget, this.spent);
  }

  /** Counts a call as it starts, so that calls in flight cannot pass `maxCalls`. Throws if none may start. */
  admit(): void {
    const { maxCalls = Infinity, maxCost = Infinity, sharedBudget } = this.limits;
    const spender = sharedBudget === undefined ? 'this column' : quoted(sharedBudget);
    if (this.spent.calls >= maxCalls) {
      throw new BudgetStop(`Stopped at \`maxCalls\`: ${spender} has made its ${maxCalls} calls. Raise it to go on.`);
    }
    if (this.spent.dollars >= maxCost) {
      const spent = Number(this.spent.dollars.toPrecision(3));
      throw new BudgetStop(`Stopped at \`maxCost\`: ${spender} has spent $${spent} of $${maxCost}. Raise it to go on.`);
    }
    if (this.unmetered !== undefined && maxCost < Infinity) throw new InputError(this.unmetered);
    this.spent.calls += 1;
  }

  /** Whether some call to the model has had a cost. */
  meters(model: string): boolean {
    return this.dearest.has(model);
  }

  charge(model: string, answer: Answer, cost: number | undefined): void {
    // That a lost reply has no cost says nothing of the next, but it may well be billed.
    const dearest = this.dearest.get(model);
    const charged = cost ?? (isLost(answer) ? dearest : undefined);
    if (charged !== undefined) {
      this.spent.dollars += charged;
      this.dearest.set(model, Math.max(charged, dearest ?? 0));
      return;
    }
    if (answer.withheld) return;
    const lost = (this.lost.get(model) ?? 0) + 1;
    this.lost.set(model, lost);
    if (isLost(answer) && lost < MOST_LOST_UNPRICED) return;
    this.unmetered = answer.usage
      ? `\`maxCost\` needs the price of ${model}, which is not known. ` +
        'Add `price: { input, output }` in dollars per million tokens, or use `maxCalls`.'
      : `\`maxCost\` cannot be kept, because ${model} reports no token counts and no cost. Use \`maxCalls\`.`;
  }
}
