import { setImmediate } from 'node:timers/promises';
import type { Checked } from '../../assertions/in-test.js';
import { judgeOver, judgePromptOf } from '../../assertions/judge.js';
import { scoreTranscript } from '../../assertions/score.js';
import { scorersOf } from '../../assertions/scorers.js';
import type { Chat, ChatRequest } from '../../core/session/chat.js';
import type { BaseTranscript } from '../../core/transcript/schema.js';
import type { Host } from '../../host/environment.js';

const CHARACTERS_PER_TOKEN = 4;
/** About 100 words, which is what most prompts allow. Only its length is ever used. */
const TYPICAL_CHARACTERS = 600;

export interface Traffic {
  calls: number;
  input: number;
  output: number;
}

/** Lets all the calls that are waiting go on together, and counts how often. */
export class Clock {
  steps = 0;
  private next?: Promise<void>;

  tick(): Promise<void> {
    return (this.next ??= setImmediate().then(() => {
      this.steps += 1;
      this.next = undefined;
    }));
  }
}

/** Counts a request, and hands back filler of a typical length so that the history grows as it will. */
export function meter(traffic: Traffic, clock: Clock): Chat {
  return async ({ messages, shape, slot, delivery }: ChatRequest) => {
    // No two fillers are the same, since a judge is asked about equal texts once.
    const filler = JSON.stringify(slot).replace(/\W/g, '').padEnd(TYPICAL_CHARACTERS, 'x');
    const properties = Object.entries(shape.schema.properties);
    const fields = properties.map(
      ([key, { type, enum: choices }]) => [key, type === 'array' ? [] : (choices?.[0] ?? filler)] as const,
    );
    const lines = fields.map(([key, value]) => (value === filler ? filler : `${key}: ${String(value)}`));
    const text = delivery?.prose ? lines.join('\n') : JSON.stringify(Object.fromEntries(fields));
    traffic.calls += 1;
    traffic.input += messages.map(({ content }) => content).join('').length / CHARACTERS_PER_TOKEN;
    const listed = properties.some(([, { type }]) => type === 'array') ? TYPICAL_CHARACTERS / 2 : 0;
    traffic.output += (text.length + listed) / CHARACTERS_PER_TOKEN;
    await clock.tick();
    return { text, finish: 'stop', call: { id: '', stored: false, sent: { format: 'text' } } };
  };
}

/** Runs a judged assertion with `chat` in the judge's place. */
export async function judgeWith(chat: Chat, assertion: Checked, transcript: BaseTranscript, host: Host): Promise<void> {
  const { scoring, config } = assertion;
  const judge = {
    info: { kind: 'judge', name: '' },
    ...judgeOver(chat, judgePromptOf(scoring, transcript)),
  } as const;
  await scoreTranscript(assertion, transcript, host, scorersOf(scoring, transcript, config, host, judge));
}
