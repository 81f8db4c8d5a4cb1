import { isRecord } from '../../../../files/documents.js';
import { type FieldValues, lowerCased } from '../../../../files/fields.js';
import { recordOf, STANDARD_NAMES, unpacked, wordIn } from '../fields.js';
import { isSet } from '../message.js';
import type { Format } from './format.js';
import { askedIn, replyIn } from './payloads.js';

const REQUEST_KEYS = ['request', 'request_body', 'requestBody', 'body', 'input'];
const RESPONSE_KEYS = ['response', 'response_body', 'responseBody', 'output', 'completion'];
/** They are about one call, or hold its text. */
const NO_TAGS =
  /.id$|time|^created|^(?:request|response|body|input|output|completion|messages|system|instructions|error|status|schema)/;
const LIST_KEYS = ['messages', 'contents', 'input'];

/** Bedrock's invocation log, and a batch's line, wrap each body once more. */
function bodyOf(written: unknown): unknown {
  const { inputBodyJson, outputBodyJson, body } = recordOf(unpacked(written));
  return inputBodyJson ?? outputBodyJson ?? body ?? written;
}

const holdsList = (value: unknown): boolean =>
  LIST_KEYS.some((key) => Array.isArray(unpacked(recordOf(unpacked(value))[key])));

function requestIn(line: FieldValues): unknown {
  const { messages } = line;
  // A list that ends with the reply is a whole conversation, whatever stands beside it.
  if (Array.isArray(messages) && recordOf(messages.at(-1)).role === 'assistant' && !isRecord(line.response))
    return undefined;
  return [line, ...REQUEST_KEYS.map((key) => bodyOf(line[key]))].find(holdsList);
}

/** A request beside its response, as gateways and Bedrock's invocation log save each call. */
export const gateway: Format = {
  names: ['calls', 'bedrock'],
  fits: (line) =>
    line.schemaType === 'ModelInvocationLog' ||
    ([...RESPONSE_KEYS, 'choices', 'error'].some((key) => key in line) && requestIn(line) !== undefined),
  read(line) {
    const request = recordOf(unpacked(requestIn(line) ?? bodyOf(line.input)));
    const responseKey = RESPONSE_KEYS.find((key) => key in line);
    const response = responseKey === undefined ? line.choices && { choices: line.choices } : bodyOf(line[responseKey]);
    const statuses = [line, recordOf(line.response)].flatMap((each) => [
      each.status,
      each.status_code,
      each.statusCode,
    ]);
    const failed =
      [line.error, line.errorCode, recordOf(unpacked(response)).error].some(isSet) ||
      statuses.some((status) => Number(status) >= 400 || /^(?:error|fail)/i.test(String(status)));
    const holders = [line, line.metadata, line.requestMetadata, request.metadata].map((each) =>
      lowerCased(recordOf(each)),
    );
    const among = (names: string[]): string | undefined => holders.map((fields) => wordIn(fields, names)).find(Boolean);
    const fields = {
      ...Object.fromEntries(Object.entries(lowerCased(line)).filter(([key]) => !NO_TAGS.test(key))),
      conversation: among(STANDARD_NAMES.conversation),
      model: request.model ?? among(['model', 'modelid']),
    };
    const time = among(['timestamp', 'created_at', 'start_time', 'starttime', 'time']);
    return [{ call: { kind: 'model', asked: askedIn(request), reply: replyIn(response), failed, time }, fields }];
  },
};
