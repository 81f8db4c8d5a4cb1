import { digest } from '../digest.js';

/** Repeats this far apart are one variant, so a second series of repeats can start here and meet the same ones. */
export const VARIANT_PERIOD = 100_000;

/** How many ways there are to order a case's labels or choices, to word its ask, and to frame it. */
export interface Ways {
  orders: number;
  asks: number;
  frames: number;
}

/** One of each of the ways, counted from 0. */
export interface Variant {
  /** Two variants of a case are the same if this is. */
  index: number;
  order: number;
  ask: number;
  frame: number;
}

/**
 * The variant of one repeat of a case. Consecutive repeats go through every variant before one comes again, and
 * through every order before the wording changes. `subject` is the case's without its condition, so conditions stay paired.
 */
export function variantOf(
  { orders, asks, frames }: Ways,
  { seed, subject, repeat }: { seed: number; subject: string; repeat: number },
): Variant {
  const start = Number.parseInt(digest([seed, subject]).slice(0, 8), 16);
  const index = (start + (repeat % VARIANT_PERIOD)) % (orders * asks * frames);
  const wording = Math.floor(index / orders);
  const ask = wording % asks;
  // The frame moves on with the ask, so that a few repeats already meet several of each.
  return { index, order: index % orders, ask, frame: (Math.floor(wording / asks) + ask) % frames };
}
