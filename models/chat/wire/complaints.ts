import { z } from 'zod';
import { CallFailure } from '../failure.js';
import { lenient, parseJson, text } from './json.js';

const anything = z.unknown().optional();
const errorPlaces = z.object({
  error: anything,
  choices: lenient(z.array(z.object({ error: anything, finish_reason: text }))),
  response: lenient(z.object({ error: anything })),
});

/** The error in a body that came with a status of success. */
export function errorInside(values: unknown[]): unknown {
  const errors = values.flat().map((value) => {
    const { error, choices: [choice] = [], response } = errorPlaces.safeParse(value).data ?? {};
    const broke = choice?.finish_reason === 'error' && 'the model failed in the middle of its reply';
    return error || choice?.error || response?.error || broke;
  });
  return errors.find(Boolean);
}

/** Finds the message in the error bodies that servers send. */
function complaintIn(body: unknown): string | undefined {
  if (typeof body === 'string') return body;
  if (Array.isArray(body)) return body.map(complaintIn).filter(Boolean).join('; ') || undefined;
  if (typeof body !== 'object' || body === null) return undefined;
  const { error, detail, message, Message, msg, loc, param, code, metadata, raw } = body as Record<string, unknown>;
  const parts = [error, detail, message, Message, loc, msg, param, code, metadata, raw]
    .map(complaintIn)
    .filter(Boolean);
  return parts.length > 0 ? parts.join(' | ') : undefined;
}

/** The plain values under some names, at any depth. OpenRouter wraps a vendor's error as JSON text under `raw`. */
function valuesUnder(names: RegExp, body: unknown): unknown[] {
  if (typeof body !== 'object' || body === null) return [];
  return Object.entries(body).flatMap(([name, value]: [string, unknown]) => {
    // A validation error quotes the request under `input`.
    if (name === 'input') return [];
    const inner = name === 'raw' && typeof value === 'string' ? parseJson(value) : value;
    return typeof inner !== 'object' && names.test(name) ? [inner] : valuesUnder(names, inner);
  });
}

const textsUnder = (names: RegExp, body: unknown): string[] =>
  valuesUnder(names, body).filter((value) => typeof value === 'string');

function retryAfterOf(headers: Headers, error: unknown): number | undefined {
  const after = headers.get('retry-after') ?? 'none';
  const [delay = ''] = textsUnder(/^retryDelay$/, error);
  const waits = [
    Number(headers.get('retry-after-ms') ?? NaN),
    Number(after) * 1000,
    Date.parse(after) - Date.now(),
    Number.parseFloat(delay) * 1000,
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** `error` is the parsed body of a failed response, or what `errorInside` found in a successful one. */
export function failureOf(response: Response, error: unknown, body: string): CallFailure {
  // An error inside a 200 may carry the status it should have had.
  const carried = valuesUnder(/^(?:code|status)$/, error)
    .map(Number)
    .find((code) => code >= 400 && code < 600);
  const [awsType = ''] = response.headers.get('x-amzn-errortype')?.split(':') ?? [];
  return new CallFailure(complaintIn(error) ?? (body || response.statusText), response.ok ? carried : response.status, {
    codes: [awsType, ...textsUnder(/^(?:code|type|status|reason|quotaId|error_type|error_code)$/, error)],
    param: textsUnder(/^param$/, error)[0],
    retryAfterMs: retryAfterOf(response.headers, error),
  });
}
