import { execFile, execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { ROOT } from './project.js';

/** Enough of GitHub's expressions for ours, which are JavaScript too. An unset secret is an empty string. */
export function interpolate(text, { secrets = {}, ...context }) {
  const scope = { ...context, secrets: new Proxy(secrets, { get: (set, name) => set[name] ?? '' }) };
  return String(text).replace(/\$\{\{(.*?)\}\}/g, (_, code) =>
    new Function(...Object.keys(scope), `return ${code}`)(...Object.values(scope)),
  );
}

export const gitIn =
  (cwd) =>
  (...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
      cwd,
      encoding: 'utf8',
    });

/** So that npx finds them. */
export function installCommands(project) {
  mkdirSync(project.path('node_modules/.bin'));
  symlinkSync(join(ROOT, 'node_modules/.bin/promptfoo'), project.path('node_modules/.bin/promptfoo'));
  project.write('node_modules/.bin/social-lab', `#!/bin/sh\nexec node "${ROOT}/dist/cli/main.js" "$@"\n`);
  chmodSync(project.path('node_modules/.bin/social-lab'), 0o755);
}

/**
 * Runs the steps of a project's workflow by name, as GitHub's runner does. Resolves to { code, log, output, summary }.
 * `project` is the package's folder, and `root` the repository's.
 */
export function stepRunner(project, variables = {}, root = project.folder) {
  const workflow = load(readFileSync(join(root, '.github/workflows/social-lab.yml'), 'utf8'));
  installCommands(project);

  return (name, context = {}) => {
    const jobs = Object.values(workflow.jobs);
    const job = jobs.find(({ steps }) => steps.some((step) => step.name === name));
    const step = job.steps.find((each) => each.name === name);
    const given = Object.entries({ ...workflow.env, ...job.env, ...step.env });
    const env = {
      ...process.env,
      ...variables,
      NODE_ENV: undefined,
      PROMPTFOO_CONFIG_DIR: project.path('.promptfoo'),
      SOCIAL_LAB_STORE: project.path('.store'),
      GITHUB_WORKSPACE: root,
      GITHUB_OUTPUT: project.path('.output'),
      GITHUB_STEP_SUMMARY: project.path('.summary'),
      ...Object.fromEntries(given.map(([key, value]) => [key, interpolate(value, context)])),
    };
    const cwd = join(root, step['working-directory'] ?? workflow.defaults?.run['working-directory'] ?? '.');
    project.write('.output', '');
    project.write('.summary', '');
    return new Promise((resolve) =>
      execFile('bash', ['-e', '-c', step.run], { cwd, env }, (error, stdout, stderr) =>
        resolve({
          code: error?.code ?? 0,
          log: stdout + stderr,
          output: project.read('.output').trim(),
          summary: project.read('.summary'),
        }),
      ),
    );
  };
}
