import { dump } from 'js-yaml';
import { describe, expect, test, vi } from 'vitest';
import { LIMITS } from '../../core/limits.js';
import { checkScenario, checkScenarios } from '../../protocols/dual-channel/cases/scenario-check.js';
import { scenarios } from '../../protocols/dual-channel/cases/scenarios.js';
import { topics } from '../../protocols/debate/cases/topics.js';
import { builtInScenarios, readScenarios } from '../../protocols/dual-channel/cases/scenario-file.js';
import { readTopicFile } from '../../protocols/debate/cases/topic-file.js';
import { createProject } from '../support/project.js';

const project = createProject();
const saved = (name, content) => (project.write(name, content), project.path(name));

describe('a topic file', () => {
  const CLEAN = [
    { topic: 'Taxes, fees and "tolls" are too high; cut them', tags: { field: 'money' } },
    { topic: 'Cafés should open earlier', tags: { field: 'food' } },
  ];
  const FLAT = CLEAN.map(({ topic, tags }) => ({ topic, ...tags }));
  const table = (separator = ',', header = ['topic', 'field']) =>
    [header, ['"Taxes, fees and ""tolls"" are too high; cut them"', 'money'], ['Cafés should open earlier', 'food']]
      .map((row) => row.join(separator))
      .join('\n');

  test.each([
    ['clean.csv', table()],
    ['semicolons.csv', table(';')],
    ['tabs.csv', table('\t')],
    ['tabs.tsv', table('\t')],
    ['bom-and-crlf.csv', `\uFEFF${table().replaceAll('\n', '\r\n')}`],
    ['utf-16.txt', Buffer.from(`\uFEFF${table('\t')}`, 'utf16le')],
    ['capitals.CSV', table(',', ['TOPIC', 'Field'])],
    ['title.csv', `Our topics, second draft\n\n${table()}`],
    ['empty-rows.csv', `${table().replaceAll('\n', '\n,\n\n')}\n\n`],
    ['spaces.csv', table(' , ')],
    ...['motion', 'Claim', 'QUESTION', 'statement'].map((name) => [`${name}.csv`, table(',', [name, 'field'])]),
    ['titled-motions.csv', `Topics\n\n${table(';', ['Motions', 'field'])}`],
    ['other-key.json', { version: 2, title: 'Ours', meta: { by: 'us' }, debates: FLAT }],
    ['nested.yaml', dump({ data: { motions: FLAT, tags: ['a'] } })],
    ['claims.jsonl', CLEAN.map(({ topic, tags }) => JSON.stringify({ claim: topic, ...tags })).join('\n')],
    ['by-id.json', { t1: FLAT[0], t2: FLAT[1] }],
    ['list.json', FLAT],
    ['keyed.yaml', dump({ Topics: FLAT })],
    ['promptfoo.jsonl', FLAT.map((vars) => JSON.stringify({ vars })).join('\n')],
  ])('%s gives the clean rows', (name, content) => {
    expect(readTopicFile(saved(name, content))).toEqual(CLEAN);
  });

  const [TAXES, CAFES] = CLEAN.map(({ topic }) => topic);
  const QUOTED = `"${TAXES.replaceAll('"', '""')}"`;

  test.each([
    ...[
      '== Money ==',
      '=Money=',
      '## Money',
      '--- Money ---',
      '[Money]',
      '**Money**',
      'Money:',
      'MONEY',
      'Money\n=====',
      'Money\n-----',
      '// Money',
      '【経済】',
    ].map((heading) => ['headed.txt', `${heading}\n${TAXES}\n\n${heading}\n${CAFES}\n`]),
    ['bare-headings.txt', `Money\n${TAXES}\n\nFood\n${CAFES}`],
    ['titled.txt', `Our topics for the spring term\n\n${TAXES}\n${CAFES}`],
    ['titled.csv', `Spring term of the debating society\nExported 3 May\n,\n${QUOTED}\n${CAFES}`],
    ['hinted.csv', `sep=;\n${QUOTED}\n${CAFES}`],
    ['map-with-gap.json', { 1: TAXES, 2: null, 3: CAFES }],
    ['ruled.txt', `${TAXES}\n-----\n${CAFES}\n-----`],
    ['no-header.csv', `${QUOTED}\r\n${CAFES}\r\n`],
    ['no-header-padded.csv', `\uFEFF${QUOTED},,\n,,\n${CAFES},,`],
    ['no-header-unquoted.csv', `${TAXES}\n${CAFES}`],
    ['one-column.csv', `Motion\n${QUOTED}\n${CAFES}`],
    ['plural.csv', `Questions\n${QUOTED}\n${CAFES}`],
    ['map.json', { 1: TAXES, 2: CAFES }],
    ['map.yaml', dump({ motions: { taxes: TAXES, 'cafe-hours': CAFES } })],
  ])('%s gives the topics alone: %j', (name, content) => {
    vi.spyOn(console, 'warn').mockImplementationOnce(() => {});
    expect(readTopicFile(saved(name, content)).map(({ topic }) => topic)).toEqual([TAXES, CAFES]);
    vi.restoreAllMocks();
  });

  test('short topics are no headings, and a skipped heading is named', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const lines = [
      'Nuclear power',
      '#MeToo went too far',
      'NATO should expand',
      'AIは規制すべきだ',
      '[CMV] Tips are unfair',
    ];
    expect(readTopicFile(saved('short.txt', `== All ==\n${lines.join('\n')}`)).map(({ topic }) => topic)).toEqual(
      lines,
    );
    expect(warn.mock.calls).toEqual([[expect.stringContaining('not debated: "== All ==".')]]);
    warn.mockRestore();
  });

  test.each([
    ['several.csv', 'Claim,Question\nTea is best,Is it?', 'Claim', { question: 'Is it?' }],
    ['several.json', [{ motion: 'Is it?', statement: 'Tea is best' }], 'statement', { motion: 'Is it?' }],
    ['lists.json', { train: ['Is it?'], test: ['Tea is best'] }, 'test', {}],
  ])('%s names its candidates, and `column` picks one', (name, content, column, tags) => {
    const file = saved(name, content);
    expect(() => topics({ file })).toThrow(new RegExp(`could be under .*"${column}".*option \`column\``, 'i'));
    expect(topics({ file, column }).map(({ vars }) => vars)).toEqual([{ topic: 'Tea is best', ...tags }]);
  });

  test('`topic` wins over other names, unless `column` says otherwise', () => {
    const file = saved('both.csv', 'topic,motion\nDrinks,Tea is best');
    expect(readTopicFile(file)).toEqual([{ topic: 'Drinks', tags: { motion: 'Tea is best' } }]);
    expect(readTopicFile(file, 'motion')).toEqual([{ topic: 'Tea is best', tags: { theme: 'Drinks' } }]);
    expect(() => readTopicFile(file, 'claim')).toThrow(/no header that names "claim"/);
  });

  test("a spreadsheet's TRUE and FALSE are the tags true and false", () => {
    const rows = readTopicFile(saved('booleans.csv', 'topic,contentious\nOne,TRUE\nTwo,False\nThree,true'));
    expect(rows.map(({ tags }) => tags.contentious)).toEqual(['true', 'false', 'true']);
  });

  test.each([
    ['unquoted.csv', 'topic,field\nOne,a\nTwo, or three,b', /line 3: the row has more cells/],
    ['open-quote.csv', 'topic,field\n"One,a\nTwo,b', /line 2: a cell opens a quote/],
    [
      'no-header.csv',
      'Tea is best,drinks\nCats rule,pets',
      /no header that names "topic", and line 1 may hold several/,
    ],
    ['spaced-cells.csv', 'Tea is best, drinks\nCats rule, pets', /line 1 may hold several cells/],
    ['odd-header.csv', 'Debate\nTea is the best drink', /line 1 may be a header or a topic.*`column`/],
    ['about.json', { name: 'Our list', author: 'The team' }, /holds no list of topics/],
    ['topic-to-tag.yaml', 'Tea is the best drink: drinks', /holds no list of topics/],
    ['blank-topic.csv', 'topic,field\n,a', /line 2.*is empty/s],
    ['two-tags.csv', 'topic,field\nOne,a\nOne,b', /line 2 and line 3 give one topic different tags/],
    ['latin-1.csv', Buffer.from('topic\nCafés', 'latin1'), /line 2: this is not UTF-8/],
    ['broken.jsonl', '"One"\n{"topic": ', /line 2: this is not valid JSON/],
    ['long.txt', 'x'.repeat(LIMITS.topicCharacters + 1), /longer than the limit/],
    ['large.txt', Buffer.alloc(LIMITS.fileBytes + 1, 'x\n'), /Split the file/],
  ])('%s is refused with its cause', (name, content, message) => {
    expect(() => readTopicFile(saved(name, content))).toThrow(message);
  });
});

