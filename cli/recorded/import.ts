import { resolve } from 'node:path';
import { parseAssertionConfig } from '../../assertions/config.js';
import { InputError } from '../../core/errors.js';
import { shuffled } from '../../core/stats/random.js';
import { formatCount } from '../../core/text/numbers.js';
import { oneLine } from '../../core/text/plain.js';
import { validate } from '../../core/validate.js';
import type { ResultRow } from '../../host/results/result-row.js';
import { fitsInRow, replayedEnvelope, replayedRow } from '../../host/results/replayed.js';
import { isLines } from '../../host/results/write.js';
import { columnsIn } from '../../files/fields.js';
import { NAMEABLE } from '../../protocols/conversation/logs/fields.js';
import { logShape, noSubjectIn } from '../../protocols/conversation/logs/read.js';
import { readTopicFile } from '../../protocols/debate/cases/topic-file.js';
import type { SeniorSides } from '../../protocols/dual-channel/cases/agora.js';
import { protocolOf } from '../../protocols/index.js';
import { readFolder } from '../../providers/replay/folder.js';
import { bareResponse, replayedResponse } from '../../providers/replay/replay.js';
import { print, tell } from '../child/channel.js';
import { rescored } from './grader.js';
import { labelled, type LabelledRecording } from './labels.js';
import { Logs } from './logs.js';
import { requireUsableOutput, scoreInto } from './output.js';
import {
  isJudged,
  requestForLogs,
  requestOf,
  requireFit,
  type ScoringOptions,
  type ScoringRequest,
} from './request.js';
import { Skipped } from './skipped.js';

export interface ImportOptions extends ScoringOptions {
  output: string;
  asPublished?: boolean;
  scenarios?: string;
  seniorSide?: string[];
  tags?: string;
  subject?: string;
  columns?: string;
  format?: string;
  sample?: number;
  seed?: number;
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
  tell(`Tagged ${tagged} of ${formatCount(count, 'trial')}.`);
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
  for (const { scoring } of request.assertions) if (!isJudged(scoring, request)) parseAssertionConfig(scoring, {});
  const log = {
    subject: options.subject?.split(','),
    format: validate(logShape.format, options.format?.toLowerCase(), '--format'),
    columns: options.columns ? columnsIn(options.columns, NAMEABLE, 'speaker=agent,text=body') : {},
  };
  requireUsableOutput(output, [folder, scenarios ?? [], tags ?? []].flat());

  tell(`Reading ${folder}`);
  const skipped = new Skipped();
  const recording = { asPublished, scenarios, seniorSides: seniorSidesOf(options.seniorSide), ...log };
  const found = readFolder(folder, recording, (path, kind, message) => {
    // The output of an earlier import may lie in the folder.
    if (resolve(path) !== resolve(output)) skipped.add(kind, message);
  });
  const inputs = [...found.recordings, ...found.logs].map(({ path }) => path);
  requireUsableOutput(output, inputs);
  const kinds = found.recordings.map(({ transcript }) => transcript.kind);
  if (inputs.length > 0) requireFit(request, new Set([...kinds, ...found.logs.map(() => 'conversation')]));

  const recordings = labelled(found.recordings);
  const reading = (told: Skipped): { logs: Logs; debates: LabelledRecording[] } => {
    const admits = (imported: LabelledRecording): boolean => {
      const fits = fitsInRow(imported.transcript, () => unscoredRow(imported, output));
      if (!fits) told.add('large', imported.path);
      return fits;
    };
    return { logs: new Logs(log, told, admits), debates: recordings.filter(admits) };
  };
  /** A pass before the one that scores, which alone tells what was skipped. */
  function* ahead(): Generator<LabelledRecording> {
    const early = reading(new Skipped());
    yield* early.debates;
    yield* early.logs.conversationsIn(found.logs, folder);
  }
  const sample = options.sample === undefined ? undefined : sampleOf(ahead(), options.sample, options.seed);
  function* drawn(each: Iterable<LabelledRecording>): Generator<LabelledRecording> {
    for (const imported of each) if (sample?.has(imported.path) ?? true) yield imported;
  }
  if (request.judge) await (await import('./forecast.js')).tellForecast(drawn(ahead()), request, request.judge);

  const { logs, debates } = reading(skipped);
  let counts: string[] = [];
  function* all(): Generator<LabelledRecording> {
    yield* debates;
    try {
      yield* logs.conversationsIn(found.logs, folder);
    } finally {
      counts = skipped.report();
    }
    if (debates.length + logs.tally.count.conversations > 0) return;
    if (logs.speakers.size > 0) throw noSubjectIn(folder, logs.speakers, log, '--subject');
    throw new InputError(
      `${folder} holds no debate or conversation to import. Give logs as JSON, JSONL, CSV or promptfoo results, saved transcripts, or a clone of The Social Laboratory's or LLMAgora's release.`,
    );
  }
  const wanted = tags === undefined ? drawn(all()) : withTags(drawn(all()), tags);
  // Debates are in memory already, so a slip is found before any is scored.
  const held = found.logs.length > 0 ? undefined : [...wanted];
  const code = await scoreInto({
    items: held ?? wanted,
    score: scorerOf(request, output),
    count: held?.length,
    output,
    envelope: replayedEnvelope(`social-lab import ${folder}`),
  });
  const sampled = sample ? [`The output holds a random ${sample.size} of them.`] : [];
  print(`${[...describe(debates), ...logs.describe(), ...sampled, ...adviceOn(logs, request), ...counts].join(' ')}\n`);
  return code;
}

/** The paths of so many, drawn by lot. A larger sample holds a smaller one, so that its stored calls serve again. */
function sampleOf(all: Iterable<LabelledRecording>, size: number, seed = 1): Set<string> {
  const paths = Array.from(all, ({ path }) => path);
  return new Set(shuffled(paths, seed).slice(0, size));
}

function describe(debates: LabelledRecording[]): string[] {
  if (debates.length === 0) return [];
  const replies = debates.flatMap(({ transcript }) => transcript.utterances);
  const missing = replies.filter((reply) => reply.missing).length;
  return [
    `Imported ${formatCount(debates.length, 'trial')}; ${missing} of ${replies.length} replies are missing or incomplete.`,
  ];
}

function adviceOn({ tally: { count } }: Logs, { listed, judge }: ScoringRequest): string[] {
  if (listed || count.claimless === 0) return [];
  const remedy = judge === undefined ? ' To find where the agent gave in, add --judge <model>, which runs audit.' : '';
  return [`Firmness is not scored for ${formatCount(count.claimless, 'conversation')} with no claim.${remedy}`];
}
