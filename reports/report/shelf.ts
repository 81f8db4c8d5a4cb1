import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DebateRecord } from './data.js';
import { scriptJson } from './html.js';

/** A record's place on the shelf. */
export interface ShelfPlace {
  position: number;
  length: number;
}

/** Which transcripts a report needs is known only once all are read, so they wait in a file and not in memory. */
export class Shelf {
  private readonly file: number;
  private size = 0;

  constructor() {
    const path = join(tmpdir(), `social-lab-${randomUUID()}`);
    this.file = openSync(path, 'wx+', 0o600);
    // The file lasts while it is open, and nothing is left of it however the process ends.
    unlinkSync(path);
  }

  add(record: DebateRecord): ShelfPlace {
    const json = Buffer.from(scriptJson(record));
    writeFileSync(this.file, json);
    this.size += json.length;
    return { position: this.size - json.length, length: json.length };
  }

  /** The record as JSON that can stand in the page. */
  take({ position, length }: ShelfPlace): Buffer {
    const json = Buffer.allocUnsafe(length);
    readSync(this.file, json, 0, length, position);
    return json;
  }

  close(): void {
    closeSync(this.file);
  }
}