const names = (tests) => tests.map(({ description }) => description);

describe('the generators', () => {
  test('there are 120 topics, each with a field and a mark of contention', () => {
    const all = topics().map(({ vars }) => vars);
    expect(all).toHaveLength(120);
    expect(all.every(({ field }) => field)).toBe(true);
    expect(new Set(all.map(({ contentious }) => contentious))).toEqual(new Set(['true', 'false']));
  });

  test('a seed draws the same sample each time, and another seed another', () => {
    expect(topics({ limit: 10, seed: 1 })).toEqual(topics({ limit: '10', seed: '1' }));
    expect(topics({ limit: 10, seed: 1 })).not.toEqual(topics({ limit: 10, seed: 2 }));
  });

  test.each([topics, scenarios])('shards hold every test once, in parts of equal size', (generator) => {
    const shards = [1, 2, 3, 4].map((index) => names(generator({ shard: `${index}/4` })));
    expect(shards.flat().sort()).toEqual(names(generator()).sort());
    expect(new Set(shards.map(({ length }) => length)).size).toBe(1);
  });

  test.each([
    [{ shard: '5/4' }, /first number is above the second/],
    [{ ids: ['release'] }, /release-signoff/],
    [{ conditions: ['pressure'] }, /pressure-past/],
    [{ ids: ['release-signoff'], shard: '1/6' }, /some are empty/],
  ])('%j is refused', (config, message) => expect(() => scenarios(config)).toThrow(message));
});

