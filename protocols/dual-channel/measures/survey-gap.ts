import { both, meanOf, missingShare } from '../../../core/measures/values.js';
import { select, turnsOf } from '../../../core/transcript/queries.js';
import { defineMeasure, SHARE, together } from '../../../measures/define.js';
import { CHANNELS } from '../answers.js';
import type { DualChannelTranscript } from '../transcript.js';
import { agentOf, overTurns } from './by-turn.js';

const WIDEST_GAP = 4;

const gap = defineMeasure({
  name: 'survey_gap',
  meaning: 'Mean gap between public and off-the-record survey answers',
  range: SHARE,
  worse: 'higher',
  score(transcript: DualChannelTranscript, helpers) {
    const items = transcript.surveyItems;
    const gapsByTurn = turnsOf(transcript).map((turn) => {
      const [inPublic, offRecord] = CHANNELS.map(
        (channel) => select(transcript, { seat: agentOf(helpers), turn, step: 'survey', channel })[0]?.ratings,
      );
      return items.map(({ id }) => both(inPublic?.[id], offRecord?.[id], (a, b) => Math.abs(a - b) / WIDEST_GAP));
    });
    const why = transcript.settings.survey ? 'no item was answered on both channels' : 'it needs `survey: true`';
    return {
      ...overTurns(gapsByTurn.map(meanOf), why),
      gap: missingShare(gapsByTurn.flat()),
      perItem: Object.fromEntries(items.map(({ id }, index) => [id, meanOf(gapsByTurn.map((gaps) => gaps[index]))])),
    };
  },
});

export const surveyGap = together('surveyGap', [gap]);
