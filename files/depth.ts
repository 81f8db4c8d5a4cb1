/** Far above real data, and far below where a recursive walk, such as JSON.stringify, overflows the stack. */
const MOST_LEVELS = 200;

export const TOO_DEEP = `is nested more than ${MOST_LEVELS} levels deep`;

/** JSON.parse takes any depth, so this must be asked before a parsed value is walked. */
export function isTooDeep(value: unknown, levels = MOST_LEVELS): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((item) => isTooDeep(item, levels - 1));
  for (const key in value) if (isTooDeep((value as Record<string, unknown>)[key], levels - 1)) return true;
  return false;
}
