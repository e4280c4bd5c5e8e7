import type { Correspondence } from "../../evidence/correspondences.ts";
import type { FullEvidence } from "../../evidence/full-evidence.ts";
import { groupBy } from "../../grouping.ts";
import { type Block, table } from "../document.ts";
import { etymology, lawNumbers, starred, written } from "../wording.ts";

export const protoSound = (from: string) => (from ? starred(from) : written(from));

/** A line for each regular reflex of each sound. The first also has the sound's irregular reflexes. */
export function correspondencesSection({ correspondences, words }: FullEvidence): Block[] {
  const lines = [...groupBy(correspondences, ({ from }) => from)].flatMap(([from, group]) => {
    const irregular = group
      .filter((reflex) => reflex.irregular > 0)
      .sort((a, b) => b.irregular - a.irregular)
      .map((reflex) => `${written(reflex.to)} (${reflex.irregular})`);
    const [main, ...others]: (Correspondence | undefined)[] = group.filter((reflex) => reflex.regular > 0);
    return [
      { sound: protoSound(from), reflex: main, irregular },
      ...others.map((reflex) => ({ sound: "", reflex, irregular: [] })),
    ];
  });
  return table(lines, {
    Sound: (line) => line.sound,
    Reflex: ({ reflex }) => reflex && written(reflex.to),
    Places: ({ reflex }) => reflex?.regular,
    Laws: ({ reflex }) => reflex && lawNumbers(reflex.laws),
    Example: ({ reflex }) => reflex && etymology(words[reflex.example]!),
    "Irregular reflexes": (line) => line.irregular.join(", "),
  });
}
