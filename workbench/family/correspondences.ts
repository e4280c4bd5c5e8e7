import type { Pin, SavedReconstruction } from "../../src/formats/project.ts";
import type { FamilySet, FamilyWord } from "../engine/family.ts";

export type Correspondence = SavedReconstruction["correspondences"][number];

export type CorrespondenceKey = Pick<Correspondence, "sound" | "reflexes">;
export type OpenDirection = NonNullable<SavedReconstruction["directions"]>[number];

export const correspondenceId = ({ sound, reflexes }: CorrespondenceKey) => JSON.stringify([sound, reflexes]);

/** A new reconstruction may have the same reflexes under another sound, as it does after a pin. */
export const correspondenceAt = (all: readonly Correspondence[], key?: CorrespondenceKey) =>
  key &&
  (all.find((one) => correspondenceId(one) === correspondenceId(key)) ??
    all.find((one) => correspondenceId({ ...one, sound: key.sound }) === correspondenceId(key)));

/** Whether a place of a set has the correspondence's proto-sound, and its reflex in every inherited word. */
export const shows = (
  set: Pick<FamilySet, "alignment"> & {
    words: readonly Pick<FamilyWord, "language" | "alignment" | "donors">[];
  },
  place: number,
  { sound, reflexes }: CorrespondenceKey,
  daughters: readonly string[],
) =>
  set.alignment?.[place] === sound &&
  set.words.every(
    ({ language, alignment, donors }) =>
      !alignment || donors || alignment[place] === reflexes[daughters.indexOf(language)],
  );

/** The reflexes that some word shows, as a pin names them. */
export const attestedIn = ({ reflexes }: CorrespondenceKey, daughters: readonly string[]): Pin["reflexes"] =>
  reflexes.flatMap((sound, at) => (sound === null ? [] : { language: daughters[at]!, sound }));

/** The correspondences that an open direction's examples show. One under no sound is in no row of the table. */
export function correspondencesOf(
  { sound, other, examples }: OpenDirection,
  { sets, daughters, correspondences }: SavedReconstruction,
): CorrespondenceKey[] {
  const shown = sets
    .filter(({ id }) => examples.includes(id))
    .flatMap((set) =>
      set.alignment.flatMap((cell, place): CorrespondenceKey | [] => {
        const reflexes = daughters.map(
          (daughter) => set.words.find(({ language }) => language === daughter)?.alignment?.[place] ?? null,
        );
        if (cell !== sound || !reflexes.includes(other)) return [];
        return correspondences.find((one) => shows(set, place, one, daughters)) ?? { sound, reflexes };
      }),
    );
  return [...new Map(shown.map((one) => [correspondenceId(one), one])).values()];
}

/** "?" where no word shows the reflex. */
export const reflexText = (reflex: string | null) => (reflex === null ? "?" : reflex || "∅");
