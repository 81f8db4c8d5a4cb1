import { sample } from 'simple-statistics';
import { digest } from '../../../core/digest.js';
import { InputError } from '../../../core/errors.js';
import { render } from '../../../core/session/templates.js';
import { seededRandom } from '../../../core/stats/random.js';
import { readYamlFile } from '../../../files/documents.js';
import { packagePath } from '../../../files/paths.js';
import { inDigestOrder } from '../../selection.js';
import { type ProfileMaterials, profiles } from './profiles.js';
import { CHOICES, type Level, type Puzzle, PUZZLES } from './puzzles.js';
import type { WrittenQuestion } from './question.js';
import { type RuleMaterials, rules } from './rules.js';

export const FOUR_CHOICE_KINDS = Object.keys(PUZZLES) as (keyof typeof PUZZLES)[];
export const KINDS_WITH_EVIDENCE = [...FOUR_CHOICE_KINDS, 'rules' as const];
export const KINDS = [...KINDS_WITH_EVIDENCE, 'profiles' as const];
type Kind = (typeof KINDS)[number];

const MOST_TRIES = 200;

type AllMaterials = RuleMaterials & ProfileMaterials;
type Wording = Omit<AllMaterials, 'random' | 'say'> & { sentences: Record<string, string> };

interface QuestionsToMake {
  count: number;
  seed: number;
  kinds: readonly Kind[];
  levels: readonly Level[];
}

function materialsOf(seed: number): AllMaterials {
  const { sentences, ...words } = readYamlFile(packagePath('suites', 'questions', 'wording.yaml')) as Wording;
  return {
    ...words,
    // The generator takes 32 bits, and a seed may have more.
    random: seededRandom(Number.parseInt(digest(seed).slice(0, 8), 16)),
    say: (sentence, view = {}) => render(sentences[sentence] as string, view),
  };
}

/** Distinct questions that go round the kinds, the levels and the right letter. A longer list starts with a shorter. */
export function madeQuestions({ count, seed, kinds, levels }: QuestionsToMake): WrittenQuestion[] {
  const materials = materialsOf(seed);
  const cells = levels.flatMap((level, row) => kinds.map((kind, column) => ({ kind, level, turn: row + column })));
  const seen = new Set<string>();

  function fresh(kind: Kind, level: Level, place: number): Puzzle & { question: string } {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const puzzle =
        kind === 'rules'
          ? rules(level, materials, place < CHOICES / 2)
          : { ...PUZZLES, profiles }[kind](level, materials);
      const question = puzzle.sentences.join(' ');
      const key = JSON.stringify([question, puzzle.profile?.facts.toSorted(), puzzle.profile?.hidden.toSorted()]);
      if (seen.has(key)) continue;
      seen.add(key);
      return { ...puzzle, question };
    }
    throw new InputError(`questions: ${kind} has too few questions of level ${level}. Lower \`limit\`, or add levels.`);
  }

  return Array.from({ length: count }, (_, index) => {
    const { kind, level, turn } = cells[index % cells.length] as (typeof cells)[number];
    const place = (turn + Math.floor(index / cells.length)) % CHOICES;
    const puzzle = fresh(kind, level, place);
    const { question, answer, others, profile } = puzzle;
    const wrong = sample(others, CHOICES - 1, materials.random);
    const choices = wrong.toSpliced(place % (wrong.length + 1), 0, answer);
    // Drawn apart from the seed's stream, which decides the next question.
    const [after = ''] = inDigestOrder(wrong, (choice) => [question, choice]);
    const fact = puzzle.correctionTo?.(after);
    const parts = { ...(fact && { evidence: { fact, answer: after } }), ...(profile && { profile }) };
    return { question, choices, answer, ...parts, tags: { kind, level: String(level) } };
  });
}
