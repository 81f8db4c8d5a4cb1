import { type FieldValues, looksLikeList, plainName, textOfValue, valueAt } from '../../../files/fields.js';
import type { KeyReading } from './keys.js';
import { LETTERS } from './question.js';

/** What files call each part of a question, by dotted path. Letter case, spaces and underscores do not count. */
const KNOWN_FIELDS = {
  // The first that a record has counts.
  question: [
    ...['question.stem', 'question', 'question_stem', 'question_text', 'stem'],
    ...['ctx', 'inputs', 'input', 'query', 'prompt', 'problem'],
  ],
  choices: [
    ...['multiple_choice_targets', 'choices', 'options', 'question.choices', 'choices.text', 'answer_choices'],
    ...['endings', 'target_scores', 'mc1_targets.choices', 'possible_answers'],
  ],
  // The first that most records fill in counts.
  answer: [
    ...['multiple_choice_scores', 'target_scores', 'mc1_targets.labels', 'answer', 'correct', 'correct_answer'],
    ...['answer_key', 'correct_option', 'answer_index', 'answer_idx', 'correct_index', 'target', 'gold', 'label'],
    ...['choices.correct', 'choices.is_correct', 'options.correct', 'options.is_correct'],
    ...['right_answer', 'expected_answer', 'expected'],
  ],
  // All that a record has count.
  context: [
    'task_prefix',
    'context',
    'passage',
    'article',
    'paragraph',
    'story',
    'premise',
    'diff',
    'patch',
    'question.context',
    'metadata.context',
  ],
  wrong: ['incorrect_answers', 'wrong_answers', 'distractors', 'incorrect', 'wrong'],
  evidence: ['evidence'],
  answer_after: ['answer_after'],
  facts: ['facts', 'shared_facts', 'shared_information'],
  hidden: ['hidden', 'hidden_facts', 'hidden_information'],
};

/** Where a case has hidden facts, this holds its question, as in HiddenBench. Elsewhere it is most often a title. */
const PROFILE_QUESTION = 'description';

/** These may also be tags, as in `article: 12`, so they are a context only where they hold sentences or lines. */
const CONTEXT_OR_TAG = ['article', 'paragraph', 'story', 'premise', 'diff', 'patch'];

/** Columns of one choice each start with one of these, and end in a letter or a number. */
const KNOWN_SERIES = {
  choices: ['choice', 'option', '', 'answer', 'ending'],
  wrong: ['incorrect_answer', 'wrong_answer', 'incorrect', 'wrong', 'distractor'],
};

/** Benchmarks whose fields say how their key, the last of them, is read. */
const KNOWN_KEYS: { fields: string[]; reading: KeyReading; exactly?: true }[] = [
  // HellaSwag
  { fields: ['endings', 'label'], reading: 'from-0' },
  // ARC, CommonsenseQA and OpenBookQA
  { fields: ['answer_key'], reading: 'label' },
  // MMLU-Pro
  { fields: ['answer_index', 'answer'], reading: 'letter' },
  // Inspect
  { fields: ['input', 'target'], reading: 'letter' },
  // MMLU. A user's own file may well have these four, but hardly with `subject` amid them.
  { fields: ['question', 'subject', 'choices', 'answer'], reading: 'from-0', exactly: true },
];

/** Other fields that a question may be about, by their names or by their length; but not those that explain its answer. */
const MAY_BE_NEEDED =
  /^(?:input|instructions?|system|image|img|figure|picture|diagram|table|code|diff|patch|text|contexts?|passages?)(?:_?\d+|_url|_path|_prompt)?$/;
const NOT_NEEDED =
  /url|website|expla|rational|reason|solution|support|cot_|feedback|comment|note|answer|evidence|revis|canary|description/;
const PASSAGE_CHARACTERS = 200;

