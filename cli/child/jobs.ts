/** The commands that run a user's code. Each is loaded when it is needed, and gives its exit code. */
export const JOBS = {
  check: async () => (await import('../check/check.js')).check,
  compare: async () => (await import('../check/compare.js')).compare,
  import: async () => (await import('../recorded/import.js')).importFolder,
  plan: async () => (await import('../actions/plan.js')).plan,
  rescore: async () => (await import('../recorded/rescore.js')).rescore,
  try: async () => (await import('../actions/try.js')).tryOut,
};

export type JobName = keyof typeof JOBS;

export interface Job<Name extends JobName = JobName> {
  name: Name;
  args: Parameters<Awaited<ReturnType<(typeof JOBS)[Name]>>>;
}
