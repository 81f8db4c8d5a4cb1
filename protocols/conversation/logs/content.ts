import { isTextType } from '../../../core/replies/roles.js';
import { isRecord } from '../../../files/documents.js';
import { type FieldValues, isTooDeep } from '../../../files/fields.js';
import type { ASIDES } from '../transcript.js';
import { recordOf, unpacked, isGiven } from './fields.js';

type Aside = keyof typeof ASIDES;

/** Some of a message's content. Without an `aside`, it is speech. */
export interface Piece {
  aside?: Aside;
  text: string;
}

/** They tell a program where to cache or to draw a line, and hold nothing. */
const MARKERS = /^(?:step-start|cachePoint|token_budget)$/;
const ATTACHED = /image|audio|video|file|document|inline_?data|^blob$|^uri$|^source/i;
/** Where a part with no type has its words, in Gemini and in Bedrock's Converse. */
const HOLDERS = ['text', 'parts', 'guardContent', 'citationsContent'];
/** Open models write their tool use into their text. */
const INLINE_TOOL =
  /<(tool_call|function_?calls?|tool_response|tool_result|function_results?)>(?=\s*[{[<])([^]*?)(?:<\/\1>|$)/;

export const shown = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** Only its start, since it may be a file's bytes. */
export const unknownText = (part: unknown): string => shown(part).slice(0, 10_000);

/** Python's SDKs save every field that a part could have, and null in all but one. */
const keysOf = (part: FieldValues): string[] => Object.keys(part).filter((key) => isGiven(part[key]));

function typeOf({ type, content_type: contentType }: FieldValues): string | undefined {
  return [type, contentType].find((each) => typeof each === 'string');
}

/** What a part of this type is, if it is reasoning or tool use. */
export function asideOf(type: string): Aside | undefined {
  if (/thinking|reasoning|^thoughts?$/i.test(type)) return 'reasoning';
  if (/(?:tool|function|call|execution).?(?:result|output|response)/i.test(type)) return 'tool-result';
  return /tool.?(?:use|call)|function.?call|_call$|^executable.?code$/i.test(type) ? 'tool-call' : undefined;
}

function piecesOfText(text: string): Piece[] {
  const inner = text.startsWith('[{') ? unpacked(text) : undefined;
  const isPart = (part: unknown): boolean => {
    const type = typeOf(recordOf(part)) ?? '';
    return isTextType(type) || asideOf(type) !== undefined;
  };
  if (Array.isArray(inner) && inner.every(isPart) && !isTooDeep(inner)) return piecesOf(inner);
  if (!text.includes('<')) return [{ text }];
  const split = text.split(INLINE_TOOL);
  return split.flatMap((each, index): Piece | [] => {
    if (index % 3 === 1 || (each.trim() === '' && split.length > 1)) return [];
    return index % 3 === 0 ? { text: each } : { aside: asideOf(split[index - 1] as string), text: each.trim() };
  });
}

/** Vercel's UI messages hold a call and its result in one part, whose type is the tool's name. */
function piecesOfToolUse(part: FieldValues): Piece[] {
  const { output, result, errorText, ...call } = isRecord(part.toolInvocation) ? part.toolInvocation : part;
  const given = output ?? result ?? errorText;
  const piece: Piece = { aside: 'tool-call', text: shown(call) };
  return isGiven(given) ? [piece, { aside: 'tool-result', text: shown(given) }] : [piece];
}

function piecesOfPart(part: FieldValues): Piece[] {
  const [type, keys] = [typeOf(part), keysOf(part)];
  if (part.toolInvocation ?? (part.toolCallId && part.state)) return piecesOfToolUse(part);
  const holder = type === undefined ? HOLDERS.find((key) => keys.includes(key)) : undefined;
  const kinds = type === undefined ? (holder ? [] : keys) : [type];
  const aside = part.thought === true ? 'reasoning' : kinds.map(asideOf).find(Boolean);
  if (aside === 'reasoning')
    return [{ aside, text: shown(part.text ?? part.thinking ?? part.reasoning ?? part.content ?? part) }];
  if (aside) return [{ aside, text: shown(part) }];
  if (holder ?? isTextType(type ?? '')) {
    const words = holder ? part[holder] : (part.text ?? part.content ?? part.refusal ?? part.parts);
    const { value, content } = recordOf(words);
    return piecesOf(value ?? content ?? words);
  }
  if (kinds.every((kind) => MARKERS.test(kind))) return [];
  const attached = kinds.map((kind) => ATTACHED.exec(kind)?.[0]).find(Boolean);
  if (attached) return [{ aside: 'attachment', text: `(${attached}, not kept)` }];
  return [{ aside: 'unknown', text: unknownText(part) }];
}

/** Only plain text, and a part that is known to hold text, is speech. */
export function piecesOf(content: unknown): Piece[] {
  if (!isGiven(content)) return [];
  if (Array.isArray(content)) return content.flatMap(piecesOf);
  return isRecord(content) ? piecesOfPart(content) : piecesOfText(shown(content));
}