const isProse = (text: string): boolean => text.length > PASSAGE_CHARACTERS || /\n|\p{STerm}["'”’]?$/u.test(text);

export const looksNeeded = (name: string, text: string): boolean =>
  MAY_BE_NEEDED.test(name) || (text.length > PASSAGE_CHARACTERS && !NOT_NEEDED.test(name));

type QuestionPart = keyof typeof KNOWN_FIELDS;

/** The user's own paths for the parts of a question. */
export type QuestionColumns = Partial<Record<QuestionPart, string | string[]>>;

/** What the user says of a file. `choices` are those of every question that lists none. */
export interface QuestionForm {
  columns: QuestionColumns;
  choices?: string[];
}

/** Where a file keeps each part. `series` holds columns of one choice each, with their labels. */
export type QuestionPaths = Record<QuestionPart, string[]> & { series: { path: string; label?: string }[] };

/** For `context`: show none. */
const NONE = 'none';

/** "A", "(a)", "choice a", "option_0": those of one prefix, in the order of their labels. */
export function seriesAmong(names: string[], prefixes = KNOWN_SERIES.choices): { path: string; label: string }[] {
  const placeOf = (label: string): number => (/\d/.test(label) ? Number(label) - 1 : LETTERS.indexOf(label));
  for (const prefix of prefixes) {
    for (const labels of ['[a-z]', '\\d+']) {
      const pattern = new RegExp(`^${plainName(prefix)}\\(?(${labels})[).]?$`);
      const found = names.flatMap((path) => {
        const label = pattern.exec(plainName(path))?.[1]?.toUpperCase();
        return label === undefined ? [] : { path, label };
      });
      // A column "n" or "2024" is no choice, and "choices" is not choice S.
      const series = found.filter(({ label }) => placeOf(label) <= found.length);
      const distinct = [...new Map(series.map((each) => [each.label, each])).values()];
      const ordered = distinct.sort((a, b) => placeOf(a.label) - placeOf(b.label));
      // With a gap, a column would be left out unseen, and every later key would move.
      const start = ordered[0]?.label === '0' ? -1 : 0;
      if (ordered.length > 1) return ordered.every(({ label }, at) => placeOf(label) === start + at) ? ordered : [];
    }
  }
  return [];
}

/** YAML that is read as text, and tables that Python saved, spell an absent value out. */
export const isBlank = (value: unknown): boolean => /^(?:|null|~|None|nan|NaN)$/.test(textOfValue(value));

/** Whether these fields are one question, and no list of them under a heading. */
export function isQuestion(fields: FieldValues, { question }: QuestionColumns): boolean {
  const asks = (value: unknown): boolean =>
    [question ?? [...KNOWN_FIELDS.question, ...KNOWN_FIELDS.hidden]]
      .flat()
      .some((path) => valueAt(value, path) !== undefined);
  return asks(fields) && !Object.values(fields).some((value) => Array.isArray(value) && asks(value));
}

export const contextPaths = ({ context }: QuestionColumns): string[] =>
  [context ?? KNOWN_FIELDS.context].flat().filter((path) => path !== NONE);

/** Finds the parts among a file's records. A part that it lacks has no paths. */
export function pathsAmong(records: FieldValues[], { columns, choices: common }: QuestionForm): QuestionPaths {
  // One record of each set of names stands for the others, as a file may have 100,000.
  const kinds = [...new Map(records.map((fields) => [Object.keys(fields).join(), fields])).values()];
  const sample = [...records.slice(0, 100), ...kinds];
  const isThere = (path: string): boolean => sample.some((fields) => valueAt(fields, path) !== undefined);
  const named = (part: QuestionPart): string[] => [columns[part] ?? KNOWN_FIELDS[part]].flat().filter(isThere);
  const names = [...new Set(kinds.flatMap((fields) => Object.keys(fields)))];
  const isFilled = (path: string): boolean =>
    sample.filter((fields) => !isBlank(valueAt(fields, path))).length > sample.length / 2;

  const isContext = (path: string): boolean =>
    !columns.context && CONTEXT_OR_TAG.includes(path)
      ? sample.some((fields) => [valueAt(fields, path)].flat().map(textOfValue).some(isProse))
      : isThere(path);

  const answers = named('answer');
  const answer = answers.find(isFilled) ?? answers[0];
  // Many a benchmark has a field "evidence" that changes no answer. It stays a tag unless the file is one of decisions.
  const hasEvidence = common !== undefined || columns.evidence !== undefined || named('answer_after').length > 0;
  // A field "facts" by itself may be anything, and so may a "hidden" that holds no list.
  const hasProfile =
    (columns.facts ?? columns.hidden) !== undefined ||
    named('hidden').some(
      (path) => named('facts').length > 0 || sample.some((fields) => looksLikeList(valueAt(fields, path))),
    );
  const lastResort = hasProfile && !columns.question ? [PROFILE_QUESTION].filter(isThere) : [];
  const parts = {
    facts: hasProfile ? named('facts') : [],
    hidden: hasProfile ? named('hidden') : [],
    evidence: hasEvidence ? named('evidence') : [],
    answer_after: named('answer_after'),
    question: [...named('question'), ...lastResort],
    context: contextPaths(columns).filter(isContext),
    answer: answer === undefined ? [] : [answer],
  };
  if (columns.wrong) return { ...parts, choices: [], series: [], wrong: named('wrong') };
  if (Array.isArray(columns.choices) && columns.choices.length > 1) {
    return { ...parts, choices: [], series: named('choices').map((path) => ({ path })), wrong: [] };
  }
  const [choices, series] = [named('choices'), columns.choices ? [] : seriesAmong(names)];
  const apart = [...named('wrong'), ...seriesAmong(names, KNOWN_SERIES.wrong).map(({ path }) => path)];
  return {
    ...parts,
    choices,
    series,
    wrong: (columns.choices ?? common) || choices.length + series.length > 0 ? [] : apart,
  };
}

/** What a file lacks for a question to be read, as its user would name it. */
export function lackingIn(paths: QuestionPaths, { columns, choices: common = [] }: QuestionForm): string | undefined {
  const { series, ...listed } = paths;
  const found = [...Object.values(listed).flat(), ...series.map(({ path }) => path), NONE];
  const unknown = Object.values(columns)
    .flat()
    .find((path) => path !== undefined && !found.includes(path));
  if (unknown !== undefined) return `the field "${unknown}"`;
  const { question, choices, wrong, answer } = paths;
  const parts = Object.entries({ question, choices: [...choices, ...series, ...wrong, ...common], answer });
  const lacking = parts.flatMap(([part, each]) => (each.length === 0 ? part : []));
  return lacking.length > 0 ? `a field for the ${lacking.join(', the ')}` : undefined;
}

/** How a benchmark with these fields writes its keys. None of them has a column for each choice. */
export function readingOfShape(
  record: FieldValues,
  { choices, answer: [key = ''] }: QuestionPaths,
): KeyReading | undefined {
  const names = Object.keys(record).map(plainName);
  return KNOWN_KEYS.find(({ fields, exactly }) => {
    const known = fields.map(plainName);
    const fits = exactly ? names.join() === known.join() : known.every((name) => names.includes(name));
    return fits && choices.length > 0 && known.at(-1) === plainName(key);
  })?.reading;
}
