import { checkLimit, LIMITS } from "../limits.ts";
import { codePointOf, type Note } from "./notices.ts";

const INVISIBLE = /(?![\t\n\r])[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}]/gu;
const HTML_SPACE = /&nbsp;/gu;
const ODD_SPACE = /(?! )\p{Zs}/gu;
const PUNCTUATED = /[^\p{L}\p{M}\p{N} +]|\p{Default_Ignorable_Code_Point}/u;
const MISSING =
  /^(?:[-‐‑‒–—―−?？.…_∅*\s]*|N\/?A|n\/a|NaN|n\.[ad]\.|[([](?:none|lost|missing|unattested|unknown)[)\]]|NULL|#(?:N\/A|NAME\?|REF!|VALUE!))$/u;
const REMARK =
  /(?<=^|\s)(?:\([^()]*\)|“[^“”]*”|"[^"]*")(?=$|[\s,;])|(?<=[^\s,;/~>]\s+)(?:\[[^[\]]*\]|(?:‘\S[^‘’]*’|'\S[^']*')(?=$|\s+[([]))/gu;
/** A Bantu noun's classes, as in `-budi 9/10` and `-ntu cl. 1`. */
const NOUN_CLASSES =
  /(?<=\p{L}\p{M}*\p{L}\p{M}*)\s+(?:cl\.? ?\d{1,2}[ab]?(?:\/\d{1,2}[ab]?)*|\d{1,2}[ab]?(?:\/\d{1,2}[ab]?)+)(?=$|[\s,;])/gu;
const COMMENT = /(?<=^[^#]*\s)#\s*\p{L}[^#]*$/u;
const BRACKETED = /^(?:\[[^[\]]*\]|\([^()]*\)|⟨[^⟨⟩]*⟩|<[^<>]*>|\{[^{}]*\}|"[^"]*"|“[^“”]*”|#[^#]*#)$/u;
const OPTIONAL = /\(([^()]*)\)|\[([^[\]]*)\]/u;
/** A separator outside brackets, or else one piece of a variant. */
const PIECE = /\([^()]*\)|\[[^[\]]*\]|./gsu;
/** A line break in a spreadsheet's cell divides variants too. */
const SEPARATORS = ",;/~∼\n";
const OR = /(?<=\S{3}) or (?=\S{3})/gu;
/** Italics and bold from a web page or from Markdown. A lone `<um>` is an infix. */
const EMPHASIS = /<(i|b|u|em|strong)>(.*?)<\/\1>|(?<!\S)(\*{1,2})(\*?[^*\s,;/~]+)\3(?!\S)/gu;

/** Text without the characters that no editor shows. */
export const visible = (text: string, note: Note = () => {}): string =>
  text
    .replace(HTML_SPACE, "\u00a0")
    .replace(INVISIBLE, (character) => {
      note(`Removed the invisible character ${codePointOf(character)}`);
      return "";
    })
    .replace(ODD_SPACE, (character) => {
      note(`Read the invisible character ${codePointOf(character)} as a space`);
      return " ";
    })
    .trim();

export const isMissing = (cell: string): boolean => MISSING.test(visible(cell));

/** A missing form that nobody knows, unlike an empty cell or a dash, which says that the language has none. */
export const isUnasked = (cell: string): boolean =>
  isMissing(cell) && /[?？.…#N]|n\/a|missing|unattested|unknown/u.test(cell);

function withoutRemarks(text: string, note: Note): string {
  if (BRACKETED.test(text)) return text;
  // Among spaced segments, `t a ŋ i (s)` has an optional one.
  const spaced = /^\S{1,2} \S{1,2} /u.test(text.replace(/[()*]/gu, ""));
  const leaveOut = (remark: string) => {
    if (spaced && /^\((?:\S{1,2} )*\S{1,2}\)$/u.test(remark)) return remark;
    note("Left out a note beside the form");
    return "";
  };
  return text.replace(COMMENT, leaveOut).trimEnd().replace(REMARK, leaveOut).replace(NOUN_CLASSES, leaveOut);
}

function variantsIn(text: string, sounds: string): string[] {
  if (![...SEPARATORS].some((separator) => text.includes(separator))) return [text.trim()];
  const variants = [""];
  for (const [piece] of text.matchAll(PIECE))
    if (piece.length === 1 && SEPARATORS.includes(piece) && !sounds.includes(piece)) variants.push("");
    else variants[variants.length - 1] += piece;
  return variants.map((variant) => variant.trim()).filter((variant) => variant !== "");
}

function bare(variant: string, sounds: string, note: Note): string {
  const strip = (text: string, marks: RegExp, what: string) =>
    text.replace(marks, (found) => {
      if ([...found.trim()].some((mark) => sounds.includes(mark))) return found;
      note(what);
      return "";
    });
  const unmarked = (text: string) =>
    strip(
      strip(text, /^\?+\s*|\s*\?$/gu, "Removed a question mark at the edge of a form"),
      /(?<=^|\s)[*∗＊⁎✱†]+\s*/gu,
      "Removed the asterisk before a form",
    );
  const text = unmarked(
    strip(variant, /^'(?=[-=+])/gu, "Removed the apostrophe that keeps a spreadsheet from reading a formula"),
  );
  if (!BRACKETED.test(text) || sounds.includes(text[0]!)) return text;
  note("Removed the brackets or slashes around a form");
  return unmarked(text.slice(1, -1).trim());
}

/** `taŋi(s)` is taŋi and taŋis; `(k,g)ata` is kata and gata. */
function expanded(variant: string, where: string): string[] {
  let [open, done] = [[variant], [] as string[]];
  while (open.length > 0) {
    done = open.flatMap((text) => {
      const match = OPTIONAL.exec(text);
      if (match === null) return [text];
      const choices = (match[1] ?? match[2]!).split(/[,/]/u);
      const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
      return (choices.length > 1 ? choices : ["", ...choices]).map(
        (choice) => before + choice.trim() + after,
      );
    });
    checkLimit("spellings", done.length, where);
    open = done.some((text) => OPTIONAL.test(text)) ? done : [];
  }
  return done;
}

/** Each way to spell what a cell holds, less the apparatus of a dictionary. None if the form is missing. */
export function spellingsIn(cell: string, sounds: string, note: Note, where: string): string[] {
  checkLimit("formLength", cell.length, where);
  if (!PUNCTUATED.test(cell) && !cell.includes(" or "))
    return /^\s*(?:NA|NaN|NULL)?\s*$/u.test(cell) ? [] : [cell.trim()];
  const text = visible(cell, note)
    .replace(OR, ", ")
    .replace(EMPHASIS, (_, _tag, tagged, _stars, starred) => {
      note("Removed the markup around a form");
      return tagged ?? starred;
    });
  if (MISSING.test(text) && !(text !== "" && sounds.includes(text))) return [];
  const variants = variantsIn(withoutRemarks(text, note), sounds);
  if (variants.length > 1) note("Read variants, of which any may explain the row");
  else if (/^\/.*\/$/u.test(text)) note("Removed the brackets or slashes around a form");
  const spellings = variants.slice(0, LIMITS.spellings + 1).flatMap((variant) => {
    const form = bare(variant, sounds, note);
    if (!OPTIONAL.test(form) || /[([]/u.test(sounds)) return [form];
    note("Read the segments in brackets as optional");
    return expanded(form, where);
  });
  checkLimit("spellings", spellings.length, where);
  return spellings
    .map((spelling) => spelling.trim())
    .filter((s) => !MISSING.test(s) || (s && sounds.includes(s)));
}
