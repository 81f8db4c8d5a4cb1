import { LIMITS } from '../../core/limits.js';

/** What to do about one kind of failure. */
export interface FailureKind {
  /** The vendors' codes and types for it, and the names of errors. */
  codes?: RegExp;
  statuses?: (status: number) => boolean;
  /** Read only where no code decides, and the status is absent or one of `vague`. */
  wording?: RegExp;
  vague?: number[];
  /**
   * `retry`: the same request may succeed later. `fail`: it never will. `halt`: nor will any other to this model.
   * `refusal` and `ask-again`: the model was reached, and only this reply is lost.
   */
  then: 'retry' | 'fail' | 'halt' | 'refusal' | 'ask-again';
  /** It tells of too many calls at once, so fewer are sent. */
  crowded?: boolean;
  /** Fewer retries than the column allows. */
  mostRetries?: number;
  remedy: string;
}

const among =
  (...statuses: number[]) =>
  (status: number): boolean =>
    statuses.includes(status);

const CHECK_SETTINGS = "Check the model's settings.";
const TRY_LATER = 'Raise `retries` or `timeoutMs`, or try again later.';

export const FAILURE_KINDS = {
  filtered: {
    codes:
      /^(?:content_filter|content_policy_violation|ResponsibleAIPolicyViolation|invalid_prompt|(?:cyber|bio)_policy|data_inspection_failed|SAFETY|PROHIBITED_CONTENT)$/,
    wording:
      /content (?:management|filtering) policy|content.filter|input was flagged|Content Exists Risk|blocked\b.{0,30}(?:SAFETY|PROHIBITED_CONTENT)|invalid_prompt|(?:cyber|bio)_policy/i,
    vague: [400, 403, 422],
    then: 'refusal',
    remedy: "The server's filter stopped this request.",
  },
  notJson: {
    codes: /^(?:json_validate_failed|output_parse_failed)$/,
    wording: /json_validate_failed/,
    vague: [400],
    then: 'ask-again',
    remedy: 'Ask again.',
  },
  // OpenRouter reserves credit for each call in flight, and frees it as the call ends.
  creditReserved: {
    codes: /^in_flight_budget_exhausted$/,
    wording: /in.flight.(?:requests|budget)/i,
    vague: [402],
    then: 'retry',
    crowded: true,
    remedy: 'Lower `concurrency` or `maxTokens`, or add credit to the account.',
  },
  spendLimit: {
    codes: /_spend_limit_(?:reached|exceeded)$|^organization_usage_limit_exceeded$/,
    wording: /reached your (?:specified )?(?:workspace )?API usage limits|_(?:spend|usage)_limit_(?:reached|exceeded)/i,
    vague: [400, 429],
    then: 'halt',
    remedy: "Raise the account's spending limit, or run again once it resets: the finished calls are stored.",
  },
  noCredit: {
    codes:
      /^(?:insufficient_(?:quota|balance)|billing_(?:hard_limit_reached|not_active|error)|exceeded_current_quota_error|credit_balance_exhausted)$/,
    statuses: among(402),
    wording:
      /insufficient.(?:quota|balance|credit|funds)|credit.balance.(?:is too low|exhausted)|credits are depleted|all available credits|spending (?:cap|limit)/i,
    vague: [400, 403, 429],
    then: 'halt',
    remedy: 'Add credit to the account.',
  },
  dailyLimit: {
    codes: /PerDay/,
    then: 'halt',
    remedy: "The day's allowance is used up. Run again tomorrow: the finished calls are stored.",
  },
  badKey: {
    codes:
      /^(?:invalid_api_key|API_KEY_INVALID|authentication_error|UNAUTHENTICATED|(?:UnrecognizedClient|ExpiredToken)Exception)$/,
    statuses: among(401),
    wording: /could not load (?:the default )?credentials|CredentialsProviderError|api key (?:is )?not (?:set|valid)/i,
    then: 'fail',
    remedy: 'Check the API key.',
  },
  forbidden: {
    codes: /^(?:permission_error|PERMISSION_DENIED|AccessDeniedException)$/,
    statuses: among(403),
    then: 'fail',
    remedy: 'Check that the API key may use this model.',
  },
  notFound: {
    codes: /^(?:model_not_found|not_found_error|DeploymentNotFound|invalid_model)$/,
    statuses: among(404),
    wording: /model identifier is invalid/,
    vague: [400],
    then: 'fail',
    remedy: "Check the model's name and the server's address.",
  },
  replyTooLong: {
    // Node's own limit on what an `exec:` provider prints, which is about the same.
    wording: /stdout maxBuffer length exceeded/,
    then: 'fail',
    remedy: `A reply may have ${LIMITS.replyCharacters.toLocaleString('en')} characters. Lower \`maxTokens\`, or have the agent give only its answer.`,
  },
  tooLong: {
    codes: /^(?:context_length_exceeded|exceed_context_size_error)$/,
    statuses: among(413),
    wording: /context (?:length|window|size)|maximum context|too (?:long|large)|exceeds the model limit/i,
    vague: [400, 422],
    then: 'fail',
    remedy: 'Lower `maxTokens`, hold a shorter trial, or give the model a larger context (`num_ctx` in Ollama).',
  },
  rateLimit: {
    statuses: among(429),
    wording: /rate.?limit|too many requests|throttl/i,
    then: 'retry',
    crowded: true,
    remedy: 'Lower `concurrency` or raise `retries`.',
  },
  unreachable: {
    wording: /ECONNREFUSED|ENOTFOUND|bad port/,
    then: 'retry',
    remedy: "Check the server's address, that it is running, and any proxy variables.",
  },
  passing: {
    statuses: (status) => [408, 409, 424, 425, 498].includes(status) || (status >= 500 && status !== 501),
    wording:
      /fetch failed|terminated|socket|ECONN|EPIPE|EAI_AGAIN|time[d ]*out|overloaded|unavailable|try again|temporar/i,
    then: 'retry',
    remedy: TRY_LATER,
  },
  rejected: { statuses: () => true, then: 'fail', remedy: CHECK_SETTINGS },
} satisfies Record<string, FailureKind>;

