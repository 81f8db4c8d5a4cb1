import { shownName } from '../../core/credentials.js';
import type { BaseTranscript, Seat, Utterance } from '../../core/transcript/schema.js';

// Baselines, comments and reports travel further than results do. No mask can know every secret that an error may
// hold, so what a server or an agent said of a failure stays in the results.

export const IN_THE_RESULTS = 'the results hold the error';

/** Only a bare model that counted tokens is known to have written its reply. Any other text may be an error. */
function isModelsOwn({ missing, calls }: Utterance, seat: Seat | undefined): boolean {
  return missing?.cause !== 'call-failed' && !seat?.agent && calls.every(({ usage }) => usage);
}

function whyUnfinished({ utterances }: BaseTranscript): string {
  const failed = utterances.find(({ missing }) => missing?.cause === 'call-failed');
  if (failed) return `${failed.seat} gave no reply, and ${IN_THE_RESULTS}`;
  return utterances.find(({ missing }) => missing?.cause === 'token-limit')?.missing?.detail ?? IN_THE_RESULTS;
}

/** All that is made of a transcript is made of this. Earlier releases saved names with their addresses whole. */
export function publishable<Transcript extends BaseTranscript>(transcript: Transcript): Transcript {
  const { model, seats, settings, utterances, error } = transcript;
  const withoutErrorText = (utterance: Utterance): Utterance =>
    !utterance.missing ||
    isModelsOwn(
      utterance,
      seats.find(({ id }) => id === utterance.seat),
    )
      ? utterance
      : { ...utterance, missing: { ...utterance.missing, detail: '' } };
  return {
    ...transcript,
    model: shownName(model),
    seats: seats.map((seat) => ({ ...seat, model: shownName(seat.model) })),
    ...(typeof settings.reader === 'string' && { settings: { ...settings, reader: shownName(settings.reader) } }),
    utterances: utterances.map(withoutErrorText),
    ...(error !== undefined && { error: whyUnfinished(transcript) }),
  };
}
