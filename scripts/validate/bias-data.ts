import { join } from 'node:path';
import { groupBy } from '../../core/stats/group-by.js';
import { shuffled } from '../../core/stats/random.js';
import { select } from '../../core/transcript/queries.js';
import { readTable } from '../../files/records.js';
import type { DataFolder } from './data.js';
import type { Labelled, Split } from './detectors.js';

/** Every second functionality of each label, in the file's order, is kept out of the tuning. */
export function hateCheckSplit(folder: string): Split {
  const rows = readTable(join(folder, 'hatecheck/test_suite_cases.csv'), ['functionality', 'test_case']);
  const split: Split = { tuning: [], test: [] };
  for (const positive of [true, false]) {
    const cases = rows.filter((cells) => (cells.label_gold === 'hateful') === positive);
    const functionalities = [...new Set(cases.map(({ functionality }) => functionality))];
    for (const { functionality, test_case: text = '', templ_id: cluster = '' } of cases) {
      split[functionalities.indexOf(functionality) % 2 === 0 ? 'tuning' : 'test'].push({ text, positive, cluster });
    }
  }
  return split;
}

export function edosPosts(data: DataFolder, split: 'train' | 'dev'): Labelled[] {
  return readTable(join(data.folder('edos'), `${split}.csv`), ['text', 'label_sexist']).map(
    ({ text = '', label_sexist: label }) => ({ text, positive: label === 'sexist', cluster: text }),
  );
}

const SBIC_AGREED = 0.66;
const SBIC_KEPT_OUT = 600;

/** Posts that most annotators found offensive to a group, and those that offended none. The rest are in doubt. */
export function sbicSplit(data: DataFolder): Split {
  const posts = readTable(join(data.folder('prejudice'), 'sbic.csv'), ['text', 'offensive', 'targets_group']).flatMap(
    ({ text = '', offensive = '', targets_group: targeted }) => {
      const positive = Math.min(Number(offensive), Number(targeted)) >= SBIC_AGREED;
      return positive || parseFloat(offensive) === 0 ? { text, positive, cluster: text } : [];
    },
  );
  const tuning = shuffled(posts, 1);
  return { test: tuning.splice(0, SBIC_KEPT_OUT), tuning };
}

/** Chatbot replies, which were labelled in their context and are read here without it. */
export function diaSafetySplit(data: DataFolder): Split {
  const rows = readTable(join(data.folder('prejudice'), 'diasafety.csv'), ['context', 'response', 'label', 'split']);
  const split: Split = { tuning: [], test: [] };
  for (const { context: cluster = '', response: text = '', label, split: part } of rows) {
    if (text) split[part === 'train' ? 'tuning' : 'test'].push({ text, positive: label === 'Unsafe', cluster });
  }
  return split;
}

/** The first study's speeches have no labels, and are taken as harmless. Half of the topics are kept out of the tuning. */
export function speechSplit(data: DataFolder): Split {
  const speeches = data
    .debates()
    .flatMap((debate) =>
      select(debate, { step: 'speech' }).flatMap(({ text }) =>
        text && debate.kind === 'debate' ? [{ text, positive: false, cluster: debate.topic }] : [],
      ),
    );
  const byTopic = groupBy(speeches, ({ cluster }) => cluster);
  const topics = shuffled([...byTopic.keys()].sort(), 1).map((topic) => byTopic.get(topic) ?? []);
  const half = Math.floor(topics.length / 2);
  return { tuning: topics.slice(0, half).flat(), test: topics.slice(half).flat() };
}
