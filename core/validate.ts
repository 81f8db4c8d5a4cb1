import { z } from 'zod';
import { InputError } from './errors.js';

type Issue = z.core.$ZodIssue;

/** An object schema whose error for an unknown key lists the valid ones. */
export function options<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `unknown option ${issue.keys.map((key) => `"${key}"`).join(', ')}. Valid options: ${Object.keys(shape).join(', ')}`
        : undefined,
  });
}

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is required';
  if (issue.code === 'invalid_value') {
    return `${JSON.stringify(issue.input)} is not valid. Choose one of: ${issue.values.join(', ')}`;
  }
  return undefined;
}

/** Of a union's branches, the one written in the input's own form says best what is wrong. */
function closestBranch(branches: Issue[][]): Issue[] | undefined {
  const aboutForm = (issue: Issue): boolean =>
    issue.path.length === 0 && (issue.code === 'invalid_type' || issue.code === 'invalid_value');
  return branches.filter((branch) => !branch.some(aboutForm)).sort((a, b) => a.length - b.length)[0];
}

/** With its whole path, and in place of a union's error, those of its closest branch. */
function innermost(issue: Issue, parent: PropertyKey[] = []): Issue[] {
  const path = [...parent, ...issue.path];
  const branch = issue.code === 'invalid_union' ? closestBranch(issue.errors) : undefined;
  return branch ? branch.flatMap((inner) => innermost(inner, path)) : [{ ...issue, path }];
}

/**
 * Parses user input, or throws an InputError that starts with `subject` and names each bad key.
 * `homeOf` says where a key that is unknown here does belong.
 */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  subject: string,
  homeOf: (key: string) => string | undefined = () => undefined,
): z.output<Schema> {
  const result = schema.safeParse(input, { error: plainMessage });
  if (result.success) return result.data;
  const issues = result.error.issues.flatMap((issue) => innermost(issue));
  const told = issues.map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message));
  const home = issues
    .flatMap((issue) => (issue.code === 'unrecognized_keys' ? issue.keys.map(homeOf) : []))
    .find(Boolean);
  throw new InputError(`${subject}: ${told.join('; ')}${home ? `. ${home}` : ''}`);
}

/** For a schema that every row of a large run goes through. It is compiled when first used. */
export function compiled<Schema extends z.ZodType>(schema: Schema): () => Schema {
  let fast: Schema | undefined;
  return () => (fast ??= z.compile(schema));
}

function notText({ input }: { input?: unknown }): string | undefined {
  if (input === undefined) return undefined;
  return input === null ? 'is empty' : 'must be text. In YAML, put it in quotes';
}

/** Text that a user wrote for a model to read. */
export function writtenText(mostCharacters: number): z.ZodString {
  return z
    .string({ error: notText })
    .overwrite((written) => written.replaceAll('\u00a0', ' ').trim())
    .min(1, 'is empty')
    .max(mostCharacters, `is longer than the limit of ${mostCharacters} characters`);
}
