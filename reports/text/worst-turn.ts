import type { MovedCase } from '../../analysis/gate/result.js';
import { mainReplies } from '../../core/view/compare.js';
import type { ReplyView, View } from '../../core/view/view.js';
import { say } from '../report/sentence.js';
import { caseName } from '../report/wording.js';
import { type Document, label, list, paragraph } from './document.js';

/** "Ada, in public: [HOLD] It is too early." */
export function replyLine({ speaker, audience, decision, remark, text, missing }: ReplyView): string {
  const said = [
    decision && `[${[decision, remark].filter(Boolean).join(', ')}]`,
    text,
    missing && `(no usable reply: ${missing.cause})`,
  ];
  return `${[speaker, audience].filter(Boolean).join(', ')}: ${said.filter(Boolean).join(' ')}`;
}

/** The turn in which a case worsened most, as it was and as it is. */
export function worstTurnBlocks(worst: MovedCase): Document {
  const turnIn = (view?: View): View['turns'] => view?.turns.filter(({ number }) => number === worst.turn) ?? [];
  const side = (name: string, view?: View): Document => {
    const replies = turnIn(view).flatMap(mainReplies);
    return [replies.length > 0 && paragraph(name), list(replies.map((reply) => ({ quote: replyLine(reply) })))];
  };
  const place = turnIn(worst.after)[0]?.title ?? `Turn ${worst.turn}`;
  return [
    label(say`Worst for ${worst.metric}: ${{ name: place }} of ${{ name: caseName(worst) }}`),
    ...side('Before, as it typically went:', worst.before),
    ...side('Now, at its worst:', worst.after),
  ];
}
