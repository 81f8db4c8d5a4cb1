/** The hosted models that messages, suites and docs name. Vendors retire them, and a test holds every file to this list. */
export const MODEL_NAMES = {
  usual: 'openai:gpt-5.6-luna',
  larger: 'openai:gpt-5.6-terra',
  anthropic: 'anthropic:messages:claude-sonnet-5',
  google: 'google:gemini-3.5-flash',
} as const;
