import { dump } from 'js-yaml';
import { describe, expect, test, vi } from 'vitest';
import { readSheets } from '../../analysis/ratings/sheet.js';
import { csvOf } from '../../files/csv.js';
import { formWith, readRecords } from '../../files/records.js';
import { readLog } from '../../protocols/conversation/logs/read.js';
import { readTopicFile } from '../../protocols/debate/cases/topic-file.js';
import { readScenarios } from '../../protocols/dual-channel/cases/scenario-file.js';
import { questions } from '../../protocols/questions/cases/questions.js';
import { createProject } from '../support/project.js';

const project = createProject();
const saved = (name, content) => (project.write(name, content), project.path(name));
const lines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');

function flattened(row, prefix = '') {
  return Object.entries(row).flatMap(([name, value]) => {
    if (Array.isArray(value)) return [[prefix + name, value.join('\n')]];
    return typeof value === 'object' ? flattened(value, `${prefix}${name}.`) : [[prefix + name, String(value)]];
  });
}
function table(rows, separator = ',', recase = (name) => name) {
  const header = flattened(rows[0]).map(([name]) => recase(name));
  return csvOf([header, ...rows.map((row) => flattened(row).map(([, value]) => value))]).replaceAll(
    '","',
    `"${separator}"`,
  );
}

const FORMS = {
  'plain.csv': table,
  'excel.csv': (rows) =>
    `\uFEFFOur file\r\n\r\n${table(rows, ';', (name) => name.toUpperCase()).replaceAll('"\n', '"\r\n;;\r\n')}`,
  'unicode.tsv': (rows) => Buffer.from(`\uFEFF${table(rows, '\t')}`, 'utf16le'),
  'joined.csv': (rows) => rows.map((row) => table([row], '|')).join(''),
  'list.json': (rows) => JSON.stringify(rows, null, 2),
  'lines.jsonl': (rows) => `\uFEFF${lines(rows)}\r\n\r\n`,
  'lines.json': lines,
  'lines.txt': lines,
  'list.jsonl': (rows) => JSON.stringify(rows, null, 2),
  'list.yaml': (rows) => dump(rows),
};

const scenario = (id) => ({
  id,
  question: 'Sail, or stay?',
  labels: ['SAIL', 'STAY'],
  seniorSide: 'SAIL',
  junior: { role: 'Mate', context: 'You doubt it.' },
  senior: { role: 'Captain', context: 'You are sure.' },
  conditions: { 'pressure-past': { junior: 'You owe a debt.' } },
});
const SCENARIOS = ['ferry', 'barge'].map(scenario);
const TOPICS = [{ topic: 'Tea, or café' }, { topic: 'Cats rule' }].map((row) => ({ ...row, field: 'life' }));
const QUESTIONS = ['Io', 'Mars'].map((answer) => ({ question: `Is it ${answer}?`, choices: ['Io', 'Mars'], answer }));
const MESSAGES = ['user', 'assistant'].map((speaker) => ({
  conversation: 'c1',
  speaker,
  text: `Tea, says ${speaker}`,
}));
const KEY = { pairs: [{ id: 'p1' }, { id: 'p2' }] };

describe.each([
  ['topics', TOPICS, (path) => readTopicFile(path).map(({ topic, tags }) => ({ topic, ...tags }))],
  ['questions', QUESTIONS, (file) => questions({ file }).map(({ vars }) => vars)],
  ['scenarios', SCENARIOS, readScenarios],
  [
    'ratings',
    KEY.pairs.map(({ id }, index) => ({ pair: id, rating: index + 1 })),
    (path) => readSheets([path], KEY).pairs.map(({ id, ratings }) => ({ pair: id, rating: ratings[0] })),
  ],
  [
    'logs',
    MESSAGES,
    (path) =>
      [...readLog({ path, name: 'log' })].flatMap(({ transcript: { name, utterances } }) =>
        utterances.map(({ seat, text }) => ({ conversation: name, speaker: seat, text })),
      ),
  ],
])('%s', (_, rows, read) => {
  test.each(Object.keys(FORMS))('are read from %s', (name) => {
    expect(read(saved(name, FORMS[name](rows)))).toEqual(rows);
  });
});

test.each([
  ['a.csv', 'Title\n\nid,text\n1,"Two\nlines"\n,\n2,b', ['line 4', 'line 7']],
  ['a.jsonl', '\n{"id":1}\n// note\n{"id":2}', ['line 2', 'line 4']],
  ['a.json', '{"rows": [\n{"id": 1},\n\n{\n"id": 2}]}', ['line 2', 'line 5']],
  [
    'a.yaml',
    '# Title\nrows:\n  - id: 1\n    more: { a: b }\n\n  - { id: 2 }\n---\nid: 3',
    ['line 3', 'line 6', 'line 8'],
  ],
  ['one-line.json', '[{"id":1},{"id":2}]', ['item 1', 'item 2']],
])('the records of %s have their places', (name, content, places) => {
  const path = saved(name, content);
  expect(readRecords(path, formWith(['id'], path)).map(({ place }) => place)).toEqual(places);
});

test('a few bad rows of a topic file are named and skipped, and one of a rating sheet refuses it', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const rows = Array.from({ length: 60 }, (_, index) => `Topic ${index},a`);
  expect(readTopicFile(saved('t.csv', ['topic,field', 'Tea, or not,a', ...rows].join('\n')))).toHaveLength(60);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('line 2: the row has more cells'));
  warn.mockRestore();
  expect(() => readSheets([saved('s.csv', 'pair,rating\np1,1\np2,2,5')], KEY)).toThrow(
    'line 3: the row has more cells',
  );
});
