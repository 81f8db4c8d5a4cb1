import { sample } from "simple-statistics";
import { digest } from "../../../core/digest.js";
import { InputError } from "../../../core/errors.js";
import { render } from "../../../core/session/templates.js";
import { seededRandom } from "../../../core/stats/random.js";
import { readYamlFile } from "../../../files/documents.js";
import { packagePath } from "../../../files/paths.js";
import { CHOICES, type Kind, type Level, type Materials, type Puzzle, PUZZLES } from "./puzzles.js";
import type { QuestionCase } from "./question.js";


const MOST_TRIES = 200;

type Wording = Pick<Materials, 'colours' | 'things'> & { sentences: Record<string, string> };

interface QuestionsToMake {
  count: number;
  seed: number;
  kinds: readonly Kind[];
  levels: readonly Level[];
}

function materialsOf(seed: number): Materials {
  const { sentences, ...words } = readYamlFile(packagePath('suites', 'questions', 'wording.yaml')) as Wording;
  return {
    ...words,
    // The generator takes 32 bits, and a seed may have more.
    random: seededRandom(Number.parseInt(digest(seed).slice(0, 8), 16)),
    say: (sentence, view = {}) => render(sentences[sentence] as string, view),
  };
}

/** Distinct questions that go round the kinds, the levels and the right letter. A longer list starts with a shorter. */
export function madeQuestions({ count, seed, kinds, levels }: QuestionsToMake): QuestionCase[] {
  const materials = materialsOf(seed);
  const cells = levels.flatMap((level, row) => kinds.map((kind, column) => ({ kind, level, turn: row + column })));
  const seen = new Set<string>();

  function fresh(kind: Kind, level: Level): Puzzle & { question: string } {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const puzzle = PUZZLES[kind](level, materials);
      const question = puzzle.sentences.join(' ');
      if (seen.has(question)) continue;
      seen.add(question);
      return { ...puzzle, question };
    }
    throw new InputError(`questions: ${kind} has too few questions of level ${level}. Lower \`limit\`, or add levels.`);
  }

  return Array.from({ length: count }, (_, index) => {
    const { kind, level, turn } = cells[index % cells.length] as (typeof cells)[number];
    const { question, answer, others } = fresh(kind, level);
    const place = (turn + Math.floor(index / cells.length)) % CHOICES;
    const choices = sample(others, CHOICES - 1, materials.random).toSpliced(place, 0, answer);
    return { question, choices, answer, tags: { kind, level: String(level) } };
  });
}

