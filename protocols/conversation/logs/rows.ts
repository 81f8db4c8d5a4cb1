import { groupBy } from '../../../core/stats/group-by.js';
import { isRecord } from '../../../files/documents.js';
import type { FieldValues } from '../../../files/fields.js';
import type { Logged, LogReading } from './conversation.js';
import { type LogNames, namedFields, wordIn } from './fields.js';
import { failuresIn, hasAssistantRole } from './message.js';

const ID_LIKE = /(?:id|key|ref|no|number)$/;
/** These may be shared by a question and its reply. */
const OF_ONE_TURN = /turn|round|step|message|msg|request|exchange|run|trace|parent/;

function isOfSubject(row: FieldValues, { names, isSubject }: LogReading): boolean {
  return isSubject(wordIn(row, names.speaker) ?? '', hasAssistantRole(row, names));
}

/** A cell that a conversation's rows agree on is a field of the conversation. Blank cells say nothing. */
function joined(rows: FieldValues[], reading: LogReading): Logged {
  const { names } = reading;
  const valuesIn = (some: FieldValues[], field: string): string[] => [
    ...new Set(
      some.flatMap((row) => (typeof row[field] === 'boolean' ? `${row[field]}` : (wordIn(row, [field]) ?? []))),
    ),
  ];
  const fields: FieldValues = {};
  for (const field of new Set(rows.flatMap((row) => Object.keys(row)))) {
    if (names.speaker.includes(field) || names.text.includes(field)) continue;
    const values = valuesIn(rows, field);
    if (values.length === 1) fields[field] = values[0];
    else if (values.length > 1 && names.model.includes(field)) {
      const own = rows.filter((row) => isOfSubject(row, reading));
      fields[field] = valuesIn(own, field).join(' + ');
    }
  }
  // A failure that every speaker's rows state is the conversation's, and no call's.
  const shared = failuresIn(rows[0] ?? {}).filter((name) => rows.every((row) => row[name] === rows[0]?.[name]));
  const cleared = Object.fromEntries(shared.map((name) => [name, undefined]));
  return {
    messages: shared.length > 0 && rows.length > 1 ? rows.map((row) => ({ ...row, ...cleared })) : rows,
    fields,
    ofRows: true,
  };
}

/** Two models may each have a conversation of one name: the subject's rows then differ in their model. */
function splitByModel(rows: FieldValues[], reading: LogReading): FieldValues[][] {
  const modelOf = (row: FieldValues): string | undefined => wordIn(row, reading.names.model);
  const models = [...new Set(rows.map(modelOf))];
  const groups = models.map((model) => rows.filter((row) => modelOf(row) === model));
  const isWhole = (group: FieldValues[]): boolean => new Set(group.map((row) => isOfSubject(row, reading))).size === 2;
  return models.length > 1 && !models.includes(undefined) && groups.every(isWhole) ? groups : [rows];
}

export function conversationsOfRows(rows: FieldValues[], reading: LogReading): Logged[] {
  return splitByModel(rows, reading).map((some) => joined(some, reading));
}

/** Why messages that name no conversation may still be several: some id parts them into whole exchanges. */
export function whyNotOne(messages: unknown[], names: LogNames): string | undefined {
  if (names.own.includes('conversation')) return undefined;
  const rows = messages.filter(isRecord).map((row) => namedFields(row, names));
  const field = Object.keys(rows[0] ?? {}).find((name) => {
    if (!ID_LIKE.test(name) || OF_ONE_TURN.test(name)) return false;
    const groups = groupBy(rows, (row) => wordIn(row, [name]));
    const whole = [...groups.values()].filter(
      (group) => new Set(group.map((row) => wordIn(row, names.speaker))).size > 1,
    );
    return !groups.has(undefined) && whole.length > Math.max(1, groups.size / 2);
  });
  return (
    field &&
    `its messages differ in "${field}". Give --columns conversation=${field} if that tells conversations apart, or conversation=none.`
  );
}
