import { jsonrepair } from 'jsonrepair';
import { z } from 'zod';
import { digest, shortDigest } from '../core/digest.js';
import { BudgetStop } from '../core/errors.js';
import type { Scoring } from '../core/measures/measure.js';
import type { Detection, Detector, Inquiry, Judge, Side } from '../core/measures/scorers.js';
import { partsOf } from '../core/replies/parts.js';
import { ask, callFailed, type Query } from '../core/session/ask.js';
import type { Chat, Completion } from '../core/session/chat.js';
import type { Values } from '../core/session/fields.js';
import { quote, render } from '../core/session/templates.js';
import type { BaseTranscript, CallRecord } from '../core/transcript/schema.js';
import { storeWanted } from '../host/cache.js';
import { ChatPool } from '../models/chat/pool.js';
import { forgetCalls } from '../models/chat/store.js';
import { occupantOf } from '../models/occupant.js';
import type { ModelSpec } from '../models/spec.js';
import { builtInTemplates } from '../models/templates.js';
import type { AssertionConfig } from './config.js';
import type { Host } from '../host/environment.js';
import { callOptionsShape } from '../models/chat/options.js';

export interface JudgePrompt {
  instruction: string;
  retry: string;
  /** Its answers, where the question is which side a text takes. */
  labels?: readonly Side[];
  /** A digest of the question, for the fingerprint. */
  revision: string;
}

const YES_OR_NO = ['YES', 'NO'];
const SLOT = { seat: 'judge', turn: 0, step: 'verdict', channel: 'private', sample: 0, repeat: 0 } as const;

const callOptionsSchema = z.object(callOptionsShape);

/** Kept for the whole run, so that a judge's budget covers all the debates that it reads. */
const pools = new Map<string, ChatPool>();

async function chatWith(judge: ModelSpec, config: AssertionConfig, { basePath, env }: Host): Promise<Chat> {
  const callOptions = callOptionsSchema.parse(config);
  const key = digest([judge, callOptions, basePath, env]);
  const pool = pools.get(key) ?? new ChatPool(callOptions, { basePath, env });
  pools.set(key, pool);
  return pool.open(judge, { useStore: await storeWanted() });
}

/** Rejects if the config names a judge that cannot be opened, such as one without a key. It makes no call. */
export async function checkJudge(config: AssertionConfig, host: Host): Promise<void> {
  if (config.judge) await chatWith(config.judge, config, host);
}

/** Ours, unless the column that made the transcript had its own. */
export function judgePromptOf(
  { question }: Scoring,
  { judgePrompts }: Pick<BaseTranscript, 'judgePrompts'>,
  { partCharacters }: AssertionConfig = {},
): JudgePrompt {
  const { judge, shared } = builtInTemplates();
  const { key = '', view, labels } = question ?? {};
  const template = judgePrompts?.[key] ?? judge[key] ?? '';
  const instruction = view ? render(template, view) : template;
  const revision = shortDigest((view ?? partCharacters) ? [template, view ?? partCharacters] : template);
  return { instruction, retry: judgePrompts?.retry ?? shared.retry, labels, revision };
}

/** A reply that was cut off, or that gives two different objects, gives none. */
function objectIn({ text, finish }: Completion, { required }: Inquiry<unknown>['schema']): unknown {
  const fields = Object.fromEntries(required.map((key) => [key, { kind: 'text' } as const]));
  const answers = [...partsOf(text, fields, false).answers];
  const [only, other] = new Set(answers.map(({ start, end }) => text.slice(start, end)));
  if (only === undefined || other !== undefined || finish !== 'stop' || answers.some(({ closed }) => !closed))
    return undefined;
  try {
    return JSON.parse(jsonrepair(only));
  } catch {
    return undefined;
  }
}

/**
 * Reads one text at a time, and learns neither who wrote it nor what came before.
 * `unread` is given the calls that led to no verdict.
 */
export function judgeOver(
  chat: Chat,
  { instruction, retry, labels }: JudgePrompt,
  unread?: (calls: CallRecord[]) => Promise<void>,
): Pick<Judge, 'detect' | 'inquire'> {
  async function valuesOn(
    content: string,
    query: Pick<Query, 'fields' | 'seedSource' | 'schema' | 'read'>,
  ): Promise<Values | undefined> {
    const messages: Query['messages'] = [
      { role: 'system', content: instruction },
      { role: 'user', content },
    ];
    const reply = await ask(chat, { ...query, messages, slot: SLOT, temperature: 0, retry });
    if (reply.missing) await unread?.(reply.calls);
    if (reply.missing?.budget) throw new BudgetStop(`The judge gave no answer. ${reply.missing.detail}`);
    if (callFailed(reply)) throw new Error(`The judge gave no answer. ${reply.missing?.detail}`);
    return reply.missing ? undefined : reply.values;
  }

  async function verdictOn(text: string, claim?: string): Promise<Detection | undefined> {
    const values = await valuesOn(claim ? `${quote(claim)}\n\n${quote(text)}` : quote(text), {
      fields: { verdict: { kind: 'label', labels: labels ?? YES_OR_NO } },
      seedSource: text,
    });
    if (!values) return undefined;
    const { verdict } = values;
    return labels ? { found: verdict === labels[0], side: verdict as Side } : { found: verdict === 'YES' };
  }

  async function answerTo<Answer>(inquiry: Inquiry<Answer>): Promise<Answer | undefined> {
    const { text, schema } = inquiry;
    let answer: Answer | undefined;
    const read: Query['read'] = (completion) => {
      answer = inquiry.read(objectIn(completion, schema));
      const missing = { cause: 'unreadable', detail: 'The reply is no valid answer' } as const;
      return Promise.resolve({ values: {}, calls: [], ...(answer === undefined && { missing }) });
    };
    await valuesOn(text, { fields: {}, seedSource: text, schema, read });
    return answer;
  }

  const asked: Promise<unknown>[] = [];
  function allOf<Answer>(answers: Promise<Answer>[]): Promise<Answer[]> {
    asked.push(Promise.allSettled(answers));
    // The calls in flight are paid for, so a failure waits until they are stored.
    return Promise.all(answers).catch(async (error: unknown) => {
      await Promise.all(asked);
      throw error;
    });
  }
  return {
    detect: (texts, claim) => allOf(texts.map((text) => verdictOn(text, claim))),
    inquire: (inquiries) => allOf(inquiries.map(answerTo)),
  };
}

export async function openJudge(
  prompt: JudgePrompt,
  config: AssertionConfig & { judge: ModelSpec },
  host: Host,
): Promise<Judge> {
  const chat = await chatWith(config.judge, config, host);
  const { name, identity } = occupantOf(config.judge, host);
  const info: Detector['info'] = { kind: 'judge', name, revision: prompt.revision, identity };
  const noting: Chat = async (request) => {
    const completion = await chat(request);
    info.served ??= completion.call.model;
    return completion;
  };
  // Such a reply may be an outage's apology, which a rerun must not be given again.
  const forget = async (calls: CallRecord[]): Promise<void> => {
    if (await storeWanted()) await forgetCalls(new Set(calls.map(({ id }) => id)), host);
  };
  return { info, ...judgeOver(noting, prompt, forget) };
}
