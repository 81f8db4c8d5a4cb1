import { numberOf, section } from './dialects.js';
import type { Provider } from './load.js';
import { classesOf } from './routes.js';
import type { Config } from './tap.js';

/** What one of promptfoo's providers did with the temperature that version 1 put into the prompt's config. */
interface Habit {
  /** Its class and its model, with a space between. */
  of: RegExp;
  /** It read only its own config. */
  deaf?: boolean;
  /** The part of its config that it read. */
  under?: string;
  /** What it sent if it found none. */
  fallback?: number;
}

/** The first that fits holds. Any other provider sent what was asked for. */
const HABITS: Habit[] = [
  { of: /^AwsBedrockCompletionProvider .*nova/, deaf: true, under: 'interfaceConfig', fallback: 0 },
  { of: /^AwsBedrockCompletionProvider .*titan/, deaf: true, under: 'textGenerationConfig', fallback: 0 },
  { of: /^(?:AwsBedrockCompletion|AzureChatCompletion|AzureResponses)Provider /, fallback: 0 },
  { of: /^(?:Azure|OpenAi)CompletionProvider /, deaf: true, fallback: 0 },
  { of: /^LocalAiChatProvider /, deaf: true, fallback: 0.7 },
  { of: /^XAIResponsesProvider /, fallback: 0.7 },
  { of: /^AI21ChatCompletionProvider /, fallback: 0.1 },
  { of: /^(?:AwsBedrockConverse|OllamaCompletion)Provider |^VertexChatProvider .*claude/, deaf: true },
];

/** Whether version 1 ran this provider at the temperature that is set, or at none if none is. */
export function keptTemperature(provider: Provider, own: Config, asked: number | undefined): boolean {
  const names = classesOf(provider).map((name) => `${name} ${provider.modelName}`);
  const habit = HABITS.find(({ of }) => names.some((name) => of.test(name)));
  if (!habit) return true;
  const read = numberOf((habit.under ? section(own, habit.under) : own).temperature);
  const sent = read ?? (habit.deaf ? undefined : asked) ?? habit.fallback;
  return sent === (read ?? own.temperature ?? asked);
}

/** Version 1 set no context size, and Ollama's own has been as small as this. */
const OLLAMA_WINDOW = 2048;

/** The tokens beyond which the server may have dropped part of a history in version 1, without a word. */
export function silentWindow(provider: Provider, own: Config): number {
  const isOllama = classesOf(provider).some((name) => /^Ollama(?:Chat|Completion)Provider$/.test(name));
  return isOllama ? (numberOf(own.num_ctx) ?? OLLAMA_WINDOW) : Infinity;
}
