import { isRecord } from '../../../../files/documents.js';
import { fromAutoGen } from './autogen.js';
import { fromLangChain, withKwargs } from './langchain.js';

/** A message as `{ role, name, content }`, if some tool wrote it in a shape of its own. */
export function plainMessage(value: unknown): unknown {
  if (!isRecord(value)) return fromLangChain(value) ?? value;
  if (value.role !== undefined) return withKwargs(value);
  const { message: inner, ...outer } = value;
  if (isRecord(inner) && (inner.role ?? inner.type ?? inner.lc) !== undefined) {
    const message = plainMessage(inner);
    if (isRecord(message) && message.role !== undefined) return { ...outer, ...message };
  }
  return fromLangChain(value) ?? fromAutoGen(value) ?? value;
}
