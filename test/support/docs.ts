import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './project.js';

export const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');

const blocksIn = (markdown) =>
  [...markdown.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(([, language, text]) => ({
    language,
    text,
  }));

/** The page's code blocks that open with a comment naming a file, by that name. */
export const filesOf = (page) =>
  Object.fromEntries(
    blocksIn(textOf(page)).flatMap(({ text }) => {
      const name = /^(?:\/\/|#) ([\w/-]+\.\w+)\n/.exec(text)?.[1];
      return name ? [[name, text]] : [];
    }),
  );

/** The arguments of each `npx social-lab` line of the page. */
export const commandsOf = (page) =>
  blocksIn(textOf(page)).flatMap(({ text }) =>
    [...text.matchAll(/^npx social-lab (.*?)\s*(?:#.*)?$/gm)].map(([, line]) => line.split(/\s+/)),
  );

/** Each shell command of the page's walk-through, with the exit code that its comment gives, or else 0. */
export const walkThroughOf = (page) =>
  blocksIn(/^## Walk-through$(.*?)^## /ms.exec(textOf(page))[1])
    .filter(({ language }) => language === 'sh')
    .flatMap(({ text }) => text.trim().split(/(?<!\\)\n/))
    .map((line) => ({ line, code: Number(/# exits (\d)/.exec(line)?.[1] ?? 0) }));
