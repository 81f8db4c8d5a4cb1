import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createJiti } from 'jiti';
import ts from 'typescript-eslint';

// The order of the layers is checked by .dependency-cruiser.js.

// Released rows do not describe themselves, and the released types name our scores.
const KNOWS_NAMES = ['analysis/*/upgrade.ts', 'reports/index.ts'];

const BY_DESCRIPTION = 'Name no protocol, seat or measure here. Read what the row or its protocol says of itself.';

// Taken from the product, so that the rule covers a new protocol or measure too.
const jiti = createJiti(import.meta.url);
const { PROTOCOLS } = await jiti.import('./protocols/index.ts');
const { ASSERTIONS, METRICS } = await jiti.import('./protocols/catalogue.ts');
const anyOf = (names) => `/^(${names.join('|')})$/`;
// Every transcript has a coverage, and a CSV's first column is called debate.
const metrics = Object.keys(METRICS).filter((name) => name !== 'coverage');
const kinds = PROTOCOLS.map(({ kind }) => kind);
const seats = ['debater\\d*', 'moderator', 'peers?\\d*', ...PROTOCOLS.flatMap(({ agents = [] }) => agents)];
const seatIn = `/${seats.map((seat) => `[${seat[0]}${seat[0].toUpperCase()}]${seat.slice(1)}`).join('|')}/`;
const names = [...metrics, ...Object.keys(ASSERTIONS), ...seats, ...kinds.filter((kind) => kind !== 'debate')];

const nameRules = {
  'no-restricted-imports': [
    'error',
    { patterns: [{ regex: '/protocols/catalogue', importNames: ['METRICS', 'ASSERTIONS'], message: BY_DESCRIPTION }] },
  ],
  'no-restricted-syntax': [
    'error',
    ...[
      `Literal[value=${anyOf(names)}]`,
      // A seat is named in no other way either: not in a name, a message or a pattern.
      `:matches(Identifier[name=${seatIn}], Literal[raw=${seatIn}], TemplateElement[value.raw=${seatIn}], JSXText[value=${seatIn}])`,
      `:matches(BinaryExpression, SwitchCase) > Literal[value=${anyOf(kinds)}]`,
      `MemberExpression[property.name=${anyOf(metrics)}]:matches([object.name='scores'], [object.property.name='scores'])`,
    ].map((selector) => ({ selector, message: BY_DESCRIPTION })),
  ],
};

export default defineConfig(
  { ignores: ['dist', 'output'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: ['test/**', '*.config.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  { files: ['analysis/**', 'reports/**'], ignores: KNOWS_NAMES, rules: nameRules },
);
