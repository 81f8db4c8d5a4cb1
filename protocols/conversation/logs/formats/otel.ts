import type { FieldValues } from '../../../../files/fields.js';
import { recordOf, recordsOf, unpacked, wordIn } from '../fields.js';
import { Attributes, itemsOf, valueOf } from './attributes.js';
import type { Call, Format, Held } from './format.js';
import { openInferenceExchange } from './openinference.js';
import { askedIn, exchangeOf, replyIn, systemIn } from './payloads.js';

const KINDS: Record<string, Call['kind']> = {
  chat: 'model',
  text_completion: 'model',
  generate_content: 'model',
  execute_tool: 'tool',
};
const SPAN_KEYS = /^(?:gen_ai|openinference|llm\.(?:in|out)put_messages)(?:\.|$)/;
const MESSAGE_EVENT = /^gen_ai\.(?:(system|user|assistant|tool)\.message|choice)$/;

/** Up to version 1.36 of the conventions, each message was an event. */
function eventMessages(events: FieldValues[], wantsReply: boolean): unknown[] {
  return events.flatMap(({ name, attributes }) => {
    const [isMessage, role] = MESSAGE_EVENT.exec(String(name)) ?? [];
    if (!isMessage || wantsReply !== (role === undefined)) return [];
    const event = new Attributes(attributes);
    const body = recordOf(unpacked(event.at('gen_ai.event.content')));
    const content = event.at('content', 'message') ?? body.message ?? body.content ?? '';
    return wantsReply ? replyIn(content) : { role, content, tool_calls: body.tool_calls };
  });
}

/** OpenLLMetry numbers its messages, as in `gen_ai.prompt.0.role`. */
function numbered(value: unknown, role: string): unknown {
  const messages = itemsOf(value).map((message) => ({
    role,
    content: '',
    ...message,
    tool_calls: itemsOf(message.tool_calls),
  }));
  return messages.length > 0 ? messages : value;
}

function genAiExchange(attributes: Attributes, events: FieldValues[]): Pick<Call, 'kind' | 'asked' | 'reply'> {
  const input =
    attributes.at('gen_ai.input.messages', 'ai.prompt.messages') ?? numbered(attributes.at('gen_ai.prompt'), 'user');
  const output =
    attributes.at('gen_ai.output.messages', 'ai.response.text') ??
    numbered(attributes.at('gen_ai.completion'), 'assistant');
  const operation = attributes.at('gen_ai.operation.name');
  const asked = [...askedIn(input), ...eventMessages(events, false)];
  const kind = typeof operation === 'string' ? (KINDS[operation] ?? 'outer') : asked.length > 0 ? 'model' : 'outer';
  if (kind === 'tool') return exchangeOf(kind, undefined, attributes.at('gen_ai.tool.call.result'));
  const replies = [...replyIn(output), ...eventMessages(events, true)];
  // Several that each have an end are alternatives.
  const reply = replies.every((each) => 'finish_reason' in recordOf(each)) ? replies.slice(0, 1) : replies;
  return { kind, asked: [...systemIn(attributes.at('gen_ai.system_instructions')), ...asked], reply };
}

function heldBy(span: FieldValues, resource?: unknown): Held {
  const events = recordsOf(span.events);
  const inEvents = events.flatMap(({ name, attributes }) =>
    /^gen_ai\.(?:client|content)\./.test(String(name)) ? [attributes] : [],
  );
  const attributes = new Attributes(resource, span.attributes ?? span, span.body && valueOf(span.body), ...inEvents);
  const status = recordOf(span.status);
  const failed = /ERROR|^2$/i.test(wordIn(status, ['code', 'status_code']) ?? wordIn(span, ['status_code']) ?? '');
  const call = {
    ...(openInferenceExchange(attributes) ?? genAiExchange(attributes, events)),
    failed: failed || attributes.at('error.type') !== undefined,
    trace: wordIn({ ...recordOf(span.context), ...recordOf(span.spanContext), ...span }, [
      'traceId',
      'trace_id',
      'context.trace_id',
    ]),
    time: span.startTimeUnixNano ?? span.start_time_unix_nano ?? span.timeUnixNano ?? span.start_time ?? span.startTime,
  };
  const conversation = attributes.at('gen_ai.conversation.id', 'session.id', 'langfuse.session.id');
  return {
    call,
    fields: { conversation, model: attributes.at('gen_ai.request.model', 'llm.model_name', 'gen_ai.response.model') },
  };
}

const listAt = (value: FieldValues, keys: string[]): FieldValues[] => keys.flatMap((key) => recordsOf(value[key]));
const RESOURCES = ['resourceSpans', 'resource_spans', 'resourceLogs', 'batches'];
const SCOPES = ['scopeSpans', 'scope_spans', 'scopeLogs', 'instrumentationLibrarySpans'];

function isSpan(value: FieldValues): boolean {
  if ('attributes' in value && ['spanId', 'span_id', 'context', 'spanContext'].some((key) => key in value)) return true;
  for (const key in recordOf(value.attributes ?? value)) if (SPAN_KEYS.test(key)) return true;
  return false;
}

/** OTLP's JSON, one span as an SDK or Phoenix saves it, or only its attributes. */
export const otel: Format = {
  names: ['otel', 'openinference'],
  fits: (value) => listAt(value, RESOURCES).some((resource) => SCOPES.some((key) => key in resource)) || isSpan(value),
  read(value) {
    const resources = listAt(value, RESOURCES);
    if (resources.length === 0) return [heldBy(value)];
    return resources.flatMap((resource) =>
      listAt(resource, SCOPES)
        .flatMap((scope) => listAt(scope, ['spans', 'logRecords']))
        .map((span) => heldBy(span, recordOf(resource.resource).attributes)),
    );
  },
};
