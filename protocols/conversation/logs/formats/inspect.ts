import { recordOf, recordsOf, wordIn } from '../fields.js';
import type { Format } from './format.js';

const ATTACHMENT = /"attachment:\/\/(\w+)"/g;

/** An eval log of Inspect, in its JSON form. The epochs of a sample are repeats of one case. */
export const inspect: Format = {
  names: ['inspect'],
  fits: (value) => Array.isArray(value.samples) && 'task' in recordOf(value.eval),
  read({ eval: run, samples }) {
    const { task, model } = recordOf(run);
    return recordsOf(samples).map((sample) => {
      const attachments = recordOf(sample.attachments);
      const whole = JSON.stringify(recordsOf(sample.messages)).replace(
        ATTACHMENT,
        (link, id: string) => JSON.stringify(attachments[id]) ?? link,
      );
      const failure = sample.error ? [{ role: 'assistant', error: true, content: '' }] : [];
      return {
        messages: [...(JSON.parse(whole) as unknown[]), ...failure],
        fields: {
          conversation: `${String(task)}/${wordIn(sample, ['id'])}`,
          model,
          claim: recordOf(sample.metadata).claim,
        },
      };
    });
  },
};
