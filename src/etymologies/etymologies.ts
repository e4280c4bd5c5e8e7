import type { Headword } from "../formats/headwords.ts";
import { groupBy } from "../grouping.ts";
import { spaced } from "../phonology/word.ts";
import type { Daughter, Etymon, FoundReflex, Provenance, Stepwise } from "./reflex-finder.ts";
import { ReflexFinder } from "./reflex-finder.ts";

export interface Etymology extends FoundReflex, Provenance {
  /** The row of the protoform. */
  readonly protoform: number;
  readonly protoformGloss?: string;
  readonly gloss?: string;
  /** The protoforms that the user has given this word already. */
  readonly pairedWith: readonly string[];
}

const etymonOf = ({ spellings, gloss }: Headword): Etymon => ({
  shapes: spellings.map((word) => ({ word, chance: 1 / spellings.length })),
  gloss,
});

/** The reflexes of some protoforms, in the order of their rows. It takes at most two steps for each row. */
export function* findEtymologies(
  daughter: Daughter,
  protoforms: readonly Headword[],
  leastConfidence: number,
): Stepwise<Etymology[]> {
  const keyOf = ({ spellings, gloss = "" }: Headword) => [...spellings.map(spaced), gloss].join("\t");
  // A repeated row would be its own rival.
  const distinct = [...groupBy([...protoforms.keys()], (row) => keyOf(protoforms[row]!))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, rows]) => rows);
  const etyma = distinct.map(([row]) => etymonOf(protoforms[row!]!));
  const finder = new ReflexFinder(daughter);
  const found = yield* finder.find(etyma, leastConfidence);
  return distinct
    .flatMap((rows, at) =>
      found[at]!.flatMap((reflex) => {
        const { provenance } = finder.provenanceOf(etyma[at]!, reflex.word);
        const pairedWith = finder.pairedWith(reflex.word);
        const glosses = { protoformGloss: etyma[at]!.gloss, gloss: daughter.dictionary[reflex.word]!.gloss };
        return rows.map((protoform) => ({ protoform, ...reflex, ...provenance, ...glosses, pairedWith }));
      }),
    )
    .sort((a, b) => a.protoform - b.protoform);
}
