import type { SavedReconstruction } from "../../src/formats/project.ts";
import type { FamilySet } from "../engine/family.ts";

export type Correspondence = SavedReconstruction["correspondences"][number];

export const correspondenceId = ({ sound, reflexes }: Correspondence) => JSON.stringify([sound, reflexes]);

/** Whether a place of a set has the correspondence's proto-sound, and its reflex in every word. */
export const shows = (
  set: FamilySet,
  place: number,
  { sound, reflexes }: Correspondence,
  daughters: readonly string[],
) =>
  set.alignment?.[place] === sound &&
  set.words.every(
    ({ language, alignment }) => !alignment || alignment[place] === reflexes[daughters.indexOf(language)],
  );

/** "?" where no word shows the reflex. */
export const reflexText = (reflex: string | null) => (reflex === null ? "?" : reflex || "∅");
