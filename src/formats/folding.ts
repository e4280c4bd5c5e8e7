import { codePointOf, type Note } from "./notices.ts";
import type { Letter } from "./transcriptions.ts";

/** Characters that people type for an IPA sign, because their keyboard or their tradition has no other. */
const STANDS_FOR: Readonly<Record<string, string>> = {
  g: "ɡ",
  ":": "ː",
  "꞉": "ː",
  "∶": "ː",
  "：": "ː",
  ʦ: "t͡s",
  ʣ: "d͡z",
  ʧ: "t͡ʃ",
  ʤ: "d͡ʒ",
  ʨ: "t͡ɕ",
  ʥ: "d͡ʑ",
  "\u035c": "\u0361",
  ǝ: "ə",
  Ɂ: "ʔ",
  ɂ: "ʔ",
  ʻ: "ʔ",
  "‘": "ʔ",
  "`": "ʔ",
  ﬁ: "fi",
  ﬂ: "fl",
  ﬀ: "ff",
};

/** An ejective after a voiceless obstruent, and elsewhere a glottal stop. */
const APOSTROPHES = "'’ʼꞌ´′";
const VOICELESS_OBSTRUENT = /[ptʈckqfθsʃʂɕɬxχčšƛʦʧʨ][\p{M}ʷʲ]{0,4}$/u;

const FOLDABLE = new RegExp(`[${APOSTROPHES}]|${Object.keys(STANDS_FOR).join("|")}`, "gu");

function signFor(typed: string, text: string, at: number): string {
  const before = text.slice(Math.max(0, at - 6), at);
  // U+02BC on a sonorant is IPA as it stands, for a glottalised one.
  const ejective = VOICELESS_OBSTRUENT.test(before) || (typed === "ʼ" && /[mnŋlrwjy]$/u.test(before));
  return STANDS_FOR[typed] ?? (ejective ? "ʼ" : "ʔ");
}

/** Each lookalike in a text, with the one IPA sign that it stands for there. */
export const lookalikesIn = (text: string, sounds: string): Letter[] =>
  [...text.matchAll(FOLDABLE)]
    .map(({ 0: typed, index }): Letter => [typed, signFor(typed, text, index)])
    .filter(([typed, sign]) => typed !== sign && !sounds.includes(typed) && !/^f./u.test(sign));

/** Replaces lookalikes with the IPA signs that they stand for, except those declared to be `sounds`. */
export const folded = (text: string, sounds: string, note: Note): string =>
  text.replace(FOLDABLE, (typed, at: number) => {
    const sign = signFor(typed, text, at);
    if (sign === typed || sounds.includes(typed)) return typed;
    const show = (character: string) => (/\p{M}/u.test(character[0]!) ? `◌${character}◌` : character);
    note(`Read ${show(typed)} (${codePointOf(typed)}) as ${show(sign)}`, "--no-fold keeps it as typed.");
    return sign;
  });

/** Greek and Cyrillic letters, each before the Latin or IPA letter that it looks like. */
export const TWINS: ReadonlyMap<string, string> = new Map(
  "εɛ γɣ αɑ φɸ ϕɸ δð οo ιɩ ηŋ аa еe оo рp сc уy хx іi јj әə ԑɛ"
    .split(" ")
    .map(([foreign, twin]) => [foreign!, twin!]),
);
