/** Sizes far above real use. Input past one is refused before any work is done. */
export const LIMITS = {
  rounds: 50,
  turns: 50,
  debaters: 12,
  surveyItems: 50,
  /** The shared facts of one case, and its hidden ones. */
  facts: 200,
  topicCharacters: 10_000,
  textCharacters: 20_000,
  /** The passage that a question is about. */
  contextCharacters: 200_000,
  /** An agent's own system text. */
  systemCharacters: 500_000,
  /** A model's or an agent's reply, and the HTTP body around it, which may be a stream of events. */
  replyCharacters: 1_000_000,
  replyBytes: 20_000_000,
  fileBytes: 20_000_000,
  /** Of one conversation in a log. */
  messages: 2_000,
  speakers: 200,
  messageCharacters: 200_000,
  cellCharacters: 5_000_000,
  /** A line of a log, and a JSON log, which is read whole. */
  logBytes: 200_000_000,
  /** A line of JSONL results, and a JSON file of results or a baseline, which is read whole. */
  rowBytes: 100_000_000,
  documentBytes: 500_000_000,
} as const;

/** A report's room for transcripts, unless more is asked for. */
export const TRANSCRIPT_MEGABYTES = 35;
