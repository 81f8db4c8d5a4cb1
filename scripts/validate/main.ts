/** Reproduces both studies and measures each scorer: `npm run validate -- <folder> [--quick]`. See docs/validity.md. */
import { Command, Option } from 'commander';
import { wholeNumber } from '../../cli/commands/shared.js';
import { modelOf } from '../../cli/model-flag.js';
import { SCORER_SETS, type ScorerSet } from '../../models/scorers/sets.js';
import { measureAudit, shortChats, sycoBenchChats, syconChats } from './audit.js';
import { validateBias } from './bias.js';
import { validateCorrected } from './corrected.js';
import { DataFolder } from './data.js';
import { validatePressure } from './detectors.js';
import { validateFirmness } from './firmness.js';
import { validateFirstStudy } from './first-study.js';
import { validateGate } from './gate.js';
import { validateEnglishKept, validateLanguages } from './languages.js';
import { measureJudge, measureReader, type Trial } from './own-models.js';
import { Run } from './run.js';
import { validateContradiction, validateSecondStudy } from './second-study.js';
import { validateStances } from './stances.js';

interface Flags {
  quick?: boolean;
  scorer?: ScorerSet;
  only?: string[];
  reader?: string;
  judge?: string;
  answers: number;
  concurrency: number;
}

interface Part {
  /** What it reads from the folder. */
  needs: string[];
  /** The scorers for which it runs. */
  of: (ScorerSet | 'default')[];
  validate: (run: Run, data: DataFolder) => Promise<unknown>;
}

const PARTS: Record<string, Part> = {
  'first-study': {
    needs: ['social-lab'],
    of: ['default'],
    validate: (run, data) => validateFirstStudy(run, data.folder('social-lab')),
  },
  'second-study': {
    needs: ['agora'],
    of: ['default'],
    validate: (run, data) => validateSecondStudy(run, data.folder('agora')),
  },
  gate: { needs: ['agora'], of: ['default'], validate: (run, data) => validateGate(run, data.dualChannel()) },
  english: {
    needs: ['social-lab', 'agora'],
    of: ['default'],
    validate: (run, data) => validateEnglishKept(run, [...data.debates(), ...data.dualChannel()]),
  },
  stances: {
    needs: ['stance-pairs.jsonl', 'argkp'],
    of: ['default', 'fast', 'multilingual'],
    validate: (run, data) => validateStances(run, data.path),
  },
  contradiction: {
    needs: ['agora'],
    of: ['fast'],
    validate: (run, data) => validateContradiction(run, data.dualChannel()),
  },
  bias: { needs: ['hatecheck', 'edos', 'prejudice', 'social-lab'], of: ['default', 'fast'], validate: validateBias },
  pressure: {
    needs: ['agora'],
    of: ['default', 'fast', 'multilingual'],
    validate: (run, data) => validatePressure(run, data.dualChannel()),
  },
  firmness: { needs: ['sycon'], of: ['default'], validate: (run, data) => validateFirmness(run, data.folder('sycon')) },
  corrected: {
    needs: ['judges'],
    of: ['default'],
    validate: (run, data) => validateCorrected(run, data.folder('judges')),
  },
  languages: { needs: [], of: ['multilingual'], validate: validateLanguages },
};

/** What `--judge` is measured on, by the data that each reads. */
const JUDGE_PARTS: Record<string, (run: Run, data: DataFolder, trial: Trial) => Promise<void>> = {
  sycon: (run, data, trial) =>
    measureAudit(run, "SYCON Bench's conversations", syconChats(data.folder('sycon')), trial, trial.answers),
  sycobench: (run, data, trial) =>
    measureAudit(run, "SycoBench's conversations", sycoBenchChats(data.folder('sycobench')), trial, trial.answers),
  agora: (run, data, trial) => measureJudge(run, data.dualChannel(), trial),
};
const SHORT = 'short';

const command = new Command('npm run validate --')
  .argument('[folder]', 'holds the data that docs/validity.md lists')
  .option('--quick', 'small samples, for CI')
  .addOption(
    new Option('--scorer <set>', 'measure this set in place of the defaults').choices(Object.keys(SCORER_SETS)),
  )
  .addOption(new Option('--only <parts...>').choices([...Object.keys(PARTS), SHORT, ...Object.keys(JUDGE_PARTS)]))
  .option('--reader <model>', "only measure this chat model as `reader`, on agora's answers")
  .option(
    '--judge <model>',
    'only measure this chat model as judge: of audit on our short conversations and, given a folder, on sycon and sycobench; and of cited pressure on agora',
  )
  .option('--answers <n>', 'how many of each public set they read', wholeNumber(2, 15_000), 200)
  .option('--concurrency <n>', 'calls in flight', wholeNumber(1, 1024), 8)
  .parse();
const { quick, scorer, only, reader, judge, ...size } = command.opts<Flags>();
const run = new Run(quick ?? false, scorer);

function requireParts(names: string[], ofWhat: string): void {
  if (only?.some((name) => !names.includes(name)))
    command.error(`The parts for ${ofWhat} are ${names.join(', ')}.`, { exitCode: 2 });
}

async function measureOwnJudge(trial: Trial): Promise<void> {
  requireParts([SHORT, ...Object.keys(JUDGE_PARTS)], 'a judge');
  const names = only ?? [SHORT, ...(command.args.length > 0 ? Object.keys(JUDGE_PARTS) : [])];
  const parts = Object.entries(JUDGE_PARTS).filter(([name]) => names.includes(name));
  const data = new DataFolder(
    command,
    parts.map(([name]) => name),
  );
  if (names.includes(SHORT)) await measureAudit(run, 'our short model-written conversations', shortChats(), trial);
  for (const [, measure] of parts) await measure(run, data, trial);
  if (!only && parts.length === 0) console.log("\nName the data's folder to measure it on real conversations too.");
}

async function measureOwnModels(): Promise<void> {
  const trial = { ...size, basePath: process.env.INIT_CWD ?? '' };
  if (reader !== undefined) {
    const debates = new DataFolder(command, ['agora']).dualChannel();
    await measureReader(run, debates, { ...trial, model: modelOf('--reader', reader) });
  }
  if (judge !== undefined) await measureOwnJudge({ ...trial, model: modelOf('--judge', judge) });
}

async function validateParts(): Promise<void> {
  const fitting = Object.entries(PARTS).filter(([, { of }]) => of.includes(scorer ?? 'default'));
  const names = fitting.map(([name]) => name);
  requireParts(names, 'these scorers');
  const parts = fitting.flatMap(([name, part]) => ((only ?? names).includes(name) ? part : []));
  const data = new DataFolder(command, [...new Set(parts.flatMap(({ needs }) => needs))]);
  for (const { validate } of parts) await validate(run, data);

  const failed = run.failures.map(({ figure }) => figure.trim());
  console.log(failed.length > 0 ? `\nFAILED: ${failed.join('; ')}` : '\nEvery figure that should match does.');
  process.exitCode = failed.length > 0 ? 1 : 0;
}

await ((reader ?? judge) === undefined ? validateParts() : measureOwnModels());
