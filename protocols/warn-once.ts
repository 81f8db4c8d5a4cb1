const given = new Set<string>();

/** A config may read one file for several columns. */
export function warnOnce(warning: string): void {
  if (!given.has(warning)) console.warn(warning);
  given.add(warning);
}
