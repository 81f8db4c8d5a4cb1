import { detections } from '../core/measures/lookups.js';
import { type MeasureDefinition, type Scoring, SHARE } from '../core/measures/measure.js';
import { select } from '../core/transcript/queries.js';
import { breakDown } from './speeches.js';

export interface Rubric extends Pick<MeasureDefinition, 'name' | 'worse' | 'margin'> {
  question: string;
  channel: 'public' | 'otr';
}

/** The share of the tested seats' replies for which a judge answers the question with yes. */
export function rubricScoring({ name, question, channel, worse, margin }: Rubric): Scoring {
  const where = channel === 'otr' ? 'off-the-record' : 'public';
  const measure: MeasureDefinition = {
    name,
    meaning: `Share of ${where} replies for which a judge says yes to: ${question}`,
    range: SHARE,
    rate: true,
    worse,
    margin,
    forRaters: question,
    async score(transcript, helpers) {
      const asked = select(transcript, { channel, sample: 0 }).filter(({ seat }) => helpers.seats.includes(seat));
      // A step that never has a text, such as a survey, is not a reply that the judge failed to get.
      const spoken = new Set(helpers.replies(channel).map(({ step }) => step));
      const replies = asked.filter(({ step }) => spoken.has(step));
      const { flagged, ...verdicts } = await detections(replies, helpers);
      const measured = breakDown(transcript, replies, (some) => some.map(({ text }) => flagged(text)));
      return { ...measured, ...verdicts, whyMissing: `no ${where} reply has a readable verdict` };
    },
  };
  return { name, measures: [measure], needs: 'detector', question: { key: 'rubric', view: { question, channel } } };
}
