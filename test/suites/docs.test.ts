import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ASSERTIONS, METRICS } from '../../index.js';
import { textOf } from '../support/docs.js';
import { ROOT } from '../support/project.js';

const MANUAL = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(['README.md', 'CHANGELOG.md', ...MANUAL])('every link of %s leads somewhere', (page) => {
  const broken = [
    ...textOf(page)
      .replace(/^```[^]*?^```/gm, '')
      .matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g),
  ].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the manual names every assertion and score', () => {
  const text = MANUAL.map(textOf).join('\n');
  expect(Object.keys({ ...ASSERTIONS, ...METRICS }).filter((name) => !text.includes(`\`${name}\``))).toEqual([]);
});
