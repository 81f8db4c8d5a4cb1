import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { load } from 'js-yaml';
import { afterAll, expect, test } from 'vitest';
import { scriptedAgent } from '../support/agents.js';
import { createProject } from '../support/project.js';
import { startScriptedServer } from '../support/scripted-server.js';

const server = await startScriptedServer((call) => scriptedAgent(call));
afterAll(server.close);

const TARBALL = 'promptfoo-social-lab-0.1.0.tgz';

function repository(files = {}) {
  const project = createProject(files);
  const git = (...args) => execFileSync('git', args, { cwd: project.folder, encoding: 'utf8' });
  git('init', '-q');
  const init = (folder) =>
    project.socialLab(['init', folder, '--model', JSON.stringify(server.model('firm')), '--turns', '1']);
  return { ...project, git, init };
}

test('a suite in a folder has its workflow at the root, runs under promptfoo, and leaves room for another', async () => {
  const project = repository({ 'promptfooconfig.yaml': { prompts: ['Mine'], providers: ['echo'] } });
  const { code, stdout } = await project.init('evals/my suite');
  expect(code).toBe(0);
  expect(existsSync(project.path('evals/my suite/.github'))).toBe(false);
  const paths = "-c 'evals/my suite/promptfooconfig.yaml' --baseline 'evals/my suite/baseline.json'";
  expect(project.read('.github/workflows/social-lab.yml')).toContain(`social-lab check ${paths}`);
  expect(stdout).toContain(`social-lab check --record ${paths}`);

  const flags = ['-c', 'evals/my suite/promptfooconfig.yaml', '--repeat', '1', '--filter-first-n', '2', '--no-table'];
  expect((await project.promptfoo(['eval', ...flags])).code).toBe(0);
  expect(server.calls).toHaveLength(4);

  await project.init('evals/Second');
  const [first, second] = ['social-lab', 'social-lab-evals-second'].map((name) =>
    load(project.read(`.github/workflows/${name}.yml`)),
  );
  expect([first.name, Object.keys(first.jobs)]).toEqual(['social-lab', ['check']]);
  expect([second.name, Object.keys(second.jobs)]).toEqual(['social-lab-evals-second', ['check-evals-second']]);
});

test('a folder whose name a workflow would act on is refused', async () => {
  const project = repository();
  expect(await project.init('${{ secrets.KEY }}')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot name the folder'),
  });
  expect(existsSync(project.path('.github'))).toBe(false);
});

test.each([
  [TARBALL, '*.tgz', /Added an exception to .gitignore/, true],
  [`vendor/${TARBALL}`, '*.tgz\n', /Added an exception to vendor.\.gitignore/, true],
  [`vendor/${TARBALL}`, 'vendor/\n', /git add --force/, false],
  [TARBALL, '*.log\n', /^Next:/, true],
])('the tarball %s can be committed under the .gitignore %j', async (tarball, ignored, said, added) => {
  const project = repository({
    'package.json': { devDependencies: { 'promptfoo-social-lab': `file:${tarball}` } },
    '.gitignore': `node_modules\nsecret\n${ignored}`,
    secret: '',
    [tarball]: '',
  });
  expect((await project.init('.')).stdout).toMatch(said);
  const committable = project.git('ls-files', '--others', '--exclude-standard').split('\n');
  expect(committable.includes(tarball)).toBe(added);
  expect(committable).not.toContain('secret');
});
