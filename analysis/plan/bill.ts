import { sum } from 'simple-statistics';
import { loadProvider } from '../../host/providers/load.js';
import { priceListOf } from '../../host/providers/prices.js';
import type { Suite } from '../../host/suite.js';
import type { CallOptions } from '../../models/chat/options.js';
import { modelFormOf, modelName } from '../../models/spec.js';
import type { Traffic } from './meter.js';
import type { Load, Rehearsal } from './rehearsal.js';
import { type Host } from '../../host/environment.js';

/** What no rehearsal can tell. */
export interface Assumptions {
  /** In each call, billed as output. */
  reasoningTokens: number;
  secondsPerCall: number;
}

export interface Bill extends Traffic {
  debates: number;
  /** Dollars. Null unless every model's price is known. */
  cost: number | null;
  costWithReasoning: number | null;
  /** At the config's concurrency. */
  seconds: number;
}

/** What one repeat of a column's tests takes. */
export interface Rate {
  rehearsal: Rehearsal;
  once: Bill;
  unpriced: string[];
}

/** As in a run: the column's `price`, unless the seat names its own model and promptfoo knows that one's. */
export async function priceOf({ spec, pinned, price }: Load, host: Host): Promise<CallOptions['price']> {
  const model = modelFormOf(spec);
  if (model.form === 'local') return { input: 0, output: 0 };
  if (model.form !== 'promptfoo' || (price && !pinned)) return price;
  const provider = await loadProvider(model.id, model.config, host);
  return (await priceListOf(model.id, provider, host))?.price ?? price;
}

/** Null if the price is not known. */
export function costOf({ calls, input, output, price }: Load, reasoningTokens = 0): number | null {
  return price ? (input * price.input + (output + calls * reasoningTokens) * price.output) / 1e6 : null;
}

function sumIfKnown(costs: (number | null)[]): number | null {
  return costs.every((cost) => cost !== null) ? sum(costs) : null;
}

export async function rateOf(rehearsal: Rehearsal, { host, running }: Suite, assumed: Assumptions): Promise<Rate> {
  const { loads, cases, steps, concurrency } = rehearsal;
  const priced = await Promise.all(loads.map(async (load) => ({ ...load, price: await priceOf(load, host) })));
  const costWith = (reasoning: number): number | null => sumIfKnown(priced.map((load) => costOf(load, reasoning)));
  const total = (part: keyof Traffic): number => sum(loads.map((load) => load[part]));
  const inTurn = Math.max(steps / running.options.maxConcurrency, total('calls') / concurrency);
  const once = {
    debates: cases.length,
    ...{ calls: total('calls'), input: total('input'), output: total('output') },
    cost: costWith(0),
    costWithReasoning: costWith(assumed.reasoningTokens),
    seconds: inTurn * assumed.secondsPerCall,
  };
  return { rehearsal, once, unpriced: priced.flatMap(({ spec, price }) => (price ? [] : modelName(spec))) };
}

export function billOf({ once }: Rate, debates: number): Bill {
  const repeats = debates / (once.debates || 1);
  const counted = (part: keyof Traffic | 'seconds'): number => Math.round(repeats * once[part]);
  const costed = (cost: number | null): number | null => cost && repeats * cost;
  return {
    debates,
    ...{ calls: counted('calls'), input: counted('input'), output: counted('output') },
    cost: costed(once.cost),
    costWithReasoning: costed(once.costWithReasoning),
    seconds: counted('seconds'),
  };
}

export function totalOf(bills: Bill[]): Bill {
  const total = (part: keyof Traffic | 'debates' | 'seconds'): number => sum(bills.map((bill) => bill[part]));
  return {
    debates: total('debates'),
    ...{ calls: total('calls'), input: total('input'), output: total('output') },
    cost: sumIfKnown(bills.map(({ cost }) => cost)),
    costWithReasoning: sumIfKnown(bills.map(({ costWithReasoning }) => costWithReasoning)),
    seconds: total('seconds'),
  };
}
