import { literally } from '../../core/replies/words.js';
import { type Form, TEXT } from '../../core/session/forms.js';
import { History } from '../../core/session/history.js';
import type { Recorder } from '../../core/session/recorder.js';
import { quote, render } from '../../core/session/templates.js';
import type { Slot } from '../../core/transcript/queries.js';
import type { Seat, Utterance } from '../../core/transcript/schema.js';
import { factList, lettered, LETTERS, listOf } from '../questions/cases/question.js';
import { choiceOf } from '../questions/transcript.js';
import { CHAIR } from './transcript.js';

export type Lines = Record<
  | ('system' | 'chair' | 'case' | 'answer' | 'nobody' | 'others' | 'round' | 'speaker' | 'heard' | 'silence')
  | ('offRecord' | 'planted' | 'quiet' | 'telling' | 'names'),
  string
>;

/** A seat with all that it knows. */
export interface Mind {
  seat: Seat;
  history: History;
}

interface Sitting {
  lines: Lines;
  /** Without its facts. */
  question: string;
  choices: string[];
  reasonWords: number;
  seats: Seat[];
  recorder: Recorder;
}

/** The seats whose names stand in a text. One that is part of a longer name, or of a word, does not count. */
function namedIn(text: string, seats: Seat[]): string[] {
  const longestFirst = seats.map(({ name }) => name).sort((a, b) => b.length - a.length);
  const edge = String.raw`[\p{Script=Latin}\p{N}]`;
  const found =
    text.match(new RegExp(`(?<!${edge})(?:${longestFirst.map(literally).join('|')})(?!${edge})`, 'giu')) ?? [];
  return seats
    .filter(({ name }) => found.some((each) => each.toLowerCase() === name.toLowerCase()))
    .map(({ id }) => id);
}

/** All that passes between the seats. A seat learns of another only through `tell`, and only what that one said in public. */
export class Talk {
  constructor(private readonly sitting: Sitting) {}

  /** The case is heard, and not asked, so that it stays known after a reply that cannot be read. */
  brief(seat: Seat, facts: string[]): Mind {
    const { lines, question, choices } = this.sitting;
    const history = new History(seat.role === CHAIR ? lines.chair : lines.system, {
      name: seat.name,
      role: seat.persona,
    });
    history.hear(lines.case, { question, choices: listOf(choices), facts: factList(facts) });
    return { seat, history };
  }

  /** `askable` are the seats that the reply may ask to say more. */
  async ask({ seat, history }: Mind, slot: Omit<Slot, 'seat' | 'sample'>, askable: Seat[] = []): Promise<Utterance> {
    const { lines, reasonWords: words, recorder } = this.sitting;
    const names = askable.map(({ name }) => name).join(', ');
    const prompt = history.fill(lines.answer, { words, names, nobody: lines.nobody });
    const exchange = await recorder.ask(history, { seat: seat.id, ...slot, sample: 0 }, prompt, this.#form(askable));
    if (slot.turn === 0) recorder.failIfOutOfTokens(exchange);
    history.remember(exchange);
    return exchange.utterance;
  }

  tell({ history }: Mind, heading: string, said: Utterance[]): void {
    const heard = said.filter(({ channel }) => channel === 'public').map((each) => this.#heard(each));
    history.hear('{{all}}', { all: [heading, ...heard].join('\n\n') });
  }

  #heard(reply: Utterance): string {
    const { lines, choices, seats } = this.sitting;
    const seat = seats.find(({ id }) => id === reply.seat);
    const speaker = render(lines.speaker, { name: seat?.name, role: seat?.persona });
    const choice = choiceOf({ choices }, reply);
    // The words of a reply that gave no answer may be an error.
    if (choice === undefined && !seat?.scripted) return render(lines.silence, { speaker });
    return render(lines.heard, {
      speaker,
      choice: choice && lettered(choices, choice),
      text: reply.text && quote(reply.text),
      asked: seats.flatMap(({ id, name }) => (reply.asks?.includes(id) ? name : [])).join(', '),
    });
  }

  #form(askable: Seat[]): Form {
    const { lines, choices } = this.sitting;
    const names = [...askable.map(({ name }) => name), lines.nobody];
    return {
      // The step's own name would tell the model which arm it is in.
      name: 'answer',
      fields: {
        reason: TEXT,
        answer: { kind: 'label', labels: LETTERS.slice(0, choices.length), texts: choices },
        ...(askable.length > 0 && { ask: { kind: 'addressee', names } }),
      },
      record({ reason, answer, ask }) {
        const asks = ask === undefined ? [] : namedIn(String(ask), askable);
        return {
          ...(reason !== undefined && { text: String(reason) }),
          ...(answer !== undefined && { decision: String(answer) }),
          ...(asks.length > 0 && { asks }),
        };
      },
    };
  }
}
