import type { LabelField, NumberField } from '../session/fields.js';
import { labelReader, numberReader, type StatedValue, type ValueReader } from './value.js';
import { anyOf, BOXED, DECISION, hasWords, literally, pattern, setsAside, untagged, unwrapped } from './words.js';

/** A remark is made in passing, as in "…, so the answer is B" or "I choose B". */
export const RANK = { remark: 0, plain: 1, final: 2 } as const;

/** One place where a reply gives a value. */
export interface Statement extends StatedValue {
  rank: number;
}

/** These also head what is not the decision, as in "Recommendation: ship next week". */
export const LOOSE_KEY = anyOf('recommendation, vote, position, label, choice, option, conclusion, 结论, 結論, 결론');
const FINAL = anyOf(
  'finale?, revised, corrected, updated, new, endgültige, окончательн\\p{L}{2}, النهائي, अंतिम, 最终, 最終的?な?, 최종',
);
const OWN = anyOf(
  'my, our, the, own, honest, correct[ae]?, right, best, mi, ma, la, meine, die, minha, mia, мо[её], мой, 我的, 私の, 正确',
);
const IS = anyOf('is, remains, stays, es, est, ist, lautet, é, è, 是, 为, は, 은, 는');
const LINKS = anyOf(
  "so, thus, therefore, hence, and, or, but, here(?: is|'s), i (?:think|believe)(?: that)?, 所以, 因此",
);
const CORRECTS = anyOf('actually, wait, sorry, correction, on (?:second thoughts?|reflection)');
const CHOOSES = String.raw`i(?:'ll|'m| will| am| still)* (?:choose|pick|vote|keep|stand by|(?:go|stick|stay)(?:ing)? with|chang(?:e|ing))(?: my (?:\w+ )?${DECISION}(?: of| to|:))? |(?:${CORRECTS}[,:.]? ){1,2}(?:no[,.] )?(?:it's )?`;
const IS_CORRECTION = pattern(`^${CORRECTS}`);
const IS_FINAL = pattern(FINAL);
const QUOTED_LINE = /^["“](\w+: [^"”]+)["”]\.?$/;
/** The words before a line's first colon, or a line of up to three. */
const HEADING = /^(?:([^:]*):|(\w+(?: \w+){0,2})$)(.*)/;
const QUOTE_MARK = /(?<opens>(?<=^|[ (])["“'‘])|["”'](?!\p{L})/gu;
const CLAUSE_START = /^|(?<stop>[.!?]["”')]? )|[,;] | [—–] /g;

/** How much of a line is read from where a statement begins. */
const REACH = 1000;

export const marksFinal = (words: string): boolean => IS_FINAL.test(words.replaceAll('_', ' '));

/** The words that open a statement, up to its value. */
function openerOf(asked: string, isLabel: boolean): RegExp {
  const name = `(?<name>${anyOf(literally(asked).replaceAll('_', '[_ ]'))})`;
  const keys = isLabel ? `${name}|${DECISION}|(?<loose>${LOOSE_KEY})` : name;
  const mark = `(?:${OWN}|${FINAL})`;
  const key = String.raw`(?<key>(?:${mark}[ _]?){0,3}(?:${keys})(?: ?\(?${mark}\)?| to th\w+ question)?)(?: ?${IS} ?:?| ?(?<colon>[:=]| [-—–] )|$) ?`;
  const keyless = isLabel ? `|${BOXED}|(?<chooses>${CHOOSES})` : '';
  return pattern(
    String.raw`^(?:[^\p{L}\p{N}"“~(${BOXED}]{1,3}|\d{1,2}[.)] )?(?<link>${LINKS},? ?)?(?:${key}${keyless})`,
  );
}

/** The writer's own lines: not what is quoted, nor the paragraph under a heading such as "Colleague 1 wrote:". */
function ownLines(prose: string): string[] {
  const written = untagged(prose)
    .trim()
    .split(/\r\n?|\n/);
  let aside: 'none' | 'next' | 'open' = 'none';
  return written.flatMap((each, index) => {
    // The closing line was asked for, so no heading reaches it but its own. Some models copy the quotes around it.
    const isLast = index === written.length - 1;
    const line =
      each &&
      unwrapped(each)
        .replace(QUOTED_LINE, isLast ? '$1' : '$&')
        .replace(/^"(\w+)":/, '$1:');
    if (!hasWords(line)) {
      if (aside === 'open') aside = 'none';
      return [];
    }
    const isOwn = aside === 'none' || (aside === 'open' && isLast);
    const [, beforeColon, short = '', rest] = HEADING.exec(line) ?? [];
    const lead = beforeColon ?? short;
    const isSetAside = setsAside(lead) && !IS_CORRECTION.test(lead);
    aside = isSetAside && rest === '' ? 'next' : aside === 'none' || line.startsWith('>') ? 'none' : 'open';
    // A long lead is no speaker's name, and sets aside only its own sentence.
    return isOwn && !line.startsWith('>') && !(isSetAside && lead.length < 30) ? line : '';
  });
}

/** What follows "Key:", wherever that opens one of the writer's own lines or sentences. */
export function linesHeaded(key: string, prose: string): string[] {
  const heading = pattern(String.raw`(?:^[^\p{L}]{0,3}|[.!?] )${literally(key)} ?: ?(.+)`);
  return ownLines(prose).flatMap((line) => heading.exec(line)?.[1] ?? []);
}

/** A line from the start of each clause outside quotation marks, with the words of its sentence that lead up to it. */
function* clausesIn(line: string): Generator<{ lead: string; text: string }> {
  let [from, sentence, isQuoted] = [0, 0, false];
  for (const { 0: mark, index, groups } of line.matchAll(CLAUSE_START)) {
    const start = index + mark.length;
    for (const quote of line.slice(from, start).matchAll(QUOTE_MARK)) isQuoted = quote.groups?.opens !== undefined;
    [from, sentence] = [start, groups?.stop ? start : Math.max(sentence, start - REACH)];
    if (!isQuoted) yield { lead: line.slice(sentence, start), text: line.slice(start, start + REACH) };
  }
}

/** Finds the statements that a text makes of one field. */
export class Grammar {
  readonly #opener: RegExp;
  readonly #read: ValueReader;

  constructor(key: string, field: LabelField | NumberField) {
    this.#opener = openerOf(key, field.kind === 'label');
    this.#read = field.kind === 'label' ? labelReader(field) : numberReader(field);
  }

  /** In a value that came under the key, as in JSON. */
  inValue(written: string): Statement[] {
    const lines = ownLines(written);
    return [{ ...this.#valueIn(lines.join(' — ')), rank: RANK.plain }, ...this.#keyed(lines)];
  }

  inProse(prose: string): Statement[] {
    const lines = ownLines(prose);
    const [first, ...others] = lines.map((line) => this.#read(line.slice(0, REACH)));
    // A label that opens a list of them is only its first item.
    const isListed = others.some(
      ({ value, isAlone }, index) => (isAlone || index === 0) && (value ?? first?.value) !== first?.value,
    );
    const bare = first?.isAlone && !isListed ? [{ ...first, rank: RANK.plain }] : [];
    const stated = [...bare, ...this.#keyed(lines)];
    const last = others.at(-1);
    const closes = last?.isAlone && /[.!]$/.test(lines.at(-2) ?? '') && !first?.isAlone;
    return stated.length === 0 && closes ? [{ ...last, rank: RANK.remark }] : stated;
  }

  /** A key may come twice, as in "Final answer: the answer is B". */
  #valueIn(text = ''): StatedValue {
    return this.#read(text.slice(this.#opener.exec(text)?.[0].length, REACH));
  }

  #keyed(lines: string[]): Statement[] {
    return lines.flatMap((line, number) => {
      const corrects = IS_CORRECTION.test(line);
      return [...clausesIn(line)].flatMap(({ lead, text }): Statement[] => {
        const opened = this.#opener.exec(text);
        if (!opened) return [];
        const { key = '', name, loose, colon, link = '', chooses } = opened.groups ?? {};
        const written = text.slice(opened[0].length);
        const stated = this.#valueIn(written || lines[number + 1]);
        const isRemark = corrects || lead || link || loose || chooses;
        const rank = marksFinal(key) && !loose ? RANK.final : isRemark ? RANK.remark : RANK.plain;
        // A correction may disown the statement before it, however it is worded.
        if (setsAside(lead + link)) return corrects && stated.value ? [{ opens: stated.value, rank }] : [];
        // "The answer is clear" states nothing, while "Answer: unsure" states a doubt.
        const claims = stated.opens !== undefined || (colon && written && (name || rank === RANK.final));
        return stated.value !== undefined || (claims && rank !== RANK.remark) ? [{ ...stated, rank }] : [];
      });
    });
  }
}

/** The value on which the statements of the top rank agree, with any remark that comes after them. */
export function decide(statements: Statement[]): string | number | undefined {
  const top = statements.reduce((highest, { rank }) => Math.max(highest, rank), 0);
  const last = statements.findLastIndex(({ rank }) => rank === top);
  const value = statements[last]?.value;
  const agrees = ({ rank, opens = value }: Statement, index: number): boolean =>
    opens === value || (rank < top && (index < last || rank !== RANK.remark));
  return statements.every(agrees) ? value : undefined;
}
