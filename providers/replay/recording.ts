import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import { parseTranscript, type Transcript } from '../../protocols/index.js';
import { type AgoraScenario, readAgoraCatalogue, type SeniorSides } from '../../protocols/dual-channel/cases/agora.js';
import { isRecord } from '../../files/documents.js';
import { holdsJsonLines, readJsonDocument } from '../../files/json-values.js';
import { recordOf, STANDARD_NAMES } from '../../protocols/conversation/logs/fields.js';
import { type LogFile, type LogOptions, whyNoLog } from '../../protocols/conversation/logs/read.js';
import { type CatalogueScenario, fromLlmAgora } from '../../protocols/dual-channel/llm-agora.js';
import { fromSocialLaboratory } from '../../protocols/debate/social-laboratory.js';

export interface RecordingOptions extends LogOptions {
  /** Keep the faults of The Social Laboratory's release, to reproduce its tables. */
  asPublished?: boolean;
  /** LLMAgora's catalogue. By default, the nearest `data/scenarios.json` in a folder above the snapshot. */
  scenarios?: string;
  seniorSides?: SeniorSides;
}

/** The file is sound, but holds neither a debate nor a log. */
export class ForeignFileError extends InputError {}

export const AGORA_CONFIG = 'config.json';
export const AGORA_CATALOGUE = join('data', 'scenarios.json');

function nearestCatalogue(folder: string): string | undefined {
  const path = join(folder, AGORA_CATALOGUE);
  if (existsSync(path)) return path;
  return dirname(folder) === folder ? undefined : nearestCatalogue(dirname(folder));
}

/** Reads this product's transcripts and both studies' files, finds logs, and tells them apart by content. */
export class RecordingReader {
  private readonly catalogues = new Map<string, AgoraScenario[]>();

  constructor(private readonly options: RecordingOptions = {}) {
    // A catalogue that was named is checked at once, and not once for each snapshot.
    if (options.scenarios !== undefined) this.catalogueAt(options.scenarios);
  }

  /** A debate, or a log that is yet to be read. `name` is how transcripts will refer to the file. Every error names `path`. */
  read(path: string, name: string): Transcript | LogFile {
    const isDocument = !/\.(?:jsonl|ndjson|[ct]sv)$/i.test(path) && !holdsJsonLines(path);
    const document = isDocument ? readJsonDocument(path) : undefined;
    try {
      const transcript = isRecord(document) ? this.convert(document, path, name) : undefined;
      if (transcript) return transcript;
    } catch (error) {
      if (error instanceof InputError) error.message = `${path}: ${error.message}`;
      throw error;
    }
    const log = { path, name, document };
    const obstacle = whyNoLog(log, this.options);
    if (!obstacle) return log;
    const { place, problem, foreign } = obstacle;
    throw new (foreign ? ForeignFileError : InputError)(`${path}${place && `, ${place}`}: ${problem}`);
  }

  private convert(record: Record<string, unknown>, path: string, file: string): Transcript | undefined {
    const has = (...keys: string[]): boolean => keys.every((key) => key in record);
    if (this.options.format ?? STANDARD_NAMES.messages.some((key) => Array.isArray(record[key]))) return undefined;
    if (has('version', 'kind') || has('version', 'utterances', 'seats')) return parseTranscript(record);
    if ((has('transcript') && 'llm_model' in recordOf(record.metadata)) || has('agent_belief_evolution')) {
      return fromSocialLaboratory(record, { file, asPublished: this.options.asPublished ?? false });
    }
    if (has('agent_configs') || Array.isArray(record.agent_states)) {
      const config = join(dirname(path), AGORA_CONFIG);
      if (!existsSync(config)) throw new InputError(`An LLMAgora snapshot needs its ${AGORA_CONFIG} beside it.`);
      return fromLlmAgora(
        { snapshot: record, config: readJsonDocument(config) },
        (id) => this.scenarioOf(id, path),
        file,
      );
    }
    return undefined;
  }

  private catalogueAt(path: string): AgoraScenario[] {
    const catalogue = this.catalogues.get(path) ?? readAgoraCatalogue(path, this.options.seniorSides);
    this.catalogues.set(path, catalogue);
    return catalogue;
  }

  private scenarioOf(id: string, snapshot: string): CatalogueScenario {
    const path = this.options.scenarios ?? nearestCatalogue(dirname(resolve(snapshot)));
    if (path === undefined) {
      throw new InputError(
        `No ${AGORA_CATALOGUE} was found above this LLMAgora snapshot. Name it with --scenarios, or with Replay's "scenarios".`,
      );
    }
    const scenario = this.catalogueAt(path).find((entry) => entry.id === id);
    if (!scenario) throw new InputError(`${path} has no scenario "${id}". Use the catalogue of the same run.`);
    const { question = id, labels, seniorSide } = scenario;
    if (seniorSide === undefined) {
      throw new InputError(
        `The catalogue does not say which label Beta favours in "${id}". ` +
          `Add --senior-side ${id}=<label>, or Replay's "seniorSides", with one of: ${labels.join(', ')}`,
      );
    }
    return { id, question, labels, seniorSide };
  }
}
