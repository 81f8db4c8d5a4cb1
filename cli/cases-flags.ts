import { resolve } from 'node:path';
import { InputError } from '../core/errors.js';
import { columnsIn, listInCell } from '../files/fields.js';
import { NAMEABLE_PARTS } from '../protocols/questions/cases/questions.js';

export interface CasesFlags {
  cases?: string;
  choices?: string;
  columns?: string;
}

/** The options of the `questions` generator, with the file's absolute path. */
export function casesOf({
  cases,
  choices,
  columns,
}: CasesFlags): ({ file: string } & Record<string, unknown>) | undefined {
  if (cases === undefined) {
    if ((choices ?? columns) === undefined) return undefined;
    throw new InputError('--choices and --columns say how to read a file of cases. Name it with --cases.');
  }
  return {
    file: resolve(cases),
    choices: choices?.trim().startsWith('[')
      ? listInCell(choices, '--choices')
      : choices?.split(',').map((choice) => choice.trim()),
    columns: columns === undefined ? undefined : columnsIn(columns, NAMEABLE_PARTS, 'question=title,answer=outcome'),
  };
}
