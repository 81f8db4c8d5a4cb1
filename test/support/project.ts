import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const PROMPTFOO = join(ROOT, 'node_modules/.bin/promptfoo');
const SOCIAL_LAB = join(ROOT, 'dist/cli/main.js');

const folders = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export const provider = (name, config, label = name) => ({ id: `package:promptfoo-social-lab:${name}`, label, config });

export const assertion = (name, config = undefined) => ({
  type: 'javascript',
  value: `package:promptfoo-social-lab:${name}`,
  config,
});

/** A user's folder with the built package installed, and with its own call store and promptfoo database. */
export function createProject(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'social-lab-'));
  folders.push(folder);
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/promptfoo-social-lab'));

  const path = (name) => join(folder, name);
  const read = (name) => readFileSync(path(name), 'utf8');
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(
      path(name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  };
  Object.entries(files).forEach(([name, content]) => write(name, content));

  /** Resolves to { code, stdout, stderr }. `onStart` gets the child process, for tests that signal it. */
  const start = (program, args, { env = {}, onStart = undefined } = {}) =>
    new Promise((resolve, reject) => {
      const child = spawn(program, args, {
        cwd: folder,
        stdio: ['ignore', 'pipe', 'pipe'],
        env: {
          ...process.env,
          NODE_ENV: undefined,
          NO_COLOR: '1',
          PROMPTFOO_CONFIG_DIR: path('.promptfoo'),
          SOCIAL_LAB_STORE: path('.store'),
          ...env,
        },
      });
      const output = { stdout: '', stderr: '' };
      child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
      child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
      child.on('error', reject).on('close', (code) => resolve({ code, ...output }));
      onStart?.(child);
    });

  const run = (script, args, options = {}) => start(process.execPath, [script, ...args], options);
  const promptfoo = (args, options = {}) => run(PROMPTFOO, args, options);

  /** Runs `promptfoo eval` on a config object, and adds the rows of its JSON output in test order. */
  async function evaluate(config, { args = [], output = 'results.json', ...options } = {}) {
    write('promptfooconfig.json', { prompts: ['social-lab'], ...config });
    rmSync(path(output), { force: true });
    const result = await promptfoo(['eval', '-c', 'promptfooconfig.json', '-o', output, ...args], options);
    const rows = output.endsWith('.json') && existsSync(path(output)) ? JSON.parse(read(output)).results.results : [];
    return { ...result, rows: rows.sort((a, b) => a.testIdx - b.testIdx || a.promptIdx - b.promptIdx) };
  }

  return {
    folder,
    path,
    read,
    write,
    promptfoo,
    evaluate,
    node: run,
    shell: (line, options = {}) => start('bash', ['-c', line], options),
    socialLab: (args, options = {}) => run(SOCIAL_LAB, args, options),
  };
}

export const transcriptOf = (row) => row.response.metadata.socialLab;

export const generated = (name, config = {}) => ({
  path: `file://node_modules/promptfoo-social-lab/dist/index.js:${name}`,
  config,
});
