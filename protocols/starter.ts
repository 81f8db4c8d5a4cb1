import type { ModelSpec } from '../models/spec.js';

/** What the user asked of `init` or `compare`. */
export interface Choices {
  /** The large suite that runs in shards, and not the cheap one. */
  full: boolean;
  /** Files may be written beside the config. */
  files: boolean;
  /** For the seats that must not change. Without one, they are scripts or stay empty. */
  counterpart?: ModelSpec;
  rounds?: number;
  turns?: number;
  /** The user named this protocol. */
  picked?: boolean;
  /** The user's own cases, as options of the `questions` generator. */
  cases?: Record<string, unknown>;
}

/** What `init` and `compare` write for a protocol. */
export interface Starter {
  /** Its column's. */
  label: string;
  /** `init` writes it without `--only`. */
  byDefault: boolean;
  /** It only makes up for what the others leave unchecked, so it comes last. */
  supplement?: boolean;
  /** The provider's config, but for `model`. */
  config: Record<string, unknown>;
  /** The options of its test generator, but for `shard` and `test`. */
  cases: Record<string, unknown>;
  assertions: { name: string; config?: Record<string, unknown> }[];
  /** Their text, by name. */
  files?: Record<string, string>;
}