/** For an error with no status, which fits none of the above. The first that fits holds. */
const WITHOUT_STATUS: FailureKind[] = [
  { codes: /^(?:invalid_request_error|INVALID_ARGUMENT)$/, then: 'fail', remedy: CHECK_SETTINGS },
  {
    codes: /^(?:Type|Reference|Syntax|Range)Error$/,
    wording: /\b(?:Type|Reference|Syntax|Range|Name|Key|Index|Value|Attribute|Import|ModuleNotFound)Error\b|ENOENT/,
    then: 'fail',
    remedy: "Correct the provider's code.",
  },
];
const OF_PROVIDER: FailureKind = { then: 'retry', mostRetries: 2, remedy: "Check the provider's code and settings." };

/** A failure in the words of a server, a provider or the network. */
export interface Complaint {
  from: 'server' | 'provider' | 'network';
  message: string;
  /** Absent if no HTTP error came back. */
  status?: number;
  /** Its names for the error. */
  codes?: string[];
  /** The field of the request that it blames. */
  param?: string;
  retryAfterMs?: number;
}

/** By code first, then by status, and by wording only where those say too little. */
export function failureKindOf({ from, message, status, codes = [] }: Complaint): FailureKind {
  const kinds: FailureKind[] = Object.values(FAILURE_KINDS);
  const byCode = (kind: FailureKind): boolean => codes.some((code) => kind.codes?.test(code));
  const byWording = (kind: FailureKind): boolean => kind.wording?.test(message) === true;
  const coded = kinds.find(byCode);
  if (coded) return coded;
  if (status !== undefined) {
    const refined = kinds.find((kind) => kind.vague?.includes(status) && byWording(kind));
    return refined ?? kinds.find((kind) => kind.statuses?.(status)) ?? FAILURE_KINDS.rejected;
  }
  const lasting = from === 'network' ? undefined : WITHOUT_STATUS.find((kind) => byCode(kind) || byWording(kind));
  return kinds.find(byWording) ?? lasting ?? (from === 'provider' ? OF_PROVIDER : FAILURE_KINDS.passing);
}

/** The names of the settings that ask for JSON. A bare "format" or "schema" is said of dates, keys and messages too. */
const JSON_MODE =
  /response.?format|output.?(?:format|config)|text.?format|structured.output|guided.(?:json|decoding)|grammar|json.mode|mime.?type|^invalid format|ChatRequest\.format|^format$/i;

/** What a server may reject, each with the words that its complaint holds. The first match is tried first. */
const REJECTIONS = {
  max_tokens: [/(?:unsupported|not supported).*max_completion_tokens|max_completion_tokens.*instead/is],
  temperature: [/temperature/i],
  seed: [/\b(?:random_)?seed\b/i],
  cache_control: [/cache.?(?:control|point)|prompt caching/i],
  system: [
    /system (?:role|message|prompt|instruction)|role.{0,40}'system'|developer instruction|roles must alternate/i,
  ],
  json_schema: [JSON_MODE, /(?:json|response).?schema/i],
  json_object: [JSON_MODE, /json.object/i],
};

export type Feature = keyof typeof REJECTIONS;

/** The features that a complaint names as the reason to reject a request, the likeliest first. */
export function featuresBlamed({ message, status, param = '' }: Complaint, kind: FailureKind): Feature[] {
  // Bedrock answers 403 to a cache mark that a model does not take.
  if (kind !== FAILURE_KINDS.rejected && !(status === 403 && /prompt caching/i.test(message))) return [];
  // A temperature out of range is the user's slip, and dropping it would hide that.
  const isOutOfRange = /maximum|range|between|less than|at most/i.test(message);
  const features = (Object.keys(REJECTIONS) as Feature[]).filter((each) => each !== 'temperature' || !isOutOfRange);
  return [param, message].flatMap((text) =>
    features.filter((each) => REJECTIONS[each].some((words) => words.test(text))),
  );
}
