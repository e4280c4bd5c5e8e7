import { written } from "../phonology/written.ts";
import type { Rivalry } from "../problems/family/rivalry.ts";
import { count } from "../wording.ts";
import { type Block, heading, paragraph, section, table } from "./document.ts";
import { percent, starred } from "./wording.ts";

const SIDES = ["A", "B"];
/** A gap that is lost in more of the samples than this could be luck. */
const LUCK = 0.05;

const favoured = ({ gap }: { gap: number }) => (gap === 0 ? undefined : SIDES[Number(gap < 0)]);
const GAP = { Favours: favoured, Bits: ({ gap }: { gap: number }) => Math.abs(gap) };

function verdictOn({ gap, chance }: Rivalry): string {
  if (gap === 0) return "They explain the words equally well.";
  return (
    `${favoured({ gap })} explains the words in ${Math.abs(gap)} bits fewer. It loses that lead in ${percent(chance)} of the ` +
    `resamplings of the proto-sounds, so the gap ${chance > LUCK ? "could be luck" : "is unlikely to be luck"}.`
  );
}

/** `limit` is the length of each list. */
export function rivalrySummary(rivalry: Rivalry, limit: number): Block[] {
  const { trees, bits, shared, unshared, sounds, sets, changes } = rivalry;
  const alone = unshared[0] + unshared[1];
  return [
    ...table([0, 1], { " ": (side) => SIDES[side], Bits: (side) => bits[side], Tree: (side) => trees[side] }),
    paragraph(verdictOn(rivalry)),
    ...(alone > 0
      ? [paragraph(`That is for the ${count(shared, "cognate set")} that both have. Left out: ${alone}.`)]
      : []),
    ...section(
      heading("The gap by proto-sound"),
      table(
        sounds,
        { Sound: ({ sound }) => (sound === null ? "lost words" : starred(sound)), ...GAP },
        limit,
      ),
    ),
    ...changes.flatMap((own, side) =>
      section(
        heading(`Changes that only ${SIDES[side]} has`),
        table(
          own,
          {
            Branch: ({ branch }) => branch,
            Change: ({ from, to }) => `${written(from)} > ${written(to)}`,
            Places: ({ places }) => places,
          },
          limit,
        ),
      ),
    ),
    ...section(
      heading("The gap by cognate set"),
      table(
        sets,
        {
          Line: ({ line }) => line,
          Gloss: ({ gloss }) => gloss,
          A: ({ protoforms }) => starred(protoforms[0]),
          B: ({ protoforms }) => starred(protoforms[1]),
          ...GAP,
        },
        limit,
      ),
    ),
  ];
}
