import { tokensOf } from "../phonology/segmentation.ts";
import { MORPHEME_BOUNDARY } from "../phonology/word.ts";
import type { Note } from "./notices.ts";

const NOTATION = /[/!#]|\S\.\S/u;

/** `k a t a/k a t e` is two variants, and not a form with the token `a/k`. */
function isTwoVariants(cell: string): boolean {
  const [first, ...others] = cell.split("/").map((side) => side.trim().split(" "));
  return others.some((other) => other.length > 1 && first!.length > 1 && other[0] === first![0]);
}

/**
 * Reads the notation of Lexibank and EDICTOR in a cell of spaced segments: `a/b` is the sound b, `h/` is none,
 * `!` marks a token as checked, dots group sounds for alignment, and `#` divides words.
 */
export function withTokensRead(
  cell: string,
  { segmented, sounds }: { readonly segmented: boolean; readonly sounds: string },
  note: Note,
): string {
  if (!NOTATION.test(cell) || [..."/!#."].some((sign) => sounds.includes(sign))) return cell;
  const tokens = cell.trim().split(/ +/u);
  const isShort = (token: string) => token.split(/[./]/u).every((part) => tokensOf(part).length <= 2);
  const isSpaced = tokens.length > (segmented ? 1 : 2) && tokens.every(isShort);
  if (!isSpaced || /^\/|\s\/\s|\(.*\/.*\)/u.test(cell.trim())) return cell;
  const keepsSlash = isTwoVariants(cell);
  const read = tokens.flatMap((token, at) => {
    if (token === "#") return at === 0 || at === tokens.length - 1 ? [] : MORPHEME_BOUNDARY;
    return token.split(/(?<=.)\.(?=.)/u).flatMap((part) => {
      const sound = (keepsSlash ? part : part.replace(/^[^/]+\//u, "")).replace(/^!(?=.)/u, "");
      return sound === part || !/^[∅Ø-]?$/u.test(sound) ? sound : [];
    });
  });
  if (read.join() !== tokens.join()) note("Read Lexibank's notation, in which a/b is the sound b");
  return read.join(" ");
}
