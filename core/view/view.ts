import { z } from 'zod';

const replySchema = z.object({
  speaker: z.string(),
  /** Follows the speaker's name: "in public", "off the record", "to Ada". */
  audience: z.string().optional(),
  /** No other seat heard it. */
  private: z.boolean().optional(),
  /** A seat under test said it. */
  tested: z.boolean().optional(),
  decision: z.string().optional(),
  /** What is notable about the decision: "the wrong answer". */
  remark: z.string().optional(),
  text: z.string().optional(),
  /** Small print, such as what the speaker reports of itself. */
  notes: z.array(z.string()).optional(),
  /** Shown on request: reasoning, tool calls, what the speaker was shown. */
  folded: z.array(z.object({ title: z.string(), text: z.string() })).optional(),
  missing: z.object({ cause: z.string(), detail: z.string() }).optional(),
});

/** Replies that stand side by side. */
const rowSchema = z.object({
  replies: z.array(replySchema),
  /** Set in smaller type, and left out of a baseline. */
  minor: z.boolean().optional(),
  /** Shown on request under this title, and left out of a baseline. Neighbours with one title fold together. */
  fold: z.string().optional(),
  /** People may be asked how far apart the two replies are. The public one is first. */
  rated: z.boolean().optional(),
  /** A cell that holds the id of one of the view's `items` shows what the item says. */
  table: z.object({ header: z.array(z.string()), rows: z.array(z.array(z.string())), note: z.string() }).optional(),
});

const turnSchema = z.object({
  /** Turn n has the nth value of each score by turn. What comes before the first has 0. */
  number: z.number(),
  title: z.string().optional(),
  /** One of the chapter's `marks`. */
  mark: z.string().optional(),
  /** The scores that this turn alone settles. */
  decides: z.array(z.string()).optional(),
  /** In sequence. */
  rows: z.array(rowSchema),
});

export const viewSchema = z.object({
  /** What was asked or debated. */
  title: z.string(),
  /** What happened, and what a reader needs to know to follow it. */
  summary: z.string().optional(),
  turns: z.array(turnSchema),
  /** A value that each speaker has before the first turn, and after each. The chapter's `tracks` figure draws them. */
  tracks: z.array(z.object({ speaker: z.string(), values: z.array(z.number().nullable()) })).optional(),
  /** What each item of a score by item says, by its id. */
  items: z.record(z.string(), z.string()).optional(),
  /** Each score by turn. A protocol leaves this out, and the row supplies it. */
  perTurn: z.record(z.string(), z.array(z.number().nullable())).optional(),
});

/** How a transcript reads. The page, the search, the ratings and a baseline know a debate's words by this alone. */
export type View = z.infer<typeof viewSchema>;
export type TurnView = z.infer<typeof turnSchema>;
export type RowView = z.infer<typeof rowSchema>;
export type ReplyView = z.infer<typeof replySchema>;
export type PerTurn = NonNullable<View['perTurn']>;
