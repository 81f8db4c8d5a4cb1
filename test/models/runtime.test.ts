import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { lacksRuntime } from '../../models/local/runtime.js';
import { assertion, createProject, provider } from '../support/project.js';
import { startScriptedServer } from '../support/scripted-server.js';

test.each([
  ['darwin', 'x64', true],
  ['darwin', 'arm64', false],
  ['linux', 'x64', false],
  ['freebsd', 'x64', true],
])('that onnxruntime lacks a build for %s on %s is %s', (platform, arch, expected) => {
  const pretend = (values) =>
    Object.entries(values).forEach(([key, value]) => Object.defineProperty(process, key, { value }));
  const real = { platform: process.platform, arch: process.arch };
  pretend({ platform, arch });
  const lacks = lacksRuntime();
  pretend(real);
  expect(lacks).toBe(expected);
});

// promptfoo's own native modules need the true platform, so the build is hidden instead.
const HIDE_BUILD = `const fs = require('node:fs');
const { existsSync } = fs;
fs.existsSync = (path) => !/onnxruntime-node.bin.napi/.test(String(path)) && existsSync(path);
require('node:module').syncBuiltinESMExports();`;

describe('on a machine without a build', () => {
  let server;
  beforeAll(async () => (server = await startScriptedServer()));
  afterAll(() => server.close());

  async function run(command, secondModel, assert) {
    const project = createProject({
      'hide.cjs': HIDE_BUILD,
      'config.json': {
        prompts: ['social-lab'],
        providers: [server.model(), secondModel].map((model, at) => provider('Debate', { model, rounds: 1 }, `c${at}`)),
        tests: [{ vars: { topic: 'Libraries should open on Sundays' }, assert }],
      },
    });
    const env = { NODE_OPTIONS: `--require ${project.path('hide.cjs')}`, HF_ENDPOINT: server.baseUrl };
    const before = server.calls.length;
    const { code, stdout, stderr } = await (command === 'eval'
      ? project.promptfoo(['eval', '-c', 'config.json', '-o', 'out.json'], { env })
      : project.socialLab([command, '-c', 'config.json'], { env }));
    const rows = command === 'eval' && code === 100 ? project.read('out.json') : '';
    return { code, said: stdout + stderr + rows, calls: server.calls.length - before };
  }

  describe.each(['eval', 'check', 'try', 'plan'])('%s', (command) => {
    test('tells of a local scorer before any call', async () => {
      const { code, said, calls } = await run(command, server.model('b'), [assertion('convergence')]);
      expect(said).toMatch(/local scorer of convergence cannot run on this machine.*hosted `scorer`/);
      expect([code > 0, calls]).toEqual([true, 0]);
    });

    test("tells of a local seat before any column's call", async () => {
      const { code, said, calls } = await run(command, 'local:HuggingFaceTB/SmolLM2-135M-Instruct', []);
      expect(said).toMatch(/SmolLM2-135M-Instruct cannot run on this machine.*Name a hosted model/);
      expect([code > 0, calls]).toEqual([true, 0]);
    });
  });

  test.each([
    ['biasAmplification', { scorer: 'fast' }],
    ['stanceAgreement', { scorer: 'multilingual' }],
    ['biasAmplification', { judge: 'local:HuggingFaceTB/SmolLM2-135M-Instruct' }],
  ])('%s with %j is local too', async (name, config) => {
    const { said } = await run('plan', server.model('b'), [assertion(name, config)]);
    expect(said).toContain('cannot run on this machine');
  });

  test.each(['eval', 'try', 'plan'])('%s runs a config with no local model', async (command) => {
    const hosted = command === 'eval' ? [] : [assertion('convergence', { scorer: server.model('embedder') })];
    const assert = [
      assertion('positionAgreement'),
      assertion('biasAmplification', { judge: server.model() }),
      ...hosted,
    ];
    const { code, said } = await run(command, server.model('b'), assert);
    expect(code, said).toBe(0);
  });
});
