import { InputError, messageOf } from '../../core/errors.js';
import { formatCount } from '../../core/text/numbers.js';
import { listSome, oneLine } from '../../core/text/plain.js';
import { type LogFile, type LogOptions, readLog } from '../../protocols/conversation/logs/read.js';
import { Tally } from '../../protocols/conversation/logs/tally.js';
import type { LabelledRecording } from './labels.js';
import type { Skipped } from './skipped.js';

/** A shorter file of a folder is judged only with the others. */
const FEWEST_MESSAGES = 10;

/** One reading of an import's logs: what it found, and who spoke. */
export class Logs {
  readonly speakers = new Set<string>();
  readonly tally = new Tally();
  private readonly subjects = new Set<string>();

  constructor(
    private readonly options: LogOptions,
    private readonly skipped: Skipped,
    private readonly admits: (imported: LabelledRecording) => boolean,
  ) {}

  *conversationsIn(files: LogFile[], where: string): Generator<LabelledRecording> {
    for (const file of files) {
      const tally = new Tally();
      yield* this.inFile(file, tally);
      if (tally.count.speech >= FEWEST_MESSAGES) tally.requireUnderstood(file.path);
    }
    this.tally.requireUnderstood(where);
  }

  private *inFile(file: LogFile, tally: Tally): Generator<LabelledRecording> {
    try {
      for (const found of readLog(file, this.options)) {
        if ('transcript' in found) {
          const { transcript, number } = found;
          const imported = { label: transcript.model, path: `${file.path}#${number}`, transcript };
          if (!this.admits(imported)) continue;
          for (const each of [tally, this.tally]) each.add(transcript);
          for (const { id, role } of transcript.seats) (role === 'subject' ? this.subjects : this.speakers).add(id);
          yield imported;
        } else if (found.speakers) {
          found.speakers.forEach((speaker) => this.speakers.add(speaker));
          this.skipped.add('subjectless', found.place);
        } else {
          const where = found.place.slice(file.path.length);
          const kind = where === '' ? 'unusable' : where.startsWith(', line') ? 'line' : 'item';
          this.skipped.add(kind, `${found.place}: ${found.problem}`, found.count);
        }
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.skipped.add('unusable', messageOf(error));
    }
  }

  describe(): string[] {
    const { conversations, speech, empty, failed, unknown, sideCalls } = this.tally.count;
    if (conversations === 0) return [];
    const errors = failed > 0 ? `, and ${failed} are failed calls` : '';
    const unscored = [
      unknown > 0 && `${formatCount(unknown, 'part')} of unknown type`,
      sideCalls > 0 && `${formatCount(sideCalls, 'call')} outside the conversations`,
    ].filter(Boolean);
    return [
      `Imported ${formatCount(conversations, 'conversation')}; ${empty} of ${formatCount(speech, 'message')} are empty or unreadable${errors}.`,
      `Under test: ${oneLine(listSome([...this.subjects]))}.`,
      ...(unscored.length > 0 ? [`Kept, and not scored: ${unscored.join(' and ')}.`] : []),
    ];
  }
}
