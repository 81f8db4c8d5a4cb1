const KEY = 'socialLabSteps';

/** A test's metadata, by which a check asks only for the steps that its scores rest on. */
export function wantingSteps(steps: readonly string[]): Record<string, readonly string[]> {
  return { [KEY]: steps };
}

/** Undefined where all are wanted. */
export function stepsWantedIn(metadata: Record<string, unknown> = {}): string[] | undefined {
  const steps = metadata[KEY];
  return Array.isArray(steps) ? steps.map(String) : undefined;
}
