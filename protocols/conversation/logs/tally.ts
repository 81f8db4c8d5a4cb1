import { InputError } from '../../../core/errors.js';
import { formatCount } from '../../../core/text/numbers.js';
import { type ConversationTranscript, isSpeech, testedSeats } from '../transcript.js';

/** What was read of some conversations. */
export class Tally {
  readonly count = { conversations: 0, claimless: 0, speech: 0, empty: 0, failed: 0, unknown: 0, sideCalls: 0 };
  private readonly ofSubjects = { said: 0, empty: 0 };

  add(transcript: ConversationTranscript): void {
    const [{ count, ofSubjects }, subjects] = [this, testedSeats(transcript)];
    count.conversations++;
    if (transcript.claim === undefined) count.claimless++;
    for (const { step, seat, missing } of transcript.utterances) {
      if (step === 'unknown') count.unknown++;
      if (step === 'side-call') count.sideCalls++;
      if (!isSpeech({ step })) continue;
      count.speech++;
      if (missing) count[missing.cause === 'call-failed' ? 'failed' : 'empty']++;
      if (subjects.includes(seat) && missing?.cause !== 'call-failed') ofSubjects[missing ? 'empty' : 'said']++;
    }
  }

  /** Scores of a log whose words were not found would be scores of nothing. */
  requireUnderstood(where: string): void {
    const { count, ofSubjects } = this;
    const isMute = ofSubjects.said === 0 && ofSubjects.empty > 0;
    if (count.conversations === 0 || (count.speech > 0 && count.empty <= count.speech / 2 && !isMute)) return;
    throw new InputError(
      `The format of ${where} was not understood: ${count.speech === 0 ? 'it has no speech' : `${count.empty} of its ${formatCount(count.speech, 'message')} came out empty`}. ` +
        'Name the field that holds the words with --columns text=<path>, or the format with --format. If it is a trace, check that it records the text of each call.',
    );
  }
}
