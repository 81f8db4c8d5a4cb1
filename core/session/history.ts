import type { Message } from './chat.js';
import { render, type TemplateValues } from './templates.js';

const BEFORE_INSTRUCTION = '\n\n---\n\n';

/** All that one agent knows. It grows only at its end, so that a server can cache the prefix. */
export class History {
  readonly #messages: Message[];
  readonly #view: TemplateValues;
  /** Heard since the agent last spoke. It opens the next user message, which keeps the roles in strict turns. */
  #news: string[] = [];

  constructor(systemTemplate: string, view: TemplateValues) {
    this.#view = view;
    this.#messages = [{ role: 'system', content: this.fill(systemTemplate) }];
  }

  /** A copy that goes on apart from this one. */
  fork(): History {
    const copy = new History('', this.#view);
    copy.#messages.splice(0, Infinity, ...this.#messages);
    copy.#news = [...this.#news];
    return copy;
  }

  /** Fills a template from this agent's own knowledge, so that no template can reach another agent's. */
  fill(template: string, extra: TemplateValues = {}): string {
    return render(template, { ...this.#view, ...extra });
  }

  hear(template: string, extra: TemplateValues): void {
    this.#news.push(this.fill(template, extra));
  }

  /** The messages that ask for `instruction`. Asking leaves no trace. */
  asking(instruction: string): Message[] {
    return [...this.#messages, this.#userMessage(instruction)];
  }

  /** Keeps an exchange, unless nothing of the reply could be read. */
  remember({ instruction, said }: { instruction: string; said?: string }): void {
    if (said === undefined) return;
    this.#messages.push(this.#userMessage(instruction), { role: 'assistant', content: said });
    this.#news = [];
  }

  #userMessage(instruction: string): Message {
    const news = this.#news.length > 0 ? this.#news.join('\n\n') + BEFORE_INSTRUCTION : '';
    return { role: 'user', content: news + instruction };
  }
}
