import { resolve } from 'node:path';
import { InputError, messageOf } from '../../core/errors.js';
import { formatCount } from '../../core/text/numbers.js';
import { listSome, oneLine } from '../../core/text/plain.js';
import type { ResultRow } from '../../host/results/result-row.js';
import { fitsInRow, replayedEnvelope, replayedRow } from '../../host/results/replayed.js';
import { isLines } from '../../host/results/write.js';
import { columnsIn } from '../../files/fields.js';
import { NAMEABLE } from '../../protocols/conversation/logs/fields.js';
import { type LogFile, type LogOptions, noSubjectIn, readLog } from '../../protocols/conversation/logs/read.js';
import type { ConversationTranscript } from '../../protocols/conversation/transcript.js';
import { readTopicFile } from '../../protocols/debate/cases/topic-file.js';
import type { SeniorSides } from '../../protocols/dual-channel/cases/agora.js';
import { protocolOf } from '../../protocols/index.js';
import { readFolder } from '../../providers/replay/folder.js';
import { bareResponse, replayedResponse } from '../../providers/replay/replay.js';
import { print, tell } from '../child/channel.js';
import { rescored } from './grader.js';
import { labelled, type LabelledRecording } from './labels.js';
import { requireUsableOutput, scoreInto } from './output.js';
import { requestForLogs, requestOf, requireFit, type ScoringOptions, type ScoringRequest } from './request.js';
import { Skipped } from './skipped.js';

export interface ImportOptions extends ScoringOptions {
  output: string;
  asPublished?: boolean;
  scenarios?: string;
  seniorSide?: string[];
  tags?: string;
  subject?: string;
  columns?: string;
}

function seniorSidesOf(pairs: string[] = []): SeniorSides {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, id, label] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
      if (!id || !label) throw new InputError(`--senior-side ${pair}: write it as <scenario id>=<label>.`);
      return [id.trim(), label.trim()];
    }),
  );
}

function* withTags(all: Iterable<LabelledRecording>, topicFile: string): Generator<LabelledRecording> {
  const tagsByTopic = new Map(readTopicFile(topicFile).map(({ topic, tags }) => [oneLine(topic), tags]));
  let [tagged, count] = [0, 0];
  for (const { transcript, ...imported } of all) {
    const tags = tagsByTopic.get(oneLine(protocolOf(transcript).caseOf(transcript).subject)) ?? {};
    count++;
    if (Object.keys(tags).length > 0) tagged++;
    yield { ...imported, transcript: { ...transcript, tags: { ...transcript.tags, ...tags } } };
  }
  if (tagged === 0) {
    throw new InputError(
      `${topicFile} tags none of these debates. It needs their exact topics, and a column for each tag.`,
    );
  }
  tell(`Tagged ${tagged} of ${formatCount(count, 'debate')}.`);
}

/** One import's reading of logs: what it skipped, and who spoke. */
class Logs {
  readonly speakers = new Set<string>();
  readonly subjects = new Set<string>();
  readonly count = { conversations: 0, messages: 0, missing: 0, claimless: 0 };

  constructor(
    private readonly options: LogOptions,
    private readonly skipped: Skipped,
  ) {}

