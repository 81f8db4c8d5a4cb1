import type { JSX } from 'preact';
import type { ReplyView } from '../../../core/view/view.js';
import { causeText } from '../../report/wording.js';
import { Disclosure } from '../parts.js';
import { Highlighted } from '../search.js';
import { Words } from './words.js';

export function Reply({ reply, pattern }: { reply: ReplyView; pattern: RegExp | undefined }): JSX.Element {
  const { speaker, audience, decision, remark, text, notes = [], folded = [], missing } = reply;
  return (
    <div class={['reply', reply.private && 'private', reply.tested && 'tested'].filter(Boolean).join(' ')}>
      <h3>
        <bdi>
          <Highlighted text={speaker} pattern={pattern} />
        </bdi>
        {audience && `, ${audience}`}
      </h3>
      {decision !== undefined && (
        <p class="decision">
          <b dir="auto">
            <Highlighted text={decision} pattern={pattern} />
          </b>
          {remark && <span class="remark">{remark}</span>}
        </p>
      )}
      {text && <Words text={text} pattern={pattern} />}
      {notes.length > 0 && <p class="note">{notes.join(' · ')}</p>}
      {folded.map(({ title, text: words }) => (
        <Disclosure summary={title} open={pattern?.test(words)}>
          <Words text={words} pattern={pattern} />
        </Disclosure>
      ))}
      {missing && (
        <p class="missing">
          <b>Missing: {causeText(missing.cause)}.</b> <bdi>{missing.detail}</bdi>
        </p>
      )}
    </div>
  );
}
