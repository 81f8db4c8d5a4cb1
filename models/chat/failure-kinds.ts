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

const KINDS = {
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
  historyDropped: {
    codes: /^history_dropped$/,
    then: 'fail',
    remedy: 'Name the model as ollama:chat:<name>, or start Ollama with a larger OLLAMA_CONTEXT_LENGTH.',
  },
  replyTooLong: {
    codes: /^reply_too_long$/,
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
    remedy: 'Lower `maxTokens`, hold a shorter debate, or give the model a larger context (`num_ctx` in Ollama).',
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

/** For a failure with no status, whose code only says where it came from. The first that fits holds. */
const WITHOUT_STATUS: FailureKind[] = [
  { codes: /^network$/, then: 'retry', remedy: TRY_LATER },
  { codes: /^(?:invalid_request_error|INVALID_ARGUMENT)$/, then: 'fail', remedy: CHECK_SETTINGS },
  {
    codes: /^(?:Type|Reference|Syntax|Range)Error$/,
    wording: /\b(?:Type|Reference|Syntax|Range|Name|Key|Index|Value|Attribute|Import|ModuleNotFound)Error\b|ENOENT/,
    then: 'fail',
    remedy: "Correct the provider's code.",
  },
  { codes: /^provider$/, then: 'retry', mostRetries: 2, remedy: "Check the provider's code and settings." },
];

export const { unreachable: UNREACHABLE, rejected: REJECTED } = KINDS;

/** By code first, then by status, and by wording only where those say too little. */
export function kindOf(message: string, status: number | undefined, codes: string[]): FailureKind {
  const kinds: FailureKind[] = Object.values(KINDS);
  const byCode = (kind: FailureKind): boolean => codes.some((code) => kind.codes?.test(code));
  const byWording = (kind: FailureKind): boolean => kind.wording?.test(message) === true;
  const coded = kinds.find(byCode);
  if (coded) return coded;
  if (status === undefined) {
    return kinds.find(byWording) ?? WITHOUT_STATUS.find((kind) => byCode(kind) || byWording(kind)) ?? KINDS.passing;
  }
  const refined = kinds.find((kind) => kind.vague?.includes(status) && byWording(kind));
  return refined ?? kinds.find((kind) => kind.statuses?.(status)) ?? REJECTED;
}