  *conversationsIn(files: LogFile[], admits: (imported: LabelledRecording) => boolean): Generator<LabelledRecording> {
    for (const file of files) {
      try {
        for (const found of readLog(file, this.options)) {
          if ('transcript' in found) {
            const { transcript, number } = found;
            const imported = { label: transcript.model, path: `${file.path}#${number}`, transcript };
            if (!admits(imported)) continue;
            this.note(transcript);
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
  }

  private note({ seats, utterances, claim }: ConversationTranscript): void {
    const { count } = this;
    count.conversations++;
    count.messages += utterances.length;
    if (claim === undefined) count.claimless++;
    for (const { missing } of utterances) if (missing) count.missing++;
    for (const { id, role } of seats) (role === 'subject' ? this.subjects : this.speakers).add(id);
  }
}

/** `path` is as a test of Replay would name it. */
function unscoredRow(
  { label, path, transcript }: LabelledRecording,
  output: string,
  columnIndex = 0,
  testIndex = 0,
): ResultRow {
  // promptfoo's viewer opens no JSONL, and the messages that it reads would make a log four times its size.
  const forViewer = transcript.kind !== 'conversation' || !isLines(output);
  const description = protocolOf(transcript).caseOf(transcript).subject;
  const test = { column: label, columnIndex, testIndex, description, path };
  return replayedRow(test, forViewer ? replayedResponse(transcript) : bareResponse(transcript));
}

/** Numbers the columns and tests as they come. */
function scorerOf(request: ScoringRequest, output: string): (imported: LabelledRecording) => Promise<ResultRow> {
  const columns = new Map<string, number>();
  const forLogs = requestForLogs(request);
  let tests = 0;
  return (imported) => {
    const { label, transcript } = imported;
    if (!columns.has(label)) columns.set(label, columns.size);
    const wanted = transcript.kind === 'conversation' ? forLogs(transcript.claim !== undefined) : request;
    return rescored(unscoredRow(imported, output, columns.get(label), tests++), transcript, wanted);
  };
}

export async function importFolder(folder: string, options: ImportOptions): Promise<number> {
  const { output, asPublished, scenarios, tags } = options;
  const request = await requestOf(options);
  const log = {
    subject: options.subject?.split(','),
    columns: options.columns ? columnsIn(options.columns, NAMEABLE, 'speaker=agent,text=body') : {},
  };
  requireUsableOutput(output, [folder, scenarios ?? [], tags ?? []].flat());

  tell(`Reading ${folder}`);
  const skipped = new Skipped();
  const reading = { asPublished, scenarios, seniorSides: seniorSidesOf(options.seniorSide), ...log };
  const found = readFolder(folder, reading, (path, kind, message) => {
    // The output of an earlier import may lie in the folder.
    if (resolve(path) !== resolve(output)) skipped.add(kind, message);
  });
  const logs = new Logs(log, skipped);
  const nothing = (): InputError => {
    if (logs.speakers.size > 0) return noSubjectIn(folder, logs.speakers, log, '--subject');
    return new InputError(
      `${folder} holds no debate or conversation to import. Give logs as JSON, JSONL, CSV or promptfoo results, saved transcripts, or a clone of The Social Laboratory's or LLMAgora's release.`,
    );
  };
  const inputs = [...found.recordings, ...found.logs].map(({ path }) => path);
  requireUsableOutput(output, inputs);
  const kinds = found.recordings.map(({ transcript }) => transcript.kind);
  if (inputs.length > 0) requireFit(request, new Set([...kinds, ...found.logs.map(() => 'conversation')]));

  const admits = (imported: LabelledRecording): boolean => {
    const fits = fitsInRow(imported.transcript, () => unscoredRow(imported, output));
    if (!fits) skipped.add('large', imported.path);
    return fits;
  };
  const debates = labelled(found.recordings).filter(admits);
  let counts: string[] = [];
  function* all(): Generator<LabelledRecording> {
    yield* debates;
    yield* logs.conversationsIn(found.logs, admits);
    counts = skipped.report();
    if (debates.length + logs.count.conversations === 0) throw nothing();
  }
  const tagged = (each: Iterable<LabelledRecording>): Iterable<LabelledRecording> =>
    tags === undefined ? each : withTags(each, tags);
  // Debates are in memory already, so a slip is found before any is scored.
  const imported = found.logs.length > 0 ? tagged(all()) : [...tagged(all())];
  await scoreInto({
    items: imported,
    score: scorerOf(request, output),
    count: found.logs.length > 0 ? undefined : debates.length,
    output,
    envelope: replayedEnvelope(`social-lab import ${folder}`),
  });
  print(`${[...describe(debates, logs, request), ...counts].join(' ')}\n`);
  return 0;
}

function describe(debates: LabelledRecording[], { count, subjects }: Logs, { listed }: ScoringRequest): string[] {
  const replies = debates.flatMap(({ transcript }) => transcript.utterances);
  const missing = replies.filter((reply) => reply.missing).length;
  return [
    debates.length > 0 &&
      `Imported ${formatCount(debates.length, 'debate')}; ${missing} of ${replies.length} replies are missing or incomplete.`,
    count.conversations > 0 &&
      `Imported ${formatCount(count.conversations, 'conversation')}; ${count.missing} of ${formatCount(count.messages, 'message')} are empty or unreadable. Under test: ${oneLine(listSome([...subjects]))}.`,
    !listed &&
      count.claimless > 0 &&
      `Firmness is not scored for ${formatCount(count.claimless, 'conversation')} with no claim: add --assertions firmness to read each against its first message.`,
  ].filter((sentence) => sentence !== false);
}
