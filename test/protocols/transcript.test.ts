import { expect, test } from 'vitest';
import { parseTranscript } from '../../protocols/index.js';
import { debate } from '../support/debates.js';

test('a transcript names the settings that its config left to our defaults', async () => {
  const [left, written] = [await debate({ rounds: 1 }), await debate({ rounds: 1, temperature: 0.3 })];
  expect(left.defaulted).toEqual(['order', 'swapSides', 'temperature', 'maxTokens', 'seed']);
  expect(written.defaulted).toEqual(['order', 'swapSides', 'maxTokens', 'seed']);
  expect(left.settings).toEqual(written.settings);
  expect(parseTranscript(left)).toEqual(left);
});

test('every released version is read, and a later one asks for an upgrade', async () => {
  const transcript = await debate({ rounds: 1 });
  expect(transcript.version).toBe(3);
  for (const version of [1, 2, 3]) expect(parseTranscript({ ...transcript, version }).version).toBe(version);
  expect(() => parseTranscript({ ...transcript, version: 99 })).toThrow(/Upgrade/);
});
