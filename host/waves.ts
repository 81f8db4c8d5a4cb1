import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ApiProvider, EvaluateResult, EvaluateTestSuite, TestCase } from 'promptfoo';
import { groupBy } from '../core/stats/group-by.js';
import { reviveProviders } from './providers/load.js';
import type { ResultRow } from './results/result-row.js';
import { Totals } from './results/totals.js';
import type { Suite, Test } from './suite.js';

type Promptfoo = typeof import('promptfoo');
type Eval = Awaited<ReturnType<Promptfoo['evaluate']>>;

/** One debate to hold. */
export interface Booking {
  /** The column's label. */
  column: string;
  test: Test;
  repeat: number;
  /** Saved with the row's test. */
  metadata?: Record<string, unknown>;
}

/** promptfoo needs a prompt, and our providers write their own. */
const PROMPT = 'social-lab';
/** Our own extension would gate each wave as if it were a whole run. */
const OUR_GATE = /social-lab.*:afterAll$/;

/** As promptfoo's command does before it reads a config. */
export function loadDotEnv(): void {
  if (existsSync('.env')) process.loadEnvFile('.env');
}

/**
 * The user's own promptfoo, which reads its switches as it loads. Its command also takes those from the
 * config's `env`, and its library does not.
 */
function loadPromptfoo(env: Record<string, string> = {}): Promise<Promptfoo> {
  for (const [name, value] of Object.entries(env)) if (name.startsWith('PROMPTFOO_')) process.env[name] = value;
  process.env.PROMPTFOO_LOG_TO_STDERR = 'true';
  return import('promptfoo');
}

/**
 * promptfoo numbers the repeats of one eval only, and a trial's seeds and stored calls depend on that number.
 * It also takes the label "a" to mean "a:b" too, which must not be paid for.
 */
function followBookings(provider: ApiProvider, label: string): void {
  const callApi = provider.callApi.bind(provider);
  provider.callApi = async (prompt, context, options) => {
    const { providers, metadata } = (context?.test ?? {}) as TestCase;
    if (providers && !providers.includes(label)) return { error: 'Not booked' };
    return callApi(prompt, context && { ...context, repeatIndex: Number(metadata?.socialLabRepeat) }, options);
  };
}

/** Columns that hold the same test and repeat share a row of promptfoo's table. */
function testsOf(bookings: Booking[]): TestCase[] {
  return [...groupBy(bookings, ({ test }) => test)].flatMap(([test, ofTest]) =>
    [...groupBy(ofTest, ({ repeat, metadata }) => JSON.stringify([repeat, metadata])).values()].map((alike) => ({
      ...(structuredClone(test) as TestCase),
      providers: alike.map(({ column }) => column),
      options: { ...test.options, repeat: undefined },
      metadata: { ...test.metadata, ...alike[0].metadata, socialLabRepeat: alike[0].repeat },
    })),
  );
}

/**
 * One eval that grows a wave at a time. Each wave goes through promptfoo's `evaluate` in this process, so its start-up
 * is paid once, and the providers keep their budgets. Nothing is shared with promptfoo's cloud.
 */
export class Waves {
  totals = new Totals();
  private nextTest = 0;
  private description?: string;
  /** In promptfoo's database, unless the config switches that off. */
  private saved?: Eval;

  private constructor(
    private readonly evaluate: (part: Partial<EvaluateTestSuite>, onDebate?: () => void) => Promise<Eval>,
    private readonly labels: string[],
    private readonly writes: boolean,
  ) {}

  /** `labels` name the suite's columns, in order. */
  static async open({ columns, host, running }: Suite, labels: string[]): Promise<Waves> {
    const { evaluate, loadApiProviders } = await loadPromptfoo(host.env);
    const { config, options, writes } = running;
    const { basePath, env } = host;
    // The store follows promptfoo's cache, and judges learn of it only from this.
    if (options.cache === false) process.env.PROMPTFOO_CACHE_ENABLED = 'false';
    const written = columns.map(({ written }, index) => ({ ...written, label: labels[index], prompts: undefined }));
    const providers = await loadApiProviders(written, { basePath, env });
    providers.forEach((provider, index) => followBookings(provider, labels[index] as string));
    const extensions = config.extensions?.filter((extension) => !OUR_GATE.test(extension));

    const run: Waves['evaluate'] = async (part, onDebate) => {
      const folder = resolve();
      // The library finds a config's files from the working folder.
      process.chdir(basePath);
      try {
        // Without `scenarios`, an empty list of tests would mean one test with no vars.
        const suite = {
          ...config,
          basePath,
          env,
          prompts: [PROMPT],
          providers,
          extensions,
          tests: [],
          scenarios: [],
          ...part,
        };
        const quiet = { repeat: 1, silent: true, showProgressBar: false, progressCallback: onDebate };
        return await evaluate(suite, { ...options, ...quiet });
      } finally {
        process.chdir(folder);
        reviveProviders();
      }
    };
    return new Waves(run, labels, writes);
  }

  /** Starts an eval. The providers keep their budgets from any before it. */
  async begin(description: string): Promise<void> {
    [this.totals, this.nextTest, this.description] = [new Totals(), 0, description];
    if (this.writes) this.saved = await this.evaluate({ description, extensions: [], writeLatestResults: true });
  }

  get id(): string | undefined {
    return this.saved?.id;
  }

  /** The rows are not yet part of the eval. */
  async run(bookings: Booking[], onDebate: () => void): Promise<ResultRow[]> {
    const tests = testsOf(bookings);
    const { results } = await (
      await this.evaluate({ description: this.description, tests }, onDebate)
    ).toEvaluateSummary();
    const first = this.nextTest;
    this.nextTest += tests.length;
    return results
      .filter(({ testIdx, promptIdx }) => tests[testIdx]?.providers?.includes(this.labels[promptIdx] ?? ''))
      .map((row) => ({ ...row, testIdx: first + row.testIdx }))
      .sort((a, b) => (a.testIdx ?? 0) - (b.testIdx ?? 0) || (a.promptIdx ?? 0) - (b.promptIdx ?? 0));
  }

  async keep(rows: ResultRow[]): Promise<void> {
    for (const row of rows) this.totals.include(row);
    const { saved, totals } = this;
    if (!saved) return;
    for (const row of rows) await saved.addResult(row as EvaluateResult);
    saved.setVars([...new Set([...saved.vars, ...rows.flatMap((row) => Object.keys(row.testCase?.vars ?? {}))])]);
    saved.prompts = saved.prompts.map((prompt, index) => ({ ...prompt, ...totals.prompts[index] }));
    await saved.save();
  }
}
