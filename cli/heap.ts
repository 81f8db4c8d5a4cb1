import { setFlagsFromString } from 'node:v8';

/** By default V8 lets garbage grow to several times the rows that are held, which is gigabytes for a large run. */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=30');
}
