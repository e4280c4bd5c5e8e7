/** Letters as a list writes them, and the IPA for which they stand. */
export type Letter = readonly [written: string, ipa: string];

const table = (entries: string): Letter[] =>
  entries.split(" ").map((entry) => entry.normalize("NFD").split("=") as [string, string]);

const each = (letters: string, entry: (letter: string) => string) => [...letters].map(entry).join(" ");

const MACRON = "\u0304=ː";
const HACEKS = "š=ʃ ž=ʒ č=t͡ʃ ǰ=d͡ʒ";

/** The traditions that `--transcription` names. Of two letters for one sound, the first is the one written. */
export const TRANSCRIPTIONS = {
  ipa: [],
  americanist: table(
    `·=ː ꞏ=ː ${HACEKS} ǯ=d͡ʒ y=j c=t͡s ƛ=t͡ɬ λ=d͡ɮ ł=ɬ x̣=χ x̌=χ γ=ɣ ñ=ɲ ü=y ö=ø ï=ɨ ä=æ \u0313=ʼ \u0315=ʼ ʸ=ʲ \u0328=\u0303 ${MACRON}`,
  ),
  "indo-european": table(
    [
      `${MACRON} y=j i̯=j u̯=w þ=θ š=ʃ ž=ʒ č=t͡ʃ ḱ=kʲ k̂=kʲ k̑=kʲ ǵ=ɡʲ ĝ=ɡʲ g̑=ɡʲ bh=bʰ dh=dʰ gh=ɡʰ ǵh=ɡʲʰ gʷh=ɡʷʰ`,
      each("₁₂₃", (number) => `h${number}=h${number} h${number.normalize("NFKC")}=h${number}`),
      each(
        "rlmn",
        (sonorant) => `${sonorant}\u0325=${sonorant}\u0329 ${sonorant}\u0325\u0301=ˈ${sonorant}\u0329`,
      ),
      each("aeiouə", (vowel) => `${vowel}\u0301=ˈ${vowel} ${vowel}\u0304\u0301=ˈ${vowel}ː`),
    ].join(" "),
  ),
  semitic: table(
    [
      "ʾ=ʔ ’=ʔ '=ʔ ʿ=ʕ ‘=ʕ ʻ=ʕ `=ʕ",
      each(
        "₁₂₃",
        (number) =>
          `s${"¹²³"["₁₂₃".indexOf(number)]}=s${number} s${number}=s${number} s${number.normalize("NFKC")}=s${number}`,
      ),
      `${MACRON} ${HACEKS} ǧ=d͡ʒ y=j ḥ=ħ ḫ=x ẖ=x ġ=ɣ ḡ=ɣ ṯ=θ ḏ=ð ś=ɬ ṭ=tˤ ḍ=dˤ ṣ=sˤ ẓ=ðˤ ṱ=θˤ ṯ̣=θˤ ḏ̣=ðˤ ṣ́=ɬˤ ḳ=kˤ`,
    ].join(" "),
  ),
  uralic: table(
    [
      `${MACRON} ${HACEKS} ś=sʲ ź=zʲ ć=t͡sʲ ń=nʲ ĺ=lʲ ľ=lʲ ť=tʲ ď=dʲ c=t͡s δ=ð δ́=ðʲ γ=ɣ ϑ=θ ä=æ ü=y ö=ø ï=ɨ i̮=ɯ e̮=ɤ ë=ɤ å=ɒ`,
      each(
        "'’ʹ´′",
        (prime) =>
          `${each("ltdnsrzpbmvk", (letter) => `${letter}${prime}=${letter}ʲ`)} δ${prime}=ðʲ c${prime}=t͡sʲ`,
      ),
    ].join(" "),
  ),
  "tone-marks": table("\u0304=\u0305"),
} satisfies Record<string, Letter[]>;

export type Transcription = keyof typeof TRANSCRIPTIONS;

/**
 * Letters that mean the same in nearly every tradition, and so need no option. A list that has one of a group
 * would write the others too.
 */
export const HABITS: readonly (readonly Letter[])[] = [
  MACRON,
  HACEKS,
  "ś=ɕ ź=ʑ ć=t͡ɕ",
  "ü=y ö=ø",
  ..."ä=æ ï=ɨ ë=ə þ=θ ñ=ɲ ń=ɲ ṅ=ŋ ł=ɬ ƛ=t͡ɬ ḫ=x ḥ=ħ ʿ=ʕ ʾ=ʔ".split(" "),
].map(table);

/** What in a list shows each tradition. */
const SIGNS: readonly (readonly [Transcription, RegExp])[] = [
  ["indo-european", /h[₁₂₃]|h[123]\p{L}|[kg][\u0301\u0302]|(?<![aeiou])[rl]\u0325(?![aeiou])/u],
  ["semitic", /[ʿʾ]|h\u032e/u],
  ["americanist", /[aeiou]·(?!\p{L})|ƛ|x[\u0323\u030c]/u],
  ["uralic", /[lδ]['’ʹ´′]|δ\u0301|[ie]\u032e/u],
  ["tone-marks", /^(?=.*[aeiou]\u0304)(?=.*[aeiou]\u0300)(?=.*[aeiou]\u0301)/su],
];

/** The tradition that some text in NFD seems to follow, if it is not the IPA. */
export const transcriptionShownBy = (text: string): Transcription | undefined =>
  SIGNS.find(([, sign]) => sign.test(text))?.[0];
