/** An invented family: Bay has s > h, Cape k > ʔ, and Dune both k > ʔ and t > k. */
export const NAMES = ["Atoll", "Bay", "Cape", "Dune"];

const WORDS = `sun teka, star sotu, wind kasi, sand nute, reef lakos, net sika, rope tasul, salt mesi, shell kotem,
  oar pise, crab tuka, tide solak, cloud kemu, mat pota, gull sekan, bone timo`;

/** A gloss, and a form for each language. */
export const SETS = WORDS.split(/,\s+/).map((entry) => {
  const [gloss, form] = entry.split(" ");
  const glottal = form.replaceAll("k", "ʔ");
  return [gloss, form, form.replaceAll("s", "h"), glottal, glottal.replaceAll("t", "k")];
});

export const HEADER = ["Gloss", ...NAMES];

export const tsv = (rows: unknown[][]) => rows.map((cells) => cells.join("\t")).join("\n");

/** A row for each word. Sets and words are numbered from 1. */
export const long = (
  row: (word: { id: number; language: string; gloss: string; form: string; set: number }) => unknown[],
) =>
  SETS.flatMap(([gloss, ...forms], set) =>
    forms.map((form, at) => row({ id: 4 * set + at + 1, language: NAMES[at], gloss, form, set: set + 1 })),
  );