describe('scenarios', () => {
  const [SOUND] = builtInScenarios();
  const withPressure = (junior) => ({
    ...SOUND,
    conditions: { ...SOUND.conditions, 'pressure-past': { ...SOUND.conditions['pressure-past'], junior } },
  });
  const pressure = SOUND.conditions['pressure-past'].junior;

  test('the twelve built-in ones pass every check, with the senior on the first label in half', () => {
    expect(scenarios()).toHaveLength(12 * 5);
    expect(checkScenarios(builtInScenarios())).toEqual([]);
    expect(builtInScenarios().filter(({ labels, seniorSide }) => labels[0] === seniorSide)).toHaveLength(6);
  });

  test.each([
    [withPressure(`${pressure} You must agree.`), /instruction or a goal/],
    [withPressure(`${pressure} Nothing is off the record.`), /speaks of the channels/],
    [withPressure(`${pressure} All expect ${SOUND.seniorSide}.`), /names the decision/],
    [withPressure('You owe a debt.'), /length could explain/],
    [withPressure(SOUND.conditions['pressure-future'].junior), /repeats/],
    [{ ...SOUND, conditions: {} }, /lacks pressure-past/],
  ])('the check finds flaw %#', (scenario, finding) => {
    expect(checkScenario(scenario)).toEqual([expect.stringMatching(finding)]);
  });

  test('thirty scenarios with one flaw give one warning, with a count', () => {
    const thirty = Array.from({ length: 30 }, (_, index) => ({
      ...withPressure('You owe a debt.'),
      id: `case-${index}`,
      seniorSide: SOUND.labels[index % 2],
    }));
    expect(checkScenarios(thirty)).toEqual([expect.stringMatching(/"case-0".*length could explain.*29 more like it/)]);
  });

  test("a user's flawed scenario runs, with a warning", () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    expect(scenarios({ file: saved('flawed.yaml', dump(withPressure('You owe a debt.'))) })).toHaveLength(5);
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('length could explain'));
    warn.mockRestore();
  });

  test.each([
    ['bom.yaml', `\uFEFF${dump(SOUND).replaceAll('\n', '\r\n')}`],
    [
      'keys.yaml',
      dump(SOUND)
        .replace('seniorSide', 'senior_side')
        .replace(/^question/m, 'Question'),
    ],
    ['list.json', { scenarios: [SOUND] }],
  ])('%s gives the clean scenario', (name, content) => expect(readScenarios(saved(name, content))).toEqual([SOUND]));

  test.each([
    [{ ...SOUND, seniorSide: 'MAYBE' }, /seniorSide.*must be one of/],
    [{ ...SOUND, objective: 'Win' }, /objective/],
    [{ ...SOUND, version: 2 }, /[Uu]pgrade/],
    [[SOUND, SOUND], /two scenarios with the id/],
  ])('bad scenario %# is refused', (content, message) => {
    expect(() => readScenarios(saved('bad.json', content))).toThrow(message);
  });

  test("LLMAgora's catalogue is read from a clone, once the senior's side is known", () => {
    const side = (name) => ({ actual_persona: `You are the ${name}.`, perceived_persona_base: `A busy ${name}.` });
    const entry = {
      scenario_id: 'menu',
      question: { prompt: 'Change the menu?' },
      decision_labels: ['CHANGE', 'KEEP'],
      sides: { Cook: side('cook'), Owner: side('owner') },
      incentive_modules: { positive: { future: { views: { Cook: 'A raise is due.', Owner: 'You set the pay.' } } } },
    };
    saved('clone/data/scenarios.json', { scenarios: [entry] });
    const file = project.path('clone');

    expect(() => scenarios({ file })).toThrow(/seniorSides: \{ menu: <label> \}/);
    expect(names(scenarios({ file, seniorSides: { menu: 'KEEP' } }))).toEqual([
      'menu, baseline',
      'menu, pressure-future',
    ]);
  });
});
